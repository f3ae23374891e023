// How samples become colours: the part of a scene that needs no iterating when it changes.
#pragma once

#include <array>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "render/math/colour_map.h"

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

struct Look {
  Colouring colouring = Colouring::smooth;
  InteriorShading interior = InteriorShading::flat;
  Palette palette;
  double density = 1;
  double offset = 0;
  Colour inside;
  Colour outside{255, 255, 255};  ///< For two-tone.
  double light_angle = 135;       ///< Degrees anticlockwise from the right.
  double light_height = 40;       ///< Degrees above the picture.
  std::optional<Levels> levels;   ///< Set when they are locked; otherwise they follow the view.

  [[nodiscard]] DetailKind detail() const;
  /// Whether the interior is shaded by how fast it attracts, which only perturbed pixels measure.
  [[nodiscard]] bool needs_attraction() const { return interior == InteriorShading::cycle; }
  bool operator==(const Look&) const = default;
};

/// Two-tone would hide the palette, so a look in that mode becomes the plain smooth one.
void set_palette(Look& look, Palette palette);

Light to_light(Colour colour);
Colour to_colour(Light light);
/// The sRGB transfer function, from 0 to 1.
double encode_srgb(double linear);

Levels blend(const Levels& a, const Levels& b, double share);

}  // namespace escapade
