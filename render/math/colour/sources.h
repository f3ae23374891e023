// The sources of layers and masks: each turns what is known of a sample into a number. docs/looks.md lists them.
#pragma once

#include "render/math/channels/channels.h"
#include "render/math/colour/count_fit.h"
#include "render/math/colour/entries.h"
#include "render/math/formula/folded_power.h"

namespace escapade {

enum class Source : std::uint8_t {
  none,
  count,
  cycle,
  histogram,
  bands,
  waves,
  root,
  entry,
  distance,
  nearness,
  glow,
  direction,
  slope,
  phase,
  decomposition,
  field_lines,
  stripes,
  triangle,
  curvature,
  domain,
  trap,
  texture,
  image_trap,
  period,
  multiplier,
  attraction,
};

/// How much of a trap's surroundings shows.
enum class TrapStyle : std::uint8_t { fill, solid, glow };

/// What the sources read of one sample.
struct Spot {
  std::int64_t count;
  float whole;       ///< The count from CountFit::base.
  float fraction;    ///< That makes it continuous.
  float attraction;  ///< 0 if it was not measured.
  float phase_pace;  ///< Turns of the phase over the distance in which the count changes by 1.
  float counts;      ///< That pass under the sample, if the look is filtered.
  float root;        ///< In turns, if it has converged.
  bool is_inside;
  PlaneValues planes;

  [[nodiscard]] ESCAPADE_HD bool has_planes() const { return !is_inside || planes[Plane::period] > 0; }

  /// What is left of a slope, once what is too fine to see has been levelled.
  [[nodiscard]] ESCAPADE_HD float calm() const { return quick_quotient(1, mul_add(0.5F, counts, 1.0F)); }

  [[nodiscard]] ESCAPADE_HD float pattern(Plane plane) const {
    return plane == Plane::first_pattern ? planes[Plane::first_pattern] : planes[Plane::second_pattern];
  }
};

struct Reading {
  float value;
  float pace = 0;      ///< About how much the value changes over one count, which tells how finely it varies.
  float coverage = 1;  ///< The source's own opacity.
};

/// A source with its parameters.
struct Signal {
  CountCycle cycle;
  Source source;
  Plane plane;  ///< Of a pattern.
  TrapStyle style;
  float evening;            ///< For the count: the histogram's share in it.
  float width;              ///< Of a glow or a slope in view heights, or of a trap in its own units.
  float frequency;          ///< Of cells or field lines, round the set.
  float angle;              ///< From which a slope is lit, in radians.
  const EntryMap* entries;  ///< In backend memory.

  [[nodiscard]] ESCAPADE_HD Reading read(const Spot& spot, const CountFit& fit, const FoldedPower& formula) const {
    const float count = spot.whole + spot.fraction;
    const float log2_distance = spot.planes[Plane::distance];
    const float phase = spot.planes[Plane::phase];
    const float pattern = spot.pattern(plane);
    switch (source) {
      case Source::count:
      case Source::histogram: return {fit.evened(count, evening), fit.pace(count)};
      case Source::cycle: return {cycle.turns(spot.count, spot.fraction), cycle.pace(spot.count)};
      case Source::bands: return {floorf(fit.tone(spot.whole + 0.5F) * 24) / 24, fit.pace(count)};
      case Source::root: return {spot.root};
      case Source::entry: return entry(spot);
      case Source::distance: return {-0.055F * greater(log2_distance, -14.0F), 0.055F};
      case Source::nearness: return {nearness(log2_distance), 0};
      case Source::glow: return faded(expf(-1 / nearness(log2_distance)));
      case Source::direction: return {within_turn(0.15915494F * spot.planes[Plane::direction]), 0.25F};
      case Source::slope:
        return {0.5F + 0.31830989F * atanf(nearness(log2_distance) * cosf(spot.planes[Plane::direction] - angle))};
      case Source::phase: return {phase, spot.phase_pace};
      case Source::decomposition:
        return {within_turn(phase * frequency) < 0.5F ? 0 : 0.5F, 0.5F * spot.phase_pace * frequency};
      case Source::field_lines: return {field_lines(formula, spot)};
      case Source::stripes: return {1.3F * (pattern - 0.3F), 0.03F};
      case Source::triangle:
      case Source::curvature: return {1.3F * pattern, 0.03F};
      case Source::domain: return {scattered(pattern)};
      case Source::trap: return trapped(pattern);
      case Source::period: return {scattered(spot.planes[Plane::period])};
      case Source::multiplier: return {spot.planes[Plane::multiplier]};
      case Source::attraction:
        return {-0.11F * quick_log2(greater(spot.attraction, 1e-30F)), 0, spot.attraction > 0 ? 1.0F : 0.0F};
      default: return {0, 0, 0};
    }
  }

 private:
  [[nodiscard]] ESCAPADE_HD Reading entry(const Spot& spot) const {
    const Complex<float> end{spot.planes[Plane::end_re], spot.planes[Plane::end_im]};
    const int index = spot.is_inside ? entries->inside(end.re) : entries->outside(spot.count, end);
    return {static_cast<float>(index) / palette_entries, 0, spot.is_inside && end.im != 1 ? 0.0F : 1.0F};
  }

  ESCAPADE_HD static Reading faded(float strength) { return {strength, 0, strength}; }

  /// Whole numbers by the golden ratio, so that no two near ones get the same colour.
  ESCAPADE_HD static float scattered(float number) {
    return static_cast<float>(static_cast<std::uint32_t>(static_cast<int>(number)) * 0x9e3779b9U >> 8) * 0x1p-24F;
  }

  /// The width over the distance.
  [[nodiscard]] ESCAPADE_HD float nearness(float log2_distance) const {
    return width * exp2f(clamped(-log2_distance, -40, 40));
  }

  [[nodiscard]] ESCAPADE_HD Reading trapped(float distance) const {
    if (style == TrapStyle::fill) return {-0.085F * quick_log2(distance + 0.003F), 0.03F};
    const float share = distance / width;
    // A trap that has been forgotten is at 1, and must show nothing.
    if (style == TrapStyle::glow) return faded(expf(-share) * (1 - distance));
    return {greater(1 - share, 0.0F), 0, eased_share(16 * (1 - share))};
  }

  /// A few harmonics of the angle, each taken from a further step. They move down by one from each count to the next,
  /// so blending by the fraction leaves no seam. Each fades out where it is too fine to see.
  [[nodiscard]] ESCAPADE_HD float field_lines(const FoldedPower& formula, const Spot& spot) const {
    const float phase = spot.planes[Plane::phase];
    float turns = spot.phase_pace * spot.counts * frequency;
    constexpr int harmonics = 4;
    const float decay = 1.2F / static_cast<float>(formula.degree());
    Complex<float> unit{cosf(6.2831853F * phase), sinf(6.2831853F * phase)};
    float sum = 0;
    float weight = 1;
    float weight_before = 0;
    ESCAPADE_NO_UNROLL
    for (int k = 0; k <= harmonics; ++k) {
      const float own = k < harmonics ? weight : 0;
      sum += mul_add(weight_before - own, clamped(spot.fraction, 0, 1), own) * (1 - eased_share(turns)) *
             raised(unit, static_cast<int>(frequency)).re;
      unit = formula.step(unit, Complex<float>{});
      unit = scaled(unit, 1 / quick_root(norm(unit)));
      weight_before = own;
      weight *= decay;
      turns *= static_cast<float>(formula.degree());
    }
    return mul_add(0.5F * (1 - decay), sum, 0.5F);
  }
};

}  // namespace escapade
