// What each operation does to a value, to a derivative, and to a small offset. They hold for any kind of number that
// has the functions of functions.h. docs/deep-formulas.md has the mathematics.
#pragma once

#include "render/math/typed/code.h"
#include "render/math/typed/functions.h"

namespace escapade {

/// For an operation that `is_linear`. One of a single operand ignores b.
template <class Number>
ESCAPADE_HD Number linear_result(Op op, Number a, Number b) {
  switch (op) {
    case Op::add: return a + b;
    case Op::subtract: return a - b;
    case Op::negate: return -a;
    case Op::conj: return conjugate(a);
    case Op::re: return real_part(a);
    default: return imaginary_part(a);
  }
}

template <class Number>
ESCAPADE_HD Number result_of(Op op, Number a, Number b) {
  switch (op) {
    case Op::multiply: return a * b;
    case Op::divide: return quotient(a, b);
    case Op::abs: return abs_of(a);
    case Op::exp: return exp_of(a);
    case Op::log: return log_of(a);
    case Op::sqrt: return sqrt_of(a);
    case Op::sin: return sin_of(a);
    case Op::cos: return cos_of(a);
    default: return linear_result(op, a, b);
  }
}

template <class Number>
ESCAPADE_HD Number wave_slope(Op op, Number a) {
  return op == Op::sin ? cos_of(a) : -sin_of(a);
}

/// An operation at one point.
template <class Number>
struct Site {
  Number a;
  Number b;  ///< For a wave, its slope.
  Number result;
};

/// How the result moves when the operands move a little, by `da` and `db`.
template <class Number>
ESCAPADE_HD Number tangent(Op op, const Site<Number>& at, Number da, Number db) {
  switch (op) {
    case Op::multiply: return at.a * db + da * at.b;
    case Op::divide: return quotient(da - at.result * db, at.b);
    case Op::abs: return with_signs_of(at.a, da);
    case Op::exp: return at.result * da;
    case Op::log: return quotient(da, at.a);
    case Op::sqrt: return halved(quotient(da, at.result));
    case Op::sin:
    case Op::cos: return at.b * da;
    default: return linear_result(op, da, db);
  }
}

// What is left of a function when its first terms are taken out. The series hold to `bits` for |x| up to 0.18.

/// The largest exponent of a Wide number that is within that reach.
constexpr std::int32_t series_exponent = -4;

/// The sum of x^k / (first + step k)!.
template <class Real>
ESCAPADE_HD Complex<Real> factorial_series(Complex<Real> x, int first, int step, int terms) {
  Complex<Real> sum{Real(0), Real(0)};
  ESCAPADE_UNROLL
  for (int k = terms - 1; k >= 0; --k) {
    double factorial = 1;
    ESCAPADE_UNROLL
    for (int i = 2; i <= first + step * k; ++i) factorial *= i;
    sum = mul_add(sum, x, Complex<Real>{Real(1 / factorial), Real(0)});
  }
  return sum;
}

/// (exp x - 1 - x) / x^2.
template <class Real>
ESCAPADE_HD Complex<Real> exp_rest(Complex<Real> x, int bits) {
  return factorial_series(x, 2, 1, bits > 24 ? 11 : 5);
}

/// (f(a + x) - f(a) - f'(a) x) / x^2, for a sine or cosine f that has this value and slope at a.
template <class Real>
ESCAPADE_HD Complex<Real> wave_rest(Complex<Real> x, Complex<Real> value, Complex<Real> slope, int bits) {
  const int terms = bits > 24 ? 6 : 3;
  const Complex<Real> minus_square = -squared(x);
  return -mul_add(value, factorial_series(minus_square, 2, 2, terms),
                  slope * (x * factorial_series(minus_square, 3, 2, terms)));
}

/// (log(1 + x) - x) / x^2, from the series of 2 artanh(x / (2 + x)).
template <class Real>
ESCAPADE_HD Complex<Real> log_rest(Complex<Real> x, int bits) {
  const Complex<Real> inverse = quotient(Complex<Real>{Real(1), Real(0)}, x + Complex<Real>{Real(2), Real(0)});
  const Complex<Real> u = x * inverse;
  Complex<Real> sum{Real(0), Real(0)};
  ESCAPADE_UNROLL
  for (int k = bits > 24 ? 7 : 3; k >= 0; --k)
    sum = mul_add(sum, squared(u), Complex<Real>{Real(2.0 / (2 * k + 3)), Real(0)});
  return mul_add(u * sum, inverse, Complex<Real>{Real(-1), Real(0)}) * inverse;
}

template <Hardware T>
constexpr int bits_of = std::is_same_v<T, double> ? 53 : 24;

}  // namespace escapade
