#include "render/engine/live/sheet_place.h"

namespace escapade {
namespace {

constexpr double finest_of_use = 1.0 / 8;
constexpr double coarsest_of_use = 256;

}  // namespace

SheetPlace SheetPlace::over(PixelBox region, double spacing) {
  return SheetPlace({1, 1}, {{}, {spacing, 0}, {0, spacing}}).moved_over(region);
}

SheetPlace SheetPlace::moved_over(PixelBox region) const {
  // One more all round, so that rounding cannot leave the region uncovered.
  const PixelBox box = samples_at(region).grown(1, 1);
  return {{box.width(), box.height()}, {to_screen(box.left, box.top), to_screen.column, to_screen.row}};
}

bool SheetPlace::lies_on_pixels() const {
  const Complex<double> whole{std::round(to_screen.origin.re), std::round(to_screen.origin.im)};
  const PictureMap<double> upright;
  return norm(to_screen.column - upright.column) + norm(to_screen.row - upright.row) < 1e-14 &&
         norm(to_screen.origin - whole) < 1e-6;
}

bool SheetPlace::is_of_use(Size screen) const {
  return spacing() >= finest_of_use && spacing() <= coarsest_of_use && !view(screen).cut_to(window).empty();
}

}  // namespace escapade
