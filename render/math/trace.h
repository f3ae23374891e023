// Stripes and traps: two values that follow an orbit step by step. Both fade older steps out; otherwise the steps that
// all pixels of a deep view share would drown the rest.
#pragma once

#include "render/math/wide.h"

namespace escapade {

constexpr float stripe_weight = 0.12F;
/// A trap's distance fades towards 1 by growing away from -trap_floor.
constexpr float trap_growth = 1.08F;
constexpr float trap_floor = 0.025F;

/// `z` may have any scale from 2^-24 up.
ESCAPADE_HD float next_stripe_average(float average, Complex<float> z) {
  // sin(4 arg z), from the fourth power.
  const Complex<float> square = z * z;
  const float half_wave = quick_quotient(square.re * square.im, greater(norm(square), 1e-30F));
  return mul_add(half_wave + 0.5F - average, stripe_weight, average);
}

ESCAPADE_HD float next_trap_distance(float distance, Complex<float> z) {
  const float faded = lesser(mul_add(distance, trap_growth, (trap_growth - 1) * trap_floor), 1.0F);
  return lesser(faded, mul_add(0.02F, norm(z), lesser(fabsf(z.re), fabsf(z.im))));
}

/// What a stretch of a reference orbit does to both values. Wherever a skip holds, a pixel's z is the reference's.
struct TraceSum {
  float stripes = 0;  ///< The average after the stretch, if it was 0 before.
  float trap = 1;     ///< The distance after the stretch, if it was 1 before.

  [[nodiscard]] ESCAPADE_HD float stripes_after(float average, std::uint32_t length) const {
    return mul_add(average, power_for(-0.18442457F, length), stripes);
  }

  [[nodiscard]] ESCAPADE_HD float trap_after(float distance, std::uint32_t length) const {
    return lesser(mul_add(distance + trap_floor, power_for(0.11103131F, length), -trap_floor), trap);
  }

  void add(Wide<float> z) {
    stripes = next_stripe_average(stripes, z.mantissa);
    trap = next_trap_distance(trap, narrowed(z));
  }

  /// This stretch and then `next`, which has `length` steps.
  [[nodiscard]] TraceSum then(TraceSum next, std::uint32_t length) const {
    return {next.stripes_after(stripes, length), next.trap_after(trap, length)};
  }

 private:
  /// The logarithms are those of 1 - stripe_weight and of trap_growth.
  ESCAPADE_HD static float power_for(float log2_factor, std::uint32_t length) {
    return exp2f(log2_factor * static_cast<float>(lesser(length, 256U)));
  }
};

/// A TraceSum in four bytes.
class Trace {
 public:
  Trace() = default;
  explicit Trace(TraceSum sum) : bits_(part(sum.stripes) << 16 | part(std::sqrt(sum.trap))) {}

  [[nodiscard]] ESCAPADE_HD TraceSum sum() const {
    const float root = static_cast<float>(bits_ & top) * (1.0F / top);
    return {static_cast<float>(bits_ >> 16) * (1.0F / top), root * root};
  }

 private:
  static constexpr std::uint32_t top = 0xffff;
  static std::uint32_t part(float share) {
    return static_cast<std::uint32_t>(mul_add(clamped(share, 0, 1), 1.0F * top, 0.5F));
  }

  std::uint32_t bits_;
};

}  // namespace escapade
