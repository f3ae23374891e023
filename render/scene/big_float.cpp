#include "render/scene/big_float.h"

#include <utility>

namespace escapade {
namespace {
constexpr mpfr_rnd_t nearest = MPFR_RNDN;
}

Wide<double> BigFloat::to_wide() const {
  long exponent = 0;
  const double mantissa = mpfr_get_d_2exp(&exponent, value_, nearest);
  return normalised(Complex<double>{mantissa, 0}, static_cast<std::int32_t>(exponent));
}

BigComplex::BigComplex(BigFloat re, BigFloat im) : re_(std::move(re)), im_(std::move(im)), scratch_(re_.bits()) {}

BigComplex::BigComplex(Wide<double> value, long bits) : BigComplex(bits) {
  for (const auto& [part, mantissa] :
       {std::pair(re_.get(), value.mantissa.re), std::pair(im_.get(), value.mantissa.im)}) {
    mpfr_set_d(part, mantissa, nearest);
    mpfr_mul_2si(part, part, value.exponent, nearest);
  }
}

Wide<double> BigComplex::to_wide() const { return wide_from_parts(re_.to_wide(), im_.to_wide()); }

BigComplex& BigComplex::operator+=(const BigComplex& other) {
  mpfr_add(re_.get(), re_.get(), other.re_.get(), nearest);
  mpfr_add(im_.get(), im_.get(), other.im_.get(), nearest);
  return *this;
}

BigComplex& BigComplex::operator-=(const BigComplex& other) {
  mpfr_sub(re_.get(), re_.get(), other.re_.get(), nearest);
  mpfr_sub(im_.get(), im_.get(), other.im_.get(), nearest);
  return *this;
}

BigComplex& BigComplex::operator*=(const BigComplex& other) {
  mpfr_fmms(scratch_.get(), re_.get(), other.re_.get(), im_.get(), other.im_.get(), nearest);
  mpfr_fmma(im_.get(), re_.get(), other.im_.get(), im_.get(), other.re_.get(), nearest);
  mpfr_swap(re_.get(), scratch_.get());
  return *this;
}

BigComplex& BigComplex::operator/=(const BigComplex& other) {
  BigComplex inverse = other;
  mpfr_fmma(scratch_.get(), other.re_.get(), other.re_.get(), other.im_.get(), other.im_.get(), nearest);
  mpfr_div(inverse.re_.get(), other.re_.get(), scratch_.get(), nearest);
  mpfr_div(inverse.im_.get(), other.im_.get(), scratch_.get(), nearest);
  mpfr_neg(inverse.im_.get(), inverse.im_.get(), nearest);
  return *this *= inverse;
}

void BigComplex::negate(bool re, bool im) {
  if (re) mpfr_neg(re_.get(), re_.get(), nearest);
  if (im) mpfr_neg(im_.get(), im_.get(), nearest);
}

void BigComplex::take_root() {
  // The larger part is sqrt((|z| + |re|) / 2), which cancels nothing; the other follows from it.
  const bool left_half = mpfr_sgn(re_.get()) < 0;
  mpfr_fmma(scratch_.get(), re_.get(), re_.get(), im_.get(), im_.get(), nearest);
  if (mpfr_zero_p(scratch_.get())) return;
  mpfr_sqrt(scratch_.get(), scratch_.get(), nearest);
  mpfr_abs(re_.get(), re_.get(), nearest);
  mpfr_add(re_.get(), re_.get(), scratch_.get(), nearest);
  mpfr_div_2ui(re_.get(), re_.get(), 1, nearest);
  mpfr_sqrt(re_.get(), re_.get(), nearest);
  mpfr_div(im_.get(), im_.get(), re_.get(), nearest);
  mpfr_div_2ui(im_.get(), im_.get(), 1, nearest);
  if (left_half) mpfr_swap(re_.get(), im_.get());
}

}  // namespace escapade
