// Where a walker finds its pixels in the plane.
#pragma once

#include "render/engine/plan/frame.h"
#include "render/math/walk/walker.h"

namespace escapade {

/// Rounds `centre` and the pixel steps after dividing them by 2^exponent.
template <class Real>
PlaneMap<Real> plane_map(const View& view, Size size, Wide<double> centre, std::int32_t exponent) {
  const auto rounded = [exponent](Wide<double> value) {
    return complex_from<Real>(narrowed(Wide<double>{value.mantissa, value.exponent - exponent}));
  };
  const double pixel = 1.0 / size.height;
  return {rounded(centre), rounded(view.plane_offset({pixel, 0})), rounded(view.plane_offset({0, pixel}))};
}

/// The job of a screen, made to sample a sheet that lies over it.
template <class Walker>
WalkJob with_plane_of_sheet(const WalkJob& job, Size screen, Size sheet, const PictureMap<double>& to_screen) {
  using Real = typename Walker::Real;
  auto walker = job.as<Walker>();
  const PlaneMap<Real> plane = walker.plane;
  // A move on screen, right and down, as one in the plane.
  const auto in_plane = [&plane](Complex<double> move) {
    const auto part = [](double share) { return Complex<Real>{real_from<Real>(share), {}}; };
    return plane.right * part(move.re) - plane.up * part(move.im);
  };
  const Complex<double> sheet_middle = to_screen(middle(sheet).re, middle(sheet).im) - middle(screen);
  walker.plane = {plane.centre + in_plane(sheet_middle), in_plane(to_screen.column), -in_plane(to_screen.row)};
  WalkJob result = WalkJob::of(walker);
  result.state_bytes = job.state_bytes;
  result.loops = job.loops;
  return result;
}

}  // namespace escapade
