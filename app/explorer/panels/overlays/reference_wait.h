// What is shown while a deep view waits for its reference.
#pragma once

#include "app/explorer/panels/widgets.h"
#include "app/explorer/services/thumbnails.h"

namespace escapade::ui {

/// Says how long that may take. No pixel of the view can be drawn before its orbit has ended, but the same place can
/// from further out, so that is shown meanwhile.
class WaitingPanel {
 public:
  void draw(const Session& session, Thumbnails& thumbnails);

 private:
  std::optional<Scene> surroundings_;
  Seconds chosen_at_{};  ///< How long the wait had lasted then.
};

}  // namespace escapade::ui
