// The panels and dialogs, one to a file. Each is drawn afresh every frame from the Workspace.
#pragma once

#include "app/explorer/control/grid.h"
#include "app/explorer/workspace.h"
#include "render/io/text/paper.h"
#include "render/navigate/point_orbit.h"

namespace escapade::ui {

/// The sidebar, and its sections.
void draw_sidebar(Workspace& space);
void draw_essentials(Workspace& space);
void draw_swatches(Workspace& space);
void draw_colour_section(Workspace& space);
void draw_gradient_editor(Look& look);
void draw_position_section(Workspace& space);
void draw_explore_section(Workspace& space);
bool draw_circle_radius(Workspace& space);
void draw_teach_section(Workspace& space);
void draw_settings_section(Workspace& space);

void draw_toolbar(Workspace& space);
void draw_status_line(Workspace& space);
/// Notices, and the progress of jobs.
void draw_messages(Workspace& space);

void draw_help(Workspace& space);
void draw_gallery(Workspace& space);
void draw_open_path(Workspace& space);
void draw_entries(Workspace& space);
void draw_quit(Workspace& space);

/// The export dialog's tab for posters. It shows the crop on the picture.
class PosterTab {
 public:
  void draw(Workspace& space);

 private:
  void draw_pixel_size(Workspace& space);
  void draw_paper_size();
  [[nodiscard]] bool is_on_paper() const { return paper_ != 0; }
  /// Throws InputError.
  [[nodiscard]] Size size() const;

  std::string name_ = "poster.png";
  int paper_ = 0;  ///< A size in pixels, then the named papers, then any other.
  std::string pixel_size_;
  std::string other_paper_ = "40x30cm";
  bool is_portrait_ = false;
  int resolution_ = 1;
  double samples_ = 16;
  bool has_deep_colour_ = false;
};

/// It takes the sidebar's place, so that the picture stays in view.
class ExportDialog {
 public:
  void draw(Workspace& space);
  void open_for_keys(Workspace& space);

 private:
  void draw_poster(Workspace& space) { poster_.draw(space); }
  void draw_video(Workspace& space);
  void draw_location(Workspace& space);
  [[nodiscard]] FilmSpec film_spec(Workspace& space) const;

  PosterTab poster_;
  std::string video_name_ = "video.mp4";
  std::string video_size_ = "1920x1080";
  FilmSpec film_;
  double video_samples_ = 4;
  bool must_show_video_ = false;
  std::string location_name_ = "find";
};

/// The key frames of a film.
void draw_key_strip(Workspace& space, ExportDialog& export_dialog);

/// The three main gestures, at the first start.
class Hint {
 public:
  void draw(Workspace& space);

 private:
  std::optional<Scene> before_;  ///< Set while it shows.
  std::array<bool, 3> is_done_{};
  Stopwatch age_;
};

/// Says why a settled view is flat, and offers the ways out.
class FlatAdvice {
 public:
  void draw(Workspace& space);
  [[nodiscard]] bool is_pending() const { return escapes_later_.is_pending(); }

 private:
  enum class Cause : std::uint8_t { outside, inside, limit_too_low, undecided, two_tone };

  std::optional<Cause> find_cause(Workspace& space);

  std::shared_ptr<const Sketch> sketch_;
  Flatness flatness_ = Flatness::none;
  Inquiry<Scene, bool> escapes_later_;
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
  /// Only the note on c, for where the Julia set is in full view.
  void draw_caption(Workspace& space);
  /// The room that it takes from the right, if it is shown.
  [[nodiscard]] static float width();
  /// Of its picture, in pixels; empty while it is not shown.
  [[nodiscard]] static Size size(const Workspace& space);
  [[nodiscard]] bool is_pending() const { return fate_.is_pending(); }
  void hide() { fate_.drop(); }

 private:
  void interact(Workspace& space, Cursor cursor, Cursor marker);
  void draw_fate(const Scene& scene, const Point& c);

  Inquiry<Scene, PointOrbit> fate_{Seconds(0.1)};
  KeptHome home_;
  bool holds_marker_ = false;
};

/// What is drawn over the picture itself: the zoom box, the grid, c, and the orbit.
class Overlay {
 public:
  void draw(Workspace& space);
  [[nodiscard]] bool is_pending() const { return orbit_.is_pending(); }

 private:
  struct CachedGrid {
    View view;
    double half_width = 0;
    Grid grid;
  };

  void draw_grid(const Workspace& space, SetKind set);
  void draw_orbit(Workspace& space);

  std::array<CachedGrid, 2> grids_;  ///< By SetKind.
  Inquiry<std::pair<Scene, Point>, PointOrbit> orbit_;
  KeptHome home_;
};

}  // namespace escapade::ui
