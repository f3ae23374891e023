#include "render/scene/view.h"

#include <algorithm>
#include <complex>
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

Complex<double> Stretch::operator()(Complex<double> offset) const {
  if (octaves == 0) return offset;
  const Complex<double> along = offset * turn(-angle);
  return Complex<double>{along.re * std::exp2(octaves), along.im * std::exp2(-octaves)} * turn(angle);
}

Stretch blend(Stretch a, double a_weight, Stretch b, double b_weight) {
  const auto as_vector = [](Stretch stretch) { return stretch.octaves * std::polar(1.0, 2 * radians(stretch.angle)); };
  const std::complex<double> sum = a_weight * as_vector(a) + b_weight * as_vector(b);
  return std::abs(sum) == 0 ? Stretch{} : Stretch{std::abs(sum), degrees(std::arg(sum)) / 2};
}

View view_with_axes(const Point& centre, Wide<double> right, Wide<double> up) {
  const bool mirror = (conjugate(right.mantissa) * up.mantissa).im < 0;
  // As w -> p w + q conj(w), once any mirror is taken out. p has the turn, and q the stretch.
  const Wide<double> turned_up = up * wide(0, mirror ? -1 : 1);
  const Wide<double> p = (right - turned_up) * wide(0.5);
  const Complex<double> share = narrowed((right + turned_up) * wide(0.5) / p);
  const double rotate = degrees(std::atan2(p.mantissa.im, p.mantissa.re));
  const double ratio = std::min(std::sqrt(norm(share)), 1 - 1e-15);
  const Wide<double> height =
      normalised(Complex<double>{std::sqrt(norm(p.mantissa) * (1 - ratio * ratio)), 0}, p.exponent);
  return {centre,
          Decimal::significant(wide(4) / height, 15),
          rotate,
          mirror,
          {std::atanh(ratio) / std::numbers::ln2,
           std::remainder(rotate + degrees(std::atan2(share.im, share.re)) / 2, 180)}};
}

double View::log2_zoom() const {
  const Wide<double> value = zoom.to_wide();
  return value.exponent + std::log2(value.mantissa.re);
}

long View::places() const {
  return 12 + static_cast<long>(std::max(0.0, log2_zoom() + std::abs(stretch.octaves)) * std::numbers::ln2 /
                                std::numbers::ln10);
}

Wide<double> View::plane_offset(ScreenOffset offset) const {
  return height() * normalised(stretch(turn(rotate) * (mirror ? conjugate(offset) : offset)));
}

ScreenOffset View::screen_offset(Wide<double> offset) const {
  const ScreenOffset upright = stretch.inverse()(narrowed(offset / height())) * turn(-rotate);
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
    : log2_pixel(2 - view.log2_zoom() - std::log2(size.height) - std::abs(view.stretch.octaves)),
      log2_radius(log2_pixel + std::log2(std::hypot(size.width, size.height) / 2) +
                  2 * std::abs(view.stretch.octaves)) {}

}  // namespace escapade
