// Picks one of a palette's 256 entries for a sample, by the rules that Fractint's pictures were made with.
#pragma once

#include "render/math/channels/settings.h"

namespace escapade {

constexpr int palette_entries = 256;

/// Where the number comes from. docs/looks.md has each.
enum class EntryRule : std::uint8_t {
  count,
  real,
  imag,
  sum,
  ratio,
  cells,
  potential,
  biomorph,
  given,
  angle,  ///< Outside the set or inside. Those after it are for the inside alone.
  nearest,
  nearest_step,
  size,
};

/// How numbers up to the limit are spread over the entries.
enum class EntrySpread : std::uint8_t { linear, log, old_log, root };

struct EntryMap {
  EntryRule rule;
  EntrySpread spread;
  /// Fractint begins z^2 + c at its second point, and tests only the points after that.
  bool skips_first_test;
  std::int64_t lag;    ///< Taken from each count.
  std::int64_t limit;  ///< The one that the rules go by.
  std::int64_t first;  ///< With a spread, numbers up to this take the first entry.
  float level;
  float slope;

  [[nodiscard]] ESCAPADE_HD int outside(std::int64_t count, Complex<float> z) const {
    if (skips_first_test && count == 1) z = mul_add(z, z, z);
    const std::int64_t steps = greater<std::int64_t>(count - lag, 1);
    const auto within_limit = [this](std::int64_t number) {
      return number <= 0 || number > limit ? static_cast<int>(clamped(level, 0, palette_entries - 1))
                                           : entry_of(number);
    };
    switch (rule) {
      case EntryRule::real: return within_limit(steps + whole(z.re) + 7);
      case EntryRule::imag: return within_limit(steps + whole(z.im) + 7);
      case EntryRule::sum: return within_limit(steps + whole(z.re + z.im));
      case EntryRule::ratio: return within_limit(z.im == 0 ? steps : whole(static_cast<float>(steps) * (z.re / z.im)));
      case EntryRule::angle: return within_limit(angle_of(turns_of(z)));
      case EntryRule::cells: return entry_of(whole(turns_of(z) * level) + (level < palette_entries ? 1 : 0));
      case EntryRule::potential: return entry_of(potential(steps, z));
      case EntryRule::biomorph: return entry_of(lesser(fabsf(z.re), fabsf(z.im)) < slope ? whole(level) : steps);
      case EntryRule::given: return entry_of(greater<std::int64_t>(whole(z.re), 0));
      default: return entry_of(steps);
    }
  }

  /// `measured` is what the walker gives for the rule's InnerMeasure.
  [[nodiscard]] ESCAPADE_HD int inside(float measured) const {
    switch (rule) {
      case EntryRule::nearest: return entry_of(whole(75 * measured));
      case EntryRule::nearest_step: return entry_of(whole(measured) - lag + 1);
      case EntryRule::size: return entry_of(whole(measured * static_cast<float>(limit >> 1)) + 1);
      case EntryRule::angle: return entry_of(angle_of(measured));
      default: return entry_of(limit);
    }
  }

  /// Numbers past the last entry go round again, without entry 0.
  [[nodiscard]] ESCAPADE_HD int entry_of(std::int64_t number) const {
    if (spread != EntrySpread::linear) number = spread_out(lesser(number, limit));
    return static_cast<int>(number < palette_entries ? number : (number - 1) % (palette_entries - 1) + 1);
  }

 private:
  ESCAPADE_HD static std::int64_t whole(float x) { return static_cast<std::int64_t>(clamped(x, -2e9F, 2e9F)); }

  /// From the positive real axis, either way round. Half a turn is `slope`.
  [[nodiscard]] ESCAPADE_HD std::int64_t angle_of(float turns) const {
    return whole(2 * slope * lesser(turns, 1 - turns));
  }

  [[nodiscard]] ESCAPADE_HD std::int64_t potential(std::int64_t steps, Complex<float> z) const {
    const float height = logf(greater(norm(z), 1.0F)) * exp2f(-static_cast<float>(steps + 2));
    return whole(clamped(level - slope * sqrtf(height) - 1, 1, palette_entries - 1));
  }

  /// The lowest numbers keep an entry each, so that none is left out.
  [[nodiscard]] ESCAPADE_HD std::int64_t spread_out(std::int64_t number) const {
    const std::int64_t start = spread == EntrySpread::old_log ? 0 : lesser(first, limit - 1);
    const auto above = static_cast<float>(number - start);
    const auto range = static_cast<float>(limit - start);
    if (above <= (spread == EntrySpread::root ? 0.0F : 1.0F)) return 1;
    if (spread == EntrySpread::root) {
      const float rate = (palette_entries - 2) / sqrtf(range);
      return 1 + whole(lesser(above, rate * sqrtf(above)));
    }
    const float scaled = (start == 0 ? palette_entries - 1.0F : palette_entries - 2.0F) * (logf(above) / logf(range));
    return spread == EntrySpread::log && above <= scaled ? number - start : whole(scaled) + 1;
  }
};

}  // namespace escapade
