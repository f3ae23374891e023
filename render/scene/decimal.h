// Exact decimal numbers of any length: what the user types is what is stored, compared and written back.
#pragma once

#include <gmpxx.h>

#include <functional>
#include <string>
#include <string_view>

#include "render/scene/big_float.h"
#include "render/scene/errors.h"

namespace escapade {

class Decimal {
 public:
  Decimal() = default;
  explicit Decimal(long whole) : Decimal(mpz_class(whole), 0) {}

  /// Reads the plain forms -1.5, .5 and 4E+533, in any locale. Throws InputError, naming the value as `what`.
  static Decimal parse(std::string_view text, std::string_view what = "the number");
  /// The shortest decimal that reads back as `value`, which must be finite.
  static Decimal from_double(double value);
  /// Rounded to a multiple of 10^-places.
  static Decimal rounded(const BigFloat& value, long places);
  /// The real part, rounded to that many significant digits.
  static Decimal significant(Wide<double> value, int digits);

  /// Every digit: plain where that is short, else with an exponent.
  [[nodiscard]] std::string text() const;
  /// Of a whole number, with no exponent.
  [[nodiscard]] std::string whole_digits() const {
    return digits_.get_str() + std::string(static_cast<std::size_t>(exponent_), '0');
  }
  /// For messages: the same, with the middle of a long number left out.
  [[nodiscard]] std::string brief() const;
  [[nodiscard]] BigFloat to_big(long bits) const;
  [[nodiscard]] Wide<double> to_wide() const { return to_big(64).to_wide(); }
  [[nodiscard]] double to_double() const;
  [[nodiscard]] int sign() const { return sgn(digits_); }
  /// Digits after the point.
  [[nodiscard]] long places() const { return exponent_ < 0 ? -exponent_ : 0; }

  friend Decimal operator+(const Decimal& a, const Decimal& b);
  friend Decimal operator-(const Decimal& a) { return {-a.digits_, a.exponent_}; }
  friend Decimal operator-(const Decimal& a, const Decimal& b) { return a + -b; }
  friend Decimal operator*(const Decimal& a, const Decimal& b) {
    return {a.digits_ * b.digits_, a.exponent_ + b.exponent_};
  }
  friend bool operator<(const Decimal& a, const Decimal& b) { return (a - b).sign() < 0; }
  friend bool operator==(const Decimal& a, const Decimal& b) {
    return a.exponent_ == b.exponent_ && a.digits_ == b.digits_;
  }

 private:
  Decimal(mpz_class digits, long exponent);

  mpz_class digits_;  ///< With no trailing zero.
  long exponent_ = 0;
};

/// A point of the plane.
struct Point {
  Decimal re;
  Decimal im;

  static Point rounded(const BigComplex& value, long places) {
    return {Decimal::rounded(value.re(), places), Decimal::rounded(value.im(), places)};
  }

  [[nodiscard]] BigComplex to_big(long bits) const { return {re.to_big(bits), im.to_big(bits)}; }
  [[nodiscard]] Wide<double> to_wide() const { return wide_from_parts(re.to_wide(), im.to_wide()); }
  [[nodiscard]] Complex<double> to_complex() const { return {re.to_double(), im.to_double()}; }
  [[nodiscard]] bool is_zero() const { return re.sign() == 0 && im.sign() == 0; }
  /// Adds `offset` rounded to that many places. The point's own digits are kept.
  [[nodiscard]] Point moved(Wide<double> offset, long places) const;
  /// The difference is taken exactly, and only then rounded.
  [[nodiscard]] Wide<double> offset_from(const Point& other) const {
    return Point{re - other.re, im - other.im}.to_wide();
  }

  bool operator==(const Point&) const = default;
};

/// Such as "0", "-2", "0.5i" or "1 - 2i". `text_of` writes each part.
std::string complex_text(const Point& point, const std::function<std::string(const Decimal&)>& text_of);

/// Text that is safe to show in a message: short, on one line and in quotes.
std::string in_quotes(std::string_view text);

}  // namespace escapade
