// The channel of stripes and traps: a value that follows an orbit step by step. Both fade older steps out; otherwise
// the steps that all pixels of a deep view share would drown the rest.
#pragma once

#include "render/math/numbers/wide.h"

namespace escapade {

constexpr float stripe_weight = 0.12F;
/// A trap's distance fades towards 1 by growing away from -trap_floor.
constexpr float trap_growth = 1.08F;
constexpr float trap_floor = 0.025F;

enum class TrapShape : std::uint8_t { cross, point, ring };

constexpr int usual_stripe_frequency = 4;
/// Frequencies are even, so that z and -z have the same stripe.
constexpr int most_stripe_frequency = 12;

/// `wave` runs from -1/2 to 1/2.
ESCAPADE_HD float with_stripe(float average, float wave) {
  return mul_add(wave + 0.5F - average, stripe_weight, average);
}

ESCAPADE_HD float with_approach(float distance, float approach) {
  return lesser(lesser(mul_add(distance, trap_growth, (trap_growth - 1) * trap_floor), 1.0F), approach);
}

ESCAPADE_HD float cross_distance(Complex<float> z) { return mul_add(0.02F, norm(z), lesser(fabsf(z.re), fabsf(z.im))); }

/// At the usual frequency. `z` may have any scale from 2^-24 up.
ESCAPADE_HD float next_stripe_average(float average, Complex<float> z) {
  // sin(4 arg z), from the fourth power.
  const Complex<float> square = z * z;
  return with_stripe(average, quick_quotient(square.re * square.im, greater(norm(square), 1e-30F)));
}

ESCAPADE_HD float next_trap_distance(float distance, Complex<float> z) {
  return with_approach(distance, cross_distance(z));
}

/// Stripes of any frequency, or a trap of any shape. It is all floats, so that SIMD code can choose without a branch.
class Pattern {
 public:
  static Pattern stripes(int frequency = usual_stripe_frequency) {
    // sin(k x) = sin(x) U(cos x), where U is Chebyshev's polynomial of the second kind and degree k - 1.
    Pattern earlier;
    Pattern pattern;
    pattern.wave_[0] = 0.5F;
    for (int k = 1; k < frequency / 2; ++k) {
      Pattern next;
      for (int i = 0; i < terms; ++i) next.wave_[i] = (i > 0 ? 2 * pattern.wave_[i - 1] : 0) - earlier.wave_[i];
      earlier = pattern;
      pattern = next;
    }
    return pattern;
  }

  static Pattern trap(TrapShape shape = TrapShape::cross) {
    Pattern pattern;
    pattern.is_trap_ = 1;
    pattern.ring_norm_ = shape == TrapShape::cross ? -1 : shape == TrapShape::ring ? 0.25F : 0;
    return pattern;
  }

  [[nodiscard]] ESCAPADE_HD bool is_trap() const { return is_trap_ > 0; }
  [[nodiscard]] ESCAPADE_HD float start() const { return is_trap() ? 1 : 0.5F; }

  [[nodiscard]] ESCAPADE_HD float next(float value, Complex<float> z) const {
    const float size = norm(z);
    const Complex<float> doubled = scaled(z * z, quick_quotient(1.0F, greater(size, 1e-30F)));
    float wave = wave_[terms - 1];
    ESCAPADE_UNROLL
    for (int i = terms - 2; i >= 0; --i) wave = mul_add(wave, doubled.re, wave_[i]);
    const float stripes = with_stripe(value, wave * doubled.im);
    const float trap = with_approach(value, ring_norm_ < 0 ? cross_distance(z) : fabsf(size - ring_norm_));
    return is_trap() ? trap : stripes;
  }

  [[nodiscard]] ESCAPADE_HD float next(float value, Wide<float> z) const {
    return next(value, is_trap() ? narrowed(z) : z.mantissa);
  }

  /// The step from the escaping z counts in part, so that the value does not jump where the count does.
  [[nodiscard]] ESCAPADE_HD float finish(float value, Wide<float> z, float overshoot) const {
    return mul_add(next(value, z) - value, clamped(1 - overshoot, 0, 1), value);
  }

  bool operator==(const Pattern&) const = default;

 private:
  static constexpr int terms = most_stripe_frequency / 2;

  float wave_[terms]{};  // NOLINT(*-avoid-c-arrays): device code cannot index a std::array.
  float is_trap_ = 0;
  float ring_norm_ = 0;  ///< The square of the trap's radius; negative for the cross.
};

/// What a stretch of a reference orbit does to a Pattern's value: how far that moves if it starts at 0 for stripes, or
/// at 1 for a trap. Wherever a skip holds, a pixel's z is the reference's.
class PatternSkip {
 public:
  /// Of no steps.
  PatternSkip() = default;

  /// The value after the stretch, which has `length` steps.
  [[nodiscard]] ESCAPADE_HD float after(const Pattern& pattern, float value, std::uint32_t length) const {
    const auto steps = static_cast<float>(lesser(length, 256U));
    // The logarithms are those of trap_growth and of 1 - stripe_weight.
    return pattern.is_trap() ? lesser(mul_add(value + trap_floor, exp2f(0.11103131F * steps), -trap_floor), 1 - change_)
                             : mul_add(value, exp2f(-0.18442457F * steps), change_);
  }

  [[nodiscard]] PatternSkip then(const Pattern& pattern, Wide<float> z) const {
    return ending_at(pattern, pattern.next(end(pattern), z));
  }

  [[nodiscard]] PatternSkip then(const Pattern& pattern, PatternSkip next, std::uint32_t length) const {
    return ending_at(pattern, next.after(pattern, end(pattern), length));
  }

 private:
  static PatternSkip ending_at(const Pattern& pattern, float end) {
    PatternSkip trace;
    trace.change_ = pattern.is_trap() ? 1 - end : end;
    return trace;
  }

  [[nodiscard]] float end(const Pattern& pattern) const { return pattern.is_trap() ? 1 - change_ : change_; }

  float change_ = 0;
};

}  // namespace escapade
