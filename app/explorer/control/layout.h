// Where in the window each set is drawn.
#pragma once

#include "app/explorer/control/surface.h"
#include "render/scene/scene.h"

namespace escapade {

enum class Arrangement : std::uint8_t { single, side_by_side };

/// A picture, and the part of the window in which it shows. It always has the window's full height.
struct Pane {
  Surface surface;
  double left = 0;
  double right = 1;

  [[nodiscard]] Cursor top_left() const { return {left, 0}; }
  [[nodiscard]] Cursor bottom_right() const { return {right, surface.window.height}; }
  [[nodiscard]] Cursor middle() const { return (top_left() + bottom_right()) / 2.0; }
  /// Of what shows, in view heights.
  [[nodiscard]] double half_width() const { return surface.offset_of(bottom_right()).re; }
};

class Layout {
 public:
  /// The sidebar takes `dock_pixels` on the left. A single picture is as large as the window all the same, and only
  /// moves over, so that neither it nor a screenshot depends on the panels.
  Layout(const Surface& window = {}, Arrangement arrangement = Arrangement::single,
         int dock_pixels = 0);  // NOLINT(*-explicit-*)

  [[nodiscard]] const Pane& pane(SetKind set) const { return set == SetKind::julia ? julia_ : mandelbrot_; }
  [[nodiscard]] bool is_split() const { return arrangement_ == Arrangement::side_by_side; }
  /// The width of the sidebar, which is 0 while the panels are hidden.
  [[nodiscard]] double dock() const { return mandelbrot_.left; }
  /// Shows the whole of a set in its pane.
  [[nodiscard]] View home(SetKind set, const Formula& formula) const;
  /// Only for a split layout.
  [[nodiscard]] SetKind set_at(Cursor cursor) const {
    return cursor.x < julia_.left ? SetKind::mandelbrot : SetKind::julia;
  }

 private:
  Arrangement arrangement_;
  Pane mandelbrot_;
  Pane julia_;
};

}  // namespace escapade
