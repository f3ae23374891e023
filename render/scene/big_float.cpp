#include "render/scene/big_float.h"

#include <numbers>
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

void BigComplex::assign(const BigComplex& other) {
  mpfr_set(re_.get(), other.re_.get(), nearest);
  mpfr_set(im_.get(), other.im_.get(), nearest);
}

void BigComplex::shift(long bits) {
  for (BigFloat* const part : {&re_, &im_}) mpfr_mul_2si(part->get(), part->get(), bits, nearest);
}

void BigComplex::fold() {
  for (BigFloat* const part : {&re_, &im_}) mpfr_abs(part->get(), part->get(), nearest);
}

void BigComplex::keep_re() { mpfr_set_zero(im_.get(), 1); }

void BigComplex::keep_im() {
  mpfr_swap(re_.get(), im_.get());
  keep_re();
}

void BigComplex::square() {
  mpfr_add(scratch_.get(), re_.get(), im_.get(), nearest);
  BigFloat difference(bits());
  mpfr_sub(difference.get(), re_.get(), im_.get(), nearest);
  mpfr_mul(im_.get(), re_.get(), im_.get(), nearest);
  mpfr_mul_2ui(im_.get(), im_.get(), 1, nearest);
  mpfr_mul(re_.get(), scratch_.get(), difference.get(), nearest);
}

void BigComplex::take_principal_root() {
  const bool is_lower_left = mpfr_sgn(re_.get()) < 0 && mpfr_sgn(im_.get()) < 0;
  take_root();
  if (is_lower_left) negate();
}

namespace {

/// MPFR's work grows with the exponent of an angle. One whose last digit is worth countless turns is taken for 0.
void sine_and_cosine(BigFloat& sine, BigFloat& cosine, BigFloat angle) {
  constexpr long most_lost_bits = 4096;
  if (mpfr_regular_p(angle.get()) && mpfr_get_exp(angle.get()) > mpfr_get_prec(angle.get()) + most_lost_bits)
    mpfr_set_zero(angle.get(), 1);
  mpfr_sin_cos(sine.get(), cosine.get(), angle.get(), nearest);
}

}  // namespace

void BigComplex::take_exp() {
  mpfr_exp(scratch_.get(), re_.get(), nearest);
  sine_and_cosine(im_, re_, im_);
  for (BigFloat* const part : {&re_, &im_}) mpfr_mul(part->get(), part->get(), scratch_.get(), nearest);
}

void BigComplex::take_log() {
  if (mpfr_zero_p(im_.get())) mpfr_set_zero(im_.get(), 1);
  mpfr_hypot(scratch_.get(), re_.get(), im_.get(), nearest);
  if (mpfr_zero_p(scratch_.get())) {
    mpfr_set_d(re_.get(), std::numbers::ln2 * zero_exponent, nearest);
    return;
  }
  mpfr_atan2(im_.get(), im_.get(), re_.get(), nearest);
  mpfr_log(re_.get(), scratch_.get(), nearest);
}

void BigComplex::take_sine(BigComplex& cosine) {
  BigFloat sin(bits());
  BigFloat cos(bits());
  BigFloat sinh(bits());
  BigFloat& cosh = scratch_;
  sine_and_cosine(sin, cos, re_);
  // Taken together, these two cost as many digits as a tiny number has leading zeros.
  mpfr_sinh(sinh.get(), im_.get(), nearest);
  mpfr_cosh(cosh.get(), im_.get(), nearest);
  mpfr_mul(re_.get(), sin.get(), cosh.get(), nearest);
  mpfr_mul(im_.get(), cos.get(), sinh.get(), nearest);
  mpfr_mul(cosine.re_.get(), cos.get(), cosh.get(), nearest);
  mpfr_mul(cosine.im_.get(), sin.get(), sinh.get(), nearest);
  cosine.negate(false, true);
}

bool BigComplex::is_below(long exponent) const {
  const auto is_part_below = [exponent](const BigFloat& part) {
    return mpfr_zero_p(part.get()) || (mpfr_regular_p(part.get()) && mpfr_get_exp(part.get()) <= exponent);
  };
  return is_part_below(re_) && is_part_below(im_);
}

BigComplex with_bits(const BigComplex& z, long bits) {
  BigComplex result(bits);
  result.assign(z);
  return result;
}

BigComplex solved(const BigComplex& by_re, const BigComplex& by_im, const BigComplex& change) {
  const auto cross = [bits = change.bits()](const BigComplex& a, const BigComplex& b) {
    BigFloat result(bits);
    mpfr_fmms(result.get(), a.re().get(), b.im().get(), a.im().get(), b.re().get(), nearest);
    return result;
  };
  return BigComplex(cross(change, by_im), cross(by_re, change)) /
         BigComplex(cross(by_re, by_im), BigFloat(change.bits()));
}

}  // namespace escapade
