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

  // The rest keep its own precision. A cut belongs to its upper side.
  void assign(const BigComplex& other);
  void shift(long bits);
  void fold();
  void keep_re();
  /// As the real part.
  void keep_im();
  void square();
  void take_principal_root();
  void take_exp();
  /// That of 0 is the logarithm of 2^zero_exponent.
  void take_log();
  /// `cosine` becomes that of the same number.
  void take_sine(BigComplex& cosine);

  [[nodiscard]] long bits() const { return re_.bits(); }
  /// Whether both parts are numbers, of exponents below this.
  [[nodiscard]] bool is_below(long exponent) const;

 private:
  BigFloat re_;
  BigFloat im_;
  BigFloat scratch_;
};

/// In the precision of the first.
inline BigComplex operator+(BigComplex a, const BigComplex& b) { return a += b; }
inline BigComplex operator-(BigComplex a, const BigComplex& b) { return a -= b; }
inline BigComplex operator*(BigComplex a, const BigComplex& b) { return a *= b; }
inline BigComplex operator/(BigComplex a, const BigComplex& b) { return a /= b; }

/// The same number in another precision.
BigComplex with_bits(const BigComplex& z, long bits);

/// The x + i y for which x by_re + y by_im is `change`. It is not finite if there is none.
BigComplex solved(const BigComplex& by_re, const BigComplex& by_im, const BigComplex& change);

/// re + i im, from two values whose imaginary parts are zero.
inline Wide<double> wide_from_parts(Wide<double> re, Wide<double> im) {
  return re + Wide<double>{{0, im.mantissa.re}, im.exponent};
}

}  // namespace escapade
