// What each operation of a program does to a value and to a derivative. They hold for doubles, and for the symbols that
// write a loop.
#pragma once

#include "render/math/typed/rules.h"

namespace escapade {

/// The least double that is not subnormal. Adding it changes only 0.
constexpr double least_normal = 2.2250738585072014e-308;

inline double floor_of(double x) { return std::floor(x); }
inline double ratio(double a, double b) { return a / b; }
inline bool is_known_zero(double x) { return x == 0; }

template <class Real>
Complex<Real> chosen(Complex<Real> test, Complex<Real> then, Complex<Real> otherwise) {
  return {if_negative(test.re, then.re, otherwise.re), if_negative(test.re, then.im, otherwise.im)};
}

/// Programs count with their numbers, so whole ones must divide exactly. And a power of 0 must be 0.
template <class Real>
Complex<Real> program_result(Op op, Complex<Real> a, Complex<Real> b) {
  if (op == Op::floor) return {floor_of(a.re), floor_of(a.im)};
  if (op == Op::divide && is_known_zero(b.im))
    return {ratio(a.re, b.re), is_known_zero(a.im) ? a.im : ratio(a.im, b.re)};
  if (op == Op::log) return {Real(0.5) * log_of(square_size(a) + Real(least_normal)), log_of(a).im};
  return result_of(op, a, b);
}

template <class Real>
Complex<Real> program_tangent(Op op, Site<Complex<Real>> at, Complex<Real> da, Complex<Real> db) {
  if (op == Op::floor) return {Real(0), Real(0)};
  if (is_wave(op)) at.b = wave_slope(op, at.a);
  return tangent(op, at, da, db);
}

}  // namespace escapade
