// The three mantissa types (float, FloatPair and double) behind one set of functions.
#pragma once

#include <type_traits>

#include "render/math/numbers/host_device.h"

namespace escapade {

/// The unevaluated sum of two floats: about 46 bits without a double instruction (Dekker, 1971).
struct FloatPair {
  float high;
  float low;
};

/// Names one of the three at run time.
enum class Precision : std::uint8_t { float32, float_pair, float64 };

/// Calls `function` with a value of the type that `precision` names.
template <class Function>
auto with_real(Precision precision, Function function) {
  if (precision == Precision::float32) return function(float{});
  return precision == Precision::float_pair ? function(FloatPair{}) : function(double{});
}

/// The hardware type in which magnitudes of `Real` are compared.
template <class Real>
using Scalar = std::conditional_t<std::is_same_v<Real, float> || std::is_same_v<Real, FloatPair>, float, double>;

template <class T>
concept Hardware = std::is_floating_point_v<T>;

/// a b + c. Device code is built without contraction, so that a replayed run rounds as the first one did.
template <Hardware T>
ESCAPADE_HD T mul_add(T a, T b, T c) {
#ifdef __CUDA_ARCH__
  return fma(a, b, c);
#else
  return a * b + c;
#endif
}

template <Hardware T>
ESCAPADE_HD T leading(T x) {
  return x;
}

/// Multiplies by a power of two, which is exact.
template <Hardware T>
ESCAPADE_HD T scaled(T x, T power) {
  return x * power;
}

template <Hardware T>
ESCAPADE_HD T twice(T x) {
  return x + x;
}

/// `twice`, except that 0 may become 2^-1022 and infinity anything. A GPU does it without its double pipe.
template <Hardware T>
ESCAPADE_HD T roughly_twice(T x) {
#ifdef __CUDA_ARCH__
  constexpr int exponent_unit = 0x100000;
  if constexpr (std::is_same_v<T, double>)
    return __hiloint2double(__double2hiint(x) + exponent_unit, __double2loint(x));
#endif
  return x + x;
}

/// The lesser of two positive numbers, to 20 bits. A GPU finds it without its double pipe.
ESCAPADE_HD double roughly_lesser(double a, double b) {
#ifdef __CUDA_ARCH__
  return __hiloint2double(min(__double2hiint(a), __double2hiint(b)), 0);
#else
  return lesser(a, b);
#endif
}

template <Hardware T>
using BitsOf = std::conditional_t<std::is_same_v<T, double>, std::uint64_t, std::uint32_t>;

template <Hardware T>
constexpr BitsOf<T> sign_bit_of = BitsOf<T>{1} << (8 * sizeof(T) - 1);

template <Hardware T>
ESCAPADE_HD T absolute(T x) {
  return std::fabs(x);
}

/// With no branch.
template <Hardware T>
ESCAPADE_HD T absolute_if(bool is_wanted, T x) {
  return bits_as<T>(bits_as<BitsOf<T>>(x) & ~(BitsOf<T>{is_wanted} << (8 * sizeof(T) - 1)));
}

/// x, or -x if `sign` is negative or -0.
template <Hardware T>
ESCAPADE_HD T with_sign_of(T sign, T x) {
  return bits_as<T>(bits_as<BitsOf<T>>(x) ^ (bits_as<BitsOf<T>>(sign) & sign_bit_of<T>));
}

ESCAPADE_HD bool same_bits(float a, float b) { return bits_as<std::uint32_t>(a) == bits_as<std::uint32_t>(b); }
ESCAPADE_HD bool same_bits(double a, double b) { return bits_as<std::uint64_t>(a) == bits_as<std::uint64_t>(b); }
ESCAPADE_HD bool same_bits(FloatPair a, FloatPair b) { return same_bits(a.high, b.high) && same_bits(a.low, b.low); }

ESCAPADE_HD FloatPair renormalised(float high, float low) {
  const float sum = high + low;
  return {sum, low - (sum - high)};
}

/// The rounded sum and its error.
ESCAPADE_HD FloatPair exact_sum(float a, float b) {
  const float sum = a + b;
  const float part = sum - a;
  return {sum, (a - (sum - part)) + (b - part)};
}

/// A product whose parts may overlap.
ESCAPADE_HD FloatPair loose_product(FloatPair a, FloatPair b) {
  const float product = a.high * b.high;
  return {product, mul_add(a.low, b.high, mul_add(a.high, b.low, fmaf(a.high, b.high, -product)))};
}

ESCAPADE_HD FloatPair operator-(FloatPair a) { return {-a.high, -a.low}; }

ESCAPADE_HD FloatPair operator+(FloatPair a, FloatPair b) {
  const FloatPair sum = exact_sum(a.high, b.high);
  return renormalised(sum.high, sum.low + (a.low + b.low));
}

ESCAPADE_HD FloatPair operator*(FloatPair a, FloatPair b) {
  const FloatPair product = loose_product(a, b);
  return renormalised(product.high, product.low);
}

ESCAPADE_HD FloatPair mul_add(FloatPair a, FloatPair b, FloatPair c) { return loose_product(a, b) + c; }
ESCAPADE_HD float leading(FloatPair x) { return x.high; }
ESCAPADE_HD FloatPair scaled(FloatPair x, float power) { return {x.high * power, x.low * power}; }
ESCAPADE_HD FloatPair twice(FloatPair x) { return scaled(x, 2); }

ESCAPADE_HD FloatPair with_sign_of(FloatPair sign, FloatPair x) {
  return {with_sign_of(sign.high, x.high), with_sign_of(sign.high, x.low)};
}
ESCAPADE_HD FloatPair absolute(FloatPair x) { return with_sign_of(x, x); }
ESCAPADE_HD FloatPair absolute_if(bool is_wanted, FloatPair x) { return is_wanted ? absolute(x) : x; }

/// The nearest hardware number, even if the parts of a pair overlap.
template <class Real>
ESCAPADE_HD Scalar<Real> rounded(Real x) {
  if constexpr (std::is_same_v<Real, FloatPair>) {
    return x.high + x.low;
  } else {
    return x;
  }
}

/// Converts a float or a double to any of the three types.
template <class Real, Hardware From>
ESCAPADE_HD Real real_from(From x) {
  if constexpr (std::is_same_v<Real, FloatPair>) {
    const auto high = static_cast<float>(x);
    return {high, static_cast<float>(x - static_cast<From>(high))};
  } else {
    return static_cast<Real>(x);
  }
}

/// The exponent that zero and subnormal numbers report.
template <Hardware T>
constexpr int exponent_of_zero = std::is_same_v<T, double> ? -1023 : -127;

/// floor(log2 |x|).
ESCAPADE_HD int exponent_of(float x) { return static_cast<int>((bits_as<std::uint32_t>(x) >> 23) & 0xff) - 127; }
ESCAPADE_HD int exponent_of(double x) { return static_cast<int>((bits_as<std::uint64_t>(x) >> 52) & 0x7ff) - 1023; }

/// 2^exponent, or zero below the normal range. The exponent must not be above that range.
template <Hardware T>
ESCAPADE_HD T power_of_two(int exponent) {
  const auto biased = static_cast<std::uint32_t>(greater(exponent - exponent_of_zero<T>, 0));
  if constexpr (std::is_same_v<T, double>) {
    return bits_as<double>(static_cast<std::uint64_t>(biased) << 52);
  } else {
    return bits_as<float>(biased << 23);
  }
}

}  // namespace escapade
