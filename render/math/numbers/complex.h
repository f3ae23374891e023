// The complex type shared by host and device.
#pragma once

#include "render/math/numbers/real.h"

namespace escapade {

template <class Real>
struct alignas(alignof(Real) > 8 ? alignof(Real) : 8) Complex {
  Real re;
  Real im;
};

template <class Real>
ESCAPADE_HD Complex<Real> operator+(Complex<Real> a, Complex<Real> b) {
  return {a.re + b.re, a.im + b.im};
}

template <class Real>
ESCAPADE_HD Complex<Real> operator-(Complex<Real> a) {
  return {-a.re, -a.im};
}

template <class Real>
ESCAPADE_HD Complex<Real> operator-(Complex<Real> a, Complex<Real> b) {
  return a + -b;
}

template <class Real>
ESCAPADE_HD Complex<Real> operator*(Complex<Real> a, Complex<Real> b) {
  return {mul_add(a.re, b.re, -(a.im * b.im)), mul_add(a.re, b.im, a.im * b.re)};
}

/// a b + c.
template <class Real>
ESCAPADE_HD Complex<Real> mul_add(Complex<Real> a, Complex<Real> b, Complex<Real> c) {
  return {mul_add(a.re, b.re, mul_add(-a.im, b.im, c.re)), mul_add(a.re, b.im, mul_add(a.im, b.re, c.im))};
}

template <class Real>
ESCAPADE_HD Complex<Real> scaled(Complex<Real> z, Scalar<Real> power) {
  return {scaled(z.re, power), scaled(z.im, power)};
}

template <class Real>
ESCAPADE_HD Complex<Real> conjugate(Complex<Real> z) {
  return {z.re, -z.im};
}

/// |z|^2, to the precision of the hardware type.
template <class Real>
ESCAPADE_HD Scalar<Real> norm(Complex<Real> z) {
  return mul_add(leading(z.re), leading(z.re), leading(z.im) * leading(z.im));
}

template <class To, class From>
ESCAPADE_HD Complex<To> complex_from(Complex<From> z) {
  if constexpr (std::is_same_v<To, From>) {
    return z;
  } else {
    return {real_from<To>(leading(z.re)), real_from<To>(leading(z.im))};
  }
}

template <class Real>
ESCAPADE_HD Complex<Scalar<Real>> rounded(Complex<Real> z) {
  return {rounded(z.re), rounded(z.im)};
}

/// A position in pixels from the centre of the picture.
struct PixelOffset {
  float right;
  float up;
};

/// Maps pixel offsets to the plane.
template <class Real>
struct PlaneMap {
  Complex<Real> centre;
  Complex<Real> right;
  Complex<Real> up;

  ESCAPADE_HD Complex<Real> operator()(PixelOffset offset) const {
    const Real u = real_from<Real>(offset.right);
    const Real v = real_from<Real>(offset.up);
    return {mul_add(u, right.re, mul_add(v, up.re, centre.re)), mul_add(u, right.im, mul_add(v, up.im, centre.im))};
  }
};

enum class SetKind : std::uint8_t { julia, mandelbrot };

}  // namespace escapade
