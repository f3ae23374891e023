// Binary numbers of any precision, for calculation. Scenes hold exact Decimals.
#pragma once

#include <mpfr.h>

#include "render/math/numbers/wide.h"

namespace escapade {

/// Owns an MPFR number, which starts as zero.
class BigFloat {
 public:
  explicit BigFloat(long bits) {
    mpfr_init2(value_, bits);
    mpfr_set_zero(value_, 1);
  }
  BigFloat(const BigFloat& other) : BigFloat(other.bits()) { mpfr_set(value_, other.value_, MPFR_RNDN); }
  BigFloat(BigFloat&& other) noexcept : BigFloat(MPFR_PREC_MIN) { mpfr_swap(value_, other.value_); }
  BigFloat& operator=(BigFloat other) noexcept {
    mpfr_swap(value_, other.value_);
    return *this;
  }
  ~BigFloat() { mpfr_clear(value_); }

  mpfr_ptr get() { return value_; }
  [[nodiscard]] mpfr_srcptr get() const { return value_; }
  [[nodiscard]] long bits() const { return mpfr_get_prec(value_); }
  /// With an imaginary part of zero.
  [[nodiscard]] Wide<double> to_wide() const;

 private:
  mpfr_t value_;
};

class BigComplex {
 public:
  explicit BigComplex(long bits) : BigComplex(BigFloat(bits), BigFloat(bits)) {}
  BigComplex(BigFloat re, BigFloat im);
  BigComplex(Wide<double> value, long bits);

  [[nodiscard]] const BigFloat& re() const { return re_; }
  [[nodiscard]] const BigFloat& im() const { return im_; }
  [[nodiscard]] Wide<double> to_wide() const;

  BigComplex& operator+=(const BigComplex& other);
  BigComplex& operator-=(const BigComplex& other);
  BigComplex& operator*=(const BigComplex& other);
  BigComplex& operator/=(const BigComplex& other);
  void negate(bool re = true, bool im = true);
  /// Becomes one of its square roots.
  void take_root();

 private:
  BigFloat re_;
  BigFloat im_;
  BigFloat scratch_;
};

/// re + i im, from two values whose imaginary parts are zero.
inline Wide<double> wide_from_parts(Wide<double> re, Wide<double> im) {
  return re + Wide<double>{{0, im.mantissa.re}, im.exponent};
}

}  // namespace escapade
