// One layer of a look, and what each source needs and offers.
#pragma once

#include <array>
#include <optional>

#include "render/math/colour/colour_map.h"
#include "render/scene/look/palette.h"

namespace escapade {

/// What a count goes through before a cycle or a wave divides it by its length.
enum class CycleScale : std::uint8_t { linear, root, log, cube_root, fourth_root };

/// The power that a scale raises counts to; 0 for the logarithm.
double exponent_of(CycleScale scale);

/// Which part of the palette the counts in view are fitted to. Palettes start dark, and lamps and lines need some light
/// to work on.
enum class CountRange : std::uint8_t { whole, raised, bright };

struct Wave {
  WavePart part = WavePart::hue;
  double length = 0;  ///< In counts, after their scale. With 0, the wave stays at the level `phase`.
  double phase = 0;   ///< In turns.

  bool operator==(const Wave&) const = default;
};

/// The groups of a layer's settings that only some sources have.
enum Setting : std::uint32_t {
  gradient_settings = 1,
  range_settings = 2,
  scale_settings = 4,
  cycle_settings = 8,
  wave_settings = 16,
  frequency_settings = 32,
  width_settings = 64,
  angle_settings = 128,
  placement_settings = 256,
  shape_settings = 512,
  mask_settings = 1024,
  density_settings = 2048,
  offset_settings = 4096,
  entry_settings = 8192,
};

/// The source gives a number. That goes through the curve, and then, with the density and the offset, picks a colour
/// from the gradient. The colour is blended with what lies beneath, as far as the opacity and the mask let it.
struct Layer {
  Source source = Source::count;
  Curve curve = Curve::linear;
  double density = 1;
  double offset = 0;
  double drift = 0;  ///< The share of the fitted count that is added.
  double twist = 0;  ///< Turns that are added for each turn of the phase.
  /// Without stops it takes the look's palette, and follows the look's density and offset too.
  Palette gradient;
  BlendMode blend = BlendMode::normal;
  double opacity = 1;
  Source mask = Source::none;  ///< It shares the settings below with the source.
  double mask_from = 0;        ///< The mask's value at which the layer is hidden,
  double mask_to = 1;          ///< and that at which it shows in full.

  CountRange range = CountRange::whole;
  CycleScale cycle_scale = CycleScale::linear;
  double cycle_length = 256;
  std::int64_t cycle_start = 0;  ///< Taken from each count before it is scaled.
  std::vector<Wave> waves;
  int frequency = usual_stripe_frequency;
  double width = 20;   ///< In thousandths of the view's height, or of a trap's size.
  double angle = 135;  ///< From which a slope is lit, in degrees.
  TrapShape shape = TrapShape::cross;
  TrapStyle style = TrapStyle::fill;
  double trap_re = 0;
  double trap_im = 0;
  double trap_size = 1;
  double trap_angle = 0;
  EntryRule entry_rule = EntryRule::count;
  EntrySpread entry_spread = EntrySpread::linear;
  std::int64_t entry_lag = 0;  ///< These are as in EntryMap.
  std::int64_t entry_limit = 150;
  std::int64_t entry_first = 0;
  double entry_level = 255;
  double entry_slope = 200;

  /// With the numbers that suit the source.
  static Layer of(Source source);

  [[nodiscard]] bool reads(Source any) const { return source == any || mask == any; }
  /// Whether any of these Settings matters to it.
  [[nodiscard]] bool has(std::uint32_t settings) const;
  /// What its source or its mask follows along the orbit, if anything.
  [[nodiscard]] std::optional<Pattern> pattern_of(Source own) const;

  [[nodiscard]] EntryMap entry_map() const;

  bool operator==(const Layer&) const = default;
};

enum class Region : std::uint8_t { outside, inside, both };

/// The raw data that a source reads, besides the count.
enum class Need : std::uint8_t { nothing, derivative, phase, pattern, cycle, attraction, end };

struct SourceFacts {
  const char* name;
  const char* title;
  Region region;
  Need need;
  std::uint32_t settings;
  const char* help;

  [[nodiscard]] bool serves(Region wanted) const { return region == wanted || region == Region::both; }
};

constexpr std::uint32_t graded = gradient_settings | density_settings | offset_settings;

// clang-format off
/// In the order of the enumerators.
inline constexpr std::array source_facts{
    SourceFacts{"none", "None", Region::both, Need::nothing, 0, "Nothing"},
    SourceFacts{"count", "Count", Region::outside, Need::nothing, graded | range_settings, "How soon a point escapes, fitted to the view"},
    SourceFacts{"cycle", "Count, fixed rate", Region::outside, Need::nothing, graded | scale_settings | cycle_settings, "The count, with one turn of the gradient for each length"},
    SourceFacts{"histogram", "Histogram", Region::outside, Need::nothing, graded, "The share of the view that escapes sooner"},
    SourceFacts{"bands", "Bands", Region::outside, Need::nothing, graded, "Whole counts"},
    SourceFacts{"waves", "Waves", Region::outside, Need::nothing, density_settings | offset_settings | scale_settings | wave_settings, "Sines of the count, as hue, saturation and brightness"},
    SourceFacts{"root", "Root", Region::outside, Need::nothing, graded, "Where an orbit that converges ends up"},
    SourceFacts{"entry", "Palette entry", Region::both, Need::end, graded | entry_settings, "One of 256 colours, by a rule of Fractint's"},
    SourceFacts{"distance", "Distance", Region::both, Need::derivative, graded, "The logarithm of the distance to the edge"},
    SourceFacts{"nearness", "Nearness", Region::both, Need::derivative, graded | width_settings, "The width over the distance to the edge"},
    SourceFacts{"glow", "Glow", Region::both, Need::derivative, graded | width_settings, "Opaque at the edge, and fading over the width"},
    SourceFacts{"direction", "Direction", Region::both, Need::derivative, graded, "The way downhill"},
    SourceFacts{"slope", "Slope", Region::both, Need::derivative, density_settings | width_settings | angle_settings, "Light and shade in grey, for the hard light blend"},
    SourceFacts{"phase", "Phase", Region::both, Need::phase, graded, "The angle of the escaping z, or of the multiplier"},
    SourceFacts{"decomposition", "Decomposition", Region::both, Need::phase, graded | frequency_settings, "That angle, in cells of two colours"},
    SourceFacts{"field-lines", "Field lines", Region::outside, Need::phase, graded | frequency_settings, "Rays that run into the set"},
    SourceFacts{"stripes", "Stripes", Region::outside, Need::pattern, graded | frequency_settings, "An average of the orbit's angles"},
    SourceFacts{"triangle", "Triangle inequality", Region::outside, Need::pattern, graded, "An average of how far c helps each step outwards"},
    SourceFacts{"curvature", "Curvature", Region::outside, Need::pattern, graded, "An average of how sharply the orbit turns"},
    SourceFacts{"domain", "Atom domains", Region::outside, Need::pattern, graded, "The step at which the orbit came nearest to 0"},
    SourceFacts{"trap", "Trap", Region::both, Need::pattern, graded | width_settings | placement_settings | shape_settings, "How near the orbit comes to a shape"},
    SourceFacts{"texture", "Image as texture", Region::both, Need::phase, offset_settings | frequency_settings, "The look's image, tiled round the set"},
    SourceFacts{"image-trap", "Image as trap", Region::both, Need::pattern, placement_settings, "The look's image, where the orbit falls on it"},
    SourceFacts{"period", "Period", Region::inside, Need::cycle, graded, "Of the cycle that attracts the orbit"},
    SourceFacts{"multiplier", "Multiplier", Region::inside, Need::cycle, graded, "From 0 at the heart of a bulb to 1 at its edge"},
    SourceFacts{"attraction", "Attraction", Region::inside, Need::attraction, graded, "How quickly the orbit settles"}};
// clang-format on

constexpr const SourceFacts& facts_of(Source source) { return source_facts[static_cast<std::size_t>(source)]; }

/// A source that gives a colour has no number to mask by.
constexpr bool can_mask(Source source) {
  return source != Source::waves && source != Source::texture && source != Source::image_trap;
}

}  // namespace escapade
