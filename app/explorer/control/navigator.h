// Pointer gestures on one view: the main picture has one of these, and so has the inset.
#pragma once

#include <optional>

#include "app/explorer/control/surface.h"
#include "render/platform/watcher.h"

namespace escapade {

enum class Drag : std::uint8_t { none, pan, box, turn };

class Navigator {
 public:
  /// An empty surface, as of a minimised window, is ignored.
  void set_surface(Surface surface);
  [[nodiscard]] const Surface& surface() const { return surface_; }

  void press(Drag drag, Cursor cursor);
  void move(Cursor cursor, View& view);
  /// Gives the view that a box asks for.
  std::optional<View> release(const View& view);
  /// The corners of the box being drawn.
  [[nodiscard]] std::optional<std::pair<Cursor, Cursor>> box() const;

  /// Starts a smooth zoom, or adds to the one under way.
  void zoom(double octaves, ScreenOffset anchor, const View& view);
  void tick(Seconds elapsed, View& view);
  void stop() { zoom_.reset(); }
  [[nodiscard]] bool is_zooming() const { return zoom_ && zoom_->done != zoom_->goal; }

 private:
  /// Every step is taken from `start`, so that zooming in and out again returns to exactly that view.
  struct Zoom {
    View start;
    View latest;
    ScreenOffset anchor;
    double done;
    double goal;
  };

  Surface surface_;
  Drag drag_ = Drag::none;
  Cursor pressed_{};
  Cursor cursor_{};
  glm::dvec2 panned_{};  ///< Whole pixels, so that the renderer can keep its samples.
  std::optional<Zoom> zoom_;
};

}  // namespace escapade
