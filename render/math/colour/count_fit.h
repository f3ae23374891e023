// The ways in which a count becomes a place in a palette.
#pragma once

#include "render/math/colour/light.h"

namespace escapade {

constexpr int level_count = 17;

/// Turns that are tied to the count, whatever is in view.
struct CountCycle {
  float exponent;  ///< Of the count; 0 stands for its logarithm.
  float rate;      ///< Turns for each unit of the result.
  /// The same in 64 bits after the point, which keeps a linear cycle exact at any count.
  std::uint64_t step;
  std::int64_t start;

  [[nodiscard]] ESCAPADE_HD float turns(std::int64_t count, float fraction) const {
    const std::int64_t whole = count - start;
    if (exponent == 1) {
      const auto top_bits = static_cast<int>(static_cast<std::uint64_t>(whole) * step >> 40);
      return mul_add(fraction, rate, static_cast<float>(top_bits) * 0x1p-24F);
    }
    const float log_count = logf(greater(static_cast<float>(whole) + fraction, 1.0F));
    return rate * (exponent == 0 ? log_count : expf(exponent * log_count));
  }

  /// Turns for each count, there.
  [[nodiscard]] ESCAPADE_HD float pace(std::int64_t count) const {
    if (exponent == 1) return rate;
    const float log2_count = quick_log2(greater(static_cast<float>(count - start), 1.0F));
    return rate * (exponent == 0 ? 1 : exponent) * exp2f((exponent - 1) * log2_count);
  }
};

/// Turns that are fitted to the counts in view. Its functions take counts from `base`.
struct CountFit {
  std::int64_t base;
  float levels[level_count];  // NOLINT(*-avoid-c-arrays): evenly spaced quantiles of the counts in view.
  float inverse_spread;
  float turns_per_octave;
  float equalising;  ///< The histogram's share in `evened`.

  /// Linear over the common counts and logarithmic over the long tail, so that no depth is flat or noisy.
  [[nodiscard]] ESCAPADE_HD float tone(float count) const {
    const float above = (count - levels[0]) * inverse_spread;
    return copysignf(turns_per_octave * quick_log2(1 + fabsf(above)), above);
  }

  /// Its slope.
  [[nodiscard]] ESCAPADE_HD float pace(float count) const {
    return quick_quotient(1.442695F * turns_per_octave * inverse_spread,
                          1 + fabsf((count - levels[0]) * inverse_spread));
  }

  /// The share of the view that escapes sooner, carried on logarithmically past the last level. It stops short of a
  /// whole turn, so that the highest counts do not look like the lowest.
  [[nodiscard]] ESCAPADE_HD float rank(float count) const {
    constexpr int steps = level_count - 1;
    float sum = 0;
    ESCAPADE_UNROLL
    for (int i = 0; i < steps; ++i)
      sum += clamped((count - levels[i]) / greater(levels[i + 1] - levels[i], 1e-3F), 0, 1);
    const float beyond = greater(count - levels[steps], 0.0F) / greater(levels[steps] - levels[steps - 1], 1.0F);
    return 0.8F * (sum + quick_log2(1 + beyond)) / steps;
  }

  /// `tone`, with that share of `rank`.
  [[nodiscard]] ESCAPADE_HD float evened(float count, float share) const {
    const float plain = tone(count);
    return share == 0 ? plain : mul_add(rank(count) - plain, share, plain);
  }
};

}  // namespace escapade
