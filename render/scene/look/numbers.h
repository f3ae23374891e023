// The real numbers of a look, of its layers and of its lamps. Files, flags, range checks, flights and sliders all work
// from these tables.
#pragma once

#include <algorithm>

#include "render/scene/limits.h"
#include "render/scene/look/look.h"

namespace escapade {

/// How a flight takes a number from one value to another.
enum class Tween : std::uint8_t {
  linear,
  geometric,
  angle,  ///< The short way round, in degrees.
  rate,   ///< Linear in its reciprocal.
};

template <class Owner>
struct Number {
  const char* key;
  double Owner::* member;
  double least;
  double most;
  Tween tween;
  const char* help;
  std::uint32_t settings = 0;  ///< Of a layer: the group that it belongs to, if it does not always matter.
};

constexpr int most_frequency = 16;

// clang-format off
inline constexpr auto look_numbers = std::to_array<Number<Look>>({
    {"density", &Look::density, 1e-3, 1e3, Tween::geometric, "How often the palette repeats"},
    {"offset", &Look::offset, -1e3, 1e3, Tween::linear, "Where the palette starts, in turns"},
    {"filter", &Look::filter, 0, 4, Tween::linear, "Calms colours that change within a pixel: 0 is off, and 1 is usual"},
    {"relief_strength", &Look::relief_strength, 0, 1, Tween::linear, "How deep the relief looks, from 0 to 1"},
    {"ambient", &Look::ambient, 0, 2, Tween::linear, "The light that reaches every slope"},
    {"softness", &Look::softness, 0, 1, Tween::linear, "How far light spreads round a slope, from 0 to 1"},
    {"gloss", &Look::gloss, 0, 10, Tween::linear, "How bright the highlights are"},
    {"shine", &Look::shine, 1, 500, Tween::geometric, "How small the highlights are"},
    {"metal", &Look::metal, 0, 1, Tween::linear, "Highlights have the lamp's colour at 0, and the surface's at 1"},
    {"slope", &Look::slope, 0, 85, Tween::linear, "How steeply the ground falls away from the set, in degrees"},
    {"slope_fade", &Look::slope_fade, 0, 1e4, Tween::linear, "The slope has halved at the view's height over this; 0 keeps it"},
    {"line_width", &Look::line_width, 0.05, 50, Tween::geometric, "Of the lines along filaments, in thousandths of the height"},
    {"exposure", &Look::exposure, -8, 8, Tween::linear, "Brightens the picture by this many doublings"},
    {"contrast", &Look::contrast, 0.25, 4, Tween::geometric, "Over 1 spreads the tones from mid grey"},
    {"saturation", &Look::saturation, 0, 4, Tween::linear, "0 is grey, and 1 leaves the colours as they are"},
    {"shoulder", &Look::shoulder, 0, 1, Tween::linear, "The share of the tones over which bright colours ease into white"}});

inline constexpr auto layer_numbers = std::to_array<Number<Layer>>({
    {"density", &Layer::density, 1e-6, 1e6, Tween::geometric, "How often the gradient repeats, or how deep a slope is", density_settings},
    {"offset", &Layer::offset, -1e3, 1e3, Tween::linear, "Where the gradient starts, in turns", offset_settings},
    {"drift", &Layer::drift, -100, 100, Tween::linear, "How much the count moves the colour on", gradient_settings},
    {"twist", &Layer::twist, -100, 100, Tween::linear, "Turns of the gradient for each turn of the phase; whole numbers leave no seam", gradient_settings},
    {"opacity", &Layer::opacity, 0, 1, Tween::linear, "How much of the layer shows"},
    {"mask_from", &Layer::mask_from, -1e3, 1e3, Tween::linear, "The mask's value at which the layer is hidden", mask_settings},
    {"mask_to", &Layer::mask_to, -1e3, 1e3, Tween::linear, "The mask's value at which the layer shows in full", mask_settings},
    {"length", &Layer::cycle_length, limits::least_cycle_length, limits::most_cycle_length, Tween::rate, "The counts for one turn of the gradient", cycle_settings},
    {"width", &Layer::width, 1e-4, 1e6, Tween::geometric, "In thousandths of the view's height, or of the trap's size", width_settings},
    {"angle", &Layer::angle, -360, 360, Tween::angle, "Where the light comes from, anticlockwise from the right", angle_settings},
    {"level", &Layer::entry_level, 0, 1e9, Tween::linear, "The number of cells, the potential's highest entry, or the biomorph's entry", entry_settings},
    {"slope", &Layer::entry_slope, -1e9, 1e9, Tween::linear, "How steeply the potential falls, or the biomorph's width", entry_settings},
    {"re", &Layer::trap_re, -1e3, 1e3, Tween::linear, "The real part of the trap's centre", placement_settings},
    {"im", &Layer::trap_im, -1e3, 1e3, Tween::linear, "The imaginary part of the trap's centre", placement_settings},
    {"size", &Layer::trap_size, 1e-3, 1e3, Tween::geometric, "Of the trap", placement_settings},
    {"turn", &Layer::trap_angle, -360, 360, Tween::angle, "Of the trap, in degrees anticlockwise", placement_settings}});

inline constexpr auto lamp_numbers = std::to_array<Number<Lamp>>({
    {"angle", &Lamp::angle, -360, 360, Tween::angle, "Where the light comes from, anticlockwise from the right"},
    {"height", &Lamp::height, 0, 90, Tween::linear, "How high the lamp stands, in degrees"},
    {"strength", &Lamp::strength, 0, 10, Tween::linear, "How bright the lamp is"}});
// clang-format on

constexpr const auto& numbers_of(const Look& /*look*/) { return look_numbers; }
constexpr const auto& numbers_of(const Layer& /*layer*/) { return layer_numbers; }
constexpr const auto& numbers_of(const Lamp& /*lamp*/) { return lamp_numbers; }

template <class Owner>
const Number<Owner>& number_of(const Owner& owner, double Owner::* member) {
  return *std::ranges::find(numbers_of(owner), member, &Number<Owner>::member);
}

}  // namespace escapade
