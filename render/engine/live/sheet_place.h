// Where a sheet lies on screen. A sheet is a grid of samples that is fixed in the plane, so it moves with the picture.
#pragma once

#include "render/engine/plan/frame.h"

namespace escapade {

struct SheetPlace {
  SheetPlace(Size samples, const PictureMap<double>& map) : size(samples), window(box_of(samples)), to_screen(map) {}

  /// A grid of that spacing over a region of the screen's pixels.
  static SheetPlace over(PixelBox region, double spacing);
  /// The same on this one's grid, so that they have their samples in common.
  [[nodiscard]] SheetPlace moved_over(PixelBox region) const;

  /// Between samples, in pixels. This is how good they are.
  [[nodiscard]] double spacing() const { return to_screen.scale(); }
  /// The samples nearest to a region of the screen, whether or not the sheet reaches that far.
  [[nodiscard]] PixelBox samples_at(PixelBox region) const { return image_of(region, to_screen.inverse()); }
  [[nodiscard]] PixelBox view(Size screen) const { return samples_at(box_of(screen)); }
  [[nodiscard]] bool covers(PixelBox region) const { return window.holds(samples_at(region)); }
  [[nodiscard]] bool covers(Size screen) const { return covers(box_of(screen)); }
  [[nodiscard]] bool lies_on_pixels() const;
  /// Whether it still shows anything that could be recognised.
  [[nodiscard]] bool is_of_use(Size screen) const;

  Size size;
  PixelBox window;  ///< The samples that are wanted. It shrinks as the view closes in on an unfinished sheet.
  PictureMap<double> to_screen;
};

}  // namespace escapade
