// The FormulaStep that is tuned for z^2 + c.
#pragma once

#include "render/math/formula/step.h"
#include "render/math/numbers/grid_pair.h"
#include "render/math/numbers/wide.h"

namespace escapade {

struct Quadratic {
  static constexpr bool is_always_quadratic = true;

  ESCAPADE_HD static constexpr int degree() { return 2; }
  template <class Function>
  [[nodiscard]] ESCAPADE_HD auto specialised(const Function& function) const {
    return function(*this);
  }

  /// Pairs must be `on_grid`.
  template <class Real>
  ESCAPADE_HD static Complex<Real> step(Complex<Real> z, Complex<Real> c) {
    if constexpr (std::is_same_v<Real, FloatPair>) {
      return grid_square_plus(z, c);
    } else if constexpr (is_device_code) {
      const Complex<Real> next = step_to_half_im(z, c);
      return {next.re, twice(next.im)};
    } else {
      // With one product in each sum, a compiler has only one way to fuse them.
      return {step_to_half_im(z, c).re, mul_add(twice(z.re), z.im, c.im)};
    }
  }

  /// `step`, for `run_while_inside`. If the imaginary part overflows, the real part has done so too.
  template <class Real>
  ESCAPADE_HD static Complex<Real> quick_step(Complex<Real> z, Complex<Real> c) {
    if constexpr (is_device_code && std::is_same_v<Real, double>) {
      const Complex<Real> next = step_to_half_im(z, c);
      return {next.re, roughly_twice(next.im)};
    } else {
      return step(z, c);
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

  template <class Real>
  ESCAPADE_HD static Slope<Wide<Real>> slope(Wide<Real> z) {
    return {derivative(z), false};
  }

  template <Hardware T>
  ESCAPADE_HD static Complex<T> derivative(Complex<T> z) {
    return {roughly_twice(z.re), roughly_twice(z.im)};
  }

  template <Hardware T>
  ESCAPADE_HD static T gain(T norm_of_z) {
    return norm_of_z;
  }
  static constexpr int gain_exponent = 2;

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

  /// A point of the attracting cycle of such a c.
  template <Hardware T>
  ESCAPADE_HD static Complex<T> known_cycle_point(Complex<T> c) {
    // The fixed point is 1/2 - sqrt(1/4 - c), and the points of period 2 are -1/2 +- sqrt(-3/4 - c).
    const bool is_fixed = c.re > T(-0.75);
    const Complex<T> square = Complex<T>{is_fixed ? T(0.25) : T(-0.75), 0} - c;
    const T large = std::sqrt((std::sqrt(norm(square)) + absolute(square.re)) / 2);
    const T small = absolute(square.im) / (2 * large);
    const Complex<T> root{square.re >= 0 ? large : small, with_sign_of(square.im, square.re >= 0 ? small : large)};
    return is_fixed ? Complex<T>{T(0.5), 0} - root : root - Complex<T>{T(0.5), 0};
  }

 private:
#ifdef __CUDA_ARCH__
  static constexpr bool is_device_code = true;
#else
  static constexpr bool is_device_code = false;
#endif

  /// Doubling the imaginary part last rounds the same, and lets the GPU do it in place.
  template <class Real>
  ESCAPADE_HD static Complex<Real> step_to_half_im(Complex<Real> z, Complex<Real> c) {
    return {mul_add(z.re, z.re, mul_add(-z.im, z.im, c.re)), mul_add(z.re, z.im, scaled(c.im, Scalar<Real>(0.5)))};
  }
};

}  // namespace escapade
