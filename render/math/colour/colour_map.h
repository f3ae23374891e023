// Turns a sample into a colour in linear light: a stack of layers, then lamps, lines and a finish.
#pragma once

#include "render/math/colour/blend.h"
#include "render/math/colour/lighting.h"
#include "render/math/colour/sources.h"
#include "render/math/samples/sample.h"

namespace escapade {

/// In each stack: outside the set, and inside.
constexpr int most_layers = 4;
constexpr int most_waves = 32;

/// What a source's value goes through.
enum class Curve : std::uint8_t { linear, root, square, log, steps };

enum class WavePart : std::uint8_t { hue, saturation, brightness };

struct WaveMap {
  CountCycle cycle;  ///< With a rate of 0, the wave stays at `phase`.
  float phase;
  float weight;  ///< Among those of its part.
  WavePart part;
};

// NOLINTBEGIN(*-avoid-c-arrays): device code cannot index a std::array.

/// In backend memory.
struct ColourTables {
  Transfer transfer;
  WaveMap waves[2 * most_layers][most_waves];
  EntryMap entries[2 * most_layers];
  Gradient gradients[1 + 2 * most_layers];  ///< The look's palette, and then each layer's own.
};

struct LayerMap {
  Signal signal;
  Signal mask;
  float mask_from;
  float mask_rate;
  /// Its place in the gradient is curve(value) scale + tone count_scale + phase twist + shift.
  float scale;
  float count_scale;
  float twist;
  float shift;
  float opacity;
  Curve curve;
  BlendMode blend;
  std::uint8_t gradient;
  std::uint8_t waves;
};

struct ColourMap {
  const ColourTables* tables;
  Texels image;
  std::int64_t limit;
  CountFit fit;
  FoldedPower formula;
  float log2_bailout_norm;
  /// The counts that pass under one sample, if it is a view's height from the set. 0 leaves gradients unfiltered.
  float filter_counts;
  Light inside;
  Light outside;
  LayerMap layers[2 * most_layers];  ///< Those outside, and then those inside; each from the bottom up.
  int outside_layers;
  int inside_layers;
  bool has_cycle;  ///< Whether the planes of interior samples can be read.
  bool has_end;    ///< Whether those of any sample that has stayed to the limit can.
  /// It has one layer, of the count through an opaque palette, and nothing else: the quickest way is the usual one.
  bool is_plain;
  bool has_bulbs;  ///< It is of the Mandelbrot set.
  bool has_lines;
  bool has_root_layer;
  float log2_line_width;
  LightingMap lighting;
  FinishMap finish;

  /// A plane that is missing counts as 0.
  [[nodiscard]] ESCAPADE_HD Light shade(Sample sample, const Planes& planes = {}, std::uint32_t slot = 0) const {
    const bool escapes = sample.escapes_within(limit);
    Spot spot{sample.count(), static_cast<float>(sample.count() - fit.base), 0, 0, 0, 0, sample.root(), !escapes, {}};
    if (escapes) spot.fraction = sample.fraction(log2_bailout_norm);
    if (is_plain) {
      if (!escapes) return inside;
      const LayerMap& layer = layers[0];
      return tables->gradients[0].at(
          mul_add(fit.evened(spot.whole + spot.fraction, layer.signal.evening), layer.scale, layer.shift + spot.root));
    }
    if (sample.is_interior()) spot.attraction = sample.value();
    if (escapes || (has_cycle && sample.is_interior()) ||
        (has_end && !sample.has_escaped() && sample.is_final_for(limit)))
      spot.planes = planes.at(slot);
    if (filter_counts > 0 && spot.has_planes()) {
      const float log2_degree = quick_log2(static_cast<float>(formula.degree()));
      spot.counts = filter_counts * exp2f(clamped(-spot.planes[Plane::distance], -20, 60));
      // That is ln degree ln |z| radians.
      spot.phase_pace =
          escapes ? 0.03823F * log2_degree * log2_bailout_norm * exp2f(log2_degree * (1 - spot.fraction)) : 0.1F;
    }
    return finish(shade(spot));
  }

  /// One channel in sRGB, from 0 to 1.
  [[nodiscard]] ESCAPADE_HD float encode(float linear) const { return tables->transfer.encode(linear); }

  /// Whether nothing but the set's edge shows where its filaments are.
  [[nodiscard]] ESCAPADE_HD bool is_two_tone() const {
    return outside_layers == 0 || (outside_layers == 1 && layers[0].signal.source == Source::none);
  }

 private:
  [[nodiscard]] ESCAPADE_HD Light shade(const Spot& spot) const {
    const bool has_planes = spot.has_planes();
    const float log2_distance = spot.planes[Plane::distance];
    Light light = spot.is_inside ? inside : outside;
    const int end = outside_layers + (spot.is_inside ? inside_layers : 0);
    ESCAPADE_NO_UNROLL
    for (int i = spot.is_inside ? outside_layers : 0; i < end; ++i) {
      const Source source = layers[i].signal.source;
      if (!has_planes && source != Source::attraction && source != Source::entry) continue;
      const Light own = colour_of(i, spot);
      if (own.weight > 0) light = mix(light, blended(tables->transfer, layers[i].blend, light, own), own.weight);
    }
    if (has_planes && lighting.strength > 0) {
      // A bulb is a dome, level at its heart.
      const float share = spot.is_inside && has_bulbs ? 1.5F * spot.planes[Plane::multiplier] : 1;
      light = lighting.lit(light, spot.planes[Plane::direction],
                           spot.is_inside ? 0 : exp2f(clamped(log2_distance, -60, 20)), share * spot.calm());
    }
    // Usual lines are about a thousandth of the view high at any picture size.
    if (has_planes && has_lines)
      light = mix(inside, light, eased_share((log2_distance - log2_line_width + 13.5F) / 4.5F));
    return light;
  }

  /// With its opacity.
  [[nodiscard]] ESCAPADE_HD Light colour_of(int index, const Spot& spot) const {
    const LayerMap& layer = layers[index];
    float opacity = layer.opacity;
    Reading reading{};
    // The mask and then the source, in a loop so that the code that reads them is there once.
    ESCAPADE_NO_UNROLL
    for (int turn = layer.mask.source == Source::none ? 1 : 0; turn < 2; ++turn) {
      const Signal& signal = turn == 0 ? layer.mask : layer.signal;
      reading = signal.read(spot, fit, formula);
      const float level = signal.source == Source::cycle ? within_turn(reading.value) : reading.value;
      if (turn == 0) opacity *= eased_share((level - layer.mask_from) * layer.mask_rate);
    }
    const Source source = layer.signal.source;
    const Light own = source == Source::waves                                     ? waved(index, spot)
                      : source == Source::texture || source == Source::image_trap ? pictured(layer, spot)
                      : source == Source::slope                                   ? sloped(layer, spot, reading)
                                                                                  : graded(layer, spot, reading);
    return {own.red, own.green, own.blue, own.weight * opacity};
  }

  [[nodiscard]] ESCAPADE_HD Light graded(const LayerMap& layer, const Spot& spot, Reading reading) const {
    float turns = mul_add(curved(layer.curve, reading.value), layer.scale,
                          mul_add(spot.planes[Plane::phase], layer.twist, layer.shift));
    float pace = mul_add(reading.pace, layer.scale, spot.phase_pace * fabsf(layer.twist));
    // Each root's basin takes the count's colours from another place in the gradient.
    if (layer.signal.source <= Source::bands && !has_root_layer) turns += spot.root;
    if (layer.count_scale != 0) {
      turns = mul_add(fit.tone(spot.whole + spot.fraction), layer.count_scale, turns);
      pace = mul_add(fit.pace(spot.whole), fabsf(layer.count_scale), pace);
    }
    Light colour = tables->gradients[layer.gradient].around(turns, pace * spot.counts);
    colour.weight *= reading.coverage;
    return layer.signal.source == Source::bands && (spot.count & 1) != 0 ? colour * 0.8F : colour;
  }

  /// A grey that is neutral on level ground.
  [[nodiscard]] ESCAPADE_HD Light sloped(const LayerMap& layer, const Spot& spot, Reading reading) const {
    const float grey = tables->transfer.decode(mul_add(reading.value - 0.5F, layer.scale * spot.calm(), 0.5F));
    return {grey, grey, grey, 1};
  }

  [[nodiscard]] ESCAPADE_HD Light pictured(const LayerMap& layer, const Spot& spot) const {
    const float phase = spot.planes[Plane::phase];
    Complex<float> place{mul_add(phase, layer.signal.frequency, layer.shift), 1 - spot.fraction};
    if (layer.signal.source == Source::image_trap) {
      const float hit = spot.pattern(layer.signal.plane);
      if (hit < 0) return {};
      place = Hit::place_of(hit);
    } else if (spot.is_inside) {
      place.im = 1 - spot.planes[Plane::multiplier];
    }
    return image.at(tables->transfer, place);
  }

  /// The mean of the waves of each part, as hue, saturation and brightness.
  [[nodiscard]] ESCAPADE_HD Light waved(int index, const Spot& spot) const {
    float hue = 0;
    float saturation = 0;
    float brightness = 0;
    ESCAPADE_NO_UNROLL
    for (int i = 0; i < layers[index].waves; ++i) {
      const WaveMap& wave = tables->waves[index][i];
      const float swing = 0.5F * (1 - eased_share(wave.cycle.pace(spot.count) * spot.counts));
      const float angle = 6.2831853F * within_turn(wave.cycle.turns(spot.count, spot.fraction) + wave.phase);
      const float level = wave.weight * (wave.cycle.rate == 0 ? wave.phase : mul_add(swing, sinf(angle), 0.5F));
      hue += wave.part == WavePart::hue ? level : 0;
      saturation += wave.part == WavePart::saturation ? level : 0;
      brightness += wave.part == WavePart::brightness ? level : 0;
    }
    const auto channel = [&](float own_hue) ESCAPADE_INLINED {
      const float lack = clamped(2 - 6 * fabsf(within_turn(hue - own_hue) - 0.5F), 0, 1);
      return tables->transfer.decode(brightness * (1 - saturation * lack));
    };
    return {channel(0), channel(1.0F / 3), channel(2.0F / 3), 1};
  }

  ESCAPADE_HD static float curved(Curve curve, float value) {
    switch (curve) {
      case Curve::root: return copysignf(quick_root(fabsf(value)), value);
      case Curve::square: return value * fabsf(value);
      case Curve::log: return copysignf(0.69314718F * quick_log2(1 + fabsf(value)), value);
      case Curve::steps: return floorf(12 * value) / 12;
      default: return value;
    }
  }
};

// NOLINTEND(*-avoid-c-arrays)

}  // namespace escapade
