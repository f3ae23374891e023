// The panels and dialogs, one to a file. Each is drawn afresh every frame from the Workspace.
#pragma once

#include "app/explorer/workspace.h"
#include "render/reference/point_orbit.h"

namespace escapade::ui {

/// The sidebar, and its sections.
void draw_sidebar(Workspace& space);
void draw_essentials(Workspace& space);
void draw_colour_section(Workspace& space);
void draw_gradient_editor(Look& look);
void draw_position_section(Workspace& space);
void draw_explore_section(Workspace& space);
void draw_settings_section(Workspace& space);

void draw_status_line(Workspace& space);
/// Notices, and the progress of jobs.
void draw_messages(Workspace& space);

void draw_help(Workspace& space);
void draw_gallery(Workspace& space);
void draw_open_path(Workspace& space);
void draw_entries(Workspace& space);
void draw_quit(Workspace& space);

class ExportDialog {
 public:
  void draw(Workspace& space);

 private:
  void draw_poster(Workspace& space);
  void draw_video(Workspace& space);
  void draw_location(Workspace& space);

  std::string poster_name_ = "poster.png";
  std::string poster_size_;
  double poster_samples_ = 16;
  bool deep_colour_ = false;
  std::string video_name_ = "video.mp4";
  std::string video_size_ = "1920x1080";
  FilmSpec film_;
  double video_samples_ = 4;
  std::string location_name_ = "find";
};

/// Small pictures of the named formulas, and the power.
class FormulaDialog {
 public:
  void draw(Workspace& space);

 private:
  std::vector<Scene> homes_;  ///< One for each name, at the present power.
};

/// The map of c, or the preview of a Julia set.
class Inset {
 public:
  void draw(Workspace& space, const Canvas& canvas);
  /// Of its picture, in pixels; empty while it is not shown.
  [[nodiscard]] static Size size(const Workspace& space);
  [[nodiscard]] bool is_pending() const { return fate_.is_pending(); }
  void hide() { fate_.drop(); }

 private:
  void interact(Workspace& space, Cursor cursor, Cursor marker);

  Inquiry<std::pair<Formula, Point>, PointOrbit> fate_;
  bool holds_marker_ = false;
};

/// What is drawn over the picture itself: the zoom box, c, and the orbit.
class Overlay {
 public:
  void draw(Workspace& space);
  [[nodiscard]] bool is_pending() const { return orbit_.is_pending(); }

 private:
  Inquiry<std::pair<Scene, Point>, PointOrbit> orbit_;
};

}  // namespace escapade::ui
