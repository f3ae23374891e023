// How samples become colours: the part of a scene that mostly needs no iterating when it changes.
#pragma once

#include <memory>

#include "render/scene/look/layer.h"

namespace escapade {

/// Evenly spaced quantiles of the smooth counts in a view, lowest first. They fit the palette to the picture.
using Levels = std::array<double, level_count>;

struct Lamp {
  double angle = 135;  ///< Degrees anticlockwise from the right.
  double height = 40;  ///< Degrees above the picture.
  double strength = 1;
  Colour colour = white;

  bool operator==(const Lamp&) const = default;
};

struct DecodedImage {
  std::string file;  ///< The bytes of a PNG or a JPEG, which travel with the scene.
  int width = 0;
  int height = 0;
  std::vector<std::uint32_t> texels;  ///< As in Texels.
  Stencil stencil;
};

/// The copies of a scene share it.
struct LookImage {
  std::shared_ptr<const DecodedImage> decoded;  ///< Null for none.

  bool operator==(const LookImage& other) const {
    return decoded == other.decoded || (decoded && other.decoded && decoded->file == other.decoded->file);
  }
};

/// A stack of layers outside the set and one inside; then lamps, lines and a finish. numbers.h explains each number.
struct Look {
  Palette palette;
  double density = 1;
  double offset = 0;
  Colour inside;                       ///< Beneath the inside stack, and of the lines.
  Colour outside = white;              ///< Beneath the outside stack.
  std::optional<Levels> levels;        ///< Set when they are locked; otherwise they follow the view.
  std::vector<Layer> layers{Layer{}};  ///< From the bottom up.
  std::vector<Layer> inside_layers;
  LookImage image;
  double filter = 0;

  bool has_relief = false;
  std::vector<Lamp> lamps{Lamp{}};
  double relief_strength = 1;
  double ambient = 0.06;
  double softness = 0;
  double gloss = 0.2;
  double shine = 12;
  double metal = 1;
  double slope = 45;
  double slope_fade = 0;

  bool has_lines = false;
  double line_width = 1;

  double exposure = 0;
  double contrast = 1;
  double saturation = 1;
  double shoulder = 0;

  [[nodiscard]] std::vector<Layer>& stack(Region region) { return region == Region::inside ? inside_layers : layers; }
  [[nodiscard]] const std::vector<Layer>& stack(Region region) const {
    return region == Region::inside ? inside_layers : layers;
  }

  /// Whether any layer or mask does.
  [[nodiscard]] bool reads(Source source) const;
  /// Whether nothing outside the set has a colour of its own.
  [[nodiscard]] bool is_two_tone() const;
  /// The different ones that its layers follow. A valid look has at most `most_patterns`.
  [[nodiscard]] std::vector<Pattern> patterns() const;
  [[nodiscard]] LightingMap lighting() const;
  /// All that the engine needs to know of a look.
  [[nodiscard]] Channels channels() const;

  bool operator==(const Look&) const = default;
};

constexpr std::array<Region, 2> both_regions{Region::outside, Region::inside};

/// Throws InputError, naming what is wrong.
void validate(const Look& look);

/// Names what the look reads and those channels lack, such as "stripes".
std::vector<std::string> lacking(const Look& look, const Channels& channels);

/// The length at which the palette goes round about once over these counts.
double fitting_cycle_length(CycleScale scale, const Levels& levels);

/// Two-tone would hide the palette, so it gives way to the count.
void set_palette(Look& look, Palette palette);

/// Levels belong to the place, and stay.
void put_on(Look& look, const Look& next);

/// Keeps the colours of a picture whose counts have all grown by that much.
void shift_counts(Look& look, double counts);

Levels blend(const Levels& a, const Levels& b, double share);

}  // namespace escapade
