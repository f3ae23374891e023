// A FixedComplex with an exponent, for derivatives that need all their digits.
#pragma once

#include "render/bignum/fixed_complex.h"

namespace escapade {

class FloatingComplex {
 public:
  explicit FloatingComplex(FixedComplex value) : mantissa_(std::move(value)), exponent_(-mantissa_.normalise()) {}

  void multiply(const FloatingComplex& factor) {
    mantissa_.multiply(factor.mantissa_);
    exponent_ += factor.exponent_ - mantissa_.normalise();
  }

  /// z <- `factor` z + `unit`.
  void multiply_add(int factor, Complex<double> unit) {
    mantissa_.multiply(factor);
    // Beside 1, a tiny z needs only its absolute precision, which the fixed point gives.
    if (exponent_ < 0) {
      BigComplex sum = to_big();
      mantissa_ = FixedComplex(sum += BigComplex(normalised(unit), 64), mantissa_.bits());
      exponent_ = 0;
    } else {
      mantissa_.add_power_of_two(-exponent_, unit);
    }
    exponent_ -= mantissa_.normalise();
  }

  void negate(bool re, bool im) { mantissa_.negate(re, im); }

  [[nodiscard]] Wide<double> to_wide() const {
    const Wide<double> value = mantissa_.to_wide();
    return normalised(value.mantissa, value.exponent + static_cast<std::int32_t>(exponent_));
  }

  [[nodiscard]] BigComplex to_big() const {
    BigComplex value = mantissa_.to_big();
    return value *= BigComplex(wide_exp2(static_cast<double>(exponent_)), 64);
  }

 private:
  FixedComplex mantissa_;
  long exponent_;
};

}  // namespace escapade
