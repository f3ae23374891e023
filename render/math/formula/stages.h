// A step is a fold, a power, another fold and a flip, in the order that FoldedPower::evaluate gives. These are the
// kinds of number that it can take through those stages on any device: a point, an offset from a point, and a
// derivative.
#pragma once

#include "render/math/numbers/wide.h"

namespace escapade {

/// Of the power.
enum class Side : std::uint8_t { before, after };

/// The flags say which parts are folded or negated: the real one, and the imaginary one.
template <class Number>
concept Staged = requires(Number z, bool re, bool im) {
  z.fold(Side::before, re, im);
  z.raise(2);
  z.negate(re, im);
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
template <class Real>
ESCAPADE_HD Slope<Wide<Real>> joined(Slope<Wide<Real>> first, Slope<Wide<Real>> second) {
  const Wide<Real> product = applied(second, first.factor);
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

template <class T>
ESCAPADE_HD T squared(T x) {
  return x * x;
}

template <class T>
ESCAPADE_HD Complex<T> squared(Complex<T> z) {
  return {mul_add(z.re, z.re, -(z.im * z.im)), twice(z.re) * z.im};
}

/// For an exponent from 1 to 16. It has no loop, so that SIMD lanes can take it.
template <class Number>
ESCAPADE_HD Number raised(Number base, int exponent) {
  Number result = base;
  ESCAPADE_UNROLL
  for (int bit = 8; bit > 0; bit /= 2) {
    if (exponent >= 2 * bit) result = squared(result);
    if (bit < 8 && exponent >= 2 * bit && (exponent & bit) != 0) result = result * base;
  }
  return result;
}

/// |part + offset| - |part|, with no cancellation. Short of the fold, `beyond` is exactly 0.
template <class Real>
ESCAPADE_HD Real across_fold(Real part, Real offset) {
  const Real outward = with_sign_of(part, offset);
  const Real sum = absolute(part) + outward;
  const Real beyond = absolute(sum) + -sum;
  return outward + beyond;
}

template <class Real>
ESCAPADE_HD Complex<Real> with_folds(Complex<Real> z, bool re, bool im) {
  return {absolute_if(re, z.re), absolute_if(im, z.im)};
}

template <class Real>
ESCAPADE_HD Complex<Real> with_flips(Complex<Real> z, bool re, bool im) {
  return {re ? -z.re : z.re, im ? -z.im : z.im};
}

/// A point. Its flips wait for `plus`, where they cost nothing.
template <class T>
struct StagedPoint {
  Complex<T> z;
  Complex<T> signs{T(1), T(1)};

  ESCAPADE_HD void fold(Side /*side*/, bool re, bool im) { z = with_folds(z, re, im); }
  ESCAPADE_HD void raise(int power) { z = raised(z, power); }
  ESCAPADE_HD void negate(bool re, bool im) { signs = {T(re ? -1 : 1), T(im ? -1 : 1)}; }
  [[nodiscard]] ESCAPADE_HD Complex<T> plus(Complex<T> c) const {
    return {mul_add(z.re, signs.re, c.re), mul_add(z.im, signs.im, c.im)};
  }
};

/// The derivative at z.
template <Hardware T>
struct StagedSlope {
  Complex<T> z;
  Complex<T> its_power;  ///< Only its signs are used.
  Complex<T> signs_before{};
  Complex<T> signs_after{};
  Complex<T> factor{};

  ESCAPADE_HD void fold(Side side, bool re, bool im) {
    const Complex<T> point = side == Side::before ? z : its_power;
    Complex<T>& signs = side == Side::before ? signs_before : signs_after;
    signs = {re ? with_sign_of(point.re, T(1)) : T(1), im ? with_sign_of(point.im, T(1)) : T(1)};
    if (side == Side::before) z = with_folds(z, re, im);
  }
  ESCAPADE_HD void raise(int power) { factor = scaled(raised(z, power - 1), signs_before.re * static_cast<T>(power)); }
  ESCAPADE_HD void negate(bool re, bool im) { signs_after = with_flips(signs_after, re, im); }
  [[nodiscard]] ESCAPADE_HD Slope<Complex<T>> result() const {
    return {{factor.re * signs_after.re, factor.im * signs_after.im},
            signs_before.re * signs_before.im * signs_after.re * signs_after.im < 0};
  }
};

/// An offset of w `scale` from a reference's point. The power takes it to itself times the sum of z^k Z^(n-1-k).
template <class Real, class Size>
struct StagedOffset {
  Complex<Real> reference;
  Complex<Real> reference_power;  ///< What the folds after the power act on.
  Complex<Real> w;
  Size scale;
  Size inverse;  ///< 1 / scale, or less if the parts that are folded are then still far larger than w.

  ESCAPADE_HD void fold(Side side, bool re, bool im) {
    const Complex<Real> point = side == Side::before ? reference : reference_power;
    if (re) w.re = across_fold(scaled(point.re, inverse), w.re);
    if (im) w.im = across_fold(scaled(point.im, inverse), w.im);
    if (side == Side::before) reference = with_folds(reference, re, im);
  }

  ESCAPADE_HD void raise(int power) {
    const Complex<Real> z = reference + Complex<Real>{scaled(w.re, scale), scaled(w.im, scale)};
    Complex<Real> sum = reference + z;
    Complex<Real> reference_raised = reference;
    ESCAPADE_NO_UNROLL
    for (int k = 2; k < power; ++k) {
      reference_raised = reference_raised * reference;
      sum = mul_add(sum, z, reference_raised);
    }
    w = sum * w;
  }

  ESCAPADE_HD void negate(bool re, bool im) { w = with_flips(w, re, im); }
};

/// The same at any size.
template <class Real>
struct StagedWideOffset {
  Wide<Real> reference;
  const Margins<Real>* margins;  ///< Read only by folds.
  Wide<Real> delta;

  ESCAPADE_HD void fold(Side side, bool re, bool im) {
    const auto in_units = [this](Wide<Real> part) {
      return narrowed(Wide<Real>{part.mantissa, lesser(part.exponent - delta.exponent, 30)}).re;
    };
    const bool is_first = side == Side::before;
    if (re) delta.mantissa.re = across_fold(in_units(is_first ? margins->x : margins->re), delta.mantissa.re);
    if (im) delta.mantissa.im = across_fold(in_units(is_first ? margins->y : margins->im), delta.mantissa.im);
    if (is_first) reference.mantissa = with_folds(reference.mantissa, re, im);
  }

  ESCAPADE_HD void raise(int power) {
    delta = normalised(delta.mantissa, delta.exponent);
    const Wide<Real> z = reference + delta;
    Wide<Real> sum = reference + z;
    Wide<Real> reference_raised = reference;
    ESCAPADE_NO_UNROLL
    for (int k = 2; k < power; ++k) {
      reference_raised = reference_raised * reference;
      sum = term(sum, z) + reference_raised;
    }
    delta = sum * delta;
  }

  ESCAPADE_HD void negate(bool re, bool im) { delta = normalised(with_flips(delta.mantissa, re, im), delta.exponent); }
};

}  // namespace escapade
