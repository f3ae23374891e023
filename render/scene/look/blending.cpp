#include "render/scene/look/blending.h"

#include <cmath>
#include <complex>
#include <random>
#include <tuple>

#include "render/scene/look/numbers.h"

namespace escapade {
namespace {

constexpr int blended_stops = 64;

double tween(Tween kind, double from, double to, double share) {
  if (from == to) return from;
  switch (kind) {
    case Tween::geometric: return from * std::pow(to / from, share);
    case Tween::angle: return std::fmod(from + share * std::remainder(to - from, 360), 360);
    case Tween::rate: return 1 / std::lerp(1 / from, 1 / to, share);
    case Tween::linear: break;
  }
  return std::lerp(from, to, share);
}

template <class Owner>
void move_numbers(Owner& own, const Owner& other, double share) {
  for (const Number<Owner>& number : numbers_of(own))
    own.*number.member = tween(number.tween, own.*number.member, other.*number.member, share);
}

void move_colour(Colour& own, Colour other, double share) {
  own = to_colour(mix(to_light(own), to_light(other), static_cast<float>(share)));
}

void move_palette(Palette& own, const Palette& other, double share) {
  if (own.stops == other.stops) return;
  std::vector<Stop> stops;
  for (int i = 0; i < blended_stops; ++i) {
    const double position = 1.0 * i / blended_stops;
    stops.push_back(to_stop(position, mix(own.at(position), other.at(position), static_cast<float>(share))));
  }
  own.stops = std::move(stops);
}

bool are_alike(const Layer& a, const Layer& b) {
  const auto parts = [](const Layer& of) {
    return std::tuple(of.source, of.curve, of.blend, of.mask, of.range, of.cycle_scale, of.frequency, of.shape,
                      of.style, of.waves, of.gradient.stops.empty());
  };
  return parts(a) == parts(b);
}

/// Multiplies its chroma in OKLab by `turn`.
void turn_hue(Colour& colour, std::complex<double> turn) {
  const Oklab own = Oklab::of(to_light(colour));
  colour = to_colour(
      Oklab{own.lightness, own.chroma * complex_from<float>(Complex<double>{turn.real(), turn.imag()})}.light());
}

void turn_hues(Palette& palette, std::complex<double> turn) {
  for (Stop& stop : palette.stops) turn_hue(stop.colour, turn);
  if (!palette.name.empty()) palette.name = "custom";
}

}  // namespace

bool can_blend(const Look& a, const Look& b) {
  return std::ranges::equal(a.layers, b.layers, are_alike) &&
         std::ranges::equal(a.inside_layers, b.inside_layers, are_alike) && a.has_relief == b.has_relief &&
         a.has_lines == b.has_lines && a.lamps.size() == b.lamps.size() && a.image == b.image;
}

Look moved_towards(const Look& own, const Look& other, double share) {
  Look look = own;
  // Levels locked at one depth fit no other.
  if (own.levels != other.levels) look.levels.reset();
  if (share <= 0 || own == other) return look;
  move_numbers(look, other, share);
  move_colour(look.inside, other.inside, share);
  move_colour(look.outside, other.outside, share);
  move_palette(look.palette, other.palette, share);
  for (std::size_t i = 0; i < std::min(look.lamps.size(), other.lamps.size()); ++i) {
    move_numbers(look.lamps[i], other.lamps[i], share);
    move_colour(look.lamps[i].colour, other.lamps[i].colour, share);
  }
  for (const Region region : both_regions) {
    std::vector<Layer>& layers = look.stack(region);
    for (std::size_t i = 0; i < std::min(layers.size(), other.stack(region).size()); ++i) {
      const Layer& goal = other.stack(region)[i];
      if (!are_alike(layers[i], goal)) continue;
      move_numbers(layers[i], goal, share);
      move_palette(layers[i].gradient, goal.gradient, share);
    }
  }
  // Layers that share a trap at both ends could each take another way between.
  return look.patterns().size() <= most_patterns ? look : own;
}

Look varied(const Look& look, std::uint32_t seed) {
  std::mt19937 random(seed);
  const auto spread = [&random](double reach) { return reach * (std::ldexp(random(), -31) - 1); };
  const auto nudge = [&spread](auto& owner, auto member, double reach) {
    const auto& number = number_of(owner, member);
    const double moved =
        number.tween == Tween::geometric ? owner.*member * std::exp2(spread(reach)) : owner.*member + spread(reach);
    owner.*member =
        std::clamp(number.tween == Tween::angle ? std::remainder(moved, 360) : moved, number.least, number.most);
  };
  Look next = look;
  const double hue = spread(1.6);
  turn_hues(next.palette, std::polar(std::exp2(spread(0.3)), hue));
  turn_hue(next.inside, std::polar(1.0, hue));
  turn_hue(next.outside, std::polar(1.0, hue));
  nudge(next, &Look::density, 0.7);
  nudge(next, &Look::offset, 0.18);
  for (const Region region : both_regions) {
    for (Layer& layer : next.stack(region)) {
      turn_hues(layer.gradient, std::polar(1.0, hue + spread(0.5)));
      if (layer.has(width_settings)) nudge(layer, &Layer::width, 0.8);
      if (layer.opacity < 1) nudge(layer, &Layer::opacity, 0.2);
      if (layer.source == Source::waves) nudge(layer, &Layer::offset, 0.5);
    }
  }
  if (!next.has_relief) return next;
  for (Lamp& lamp : next.lamps) {
    turn_hue(lamp.colour, std::polar(1.0, hue));
    nudge(lamp, &Lamp::angle, 60);
    nudge(lamp, &Lamp::height, 10);
  }
  nudge(next, &Look::shine, 0.6);
  return next;
}

}  // namespace escapade
