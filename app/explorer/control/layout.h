// Where in the window each set is drawn.
#pragma once

#include "app/explorer/control/surface.h"
#include "render/scene/lesson.h"
#include "render/scene/scene.h"

namespace escapade {

/// What the panels take of the window, in pixels.
struct PanelRoom {
  int left = 0;
  int bottom = 0;
};

/// A picture. All of it is in sight.
struct Pane {
  Surface surface;

  [[nodiscard]] Cursor top_left() const { return surface.origin; }
  [[nodiscard]] Cursor bottom_right() const {
    return surface.origin + Cursor(surface.window.width, surface.window.height);
  }
  [[nodiscard]] Cursor middle() const { return (top_left() + bottom_right()) / 2.0; }
  /// In view heights.
  [[nodiscard]] double half_width() const { return 0.5 * surface.framebuffer.width / surface.framebuffer.height; }
};

class Layout {
 public:
  /// With a `frame`, each picture is the largest of that shape which fits.
  Layout(const Surface& window = {}, Arrangement arrangement = Arrangement::single,
         PanelRoom panels = {},  // NOLINT(*-explicit-*)
         std::optional<Size> frame = {});

  [[nodiscard]] const Pane& pane(SetKind set) const { return set == SetKind::julia ? julia_ : mandelbrot_; }
  /// All that the panels leave.
  [[nodiscard]] const Pane& room() const { return room_; }
  [[nodiscard]] bool is_split() const { return arrangement_ == Arrangement::side_by_side; }
  [[nodiscard]] bool is_framed() const { return is_framed_; }
  [[nodiscard]] bool has_panels() const { return room_.top_left().x > 0; }
  /// Shows the whole of a set in its pane. Some values of `c` have a longer Julia set than the usual view holds.
  [[nodiscard]] View home(SetKind set, const Formula& formula, const Point& c = {}) const;
  /// Only for a split layout.
  [[nodiscard]] SetKind set_at(Cursor cursor) const {
    return cursor.x < room_.middle().x ? SetKind::mandelbrot : SetKind::julia;
  }

 private:
  Arrangement arrangement_;
  bool is_framed_;
  Pane room_;
  Pane mandelbrot_;
  Pane julia_;
};

}  // namespace escapade
