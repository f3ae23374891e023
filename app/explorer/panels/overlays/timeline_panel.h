// The film's key frames on a ruler, under the picture.
#pragma once

#include "app/explorer/panels/widgets.h"
#include "app/explorer/services/exporter.h"
#include "app/explorer/services/thumbnails.h"

namespace escapade::ui {

class TimelinePanel {
 public:
  void draw(Session& session, Commands& commands, Thumbnails& thumbnails, Exporter& exporter);

 private:
  void draw_track(Session& session, Commands& commands, Thumbnails& thumbnails);

  double span_ = 10;  ///< The seconds that the ruler shows. It stays the same during a drag.
  std::optional<std::size_t> held_key_;
  double grip_ = 0;  ///< From that key to the cursor, in seconds.
};

}  // namespace escapade::ui
