#include "render/engine/plan/frame.h"

#include <algorithm>

namespace escapade {
namespace {

/// In pixels of `to`, rightwards and downwards.
Complex<double> in_pixels(const Frame& to, Wide<double> offset) {
  return conjugate(to.view.screen_offset(offset * wide(to.size.height)));
}

Complex<double> bounded(Complex<double> place) {
  constexpr double most = 1e12;
  return {std::clamp(place.re, -most, most), std::clamp(place.im, -most, most)};
}

}  // namespace

PixelBox image_of(PixelBox box, const PictureMap<double>& map) {
  const Complex<double> half = middle({box.width(), box.height()});
  const Complex<double> centre = map(box.left + half.re, box.top + half.im);
  const double half_width = std::abs(map.column.re) * half.re + std::abs(map.row.re) * half.im;
  const double half_height = std::abs(map.column.im) * half.re + std::abs(map.row.im) * half.im;
  const auto nearest = [](double place) {
    return static_cast<int>(std::fmax(-1e7, std::fmin(std::round(place), 1e7)));
  };
  return {nearest(centre.re - half_width), nearest(centre.im - half_height), nearest(centre.re + half_width) + 1,
          nearest(centre.im + half_height) + 1};
}

PictureMap<double> picture_map(const Frame& from, const Frame& to) {
  const double pixel = 1.0 / from.size.height;
  const Wide<double> corner = from.view.centre.offset_from(to.view.centre) +
                              from.view.plane_offset(scaled(-conjugate(middle(from.size)), pixel));
  return {bounded(middle(to.size) + in_pixels(to, corner)), bounded(in_pixels(to, from.view.plane_offset({pixel, 0}))),
          bounded(in_pixels(to, from.view.plane_offset({0, -pixel})))};
}

std::optional<PixelShift> whole_pixel_shift(const Frame& before, const Frame& after) {
  const View& a = before.view;
  const View& b = after.view;
  if (before.size != after.size || a.zoom != b.zoom || !a.has_shape_of(b)) return std::nullopt;
  const Complex<double> move = in_pixels(after, a.centre.offset_from(b.centre));
  const Complex<double> whole{std::round(move.re), std::round(move.im)};
  if (std::abs(whole.re) >= after.size.width || std::abs(whole.im) >= after.size.height || norm(move - whole) > 1e-10)
    return std::nullopt;
  return PixelShift{static_cast<int>(whole.re), static_cast<int>(whole.im)};
}

}  // namespace escapade
