// The real numbers of a look. Files, flags, range checks, flights and sliders all work from this table.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "render/scene/limits.h"
#include "render/scene/look.h"

namespace escapade {

/// How a flight takes a number from one value to another.
enum class Blend : std::uint8_t {
  linear,
  geometric,
  angle,  ///< The short way round, in degrees.
  rate,   ///< Linear in its reciprocal.
};

struct LookNumber {
  const char* key;
  double Look::* member;
  double least;
  double most;
  Blend blend;
  const char* value_name;
  const char* help;
};

inline constexpr std::array look_numbers{
    LookNumber{"density", &Look::density, 1e-3, 1e3, Blend::geometric, "D", "How often the palette repeats"},
    LookNumber{"offset", &Look::offset, -1e3, 1e3, Blend::linear, "TURNS", "Where the palette starts"},
    LookNumber{"cycle_length", &Look::cycle_length, limits::least_cycle_length, limits::most_cycle_length, Blend::rate,
               "L", "Tie the palette to the count, with one turn every L"},
    LookNumber{"relief_strength", &Look::relief_strength, 0, 1, Blend::linear, "S",
               "How deep the relief looks, from 0 to 1"},
    LookNumber{"light_angle", &Look::light_angle, -360, 360, Blend::angle, "DEGREES",
               "Where the relief's light comes from, anticlockwise from the right"},
    LookNumber{"light_height", &Look::light_height, 0, 90, Blend::linear, "DEGREES", "How high that light stands"},
    LookNumber{"line_width", &Look::line_width, 0.05, 50, Blend::geometric, "W",
               "Of filaments, in thousandths of the height"}};

constexpr const LookNumber& look_number(double Look::* member) {
  return *std::ranges::find(look_numbers, member, &LookNumber::member);
}

}  // namespace escapade
