#include "render/engine/picture_map.h"

#include <algorithm>

namespace escapade {
namespace {

/// In pixels of `to`, rightwards and downwards.
Complex<double> in_pixels(const Frame& to, Wide<double> offset) {
  return conjugate(to.view.screen_offset(offset * wide(to.size.height)));
}

Complex<double> middle(Size size) { return {0.5 * (size.width - 1), 0.5 * (size.height - 1)}; }

Complex<float> bounded(Complex<double> place) {
  constexpr double far = 1e12;
  return complex_from<float>(Complex<double>{std::clamp(place.re, -far, far), std::clamp(place.im, -far, far)});
}

}  // namespace

PictureMap picture_map(const Frame& from, const Frame& to) {
  const double pixel = 1.0 / from.size.height;
  const Wide<double> corner = from.view.centre.offset_from(to.view.centre) +
                              from.view.plane_offset(scaled(-conjugate(middle(from.size)), pixel));
  return {bounded(middle(to.size) + in_pixels(to, corner)), bounded(in_pixels(to, from.view.plane_offset({pixel, 0}))),
          bounded(in_pixels(to, from.view.plane_offset({0, -pixel})))};
}

std::optional<PixelShift> whole_pixel_shift(const Frame& before, const Frame& after) {
  const View& a = before.view;
  const View& b = after.view;
  if (before.size != after.size || a.zoom != b.zoom || a.rotate != b.rotate || a.mirror != b.mirror)
    return std::nullopt;
  const Complex<double> move = in_pixels(after, a.centre.offset_from(b.centre));
  const Complex<double> whole{std::round(move.re), std::round(move.im)};
  if (std::abs(whole.re) >= after.size.width || std::abs(whole.im) >= after.size.height || norm(move - whole) > 1e-10)
    return std::nullopt;
  return PixelShift{static_cast<int>(whole.re), static_cast<int>(whole.im)};
}

}  // namespace escapade
