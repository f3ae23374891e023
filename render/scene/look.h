// How samples become colours: the part of a scene that needs no iterating when it changes.
#pragma once

#include <array>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "render/math/channels/pattern.h"
#include "render/math/colour/colour_map.h"

namespace escapade {

/// sRGB.
struct Colour {
  std::uint8_t red = 0;
  std::uint8_t green = 0;
  std::uint8_t blue = 0;

  bool operator==(const Colour&) const = default;
};

struct Stop {
  double position = 0;  ///< From 0 to 1.
  Colour colour;

  bool operator==(const Stop&) const = default;
};

/// A cyclic gradient, blended in OKLab. Stops are in order of position; two at one position make an edge.
struct Palette {
  std::string name;
  std::vector<Stop> stops;

  /// Mid grey if there are no stops.
  [[nodiscard]] Light at(double position) const;
  /// One cycle in even steps, with the first colour again at the end.
  void tabulate(std::span<Light> table) const;
  bool operator==(const Palette&) const = default;
};

constexpr std::size_t most_stops = 4096;

/// Evenly spaced quantiles of the smooth counts in a view, lowest first. They fit the palette to the picture.
using Levels = std::array<double, level_count>;

/// What a count goes through before Driver::cycle divides it by the cycle's length.
enum class CycleScale : std::uint8_t { linear, root, log, cube_root, fourth_root };

/// The power that a scale raises counts to; 0 for the logarithm.
double exponent_of(CycleScale scale);

/// Three parts: what drives the palette, the shading on top, and the interior.
struct Look {
  Driver driver = Driver::count;
  InteriorShading interior = InteriorShading::flat;
  Palette palette;
  double density = 1;
  double offset = 0;
  Colour inside;
  Colour outside{255, 255, 255};  ///< For two-tone.
  double light_angle = 135;       ///< Degrees anticlockwise from the right.
  double light_height = 40;       ///< Degrees above the picture.
  std::optional<Levels> levels;   ///< Set when they are locked; otherwise they follow the view.
  Shading shading = Shading::none;
  double relief_strength = 1;
  double line_width = 1;  ///< Of filaments, in about thousandths of the view's height.
  int stripe_frequency = usual_stripe_frequency;
  TrapShape trap = TrapShape::cross;
  double cycle_length = 256;
  CycleScale cycle_scale = CycleScale::linear;
  std::int64_t cycle_start = 0;  ///< Taken from each count before it is scaled.

  /// All that the engine needs to know of a look. Two with the same channels can colour each other's samples.
  [[nodiscard]] Channels channels() const;
  bool operator==(const Look&) const = default;
};

/// The length at which the palette goes round about once over these counts.
double fitting_cycle_length(CycleScale scale, const Levels& levels);

/// Two-tone would hide the palette, so it gives way to the count.
void set_palette(Look& look, Palette palette);

Light to_light(Colour colour);
Colour to_colour(Light light);
/// The sRGB transfer function, from 0 to 1.
double encode_srgb(double linear);

Levels blend(const Levels& a, const Levels& b, double share);

}  // namespace escapade
