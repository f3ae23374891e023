#include "render/scene/view.h"

#include <algorithm>
#include <numbers>

#include "render/scene/limits.h"

namespace escapade {
namespace {

/// e^(i degrees), exact at right angles.
Complex<double> turn(double angle) {
  const double reduced = std::remainder(angle, 360);
  if (std::abs(reduced) == 90) return {0, reduced / 90};
  if (std::abs(reduced) == 180) return {-1, 0};
  return {std::cos(radians(reduced)), std::sin(radians(reduced))};
}

/// Moves a point, unless that would take it past the limit.
Point moved_within_limits(const Point& point, Wide<double> offset, long places) {
  Point moved = point.moved(offset, places);
  const Complex<double> rough = moved.to_complex();
  return std::max(std::abs(rough.re), std::abs(rough.im)) < limits::coordinate ? moved : point;
}

}  // namespace

double radians(double degrees) { return degrees * std::numbers::pi / 180; }
double degrees(double radians) { return radians * 180 / std::numbers::pi; }

Decimal zoom_from(Wide<double> zoom) {
  const double digits = log2_abs(zoom) * std::numbers::ln2 / std::numbers::ln10;
  if (digits > limits::most_zoom_digits - 1e-6) return Decimal::parse(limits::most_zoom);
  return std::max(Decimal::significant(zoom, 12), Decimal::parse(limits::least_zoom));
}

double View::log2_zoom() const {
  const Wide<double> value = zoom.to_wide();
  return value.exponent + std::log2(value.mantissa.re);
}

long View::places() const {
  return 12 + static_cast<long>(std::max(0.0, log2_zoom()) * std::numbers::ln2 / std::numbers::ln10);
}

Wide<double> View::plane_offset(ScreenOffset offset) const {
  return height() * normalised(turn(rotate) * (mirror ? conjugate(offset) : offset));
}

ScreenOffset View::screen_offset(Wide<double> offset) const {
  const ScreenOffset upright = narrowed(offset / height()) * turn(-rotate);
  return mirror ? conjugate(upright) : upright;
}

View View::dragged(ScreenOffset offset) const {
  View result = *this;
  result.centre = moved_within_limits(centre, plane_offset(-offset), places());
  return result;
}

View View::zoomed(double octaves, ScreenOffset anchor) const {
  if (octaves == 0) return *this;
  View result = *this;
  result.zoom = zoom_from(zoom.to_wide() * wide_exp2(octaves));
  result.centre = moved_within_limits(centre, plane_offset(anchor) - result.plane_offset(anchor),
                                      std::max(places(), result.places()));
  return result;
}

View View::turned(double degrees) const {
  View result = *this;
  result.rotate = std::remainder(rotate + (mirror ? -degrees : degrees), 360);
  return result;
}

Scale::Scale(const View& view, Size size)
    : log2_pixel(2 - view.log2_zoom() - std::log2(size.height)),
      log2_radius(log2_pixel + std::log2(std::hypot(size.width, size.height) / 2)) {}

}  // namespace escapade
