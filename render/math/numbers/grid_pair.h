// z^2 + c in pairs of floats, in 20 instructions instead of the 45 that general pairs take.
//
// An orbit that matters stays within 2 of the origin, so the high parts can all lie on one grid, of 2^-21. Their sums
// are then exact, and adding 6 to a product rounds it back to that grid. The result is good to about 2^-44.
#pragma once

#include "render/math/numbers/complex.h"

namespace escapade {

/// Floats from 4 to 8 are 2^-21 apart.
constexpr float grid_shift = 6;

ESCAPADE_HD FloatPair on_grid(FloatPair x) {
  const float high = copysignf((fabsf(x.high) + 4) - 4, x.high);
  return {high, (x.high - high) + x.low};
}

/// Other types need no grid.
template <class Real>
ESCAPADE_HD Complex<Real> on_grid(Complex<Real> z) {
  if constexpr (std::is_same_v<Real, FloatPair>) {
    return {on_grid(z.re), on_grid(z.im)};
  } else {
    return z;
  }
}

/// `factor` a b + c, where `factor` is 1 or 2.
template <int factor>
ESCAPADE_HD FloatPair grid_mul_add(FloatPair a, FloatPair b, FloatPair c) {
  constexpr float share = 1.0F / factor;
  const float shifted_c = (c.high + grid_shift) * share;
  const float small = fmaf(a.high, b.low, fmaf(a.low, b.high, c.low * share));
  const float shifted = fmaf(a.high, b.high, shifted_c) + small;
  const float error = fmaf(a.high, b.high, shifted_c - shifted) + small;
  if constexpr (factor == 1) {
    return {shifted - grid_shift, error};
  } else {
    return {fmaf(shifted, 2, -grid_shift), error + error};
  }
}

ESCAPADE_HD Complex<FloatPair> grid_square_plus(Complex<FloatPair> z, Complex<FloatPair> c) {
  const FloatPair sum{z.re.high + z.im.high, z.re.low + z.im.low};
  const FloatPair difference{z.re.high - z.im.high, z.re.low - z.im.low};
  return {grid_mul_add<1>(sum, difference, c.re), grid_mul_add<2>(z.re, z.im, c.im)};
}

}  // namespace escapade
