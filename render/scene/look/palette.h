// Colours as people choose them, and gradients of them.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "render/math/colour/light.h"

namespace escapade {

/// sRGB.
struct Colour {
  std::uint8_t red = 0;
  std::uint8_t green = 0;
  std::uint8_t blue = 0;

  bool operator==(const Colour&) const = default;
};

constexpr Colour white{255, 255, 255};

struct Stop {
  double position = 0;  ///< From 0 to 1.
  Colour colour;
  std::uint8_t opacity = 255;

  bool operator==(const Stop&) const = default;
};

constexpr std::size_t most_stops = 4096;

/// A cyclic gradient, blended in OKLab. Stops are in order of position; two at one position make an edge.
struct Palette {
  std::string name;
  std::vector<Stop> stops;

  /// Its weight is the opacity. Mid grey if there are no stops.
  [[nodiscard]] Light at(double position) const;
  /// One cycle in even steps, with the first colour again at the end.
  void tabulate(std::span<Light> table) const;
  [[nodiscard]] bool is_opaque() const;

  bool operator==(const Palette&) const = default;
};

Light to_light(Colour colour);
Colour to_colour(Light light);
/// With the light's weight as its opacity.
Stop to_stop(double position, Light light);

/// The sRGB transfer function and its inverse, from 0 to 1.
double encode_srgb(double linear);
double decode_srgb(double encoded);

}  // namespace escapade
