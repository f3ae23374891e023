// The functions of typed formulas. Those of Complex numbers have no branch, and ask only a few real functions of their
// parts, so they also serve to write a formula's inner loop. Those of Wide numbers hold at any size.
#pragma once

#include "render/math/formula/stages.h"

namespace escapade {

/// Not a number where x is infinite, so that an overflow cannot pass for a quotient of 0.
template <Hardware T>
ESCAPADE_HD T reciprocal(T x) {
  return mul_add(x, T(0), 1 / x);
}

template <Hardware T>
ESCAPADE_HD T if_negative(T test, T then, T otherwise) {
  return test < 0 ? then : otherwise;
}

template <Hardware T>
ESCAPADE_HD T exp_of(T x) {
  return std::exp(x);
}

template <Hardware T>
ESCAPADE_HD T expm1_of(T x) {
  return std::expm1(x);
}

template <Hardware T>
ESCAPADE_HD T log_of(T x) {
  return std::log(x);
}

template <Hardware T>
ESCAPADE_HD T sqrt_of(T x) {
  return std::sqrt(x);
}

/// Of x + i y, for a y that is not negative.
template <Hardware T>
ESCAPADE_HD T angle_of(T y, T x) {
  return std::atan2(y, x);
}

/// cos x + i sin x.
template <Hardware T>
ESCAPADE_HD Complex<T> direction_of(T x) {
  return {std::cos(x), std::sin(x)};
}

// Complex numbers.

template <class Real>
ESCAPADE_HD Real square_size(Complex<Real> z) {
  return mul_add(z.re, z.re, z.im * z.im);
}

template <class Real>
ESCAPADE_HD Complex<Real> times(Complex<Real> z, Real factor) {
  return {z.re * factor, z.im * factor};
}

template <class Real>
ESCAPADE_HD Complex<Real> quotient(Complex<Real> a, Complex<Real> b) {
  return a * times(conjugate(b), reciprocal(square_size(b)));
}

template <class Real>
ESCAPADE_HD Complex<Real> halved(Complex<Real> z) {
  return times(z, Real(0.5));
}

template <class Real>
ESCAPADE_HD Complex<Real> real_part(Complex<Real> z) {
  return {z.re, Real(0)};
}

template <class Real>
ESCAPADE_HD Complex<Real> imaginary_part(Complex<Real> z) {
  return {z.im, Real(0)};
}

/// Each part of z, negated where that of `signs` is negative.
template <class Real>
ESCAPADE_HD Complex<Real> with_signs_of(Complex<Real> signs, Complex<Real> z) {
  return {with_sign_of(signs.re, z.re), with_sign_of(signs.im, z.im)};
}

template <class Real>
ESCAPADE_HD Complex<Real> abs_of(Complex<Real> z) {
  return {absolute(z.re), absolute(z.im)};
}

template <class Real>
ESCAPADE_HD Complex<Real> exp_of(Complex<Real> z) {
  return times(direction_of(z.im), exp_of(z.re));
}

/// The cut belongs to its upper side, as that of the root does.
template <class Real>
ESCAPADE_HD Complex<Real> log_of(Complex<Real> z) {
  const Real angle = angle_of(absolute(z.im), z.re);
  return {Real(0.5) * log_of(square_size(z)), if_negative(z.im, -angle, angle)};
}

template <class Real>
ESCAPADE_HD Complex<Real> sqrt_of(Complex<Real> z) {
  const Real larger = sqrt_of(Real(0.5) * (sqrt_of(square_size(z)) + absolute(z.re)));
  const Real smaller = if_negative(-larger, Real(0.5) * absolute(z.im) * reciprocal(larger), larger);
  const Real im = if_negative(z.re, larger, smaller);
  return {if_negative(z.re, smaller, larger), if_negative(z.im, -im, im)};
}

/// cosh x + i sinh x.
template <class Real>
ESCAPADE_HD Complex<Real> hyperbolic_pair(Real x) {
  const Real rise = expm1_of(absolute(x));
  const Real fall = reciprocal(rise + Real(1));
  const Real sinh = Real(0.5) * mul_add(rise, fall, rise);
  return {sinh + fall, with_sign_of(x, sinh)};
}

template <class Real>
ESCAPADE_HD Complex<Real> sin_of(Complex<Real> z) {
  const Complex<Real> round = direction_of(z.re);
  const Complex<Real> open = hyperbolic_pair(z.im);
  return {round.im * open.re, round.re * open.im};
}

template <class Real>
ESCAPADE_HD Complex<Real> cos_of(Complex<Real> z) {
  const Complex<Real> round = direction_of(z.re);
  const Complex<Real> open = hyperbolic_pair(z.im);
  return {round.re * open.re, -(round.im * open.im)};
}

// Wide numbers.

/// A number of this exponent counts as not finite. None gets an exponent of more than twice that.
constexpr std::int32_t infinite_exponent = 1 << 26;
/// Zero has the logarithm of 2^zero_exponent, so that any positive power of it is 0.
constexpr double log_of_zero = 0.6931471805599453 * zero_exponent;

template <class Real>
ESCAPADE_HD bool is_zero(Wide<Real> z) {
  return z.exponent == zero_exponent;
}

template <class Real>
ESCAPADE_HD Wide<Real> operator-(Wide<Real> z) {
  return {-z.mantissa, z.exponent};
}

template <class Real>
ESCAPADE_HD Wide<Real> conjugate(Wide<Real> z) {
  return {conjugate(z.mantissa), z.exponent};
}

template <class Real>
ESCAPADE_HD Wide<Real> shifted(Wide<Real> z, std::int32_t bits) {
  return is_zero(z) ? z : Wide<Real>{z.mantissa, z.exponent + bits};
}

template <class Real>
ESCAPADE_HD Wide<Real> halved(Wide<Real> z) {
  return shifted(z, -1);
}

template <class Real>
ESCAPADE_HD Wide<Real> times_i(Wide<Real> z) {
  return {{-z.mantissa.im, z.mantissa.re}, z.exponent};
}

template <class Real>
ESCAPADE_HD Wide<Real> quotient(Wide<Real> a, Wide<Real> b) {
  if (is_zero(b)) return {{1, 0}, 2 * infinite_exponent};
  return normalised(quotient(a.mantissa, b.mantissa), a.exponent - b.exponent);
}

template <class Real>
ESCAPADE_HD Wide<Real> real_part(Wide<Real> z) {
  return normalised(real_part(z.mantissa), z.exponent);
}

template <class Real>
ESCAPADE_HD Wide<Real> imaginary_part(Wide<Real> z) {
  return normalised(imaginary_part(z.mantissa), z.exponent);
}

template <class Real>
ESCAPADE_HD Wide<Real> with_signs_of(Wide<Real> signs, Wide<Real> z) {
  return {with_signs_of(signs.mantissa, z.mantissa), z.exponent};
}

template <class Real>
ESCAPADE_HD Wide<Real> abs_of(Wide<Real> z) {
  return {abs_of(z.mantissa), z.exponent};
}

template <class Real>
ESCAPADE_HD_ONCE Wide<Real> exp_of(Wide<Real> z) {
  const Complex<Real> x = narrowed(z);
  const Real whole = std::floor(x.re * Real(1.4426950408889634));
  if (whole < -infinite_exponent) return {};
  if (whole > infinite_exponent) return {{1, 0}, 2 * infinite_exponent};
  // ln 2 in two parts, the first of so few bits that its product is exact.
  const Real rest = mul_add(whole, Real(2.1219444005469058e-4), mul_add(whole, Real(-0.693359375), x.re));
  return normalised(exp_of(Complex<Real>{lesser(rest, Real(16)), x.im}), static_cast<std::int32_t>(whole));
}

template <class Real>
ESCAPADE_HD_ONCE Wide<Real> log_of(Wide<Real> z) {
  if (is_zero(z)) return normalised(Complex<Real>{Real(log_of_zero), 0});
  const Complex<Real> own = log_of(z.mantissa);
  return normalised(Complex<Real>{mul_add(static_cast<Real>(z.exponent), Real(0.6931471805599453), own.re), own.im});
}

template <class Real>
ESCAPADE_HD_ONCE Wide<Real> sqrt_of(Wide<Real> z) {
  return normalised(sqrt_of(times(z.mantissa, static_cast<Real>(1 + (z.exponent & 1)))), z.exponent >> 1);
}

template <class Real>
ESCAPADE_HD_ONCE Wide<Real> sin_of(Wide<Real> z) {
  if (z.exponent < -30) return z;
  if (absolute(narrowed(z).im) < 30) return normalised(sin_of(narrowed(z)));
  return times_i(halved(exp_of(-times_i(z)) - exp_of(times_i(z))));
}

template <class Real>
ESCAPADE_HD_ONCE Wide<Real> cos_of(Wide<Real> z) {
  if (absolute(narrowed(z).im) < 30) return normalised(cos_of(narrowed(z)));
  return halved(exp_of(-times_i(z)) + exp_of(times_i(z)));
}

/// A map of the plane that is linear over the real numbers: v goes to (plain v + mirrored conj(v)) 2^exponent.
template <class Real>
struct LinearMap {
  Complex<Real> plain{};
  Complex<Real> mirrored{};
  std::int32_t exponent = zero_exponent;

  /// The image, not normalised: for use as a term of a sum.
  template <class Other>
  [[nodiscard]] ESCAPADE_HD Wide<Other> term(Wide<Other> v) const {
    return {mul_add(complex_from<Other>(plain), v.mantissa, complex_from<Other>(mirrored) * conjugate(v.mantissa)),
            exponent + v.exponent};
  }

  template <class Other>
  ESCAPADE_HD Wide<Other> operator()(Wide<Other> v) const {
    const Wide<Other> image = term(v);
    return normalised(image.mantissa, image.exponent);
  }
};

}  // namespace escapade
