#include "render/io/native/layer_text.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "render/io/native/key_makers.h"
#include "render/io/native/library.h"
#include "render/io/text/text.h"
#include "render/scene/look/numbers.h"

namespace escapade {
namespace {

template <class Owner>
struct Word {
  const char* key;
  std::function<void(Owner&, std::string_view)> read;
  std::function<std::string(const Owner&)> write;  ///< Empty where it is left out.
  std::uint32_t settings = 0;                      ///< As in Number.
};

constexpr auto source_names = [] {
  std::array<const char*, source_facts.size()> names{};
  std::ranges::transform(source_facts, names.begin(), &SourceFacts::name);
  return names;
}();

template <class Enum>
Word<Layer> named_word(const char* key, Enum Layer::* member, std::span<const char* const> names,
                       std::uint32_t settings) {
  return {key,
          [=](Layer& layer, std::string_view text) {
            layer.*member = parse_name<Enum>(names, replaced(text, "_", "-"), key);
          },
          [=](const Layer& layer) { return name_of(names, layer.*member); }, settings};
}

template <class Whole>
Word<Layer> whole_word(const char* key, Whole Layer::* member, WholeRange range, std::uint32_t settings) {
  return {
      key,
      [=](Layer& layer, std::string_view text) { layer.*member = static_cast<Whole>(parse_whole(text, key, range)); },
      [=](const Layer& layer) { return std::to_string(layer.*member); }, settings};
}

template <class Owner>
void add_numbers(std::vector<Word<Owner>>& all) {
  for (const Number<Owner>& number : numbers_of(Owner())) {
    all.push_back(
        {number.key,
         [&number](Owner& owner, std::string_view text) { owner.*number.member = parse_real(text, number.key); },
         [&number](const Owner& owner) { return fmt::format("{}", owner.*number.member); }, number.settings});
  }
}

std::string stops_text(const Layer& layer) {
  std::vector<std::string> items;
  items.reserve(layer.gradient.stops.size());
  for (const Stop& stop : layer.gradient.stops) items.push_back(fmt::format("{},{}", stop.position, colour_text(stop)));
  return fmt::format("{}", fmt::join(items, ","));
}

std::vector<Word<Layer>> make_layer_words() {
  static constexpr std::array range_names{"whole", "raised", "bright"};
  static constexpr std::array style_names{"fill", "solid", "glow"};
  static constexpr std::array rule_names{"count",    "real",  "imag",  "sum",     "ratio",        "cells", "potential",
                                         "biomorph", "given", "angle", "nearest", "nearest-step", "size"};
  static constexpr std::array spread_names{"linear", "log", "old-log", "root"};
  static constexpr std::array curve_names{"linear", "root", "square", "log", "steps"};
  static constexpr std::array blend_names{"normal",     "multiply", "screen",  "overlay",  "soft-light",
                                          "hard-light", "darken",   "lighten", "add",      "difference",
                                          "average",    "hue",      "colour",  "luminance"};
  std::vector all{named_word("blend", &Layer::blend, blend_names, 0),
                  named_word("mask", &Layer::mask, source_names, 0),
                  named_word("curve", &Layer::curve, curve_names, gradient_settings),
                  named_word("range", &Layer::range, range_names, range_settings),
                  named_word("scale", &Layer::cycle_scale, cycle_scale_names, scale_settings),
                  whole_word("start", &Layer::cycle_start, {0, limits::iterations}, scale_settings),
                  whole_word("frequency", &Layer::frequency, {1, most_frequency}, frequency_settings),
                  named_word("rule", &Layer::entry_rule, rule_names, entry_settings),
                  named_word("spread", &Layer::entry_spread, spread_names, entry_settings),
                  whole_word("lag", &Layer::entry_lag, {0, limits::iterations}, entry_settings),
                  whole_word("limit", &Layer::entry_limit, {2, limits::iterations}, entry_settings),
                  whole_word("first", &Layer::entry_first, {0, limits::iterations}, entry_settings),
                  named_word("shape", &Layer::shape, trap_names, shape_settings),
                  named_word("style", &Layer::style, style_names, shape_settings)};
  add_numbers(all);
  for (const WavePart part : {WavePart::hue, WavePart::saturation, WavePart::brightness}) {
    all.push_back({name_of(wave_part_names, part),
                   [part](Layer& layer, std::string_view text) { set_waves(layer, part, text); },
                   [part](const Layer& layer) {
                     return layer.has(wave_settings) || !layer.waves.empty() ? waves_text(layer, part) : "";
                   },
                   wave_settings});
  }
  all.push_back({"palette",
                 [](Layer& layer, std::string_view text) { layer.gradient.stops = named_palette(text).stops; },
                 [](const Layer&) { return ""; }});
  all.push_back(
      {"stops",
       [](Layer& layer, std::string_view text) { read_value({{std::string(text)}, "stops"}, layer.gradient.stops); },
       stops_text});
  return all;
}

const std::vector<Word<Layer>>& layer_words() {
  static const std::vector<Word<Layer>> all = make_layer_words();
  return all;
}

const std::vector<Word<Lamp>>& lamp_words() {
  static const std::vector<Word<Lamp>> all = [] {
    std::vector<Word<Lamp>> list;
    add_numbers(list);
    list.push_back({"colour", [](Lamp& lamp, std::string_view text) { lamp.colour = parse_colour(text, "colour"); },
                    [](const Lamp& lamp) { return colour_text(lamp.colour); }});
    return list;
  }();
  return all;
}

/// Spaces beside an equals sign or after a comma do not end a word.
std::vector<std::string> joined_words(std::string_view text) {
  std::vector<std::string> joined;
  for (const std::string_view word : words(text)) {
    if (joined.empty() || !(word.starts_with('=') || joined.back().ends_with('=') || joined.back().ends_with(',')))
      joined.emplace_back();
    joined.back() += word;
  }
  return joined;
}

template <class Owner>
void read_words(std::span<const std::string> given, const std::vector<Word<Owner>>& known, Owner& owner) {
  for (const std::string_view item : given) {
    const std::size_t equals = item.find('=');
    const std::string key = replaced(lowercase(item.substr(0, equals)), "-", "_");
    const auto word = std::ranges::find(known, key, &Word<Owner>::key);
    if (word == known.end() || equals == nowhere) {
      std::vector<const char*> keys(known.size());
      std::ranges::transform(known, keys.begin(), &Word<Owner>::key);
      throw InputError(
          fmt::format("{} is not SETTING=VALUE; the settings are {}", in_quotes(item), fmt::join(keys, ", ")));
    }
    word->read(owner, item.substr(equals + 1));
  }
}

}  // namespace

std::string waves_text(const Layer& layer, WavePart part) {
  std::vector<std::string> items;
  for (const Wave& wave : layer.waves) {
    if (wave.part != part) continue;
    items.push_back(wave.length == 0  ? fmt::format("@{}", wave.phase)
                    : wave.phase == 0 ? fmt::format("{}", wave.length)
                                      : fmt::format("{}@{}", wave.length, wave.phase));
  }
  return items.empty() ? "none" : fmt::format("{}", fmt::join(items, ","));
}

void set_waves(Layer& layer, WavePart part, std::string_view text) {
  std::erase_if(layer.waves, [part](const Wave& wave) { return wave.part == part; });
  if (lowercase(trim(text)) == "none" || trim(text).empty()) return;
  for (const std::string_view item : split(text, ',')) {
    const std::size_t at = item.find('@');
    const std::string_view length = trim(item.substr(0, at));
    layer.waves.push_back({part, length.empty() && at != nowhere ? 0 : parse_real(length, "a wave's length"),
                           at == nowhere ? 0 : parse_real(item.substr(at + 1), "a wave's phase")});
  }
  std::ranges::stable_sort(layer.waves, {}, &Wave::part);
}

Layer parse_layer(std::string_view text) {
  const std::vector<std::string> given = joined_words(text);
  Layer layer = Layer::of(
      parse_name<Source>(source_names, given.empty() ? "" : replaced(given[0], "_", "-"), "a layer's source"));
  read_words(std::span(given).subspan(1), layer_words(), layer);
  return layer;
}

Lamp parse_lamp(std::string_view text) {
  Lamp lamp;
  read_words(joined_words(text), lamp_words(), lamp);
  return lamp;
}

std::string text_of(const Layer& layer) {
  const Layer usual = Layer::of(layer.source);
  std::string text = facts_of(layer.source).name;
  for (const Word<Layer>& word : layer_words()) {
    const std::string value = word.write(layer);
    const bool matters = word.settings == 0 || layer.has(word.settings) || value != word.write(usual);
    if (matters && !value.empty()) text += fmt::format(" {}={}", word.key, value);
  }
  return text;
}

std::string text_of(const Lamp& lamp) {
  std::vector<std::string> items;
  for (const Word<Lamp>& word : lamp_words()) items.push_back(fmt::format("{}={}", word.key, word.write(lamp)));
  return fmt::format("{}", fmt::join(items, " "));
}

}  // namespace escapade
