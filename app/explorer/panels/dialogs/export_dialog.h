// It takes the sidebar's place, so that the picture stays in view.
#pragma once

#include "app/explorer/control/commands.h"
#include "app/explorer/control/session.h"
#include "app/explorer/panels/dialogs/poster_tab.h"
#include "app/explorer/services/bookmarks.h"
#include "app/explorer/services/exporter.h"
#include "app/export/film.h"

namespace escapade::ui {

class ExportDialog {
 public:
  void draw(Session& session, Commands& commands, Exporter& exporter, Bookmarks& bookmarks);
  void open_for_keys(Session& session);

 private:
  void draw_video(Session& session, Commands& commands, Exporter& exporter, Bookmarks& bookmarks);
  void draw_location(Session& session, Commands& commands, Exporter& exporter);
  [[nodiscard]] FilmSpec film_spec(const Session& session, Bookmarks& bookmarks) const;

  PosterTab poster_;
  std::string video_name_ = "video.mp4";
  std::string video_size_ = "1920x1080";
  FilmSpec film_;
  double video_samples_ = 4;
  bool must_show_video_ = false;
  std::string location_name_ = "find";
};

}  // namespace escapade::ui
