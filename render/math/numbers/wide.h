// Complex numbers with an extended range: two mantissas that share one 32-bit exponent.
#pragma once

#include "render/math/numbers/complex.h"

namespace escapade {

/// The exponent of zero: below any real one, yet the sum of a few cannot overflow.
constexpr std::int32_t zero_exponent = -(1 << 28);

/// mantissa 2^exponent. Normalised, the larger part of the mantissa lies in [1, 2). Sums and products take
/// mantissas within about 2^20 of that.
template <class Real>
struct Wide {
  Complex<Real> mantissa{};
  std::int32_t exponent = zero_exponent;
};

template <class Real>
ESCAPADE_HD Wide<Real> normalised(Complex<Real> mantissa, std::int32_t exponent = 0) {
  const int shift = greater(exponent_of(leading(mantissa.re)), exponent_of(leading(mantissa.im)));
  const bool zero = shift == exponent_of_zero<Scalar<Real>>;
  return {scaled(mantissa, power_of_two<Scalar<Real>>(-shift)),
          zero ? zero_exponent : greater(exponent + shift, zero_exponent)};
}

/// The product, not normalised: for use as a term of a sum.
template <class Real>
ESCAPADE_HD Wide<Real> term(Wide<Real> a, Wide<Real> b) {
  return {a.mantissa * b.mantissa, a.exponent + b.exponent};
}

template <class Real>
ESCAPADE_HD Wide<Real> operator*(Wide<Real> a, Wide<Real> b) {
  return normalised(a.mantissa * b.mantissa, a.exponent + b.exponent);
}

template <class Real>
ESCAPADE_HD Wide<Real> operator+(Wide<Real> a, Wide<Real> b) {
  const std::int32_t exponent = greater(a.exponent, b.exponent);
  return normalised(scaled(a.mantissa, power_of_two<Scalar<Real>>(a.exponent - exponent)) +
                        scaled(b.mantissa, power_of_two<Scalar<Real>>(b.exponent - exponent)),
                    exponent);
}

template <class Real>
ESCAPADE_HD Wide<Real> operator-(Wide<Real> a, Wide<Real> b) {
  return a + Wide<Real>{-b.mantissa, b.exponent};
}

template <class Real>
ESCAPADE_HD Wide<Real> twice(Wide<Real> z) {
  return {z.mantissa, z.exponent + 1};
}

template <class Real>
ESCAPADE_HD Wide<Real> wide_one() {
  return {{real_from<Real>(1.0F), real_from<Real>(0.0F)}, 0};
}

/// As a hardware number. Too small gives zero; too large stays large, but finite.
template <class Real>
ESCAPADE_HD Complex<Real> narrowed(Wide<Real> z) {
  return scaled(z.mantissa, power_of_two<Scalar<Real>>(lesser(z.exponent, -exponent_of_zero<Scalar<Real>> - 24)));
}

template <class To, class From>
ESCAPADE_HD Wide<To> wide_from(Wide<From> z) {
  return {complex_from<To>(z.mantissa), z.exponent};
}

/// |a| < |b|, for normalised values.
template <class Real>
ESCAPADE_HD bool is_smaller(Wide<Real> a, Wide<Real> b) {
  const int gap = greater(-2, lesser(a.exponent - b.exponent, 2));
  return norm(a.mantissa) * power_of_two<Scalar<Real>>(2 * gap) < norm(b.mantissa);
}

/// log2 |z| to about six decimals; far below any real value for zero.
template <class Real>
ESCAPADE_HD Scalar<Real> log2_abs(Wide<Real> z) {
  const float square = greater(static_cast<float>(norm(z.mantissa)), 1e-30F);
  return static_cast<Scalar<Real>>(z.exponent) + static_cast<Scalar<Real>>(0.5F * quick_log2(square));
}

/// b must not be zero.
inline Wide<double> operator/(Wide<double> a, Wide<double> b) {
  return normalised(scaled(a.mantissa * conjugate(b.mantissa), 1 / norm(b.mantissa)), a.exponent - b.exponent);
}

inline Wide<double> wide(double re, double im = 0) { return normalised(Complex<double>{re, im}); }

/// |z|, as a real number.
inline Wide<double> modulus(Wide<double> z) {
  return normalised(Complex<double>{std::sqrt(norm(z.mantissa)), 0}, z.exponent);
}

/// 2^power.
inline Wide<double> wide_exp2(double power) {
  const double whole = std::floor(power);
  return normalised(Complex<double>{std::exp2(power - whole), 0}, static_cast<std::int32_t>(whole));
}

}  // namespace escapade
