#include "app/explorer/control/layout.h"

#include <algorithm>
#include <glm/common.hpp>

#include "app/explorer/control/place.h"

namespace escapade {

Layout::Layout(const Surface& window, Arrangement arrangement, PanelRoom panels, std::optional<Size> frame)
    : arrangement_(arrangement), is_framed_(frame.has_value()) {
  const int width = window.framebuffer.width;
  const int left = std::clamp(panels.left, 0, std::max(width - 2, 0));
  const int height = std::max(window.framebuffer.height - panels.bottom, 1);
  const auto pane_between = [&](int first, int end, std::optional<Size> shape) {
    const glm::dvec2 room(std::max(end - first, 1), height);
    const glm::dvec2 wanted = shape ? glm::dvec2(shape->width, shape->height) : room;
    const glm::dvec2 pixels = glm::max(glm::round(wanted * std::min(room.x / wanted.x, room.y / wanted.y)), 1.0);
    const glm::dvec2 corner = glm::dvec2(first, 0) + glm::floor((room - pixels) / 2.0);
    const glm::ivec2 units = glm::max(glm::round(pixels / window.pixels_per_unit()), 1.0);
    return Pane{{{units.x, units.y},
                 {static_cast<int>(pixels.x), static_cast<int>(pixels.y)},
                 corner / window.pixels_per_unit()}};
  };
  room_ = pane_between(left, width, std::nullopt);
  mandelbrot_ = pane_between(left, is_split() ? (left + width) / 2 : width, frame);
  julia_ = pane_between(is_split() ? (left + width) / 2 : left, width, frame);
}

View Layout::home(SetKind set, const Formula& formula, const Point& c) const {
  View view = upright_home(set, formula);
  // The usual views are made for a picture that is this much wider than high.
  double aspect = set == SetKind::julia ? 1.2 : 1.05;
  if (set == SetKind::julia && formula.is_power() && formula.degree() == 2) {
    const double escape_radius = 0.5 + std::sqrt(0.25 + std::sqrt(norm(c.to_complex())));
    aspect = std::max(aspect, 2.08 * escape_radius / narrowed(view.height()).re);
  }
  const double share = 2 * pane(set).half_width() / aspect;
  if (share < 1) view.zoom = Decimal::significant(view.zoom.to_wide() * wide(std::max(share, 0.1)), 3);
  return view;
}

}  // namespace escapade
