#include "render/io/peers/kalles_look.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "render/io/text/numbers.h"
#include "render/io/text/text.h"
#include "render/scene/limits.h"

namespace escapade {
namespace {

constexpr std::size_t most_kalles_colours = 1024;
constexpr double table_entries = 1024;
/// ColorMethod, by CycleScale. It has a fourth root, 11, but reads that from a file as linear.
constexpr std::array<double, 4> count_methods{0, 1, 3, 2};
/// ColorMethod, by Curve: linear, root, square (which it lacks) and log.
constexpr std::array<double, 4> distance_methods{5, 8, -1, 7};
constexpr double last_colour_method = 10;
constexpr double analytic_differences = 7;
/// It measures distances in 640ths of the picture's width. That is taken to be 16:9, and this is in thousandths of the
/// height.
constexpr double distance_unit = 1000 * 16.0 / 9 / 640;

/// The triples are blue, green, red.
std::vector<Colour> colours(const Keys& keys, std::string_view key) {
  std::vector<std::string_view> parts = split(keys.text(key), ',');
  if (trim(parts.back()).empty()) parts.pop_back();
  if (parts.size() % 3 != 0)
    throw InputError(
        fmt::format("{} must be triples, but has {} numbers; the file may be cut short", key, parts.size()));
  const auto channel = [&](std::size_t at) {
    return static_cast<std::uint8_t>(parse_whole(parts[at], fmt::format("each number of {}", key), {0, 255}));
  };
  std::vector<Colour> found;
  for (std::size_t at = 0; at < parts.size() && found.size() < most_kalles_colours; at += 3)
    found.push_back({channel(at + 2), channel(at + 1), channel(at)});
  return found;
}

/// Kalles Fraktaler eases from key to key in sRGB. With few keys that shows, so stops are put in between.
Palette eased_palette(const std::string& name, const std::vector<Colour>& keys) {
  const std::size_t steps = std::clamp<std::size_t>(128 / keys.size(), 1, 8);
  std::vector<Colour> all;
  for (std::size_t i = 0; i < keys.size() * steps; ++i) {
    const Colour from = keys[i / steps];
    const Colour to = keys[(i / steps + 1) % keys.size()];
    const double weight =
        (1 - std::cos(std::numbers::pi * static_cast<double>(i % steps) / static_cast<double>(steps))) / 2;
    const auto channel = [weight](int a, int b) {
      return static_cast<std::uint8_t>(std::lround(a + (b - a) * weight));
    };
    all.push_back({channel(from.red, to.red), channel(from.green, to.green), channel(from.blue, to.blue)});
  }
  return even_palette(name, all);
}

/// Unless it is analytic, its slope is that of the count, which is 1 / ln 2 of the nearness.
double slope_factor(const Keys& keys) {
  return keys.real("Differences", 0) == analytic_differences ? 1 : std::numbers::log2e;
}

/// The same for its distance colourings, which also scale their differences.
double nearness_factor(const Keys& keys) {
  const double differences = keys.real("Differences", 0);
  return slope_factor(keys) * (differences == analytic_differences ? 1 : differences == 0 ? 3.6 : std::sqrt(8));
}

/// What takes a sample through its table of colours. None for a method that has no like here.
std::optional<Layer> table_layer(const Keys& keys) {
  const double method = keys.real("ColorMethod", 0) > last_colour_method ? 0 : keys.real("ColorMethod", 0);
  const double length = table_entries * keys.real("IterDiv", 1);
  const double twist = std::clamp(keys.real("ColorPhaseStrength", 0) / 100, -100.0, 100.0);
  if (const auto* const scale = std::ranges::find(count_methods, method); scale != count_methods.end()) {
    if (!(length >= limits::least_cycle_length && length <= limits::most_cycle_length)) return std::nullopt;
    // Its counts are ours less 1.
    return Layer{.source = Source::cycle,
                 .twist = twist,
                 .cycle_scale = static_cast<CycleScale>(scale - count_methods.begin()),
                 .cycle_length = length,
                 .cycle_start = 1};
  }
  const auto* const curve = std::ranges::find(distance_methods, method);
  if (method < 0 || curve == distance_methods.end() || !(length >= 1e-6 && length <= 1e6)) return std::nullopt;
  return Layer{.source = Source::nearness,
               .curve = static_cast<Curve>(curve - distance_methods.begin()),
               .density = 1 / length,
               .twist = twist,
               .width = distance_unit * nearness_factor(keys)};
}

/// A wave of period P is sin(pi x / P), where x is the place in the table. A negative P is a level, in hundredths.
Layer waves_layer(const Keys& keys, const Layer& table) {
  Layer layer{.source = Source::waves,
              .blend = keys.real("BlendMC", 0) != 0 ? BlendMode::average : BlendMode::normal,
              .cycle_scale = table.cycle_scale,
              .cycle_start = table.cycle_start};
  for (const std::string_view item : split(keys.text("MultiColors"), ',')) {
    const std::vector<std::string_view> numbers = words(item);
    if (numbers.empty()) continue;
    if (numbers.size() != 3) throw InputError("each wave of MultiColors must be a period, a start and a channel");
    const auto period = static_cast<double>(parse_whole(numbers[0], "a wave's period"));
    const auto part = static_cast<WavePart>(parse_whole(numbers[2], "a wave's channel", {0, 2}));
    const double phase = keys.real("ColorOffset", 0) / (2 * period);
    layer.waves.push_back(period > 0
                              ? Wave{part, 2 * period * table.cycle_length / table_entries, phase - std::floor(phase)}
                              : Wave{part, 0, std::min(-period / 100, 1.0)});
  }
  std::ranges::stable_sort(layer.waves, {}, &Wave::part);
  return layer;
}

/// It darkens where the count falls along its angle, which runs clockwise from the right.
Layer slope_layer(const Keys& keys) {
  return {.source = Source::slope,
          .density = std::clamp(keys.real("SlopeRatio", 50) / 100, 1e-6, 1.0),
          .blend = BlendMode::hard_light,
          .width = std::clamp(keys.real("SlopePower", 50), 1.0, 1e5) * distance_unit * slope_factor(keys),
          .angle = std::remainder(180 - keys.real("SlopeAngle", 45), 360)};
}

/// Gives what could not be kept.
std::vector<std::string> read_layers(const Keys& keys, Look& look) {
  std::vector<std::string> lost;
  look = {.palette = look.palette, .inside = look.inside};
  if (const std::optional<Layer> table = table_layer(keys)) {
    look.layers = {*table};
    look.offset = std::fmod(keys.real("ColorOffset", 0), table_entries) / table_entries;
    if (keys.real("Flat", 0) != 0) lost.emplace_back("flat bands");
  } else {
    lost.emplace_back("its spacing of the colours");
  }
  if (keys.real("MultiColor", 0) != 0) {
    if (look.layers[0].source == Source::cycle) {
      look.layers.push_back(waves_layer(keys, look.layers[0]));
    } else {
      lost.emplace_back("waves of anything but the count");
    }
  }
  if (keys.real("Slopes", 0) != 0) look.layers.push_back(slope_layer(keys));
  return lost;
}

std::string table_text(const Look& look, const Layer& layer) {
  const bool is_cycle = layer.source == Source::cycle;
  const double width = layer.width / distance_unit;
  // A linear or root curve can make up for another width.
  const double stretch = layer.curve == Curve::linear ? width : layer.curve == Curve::root ? std::sqrt(width) : 1;
  const double length = (is_cycle ? layer.cycle_length : 1 / stretch) / (look.density * layer.density);
  // A linear cycle that starts at another count than 1 only has another offset.
  const bool is_linear_cycle = is_cycle && layer.cycle_scale == CycleScale::linear;
  const double offset = look.offset + layer.offset * look.density +
                        (is_linear_cycle ? static_cast<double>(1 - layer.cycle_start) / length : 0);
  const double method = is_cycle ? count_methods[std::min<std::size_t>(static_cast<std::size_t>(layer.cycle_scale), 3)]
                                 : distance_methods[static_cast<std::size_t>(layer.curve)];
  return fmt::format("IterDiv: {}\r\nColorMethod: {}\r\nColorOffset: {}\r\nColorPhaseStrength: {}\r\n",
                     length / table_entries, method, std::floor(table_entries * (offset - std::floor(offset))),
                     100 * layer.twist);
}

std::string multi_colours_text(const Look& look, const Layer& layer) {
  const Layer& table = look.layers[0];
  const double division = table.cycle_length / (look.density * table.density * table_entries);
  std::string list;
  for (const Wave& wave : layer.waves) {
    const double period = wave.length == 0 ? -100 * wave.phase : wave.length / (2 * division * layer.density);
    list += fmt::format("{:.0f}\t0\t{},", std::copysign(std::max(std::abs(period), 1.0), period),
                        static_cast<int>(wave.part));
  }
  return fmt::format("MultiColor: 1\r\nBlendMC: {}\r\nMultiColors: {}\r\n", layer.blend == BlendMode::average ? 1 : 0,
                     list);
}

std::string slopes_text(const Layer& layer, double factor) {
  return fmt::format("Slopes: 1\r\nSlopePower: {:.0f}\r\nSlopeRatio: {:.0f}\r\nSlopeAngle: {:.0f}\r\n",
                     std::max(layer.width / (distance_unit * factor), 1.0), 100 * std::min(layer.density, 1.0),
                     std::fmod(540 - layer.angle, 360));
}

/// Its table comes first, then its waves, and then its slopes, each in full and with no mask.
Written write_layers(const Look& look) {
  Written written;
  std::span rest(look.layers);
  const auto take = [&rest](Source source, std::initializer_list<BlendMode> blends) -> const Layer* {
    if (rest.empty()) return nullptr;
    const Layer& layer = rest.front();
    const bool has_curve = source != Source::nearness || (layer.curve != Curve::square && layer.curve != Curve::steps);
    if (layer.source != source || std::ranges::find(blends, layer.blend) == blends.end() || layer.opacity != 1 ||
        layer.mask != Source::none || layer.drift != 0 || !layer.gradient.stops.empty() || !has_curve)
      return nullptr;
    rest = rest.subspan(1);
    return &layer;
  };
  const Layer* const cycle = take(Source::cycle, {BlendMode::normal});
  const Layer* const nearness = cycle != nullptr ? nullptr : take(Source::nearness, {BlendMode::normal});
  const Layer* const table = cycle != nullptr ? cycle : nearness;
  written.text = table != nullptr ? table_text(look, *table) : "IterDiv: 1\r\nColorMethod: 0\r\n";
  if (table == nullptr && !rest.empty()) {
    written.warnings.push_back(fmt::format("the layer of {}", facts_of(rest.front().source).name));
    rest = rest.subspan(1);
  }
  if (cycle != nullptr && cycle->cycle_scale == CycleScale::fourth_root)
    written.warnings.emplace_back("the fourth root");
  if (const Layer* const waves =
          cycle != nullptr ? take(Source::waves, {BlendMode::normal, BlendMode::average}) : nullptr)
    written.text += multi_colours_text(look, *waves);
  // Only a logarithm of the nearness needs the differences that it came with; the others are written as analytic.
  const double width = nearness != nullptr && nearness->curve == Curve::log ? nearness->width / distance_unit : 1;
  const double differences = width < 2 ? analytic_differences : width < 4.6 ? 3 : 0;
  const Keys chosen(fmt::format("Differences: {}", differences), ':');
  if (std::abs(std::log(width / nearness_factor(chosen))) > 0.01)
    written.warnings.emplace_back("the width of the nearness");
  written.text += fmt::format("Differences: {}\r\n", differences);
  if (const Layer* const slope = take(Source::slope, {BlendMode::hard_light}))
    written.text += slopes_text(*slope, slope_factor(chosen));
  for (const Layer& layer : rest)
    written.warnings.push_back(fmt::format("the layer of {}", facts_of(layer.source).name));
  return written;
}

}  // namespace

bool read_kalles_look(const Keys& keys, const std::string& name, KallesParts parts, Document& document) {
  const std::vector<Colour> found = colours(keys, "Colors");
  if (found.empty()) return false;
  Look& look = document.scene.look;
  look.palette = eased_palette(name, found);
  if (const std::vector<Colour> inside = colours(keys, "InteriorColor"); !inside.empty()) look.inside = inside[0];
  std::vector<std::string> lost = parts == KallesParts::whole_look
                                      ? read_layers(keys, look)
                                      : std::vector<std::string>{"its spacing and shading, which --look takes"};
  for (const auto& [key, what] : {std::pair("UseOpenGL", "shader"), {"TextureEnabled", "texture"}}) {
    if (keys.real(key, 0) != 0) lost.emplace_back(what);
  }
  if (!lost.empty()) {
    document.warnings.push_back(
        fmt::format("the palette is kept, but not all of Kalles Fraktaler's look ({})", fmt::join(lost, "; ")));
  }
  return true;
}

Written write_kalles_look(const Look& look) {
  const auto triple = [](Colour colour) { return fmt::format("{},{},{},", colour.blue, colour.green, colour.red); };
  constexpr int keys = 64;
  std::string list;
  for (int i = 0; i < keys; ++i) list += triple(to_colour(look.palette.at(1.0 * i / keys)));
  auto [text, lost] = write_layers(look);
  text += fmt::format("Smooth: 1\r\nColors: {}\r\nInteriorColor: {}\r\n", list, triple(look.inside));
  const bool is_finished = look.exposure != 0 || look.contrast != 1 || look.saturation != 1 || look.shoulder != 0;
  for (const auto& [is_lost, what] : {std::pair(look.has_relief, "relief"),
                                      {look.has_lines, "lines"},
                                      {!look.inside_layers.empty(), "the layers inside"},
                                      {is_finished, "the finish"},
                                      {!look.palette.is_opaque(), "the palette's opacity"}}) {
    if (is_lost) lost.emplace_back(what);
  }
  if (lost.empty()) return {text};
  return {text, {fmt::format("a .kfr holds the place and the palette, but not {}", fmt::join(lost, " or "))}};
}

}  // namespace escapade
