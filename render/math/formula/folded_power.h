// Any formula: a power, with folds before and after it, and flips. docs/formulas.md has the mathematics.
#pragma once

#include "render/math/formula/stages.h"

namespace escapade {

enum Fold : std::uint32_t {
  fold_x = 1,   ///< re <- |re|, before the power
  fold_y = 2,   ///< im <- |im|
  fold_re = 4,  ///< re <- |re|, after the power
  fold_im = 8,
  flip_re = 16,  ///< re <- -re
  flip_im = 32,
};

class FoldedPower {
 public:
  static constexpr int most_power = 16;

  FoldedPower() = default;
  /// `folds` is a sum of Folds.
  ESCAPADE_HD constexpr FoldedPower(int power, std::uint32_t folds) : power_(power), folds_(folds) {}
  bool operator==(const FoldedPower&) const = default;

  /// Takes z to f(z). Every kind of number goes through here, so this is the one place that has the order of the
  /// stages.
  template <Staged Number>
  ESCAPADE_HD void evaluate(Number& z) const {
    z.fold(Side::before, has(fold_x), has(fold_y));
    z.raise(power_);
    z.fold(Side::after, has(fold_re), has(fold_im));
    z.negate(has(flip_re), has(flip_im));
  }

  // Its traits: all that most of the program knows of it.

  /// f(z) grows like this power of z, far from 0 and near it.
  [[nodiscard]] ESCAPADE_HD constexpr int degree() const { return power_; }
  /// Plain z^2, for which there are quicker ways to do nearly everything.
  [[nodiscard]] bool is_quadratic() const { return *this == FoldedPower(); }
  /// Folds make areas of chaos, and take away the rule that the orbit of 0 decides a Julia set. Flips do not count.
  [[nodiscard]] ESCAPADE_HD bool is_folded() const { return has(fold_x | fold_y | fold_re | fold_im); }
  /// Whether its pictures keep their angles at every depth, and so need no stretch.
  [[nodiscard]] bool is_conformal() const { return !is_folded() && has(flip_re) == has(flip_im); }
  /// Plain z^n.
  [[nodiscard]] bool is_plain_power() const { return folds_ == 0; }
  /// f(-z) = f(z).
  [[nodiscard]] bool is_even() const { return has(fold_x) == has(fold_y) && (has(fold_x) || power_ % 2 == 0); }
  /// f(conj(z)) = conj(f(z)).
  [[nodiscard]] bool is_real() const { return !has(fold_y | fold_im); }
  /// Past this |z|^2 an orbit is sure to escape, and within it a float holds the next one.
  [[nodiscard]] double safe_norm() const { return std::exp2(48.0 / power_); }

  // Its spelling, for names and files, and for taking a step backwards.

  [[nodiscard]] constexpr std::uint32_t folds() const { return folds_; }
  /// Any of them.
  [[nodiscard]] ESCAPADE_HD bool has(std::uint32_t wanted) const { return (folds_ & wanted) != 0; }

  // As a FormulaStep: see step.h.

  static constexpr bool is_always_quadratic = false;
  static constexpr int gain_exponent = 0;

  /// The same, with a power that the compiler knows. It must be 2 already.
  [[nodiscard]] ESCAPADE_HD FoldedPower as_square() const { return {2, folds_}; }

  template <class Function>
  [[nodiscard]] ESCAPADE_HD auto specialised(const Function& function) const {
    if (power_ == 2 && !has(fold_re | flip_re)) return function(FoldedPower{2, folds_ & ~(fold_re | flip_re)});
    return power_ == 2 ? function(as_square()) : function(*this);
  }

  /// In hardware numbers, or in the symbols that write a loop.
  template <class T>
  [[nodiscard]] ESCAPADE_HD Complex<T> step(Complex<T> z, Complex<T> c) const {
    if (power_ == 2) return square_step(z, c);
    StagedPoint<T> point{z};
    evaluate(point);
    return point.plus(c);
  }

  template <Hardware T>
  [[nodiscard]] ESCAPADE_HD Complex<T> quick_step(Complex<T> z, Complex<T> c) const {
    return step(z, c);
  }

  template <Hardware T>
  [[nodiscard]] ESCAPADE_HD Wide<T> step(Wide<T> z, Wide<T> c) const {
    return normalised(step(z.mantissa, Complex<T>{}), times(z.exponent, power_)) + c;
  }

  /// f(reference + delta) - f(reference) + d. `d` and the result are in the units of the offset's w.
  template <class Real, class Size>
  [[nodiscard]] ESCAPADE_HD Complex<Real> perturb(StagedOffset<Real, Size> offset, Complex<Real> d) const {
    evaluate(offset);
    return offset.w + d;
  }

  /// The same at any size.
  template <class Real>
  [[nodiscard]] ESCAPADE_HD_ONCE static Wide<Real> perturb(FoldedPower formula, Wide<Real> reference,
                                                           const Margins<Real>* margins, Wide<Real> delta,
                                                           Wide<Real> d) {
    StagedWideOffset<Real> offset{reference, margins, delta};
    formula.evaluate(offset);
    return offset.delta + d;
  }

  /// How near a point is to the nearest of its folds.
  template <Hardware T>
  [[nodiscard]] ESCAPADE_HD T least_margin(Complex<T> z, Complex<T> its_power) const {
    const auto margin = [this](Fold fold, T part) { return has(fold) ? absolute(part) : T(1); };
    return lesser(lesser(margin(fold_x, z.re), margin(fold_y, z.im)),
                  lesser(margin(fold_re, its_power.re), margin(fold_im, its_power.im)));
  }

  /// Only the signs of `its_power` are used.
  template <Hardware T>
  [[nodiscard]] ESCAPADE_HD Slope<Complex<T>> slope(Complex<T> z, Complex<T> its_power) const {
    StagedSlope<T> derivative{z, its_power};
    evaluate(derivative);
    return derivative.result();
  }

  template <Hardware T>
  [[nodiscard]] ESCAPADE_HD Slope<Complex<T>> slope(Complex<T> z) const {
    return slope(z, raised(folded(z), power_ - 1) * folded(z));
  }

  template <Hardware T, class... Signs>
  [[nodiscard]] ESCAPADE_HD Slope<Wide<T>> slope(Wide<T> z, Signs... its_power) const {
    const Slope<Complex<T>> of_mantissa = slope(z.mantissa, its_power...);
    return {normalised(of_mantissa.factor, times(z.exponent, power_ - 1)), of_mantissa.reflects};
  }

  template <class T>
  [[nodiscard]] ESCAPADE_HD T gain(T norm_of_z) const {
    return scaled(raised(norm_of_z, power_ - 1), static_cast<Scalar<T>>(power_ * power_));
  }

  template <class Real>
  ESCAPADE_HD static bool is_known_interior(Complex<Real> /*c*/) {
    return false;
  }

  /// By the folds before the power.
  template <class Real>
  [[nodiscard]] ESCAPADE_HD Complex<Real> folded(Complex<Real> z) const {
    return with_folds(z, has(fold_x), has(fold_y));
  }

 private:
  /// In a square, only 2 x y sees the folds before it, and folding that is the same as folding both.
  template <class T>
  [[nodiscard]] ESCAPADE_HD Complex<T> square_step(Complex<T> z, Complex<T> c) const {
    const T re_sign(has(flip_re) ? -1 : 1);
    const T im_factor(has(flip_im) ? -2 : 2);
    const T im =
        mul_add(absolute_if(has(fold_x | fold_im), z.re) * im_factor, absolute_if(has(fold_y | fold_im), z.im), c.im);
    if (!has(fold_re | flip_re)) return {mul_add(z.re, z.re, mul_add(-z.im, z.im, c.re)), im};
    return {mul_add(absolute_if(has(fold_re), mul_add(z.re, z.re, -(z.im * z.im))), re_sign, c.re), im};
  }

  /// The exponent of a power, which stays in range when the number is 0.
  ESCAPADE_HD static std::int32_t times(std::int32_t exponent, int factor) {
    return static_cast<std::int32_t>(greater<std::int64_t>(std::int64_t{exponent} * factor, zero_exponent));
  }

  std::int32_t power_ = 2;
  std::uint32_t folds_ = 0;
};

}  // namespace escapade
