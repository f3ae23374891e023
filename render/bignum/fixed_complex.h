// The arithmetic of reference orbits: complex numbers in fixed point, with no rounding or normalising in a step.
#pragma once

#include <span>

#include "render/bignum/digits/squarer.h"
#include "render/math/formula/folded_power.h"
#include "render/scene/decimal.h"

namespace escapade {

/// Numbers that meet in a calculation were made for the same number of bits. A result is within 2^-bits of the true
/// one while it is below 2^32, and as good as a double beyond that.
class FixedComplex {
 public:
  /// The places that a point of an orbit needs, however many digits are shed.
  static constexpr long least_shed_bits = 64;

  FixedComplex(const BigComplex& value, long bits);
  FixedComplex(const Point& point, long bits) : FixedComplex(point.to_big(bits + 64), bits) {}

  [[nodiscard]] long bits() const { return bits_; }
  /// z <- z^2 + c, to `bits` places or as many as it has.
  void step(const FixedComplex& c, long bits, ThreadPool* helpers = nullptr);
  /// How many threads those steps can keep busy.
  [[nodiscard]] unsigned useful_threads() const {
    return digits_.size() < Squarer::least_shared_size ? 1 : Squarer::most_threads;
  }
  void step(const FixedComplex& c) { step(c, bits_); }
  /// z <- f(z) + c, for |z|^2 within the formula's safe_norm. Gives the parts that its folds met.
  Margins<double> step(const FoldedPower& formula, const FixedComplex& c, long bits);
  /// Applies the formula's folds before the power.
  void fold(const FoldedPower& formula);
  void negate(bool re, bool im);
  /// z <- z `factor`. Only a step sheds digits, so this has them all, whatever came before.
  void multiply(const FixedComplex& factor);
  void add(const FixedComplex& other);
  /// Multiplies by 2^exponent, which is not negative, and leaves z below 2^16.
  void scale_up(long exponent);
  /// For a whole number up to 2^16.
  void multiply(int factor);
  /// Adds `unit` 2^exponent, unless that is too small to count.
  void add_power_of_two(long exponent, Complex<double> unit = {1, 0});
  /// Multiplies by a power of two that brings z to just under 1, and gives its exponent.
  long normalise();

  [[nodiscard]] Wide<double> to_wide() const;
  /// Slower, but each part has all the digits of a double, and its sign, however much smaller it is than the other.
  [[nodiscard]] Wide<double> to_wide_by_parts() const;
  [[nodiscard]] BigComplex to_big() const;
  /// All of its state, for a number that was made for the same bits.
  [[nodiscard]] std::vector<double> digits() const;
  void set_digits(std::span<const double> digits);
  /// |z|^2 - `value`, rounded only at the end.
  [[nodiscard]] Wide<double> norm_less(double value) const;

 private:
  struct Stages;

  /// The place of the first digit that is not 0, or `used_`.
  [[nodiscard]] int first_digit() const;
  [[nodiscard]] Wide<double> part_to_wide(const double* part) const;
  void use(int size);
  void multiply(const Digits& factor);

  long bits_;
  int digit_bits_;
  Digits digits_;
  Digits spare_;
  Digits zero_;
  int used_;  ///< Later digits are 0.
  Squarer squarer_;
};

}  // namespace escapade
