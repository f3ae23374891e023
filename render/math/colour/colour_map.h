// Turns a sample into a colour in linear light.
#pragma once

#include "render/math/channels/channels.h"
#include "render/math/numbers/real.h"
#include "render/math/samples/sample.h"

namespace escapade {

/// Linear light. `weight` counts the samples in a sum.
struct alignas(16) Light {
  float red;
  float green;
  float blue;
  float weight;
};

ESCAPADE_HD Light operator*(Light a, float factor) {
  return {a.red * factor, a.green * factor, a.blue * factor, a.weight};
}

ESCAPADE_HD Light mix(Light a, Light b, float t) {
  return {mul_add(b.red - a.red, t, a.red), mul_add(b.green - a.green, t, a.green), mul_add(b.blue - a.blue, t, a.blue),
          a.weight};
}

/// What chooses a place in the palette.
enum class Driver : std::uint8_t {
  count,  ///< Fitted to the counts in view.
  cycle,  ///< Tied to the count, whatever is in view.
  histogram,
  stripes,
  trap,
  distance,
  bands,
  two_tone,  ///< No palette at all.
};

/// What is laid over that colour.
enum class Shading : std::uint8_t { none, relief, filaments, both };

ESCAPADE_HD bool has_relief(Shading shading) { return shading == Shading::relief || shading == Shading::both; }
ESCAPADE_HD bool has_filaments(Shading shading) { return shading == Shading::filaments || shading == Shading::both; }

enum class InteriorShading : std::uint8_t { flat, cycle };

constexpr int palette_entries = 2048;
constexpr int encoding_entries = 1024;
constexpr int level_count = 17;

/// Tables in backend memory. Each has one entry more than its steps, for interpolation.
struct ColourTables {
  // NOLINTBEGIN(*-avoid-c-arrays): std::array is not available in device code.
  Light palette[palette_entries + 1];
  float encoding[encoding_entries + 2];  ///< sRGB, by the square root of linear light.
  // NOLINTEND(*-avoid-c-arrays)
};

/// The turns of the palette at a count, for Driver::cycle.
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
};

struct ColourMap {
  const ColourTables* tables;
  std::int64_t limit;
  /// Counts are taken relative to this before they become floats.
  std::int64_t base_count;
  float levels[level_count];  // NOLINT(*-avoid-c-arrays): evenly spaced quantiles of the counts in view.
  float inverse_spread;
  float turns_per_octave;
  float equalising;  ///< The histogram's share in the smooth colouring.
  float log2_bailout_norm;
  float density;
  float offset;
  float light_angle;   ///< Radians.
  float light_height;  ///< The sine of its elevation.
  float relief_strength;
  float log2_line_width;
  CountCycle cycle;
  Light inside;
  Light outside;
  Driver driver;
  Shading shading;
  InteriorShading interior;

  /// A plane that is missing counts as 0.
  [[nodiscard]] ESCAPADE_HD Light shade(Sample sample, const Planes& planes = {}, std::uint32_t slot = 0) const {
    if (!sample.escapes_within(limit)) return shade_inside(sample);
    Light light = driver == Driver::two_tone ? outside : driven(sample, planes, slot);
    if (has_relief(shading)) light = mix(light, lit(light, planes.at(Plane::direction, slot)), relief_strength);
    if (has_filaments(shading))
      light = mix(inside, light, line_coverage(planes.at(Plane::distance, slot) - log2_line_width));
    return light;
  }

  /// One channel in sRGB, from 0 to 1.
  [[nodiscard]] ESCAPADE_HD float encode(float linear) const {
    const float place = sqrtf(clamped(linear, 0, 1)) * encoding_entries;
    const auto entry = static_cast<int>(place);
    const float low = tables->encoding[entry];
    return mul_add(tables->encoding[entry + 1] - low, place - static_cast<float>(entry), low);
  }

 private:
  [[nodiscard]] ESCAPADE_HD Light driven(Sample sample, const Planes& planes, std::uint32_t slot) const {
    const auto whole = static_cast<float>(sample.count() - base_count);
    const float fraction = smooth_fraction(sample.value(), log2_bailout_norm);
    const float count = whole + fraction;
    switch (driver) {
      case Driver::cycle: return colour_at(cycle.turns(sample.count(), fraction) + offset);
      case Driver::histogram: return colour(histogram_position(count));
      case Driver::bands:
        return colour(floorf(tone(whole + 0.5F) * 24) / 24) * ((sample.count() & 1) != 0 ? 0.8F : 1.0F);
      case Driver::stripes: return colour(0.5F * tone(count) + 1.3F * (planes.at(Plane::pattern, slot) - 0.3F));
      case Driver::trap:
        return colour(0.25F * tone(count) - 0.085F * quick_log2(planes.at(Plane::pattern, slot) + 0.003F));
      case Driver::distance: return colour(-0.055F * greater(planes.at(Plane::distance, slot), -14.0F));
      default: return colour(fitted_position(count));
    }
  }

  /// Palettes start dark, and shading needs some light to work on.
  [[nodiscard]] ESCAPADE_HD float fitted_position(float count) const {
    if (shading == Shading::none) return evened(tone(count), count);
    return has_filaments(shading) ? 0.36F + 0.5F * tone(count) : 0.1F + tone(count);
  }

  [[nodiscard]] ESCAPADE_HD Light colour(float position) const { return colour_at(mul_add(position, density, offset)); }

  [[nodiscard]] ESCAPADE_HD Light colour_at(float turns) const {
    const float place = clamped(turns - floorf(turns), 0, 0.9999999F) * palette_entries;
    const auto entry = static_cast<int>(place);
    return mix(tables->palette[entry], tables->palette[entry + 1], place - static_cast<float>(entry));
  }

  /// Linear over the common counts and logarithmic over the long tail, so that no depth is flat or noisy.
  [[nodiscard]] ESCAPADE_HD float tone(float count) const {
    const float above = (count - levels[0]) * inverse_spread;
    return copysignf(turns_per_octave * quick_log2(1 + fabsf(above)), above);
  }

  /// The share of the view that escapes sooner, carried on logarithmically past the last level.
  [[nodiscard]] ESCAPADE_HD float rank(float count) const {
    constexpr int steps = level_count - 1;
    float sum = 0;
    ESCAPADE_UNROLL
    for (int i = 0; i < steps; ++i)
      sum += clamped((count - levels[i]) / greater(levels[i + 1] - levels[i], 1e-3F), 0, 1);
    const float beyond = greater(count - levels[steps], 0.0F) / greater(levels[steps] - levels[steps - 1], 1.0F);
    return (sum + quick_log2(1 + beyond)) / steps;
  }

  /// Short of a whole turn, so that the highest counts do not look like the lowest.
  [[nodiscard]] ESCAPADE_HD float histogram_position(float count) const { return 0.8F * rank(count); }

  [[nodiscard]] ESCAPADE_HD float evened(float position, float count) const {
    return equalising == 0 ? position : mul_add(histogram_position(count) - position, equalising, position);
  }

  /// Usual lines are about a thousandth of the view high at any picture size.
  ESCAPADE_HD static float line_coverage(float log2_distance) {
    const float t = clamped((log2_distance + 13.5F) / 4.5F, 0, 1);
    return t * t * (3 - 2 * t);
  }

  [[nodiscard]] ESCAPADE_HD Light lit(Light surface, float outward) const {
    // The set is the high ground, and every slope falls away from it at 45 degrees.
    const float across = sqrtf(1 - light_height * light_height);
    const float facing = clamped(0.7071F * mul_add(cosf(outward - light_angle), across, light_height), 0, 1);
    const float square = facing * facing;
    const float fourth = square * square;
    return mix(surface * mul_add(1.15F, square, 0.06F), {1, 1, 1, 1}, 0.14F * fourth * fourth * fourth);
  }

  [[nodiscard]] ESCAPADE_HD Light shade_inside(Sample sample) const {
    if (interior == InteriorShading::flat || !sample.is_interior() || sample.value() == 0) return inside;
    return mix(inside, colour(-0.11F * quick_log2(sample.value())), 0.3F);
  }
};

}  // namespace escapade
