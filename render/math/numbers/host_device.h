// Marks code that is compiled for both the CPU and the GPU, and wraps the few operations that differ between them.
#pragma once

#include <cmath>
#include <cstdint>
#include <cstring>

// Always inlined, so that a caller compiled for a newer instruction set gets that set's code. A source that has only
// the baseline's can say so, and then compiles several times faster.
#ifdef __CUDACC__
#define ESCAPADE_HD __host__ __device__ __forceinline__
#elif defined(ESCAPADE_ONE_INSTRUCTION_SET)
#define ESCAPADE_HD inline
#else
#define ESCAPADE_HD inline __attribute__((always_inline))
#endif

// The same for a lambda.
#define ESCAPADE_INLINED __attribute__((always_inline))

// Apart from its kernel, so that a path which most views never take does not crowd the registers of the others.
#ifdef __CUDACC__
#define ESCAPADE_HD_APART __host__ __device__ __noinline__
#else
#define ESCAPADE_HD_APART ESCAPADE_HD
#endif

// Compiled once, however many loops call it: for code that is long and seldom run.
#ifdef __CUDACC__
#define ESCAPADE_HD_ONCE __host__ __device__ __noinline__
#else
#define ESCAPADE_HD_ONCE __attribute__((noinline))
#endif

#ifdef __CUDA_ARCH__
#define ESCAPADE_UNROLL _Pragma("unroll")
#define ESCAPADE_NO_UNROLL _Pragma("unroll 1")
#elif defined(__CUDACC__)
#define ESCAPADE_UNROLL
#define ESCAPADE_NO_UNROLL
#else
#define ESCAPADE_UNROLL _Pragma("GCC unroll 16")
#define ESCAPADE_NO_UNROLL _Pragma("GCC unroll 1")
#endif

namespace escapade {

/// Calls `body` so many times. Unrolling is for short bodies: long ones gain little, and are slow to compile.
template <int times, bool is_unrolled, class Body>
ESCAPADE_HD void repeat(const Body& body) {
  // NOLINTNEXTLINE(bugprone-branch-clone): they differ in their pragmas.
  if constexpr (is_unrolled) {
    ESCAPADE_UNROLL
    for (int i = 0; i < times; ++i) body();
  } else {
    ESCAPADE_NO_UNROLL
    for (int i = 0; i < times; ++i) body();
  }
}

template <class To, class From>
ESCAPADE_HD To bits_as(From from) {
  static_assert(sizeof(To) == sizeof(From));
  To to;
  memcpy(&to, &from, sizeof to);
  return to;
}

template <class T>
ESCAPADE_HD T lesser(T a, T b) {
  return b < a ? b : a;
}

template <class T>
ESCAPADE_HD T greater(T a, T b) {
  return a < b ? b : a;
}

/// NaN gives `low`.
ESCAPADE_HD float clamped(float x, float low, float high) { return x > low ? lesser(x, high) : low; }

/// The number of bits that a positive value needs.
ESCAPADE_HD int bit_length(std::int64_t value) {
#ifdef __CUDA_ARCH__
  return 64 - __clzll(value | 1);
#else
  return 64 - __builtin_clzll(static_cast<std::uint64_t>(value) | 1U);
#endif
}

/// For an element of an array that starts on a 16-byte boundary and that no kernel writes: few and wide loads.
template <class T>
ESCAPADE_HD T load_aligned(const T* address) {
#ifdef __CUDA_ARCH__
  if constexpr (sizeof(T) % sizeof(int4) == 0) {
    struct {
      int4 parts[sizeof(T) / sizeof(int4)];
    } whole;
    for (int i = 0; i < sizeof(T) / sizeof(int4); ++i)
      whole.parts[i] = __ldg(reinterpret_cast<const int4*>(address) + i);
    return bits_as<T>(whole);
  }
#endif
  return *address;
}

/// a / b to a few units in the last place: enough for colour.
ESCAPADE_HD float quick_quotient(float a, float b) {
#ifdef __CUDA_ARCH__
  return __fdividef(a, b);
#else
  return a / b;
#endif
}

/// A square root to a few units in the last place.
ESCAPADE_HD float quick_root(float x) {
#ifdef __CUDA_ARCH__
  float root = 0;
  asm("sqrt.approx.ftz.f32 %0, %1;" : "=f"(root) : "f"(x));
  return root;
#else
  return __builtin_sqrtf(x);
#endif
}

/// log2 of a positive normal number, to about 1e-6: enough for colour.
ESCAPADE_HD float quick_log2(float x) {
#ifdef __CUDA_ARCH__
  return __log2f(x);
#else
  // x = m 2^e with m between 1/sqrt(2) and sqrt(2), then the series of artanh((m - 1) / (m + 1)).
  const auto bits = bits_as<std::int32_t>(x);
  const std::int32_t exponent = (bits - 0x3f3504f3) >> 23;
  const auto m = bits_as<float>(bits - exponent * (1 << 23));
  const float s = (m - 1) / (m + 1);
  const float s2 = s * s;
  return static_cast<float>(exponent) + s * (2.88539008F + s2 * (0.96147F + s2 * 0.59897F));
#endif
}

}  // namespace escapade
