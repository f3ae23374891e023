// Any formula: a power, with folds before and after it, and flips. docs/formulas.md has the mathematics.
#pragma once

#include "render/math/numbers/wide.h"

namespace escapade {

/// In the order in which they are applied. The power comes after the first two.
enum Fold : std::uint32_t {
  fold_x = 1,   ///< re <- |re|
  fold_y = 2,   ///< im <- |im|
  fold_re = 4,  ///< re <- |re|, after the power
  fold_im = 8,
  flip_re = 16,  ///< re <- -re
  flip_im = 32,
};

/// The derivative of a step. Folds and flips are reflections, so it takes v to factor v or to factor conj(v).
template <class Number>
struct Slope {
  Number factor;
  bool reflects;
};

template <class Real>
ESCAPADE_HD Complex<Real> applied(Slope<Complex<Real>> slope, Complex<Real> v) {
  return slope.factor * Complex<Real>{v.re, slope.reflects ? -v.im : v.im};
}

/// Not normalised.
template <class Real>
ESCAPADE_HD Wide<Real> applied(Slope<Wide<Real>> slope, Wide<Real> v) {
  return {applied(Slope<Complex<Real>>{slope.factor.mantissa, slope.reflects}, v.mantissa),
          slope.factor.exponent + v.exponent};
}

/// `first` and then `second`.
inline Slope<Wide<double>> joined(Slope<Wide<double>> first, Slope<Wide<double>> second) {
  const Wide<double> product = applied(second, first.factor);
  return {normalised(product.mantissa, product.exponent), first.reflects != second.reflects};
}

/// The four parts that a step from a reference's point may fold, each as a real number with its own exponent: one can
/// be as small as a pixel's delta while its neighbour is near 1.
template <class Real>
struct Margins {
  Wide<Real> x;
  Wide<Real> y;
  Wide<Real> re;  ///< Of the power.
  Wide<Real> im;
};

struct Formula {
  static constexpr bool is_always_quadratic = false;
  static constexpr int gain_exponent = 0;
  static constexpr int most_power = 16;

  std::int32_t power = 2;
  std::uint32_t folds = 0;  ///< A sum of Folds.

  bool operator==(const Formula&) const = default;

  /// Any of them.
  [[nodiscard]] ESCAPADE_HD bool has(std::uint32_t wanted) const { return (folds & wanted) != 0; }
  [[nodiscard]] bool is_quadratic() const { return power == 2 && folds == 0; }
  /// Flips alone do not count.
  [[nodiscard]] ESCAPADE_HD bool is_folded() const { return has(fold_x | fold_y | fold_re | fold_im); }
  /// Whether its pictures keep their angles at every depth, and so need no stretch.
  [[nodiscard]] bool is_conformal() const { return !is_folded() && has(flip_re) == has(flip_im); }
  /// Past this |z|^2 an orbit is sure to escape, and within it a float holds the next one.
  [[nodiscard]] double safe_norm() const { return std::exp2(48.0 / power); }

  /// Calls `function` with a copy, of which the compiler knows enough to make short work of the common formulas.
  template <class Function>
  [[nodiscard]] ESCAPADE_HD auto specialised(const Function& function) const {
    if (power == 2 && !has(fold_re | flip_re)) return function(Formula{2, folds & ~(fold_re | flip_re)});
    return power == 2 ? function(Formula{2, folds}) : function(*this);
  }

  template <Hardware T>
  [[nodiscard]] ESCAPADE_HD Complex<T> step(Complex<T> z, Complex<T> c) const {
    const T re_sign = has(flip_re) ? -1 : 1;
    const T im_sign = has(flip_im) ? -1 : 1;
    if (power != 2) {
      const Complex<T> w = raised(folded(z), power);
      return {mul_add(absolute_if(has(fold_re), w.re), re_sign, c.re),
              mul_add(absolute_if(has(fold_im), w.im), im_sign, c.im)};
    }
    // In a square, only 2 x y sees the folds before it, and folding that is the same as folding both.
    const T im = mul_add(absolute_if(has(fold_x | fold_im), z.re) * (2 * im_sign),
                         absolute_if(has(fold_y | fold_im), z.im), c.im);
    if (!has(fold_re | flip_re)) return {mul_add(z.re, z.re, mul_add(-z.im, z.im, c.re)), im};
    return {mul_add(absolute_if(has(fold_re), mul_add(z.re, z.re, -(z.im * z.im))), re_sign, c.re), im};
  }

  template <Hardware T>
  [[nodiscard]] ESCAPADE_HD Complex<T> quick_step(Complex<T> z, Complex<T> c) const {
    return step(z, c);
  }

  template <Hardware T>
  [[nodiscard]] ESCAPADE_HD Wide<T> step(Wide<T> z, Wide<T> c) const {
    return normalised(step(z.mantissa, Complex<T>{}), times(z.exponent, power)) + c;
  }

  /// f(reference + delta) - f(reference) + d, where delta = w `scale`. `d` and the result are in the units of w.
  /// `reference_power` is what the folds after the power act on. `inverse` is 1 / scale, or less if the parts that are
  /// folded are then still far larger than w.
  template <class Real, class Size>
  [[nodiscard]] ESCAPADE_HD Complex<Real> perturb(Complex<Real> reference, Complex<Real> reference_power,
                                                  Complex<Real> w, Complex<Real> d, Size scale, Size inverse) const {
    if (has(fold_x)) w.re = across_fold(scaled(reference.re, inverse), w.re);
    if (has(fold_y)) w.im = across_fold(scaled(reference.im, inverse), w.im);
    reference = folded(reference);
    const Complex<Real> z = reference + Complex<Real>{scaled(w.re, scale), scaled(w.im, scale)};
    Complex<Real> sum = reference + z;
    Complex<Real> reference_raised = reference;
    ESCAPADE_NO_UNROLL
    for (int k = 2; k < power; ++k) {
      reference_raised = reference_raised * reference;
      sum = mul_add(sum, z, reference_raised);
    }
    w = sum * w;
    if (has(fold_re)) w.re = across_fold(scaled(reference_power.re, inverse), w.re);
    if (has(fold_im)) w.im = across_fold(scaled(reference_power.im, inverse), w.im);
    return flipped(w) + d;
  }

  /// The same at any size. `margins` is read only if the formula is folded.
  template <class Real>
  [[nodiscard]] ESCAPADE_HD_ONCE static Wide<Real> perturb(Formula formula, Wide<Real> reference,
                                                           const Margins<Real>* margins, Wide<Real> delta,
                                                           Wide<Real> d) {
    const auto in_units = [&delta](Wide<Real> part) {
      return narrowed(Wide<Real>{part.mantissa, lesser(part.exponent - delta.exponent, 30)}).re;
    };
    if (formula.has(fold_x)) delta.mantissa.re = across_fold(in_units(margins->x), delta.mantissa.re);
    if (formula.has(fold_y)) delta.mantissa.im = across_fold(in_units(margins->y), delta.mantissa.im);
    delta = normalised(delta.mantissa, delta.exponent);
    reference.mantissa = formula.folded(reference.mantissa);
    const Wide<Real> z = reference + delta;
    Wide<Real> sum = reference + z;
    Wide<Real> reference_raised = reference;
    ESCAPADE_NO_UNROLL
    for (int k = 2; k < formula.power; ++k) {
      reference_raised = reference_raised * reference;
      sum = term(sum, z) + reference_raised;
    }
    delta = sum * delta;
    if (formula.has(fold_re)) delta.mantissa.re = across_fold(in_units(margins->re), delta.mantissa.re);
    if (formula.has(fold_im)) delta.mantissa.im = across_fold(in_units(margins->im), delta.mantissa.im);
    return normalised(formula.flipped(delta.mantissa), delta.exponent) + d;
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
    const auto sign = [this](Fold fold, T part) { return has(fold) ? with_sign_of(part, T(1)) : T(1); };
    const T x = sign(fold_x, z.re);
    const T re = has(flip_re) ? -sign(fold_re, its_power.re) : sign(fold_re, its_power.re);
    const T im = has(flip_im) ? -sign(fold_im, its_power.im) : sign(fold_im, its_power.im);
    const Complex<T> factor = scaled(raised(folded(z), power - 1), x * static_cast<T>(power));
    return {{factor.re * re, factor.im * im}, x * sign(fold_y, z.im) * re * im < 0};
  }

  template <Hardware T>
  [[nodiscard]] ESCAPADE_HD Slope<Complex<T>> slope(Complex<T> z) const {
    return slope(z, raised(folded(z), power - 1) * folded(z));
  }

  template <Hardware T, class... Signs>
  [[nodiscard]] ESCAPADE_HD Slope<Wide<T>> slope(Wide<T> z, Signs... its_power) const {
    const Slope<Complex<T>> of_mantissa = slope(z.mantissa, its_power...);
    return {normalised(of_mantissa.factor, times(z.exponent, power - 1)), of_mantissa.reflects};
  }

  /// The square of the slope's size, from |z|^2.
  template <class T>
  [[nodiscard]] ESCAPADE_HD T gain(T norm_of_z) const {
    return scaled(raised(norm_of_z, power - 1), static_cast<Scalar<T>>(power * power));
  }

  template <class Real>
  ESCAPADE_HD static bool is_known_interior(Complex<Real> /*c*/) {
    return false;
  }

  /// By the folds before the power.
  template <class Real>
  [[nodiscard]] ESCAPADE_HD Complex<Real> folded(Complex<Real> z) const {
    return {absolute_if(has(fold_x), z.re), absolute_if(has(fold_y), z.im)};
  }

  template <class Real>
  [[nodiscard]] ESCAPADE_HD Complex<Real> flipped(Complex<Real> z) const {
    return {has(flip_re) ? -z.re : z.re, has(flip_im) ? -z.im : z.im};
  }

  /// For an exponent from 1 to most_power. It has no loop, so that SIMD lanes can take it.
  template <class Number>
  ESCAPADE_HD static Number raised(Number base, int exponent) {
    Number result = base;
    ESCAPADE_UNROLL
    for (int bit = 8; bit > 0; bit /= 2) {
      if (exponent >= 2 * bit) result = squared(result);
      if (bit < 8 && exponent >= 2 * bit && (exponent & bit) != 0) result = result * base;
    }
    return result;
  }

 private:
  template <class T>
  ESCAPADE_HD static T squared(T x) {
    return x * x;
  }

  template <class T>
  ESCAPADE_HD static Complex<T> squared(Complex<T> z) {
    return {mul_add(z.re, z.re, -(z.im * z.im)), twice(z.re) * z.im};
  }

  /// The exponent of a power, which stays in range when the number is 0.
  ESCAPADE_HD static std::int32_t times(std::int32_t exponent, int factor) {
    return static_cast<std::int32_t>(greater<std::int64_t>(std::int64_t{exponent} * factor, zero_exponent));
  }

  /// |part + offset| - |part|, with no cancellation. Short of the fold, `beyond` is exactly 0.
  template <class Real>
  ESCAPADE_HD static Real across_fold(Real part, Real offset) {
    const Real outward = with_sign_of(part, offset);
    const Real sum = absolute(part) + outward;
    const Real beyond = absolute(sum) + -sum;
    return outward + beyond;
  }
};

}  // namespace escapade
