#include "render/scene/look/look.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "render/scene/errors.h"
#include "render/scene/look/numbers.h"
#include "render/scene/scene.h"

namespace escapade {
namespace {

/// Calls `visit(layer, source, region)` for each source and each mask.
template <class Visit>
void for_each_source(const Look& look, const Visit& visit) {
  for (const Region region : both_regions) {
    for (const Layer& layer : look.stack(region)) {
      for (const Source source : {layer.source, layer.mask}) {
        if (source != Source::none) visit(layer, source, region);
      }
    }
  }
}

template <class Owner, std::size_t count>
void require_in_range(const Owner& owner, const std::array<Number<Owner>, count>& numbers) {
  for (const Number<Owner>& number : numbers)
    require_within(owner.*number.member, number.least, number.most, number.key);
}

void validate(const Palette& palette) {
  if (palette.stops.size() > most_stops)
    throw InputError(fmt::format("a palette can have at most {} stops", most_stops));
  for (const Stop& stop : palette.stops) require_within(stop.position, 0, 1, "a palette stop's position");
}

void validate(const Layer& layer) {
  require_in_range(layer, layer_numbers);
  validate(layer.gradient);
  const bool has_stripes = layer.reads(Source::stripes);
  require_within(layer.frequency, has_stripes ? 2 : 1, has_stripes ? most_stripe_frequency : most_frequency,
                 has_stripes ? "the frequency of stripes" : "frequency");
  if (has_stripes && layer.frequency % 2 != 0)
    throw InputError(fmt::format("the frequency of stripes must be even, not {}", layer.frequency));
  if (!can_mask(layer.mask)) throw InputError(fmt::format("{} cannot be a mask", facts_of(layer.mask).name));
  require_within(static_cast<double>(layer.waves.size()), 0, most_waves, "the number of waves");
  for (const Wave& wave : layer.waves) {
    if (wave.length != 0)
      require_within(wave.length, limits::least_cycle_length, limits::most_cycle_length, "a wave's length");
    require_within(wave.phase, 0, 1, "a wave's phase");
  }
}

}  // namespace

bool Look::reads(Source source) const {
  const auto does = [source](const Layer& layer) { return layer.reads(source); };
  return std::ranges::any_of(layers, does) || std::ranges::any_of(inside_layers, does);
}

bool Look::is_two_tone() const {
  return std::ranges::all_of(layers, [](const Layer& layer) { return layer.source == Source::none; });
}

std::vector<Pattern> Look::patterns() const {
  std::vector<Pattern> found;
  for_each_source(*this, [&found](const Layer& layer, Source source, Region) {
    const std::optional<Pattern> pattern = layer.pattern_of(source);
    if (pattern && std::ranges::find(found, *pattern) == found.end()) found.push_back(*pattern);
  });
  return found;
}

LightingMap Look::lighting() const {
  const auto single = [](double value) { return static_cast<float>(value); };
  LightingMap map{.lamps = {},
                  .lamp_count = static_cast<int>(lamps.size()),
                  .strength = has_relief ? single(relief_strength) : 0,
                  .ambient = single(ambient),
                  .softness = single(softness),
                  .gloss = single(gloss),
                  .shine = single(shine),
                  .metal = single(metal),
                  .steepness = single(std::tan(radians(slope))),
                  .inverse_reach = single(slope_fade)};
  std::ranges::transform(lamps, map.lamps, [single](const Lamp& lamp) {
    const auto at_height = [single, angle = radians(lamp.angle)](double height) {
      return Bearing{{single(std::cos(angle) * std::cos(height)), single(std::sin(angle) * std::cos(height))},
                     single(std::sin(height))};
    };
    return LampMap{to_light(lamp.colour) * single(lamp.strength), at_height(radians(lamp.height)),
                   at_height(radians((lamp.height + 90) / 2))};
  });
  return map;
}

static InnerMeasure measure_for(EntryRule rule) {
  switch (rule) {
    case EntryRule::nearest: return InnerMeasure::nearest;
    case EntryRule::nearest_step: return InnerMeasure::nearest_step;
    case EntryRule::size: return InnerMeasure::size;
    case EntryRule::angle: return InnerMeasure::angle;
    default: return InnerMeasure::none;
  }
}

Channels Look::channels() const {
  Channels wanted{.has_derivative = has_relief || has_lines || filter > 0};
  for_each_source(*this, [&wanted](const Layer& layer, Source source, Region region) {
    const Need need = facts_of(source).need;
    wanted.has_derivative |= need == Need::derivative;
    wanted.has_phase |= need == Need::phase || layer.twist != 0;
    wanted.has_attraction |= need == Need::attraction;
    wanted.has_cycle |= region == Region::inside && need != Need::attraction && need != Need::end;
    if (need != Need::end || layer.entry_rule == EntryRule::count) return;
    wanted.has_end = true;
    if (region == Region::inside) wanted.measure = measure_for(layer.entry_rule);
  });
  const std::vector<Pattern> followed = patterns();
  std::copy_n(followed.begin(), std::min<std::size_t>(followed.size(), most_patterns), wanted.patterns.slots);
  if (image.decoded && reads(Source::image_trap)) wanted.patterns.stencil = image.decoded->stencil;
  return wanted;
}

void validate(const Look& look) {
  require_in_range(look, look_numbers);
  validate(look.palette);
  require_within(static_cast<double>(look.lamps.size()), 1, most_lamps, "the number of lamps");
  for (const Lamp& lamp : look.lamps) require_in_range(lamp, lamp_numbers);
  for (const Region region : both_regions) {
    require_within(static_cast<double>(look.stack(region).size()), 0, most_layers, "the number of layers in a stack");
    for (const Layer& layer : look.stack(region)) validate(layer);
  }
  for_each_source(look, [&look](const Layer&, Source source, Region region) {
    const SourceFacts& facts = facts_of(source);
    if (!facts.serves(region))
      throw InputError(
          fmt::format("{} has no meaning {} the set", facts.name, region == Region::inside ? "inside" : "outside"));
    if ((source == Source::texture || source == Source::image_trap) && !look.image.decoded)
      throw InputError(fmt::format("a layer of {} needs an image, and the look has none", facts.name));
  });
  if (look.patterns().size() > most_patterns) {
    throw InputError(
        fmt::format("a look can follow at most {} different patterns along the orbit: stripes, triangle, curvature, "
                    "domain or traps",
                    most_patterns));
  }
  if (!look.levels) return;
  for (const double level : *look.levels) require_within(level, -1e3, 2.0 * limits::iterations, "each of the levels");
  if (!std::ranges::is_sorted(*look.levels)) throw InputError("the levels must be in rising order");
}

std::vector<std::string> lacking(const Look& look, const Channels& channels) {
  const Channels wanted = look.channels();
  std::vector<std::string> names;
  if (wanted.has_derivative && !channels.has_derivative) names.emplace_back("the distance (DEX and DEY)");
  if (wanted.has_phase && !channels.has_phase) names.emplace_back("the phase (T)");
  if (wanted.has_cycle && !channels.has_cycle) names.emplace_back("the cycles inside the set");
  if (wanted.has_end && !channels.covers({.has_end = true, .measure = wanted.measure}))
    names.emplace_back("the orbit's end, for that rule of entries");
  if (wanted.has_attraction && !channels.has_attraction) names.emplace_back("attraction");
  for_each_source(look, [&](const Layer& layer, Source source, Region) {
    const std::optional<Pattern> pattern = layer.pattern_of(source);
    const std::string name = facts_of(source).name;
    if (pattern && !channels.has(*pattern, wanted) && std::ranges::find(names, name) == names.end())
      names.push_back(name);
  });
  return names;
}

double fitting_cycle_length(CycleScale scale, const Levels& levels) {
  const auto scaled_count = [exponent = exponent_of(scale)](double count) {
    return exponent == 0 ? std::log(std::max(count, 1.0)) : std::pow(std::max(count, 1.0), exponent);
  };
  const double high = std::max(levels[level_count - 2], levels[0] + 8);
  return std::max(scaled_count(high) - scaled_count(levels[0]), limits::least_cycle_length);
}

void set_palette(Look& look, Palette palette) {
  if (look.is_two_tone()) {
    look.layers.resize(1);
    look.layers[0].source = Source::count;
  }
  look.palette = std::move(palette);
}

void put_on(Look& look, const Look& next) {
  const std::optional<Levels> levels = look.levels;
  look = next;
  look.levels = levels;
}

void shift_counts(Look& look, double counts) {
  if (look.levels) {
    for (double& level : *look.levels) level = std::max(level + counts, 0.0);
  }
  for (Layer& layer : look.layers) {
    if (!layer.has(scale_settings)) continue;
    // A linear scale can make up for a part of a count too.
    if (layer.cycle_scale != CycleScale::linear || layer.reads(Source::cycle) != (layer.source == Source::cycle)) {
      layer.cycle_start = std::clamp<std::int64_t>(layer.cycle_start + std::llround(counts), 0, limits::iterations);
    } else if (layer.source == Source::cycle) {
      const double turn = layer.gradient.stops.empty() ? 1 / look.density : 1;
      layer.offset = std::remainder(layer.offset - layer.density * counts / layer.cycle_length, turn);
    } else {
      for (Wave& wave : layer.waves) {
        const double phase = wave.length == 0 ? wave.phase : wave.phase - layer.density * counts / wave.length;
        wave.phase = wave.length == 0 ? phase : phase - std::floor(phase);
      }
    }
  }
}

Levels blend(const Levels& a, const Levels& b, double share) {
  Levels result{};
  for (std::size_t i = 0; i < result.size(); ++i) result[i] = std::lerp(a[i], b[i], share);
  return result;
}

}  // namespace escapade
