#include "app/explorer/control/layout.h"

#include <algorithm>

#include "app/explorer/control/place.h"

namespace escapade {

Layout::Layout(const Surface& window, Arrangement arrangement, int dock_pixels) : arrangement_(arrangement) {
  const int width = window.framebuffer.width;
  const int dock = std::clamp(dock_pixels, 0, std::max(width - 2, 0));
  const auto units = [&window](int pixels) { return pixels / window.pixels_per_unit().x; };
  if (!is_split()) {
    mandelbrot_ = julia_ = {{window.window, window.framebuffer, {units(dock / 2), 0}}, units(dock), units(width)};
    return;
  }
  const auto pane_between = [&](int left, int right) {
    const int pixels = std::max(right - left, 1);
    const Size extent{std::max(static_cast<int>(std::lround(units(pixels))), 1), window.window.height};
    return Pane{{extent, {pixels, window.framebuffer.height}, {units(left), 0}}, units(left), units(right)};
  };
  mandelbrot_ = pane_between(dock, (dock + width) / 2);
  julia_ = pane_between((dock + width) / 2, width);
}

View Layout::home(SetKind set, const Formula& formula) const {
  View view = upright_home(set, formula);
  // The usual views are made for a picture that is wider than high.
  const double share = 2 * pane(set).half_width() / (set == SetKind::julia ? 1.3 : 1.05);
  if (is_split() && share < 1) view.zoom = Decimal::significant(view.zoom.to_wide() * wide(std::max(share, 0.1)), 2);
  return view;
}

}  // namespace escapade
