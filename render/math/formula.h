// The formula: everything that the walkers, the skip tables and the reference orbits know about f in z <- f(z) + c.
//
// A formula is a plain struct with the members of Quadratic. Walkers take it as a template parameter and hold one, so a
// kind of formula is compiled once and may carry its power or its folds as data.
#pragma once

#include "render/math/wide.h"

namespace escapade {

/// Takes up to `runs` runs of `steps` steps each, with no test for escape within a run. Gives the number of runs that
/// ended within |z|^2 <= most_norm, and leaves z after the last of those.
template <int steps, int runs, class Real, class Step>
ESCAPADE_HD int run_while_inside(Complex<Real>& z, Scalar<Real> most_norm, const Step& step) {
  ESCAPADE_UNROLL
  for (int run = 0; run < runs; ++run) {
    Complex<Real> next = z;
    ESCAPADE_UNROLL
    for (int i = 0; i < steps; ++i) next = step(next);
    if (!(norm(next) <= most_norm)) return run;
    z = next;
  }
  return runs;
}

/// f(z) = z^2.
struct Quadratic {
  template <class Real>
  ESCAPADE_HD static Complex<Real> step(Complex<Real> z, Complex<Real> c) {
    const Complex<Real> next = step_to_half_im(z, c);
    return {next.re, twice(next.im)};
  }

  /// `run_while_inside`, rounded exactly as by `step`.
  template <int steps, int runs, class Real>
  ESCAPADE_HD static int run(Complex<Real>& z, Complex<Real> c, Scalar<Real> most_norm) {
#ifdef __CUDA_ARCH__
    if constexpr (std::is_same_v<Real, double>) {
      return run_doubling_in_integers<steps, runs>(z, c, most_norm);
    } else
#endif
    {
      return run_while_inside<steps, runs>(z, most_norm, [c](Complex<Real> from) { return step(from, c); });
    }
  }

  /// f(z) - f(reference) + d, for z = reference + delta. `delta`, `d` and the result may share any scale.
  template <class Real>
  ESCAPADE_HD static Complex<Real> perturb(Complex<Real> reference, Complex<Real> z, Complex<Real> delta,
                                           Complex<Real> d) {
    return mul_add(reference + z, delta, d);
  }

  template <class Real>
  ESCAPADE_HD static Wide<Real> perturb(Wide<Real> reference, Wide<Real> z, Wide<Real> delta, Wide<Real> d) {
    return term(reference + z, delta) + d;
  }

  template <class Real>
  ESCAPADE_HD static Wide<Real> derivative(Wide<Real> z) {
    return twice(z);
  }

  /// |f'(z)|^2 is gain(|z|^2) 2^gain_exponent. The power of two is apart so that a run of steps adds it once.
  template <Hardware T>
  ESCAPADE_HD static T gain(T norm_of_z) {
    return norm_of_z;
  }
  static constexpr int gain_exponent = 2;

  /// log2 of the |delta| at which the terms that a skip drops are as large as the linear one.
  static double log2_linear_radius(Wide<double> reference) { return log2_abs(twice(reference)); }

  /// Whether c is in the main cardioid or the period-2 disc, by more than rounding could account for.
  template <class Real>
  ESCAPADE_HD static bool is_known_interior(Complex<Real> c) {
    constexpr float margin = 1e-6F;
    const Complex<float> point = complex_from<float>(c);
    const float y2 = point.im * point.im;
    const float x = point.re - 0.25F;
    const float q = mul_add(x, x, y2);
    return q * (q + x) < mul_add(0.25F, y2, -margin) || mul_add(point.re + 1, point.re + 1, y2) < 0.0625F - margin;
  }

 private:
  /// Doubling the imaginary part last rounds the same, and lets the GPU do it in place.
  template <class Real>
  ESCAPADE_HD static Complex<Real> step_to_half_im(Complex<Real> z, Complex<Real> c) {
    return {mul_add(z.re, z.re, mul_add(-z.im, z.im, c.re)), mul_add(z.re, z.im, scaled(c.im, Scalar<Real>(0.5)))};
  }

#ifdef __CUDA_ARCH__
  /// Adding 1 to the exponent takes an integer slot and leaves the double pipe free. It is exact except for infinity,
  /// where the real part has overflowed too, and for zero, which becomes 2^-1022. That grows by at most 4 a step, so
  /// it is still told from any true value when the runs end.
  template <int steps, int runs>
  __device__ __forceinline__ static int run_doubling_in_integers(Complex<double>& z, Complex<double> c,
                                                                 double most_norm) {
    static_assert(steps * runs <= 64);
    constexpr int exponent_unit = 0x100000;
    constexpr int exponent_top_bits = 0x70000000;
    const int done = run_while_inside<steps, runs>(z, most_norm, [c](Complex<double> from) {
      const Complex<double> next = step_to_half_im(from, c);
      return Complex<double>{next.re,
                             __hiloint2double(__double2hiint(next.im) + exponent_unit, __double2loint(next.im))};
    });
    const bool was_zero = (__double2hiint(z.im) & exponent_top_bits) == 0;
    if (was_zero) z.im = 0;
    return done;
  }
#endif
};

}  // namespace escapade
