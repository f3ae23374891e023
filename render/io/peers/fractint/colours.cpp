#include "render/io/peers/fractint/colours.h"

#include <fmt/format.h>

#include <bit>

#include "render/io/peers/fractint/library.h"
#include "render/io/peers/peers.h"
#include "render/io/text/names.h"
#include "render/io/text/numbers.h"
#include "render/io/text/text.h"
#include "render/scene/limits.h"

namespace escapade {
namespace {

using NamedRule = std::pair<std::string_view, EntryRule>;

// Each mode has a name, and a number that stands for it too.
constexpr auto outside_rules = std::to_array<NamedRule>({{" iter -1 ", EntryRule::count},
                                                         {" real -2 ", EntryRule::real},
                                                         {" imag -3 ", EntryRule::imag},
                                                         {" mult -4 ", EntryRule::ratio},
                                                         {" summ -5 ", EntryRule::sum},
                                                         {" atan -6 ", EntryRule::angle}});
constexpr auto inside_rules = std::to_array<NamedRule>({{" zmag -59 ", EntryRule::size},
                                                        {" bof60 -60 ", EntryRule::nearest},
                                                        {" bof61 -61 ", EntryRule::nearest_step},
                                                        {" atan -104 ", EntryRule::angle}});

std::optional<EntryRule> rule_named(std::span<const NamedRule> rules, std::string_view word) {
  const auto found = std::ranges::find_if(rules, [word](const NamedRule& rule) { return is_among(word, rule.first); });
  return found == rules.end() ? std::nullopt : std::optional(found->second);
}

std::uint8_t from_six_bits(int level) { return static_cast<std::uint8_t>(level << 2 | level >> 4); }

Colour take_colour(std::string_view& text) {
  const std::size_t length = text.starts_with('#') ? 7 : 3;
  const std::string_view code = text.substr(0, length);
  text.remove_prefix(code.size());
  if (length == 7) return parse_colour(code, "each entry of colors");
  const auto channel = [code](std::size_t at) {
    constexpr std::string_view digits = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ_`abcdefghijklmnopqrstuvwxyz";
    const std::size_t value = at < code.size() ? digits.find(code[at]) : std::string_view::npos;
    if (value == std::string_view::npos) throw InputError(fmt::format("colors has the bad entry {}", in_quotes(code)));
    return from_six_bits(static_cast<int>(value));
  };
  return {channel(0), channel(1), channel(2)};
}

std::vector<Colour> decode_colours(std::string_view text) {
  std::vector<Colour> colours;
  while (!text.empty() && std::ssize(colours) < palette_entries) {
    std::int64_t between = 0;
    if (text.starts_with('<')) {
      const std::size_t close = text.find('>');
      if (colours.empty() || close == std::string_view::npos)
        throw InputError("colors has a <n> that is not between two entries");
      between = parse_whole(text.substr(1, close - 1), "each <n> of colors", {1, palette_entries});
      text.remove_prefix(close + 1);
    }
    const bool has_six_bits = !text.starts_with('#');
    const Colour to = take_colour(text);
    const Colour from = colours.empty() ? to : colours.back();
    for (std::int64_t i = 1; i <= between + 1; ++i) {
      const auto mixed = [&](int a, int b) {
        return static_cast<int>((a * (between + 1 - i) + b * i) / (between + 1));
      };
      const auto channel = [&](int a, int b) {
        return has_six_bits ? from_six_bits(mixed(a >> 2, b >> 2)) : static_cast<std::uint8_t>(mixed(a, b));
      };
      colours.push_back({channel(from.red, to.red), channel(from.green, to.green), channel(from.blue, to.blue)});
    }
  }
  colours.resize(std::min<std::size_t>(colours.size(), palette_entries));
  return colours;
}

/// The number of a setting that names one entry of the palette.
std::optional<std::int64_t> fixed_entry(const Items& items, std::string_view key) {
  const std::string word = items.word(key);
  if (word.empty() || word.find_first_not_of("0123456789") != nowhere) return std::nullopt;
  return parse_whole(word, key, {0, limits::iterations});
}

bool has_potential(const Items& items) { return items.number("potential") != 0; }

/// With all that the layers outside and inside share.
Layer entry_layer(const Items& items, std::int64_t lag, std::vector<std::string>& warnings) {
  Layer layer{.source = Source::entry};
  layer.entry_lag = lag;
  layer.entry_level = items.release() < 1961 ? 0 : 1;
  layer.entry_slope = items.release() <= 2002 ? 180 : palette_entries;
  layer.entry_limit = std::max<std::int64_t>(parse_iterations(items.text("maxiter")).value_or(2), 2);
  const std::string word = items.word("logmap", "no");
  const std::int64_t number = word.starts_with('y')   ? 1
                              : word.starts_with('n') ? 0
                              : word.starts_with('o')
                                  ? -1
                                  : parse_whole(word, "logmap", {-limits::iterations, limits::iterations});
  layer.entry_spread = number > 0     ? EntrySpread::log
                       : number == 0  ? EntrySpread::linear
                       : number == -1 ? EntrySpread::old_log
                                      : EntrySpread::root;
  layer.entry_first = std::abs(number) > 1 ? std::abs(number) : 0;
  if (std::abs(number) == 2 || (number != 0 && items.word("logmode").starts_with('a')))
    warnings.emplace_back("its logmap does not find its own start; set the layer's first to the lowest count in view");
  return layer;
}

/// Each mode overrides those before it.
void choose_outside_rule(const Items& items, double bailout, Layer& layer, std::vector<std::string>& warnings) {
  const std::optional<EntryRule> rule = rule_named(outside_rules, items.word("outside", "iter"));
  layer.entry_rule = rule.value_or(EntryRule::count);
  // These colour by the attractor that an orbit comes to, and leave its entry in z.
  if (items.word("type").ends_with("basin")) {
    if (layer.entry_rule != EntryRule::count || has_potential(items) || items.number("decomp") > 0)
      warnings.emplace_back("it is coloured by its basins, whatever its outside=, potential= and decomp= say");
    layer.entry_rule = EntryRule::given;
    return;
  }
  if (!rule && !fixed_entry(items, "outside"))
    warnings.push_back(fmt::format("its outside={} cannot be reproduced", items.word("outside")));
  if (has_potential(items)) {
    layer.entry_rule = EntryRule::potential;
    layer.entry_level = std::clamp(items.number("potential"), 0.0, 1e9);
    layer.entry_slope = std::clamp(items.number("potential", 1), -1e9, 1e9);
  } else if (const double cells = items.number("decomp"); cells > 0) {
    layer.entry_rule = EntryRule::cells;
    layer.entry_level = cells == 2 || cells == palette_entries
                            ? cells
                            : std::bit_floor(static_cast<unsigned>(std::clamp(cells, 4.0, 128.0)));
  } else if (const std::optional<std::int64_t> entry = fixed_entry(items, "biomorph")) {
    if (layer.entry_rule != EntryRule::count) warnings.emplace_back("its outside= setting gives way to its biomorph");
    layer.entry_rule = EntryRule::biomorph;
    layer.entry_level = static_cast<double>(std::min<std::int64_t>(*entry, palette_entries - 1));
    layer.entry_slope = bailout;
  }
}

/// Of an inside that is not measured.
int flat_inside_entry(const Items& items, const Layer& layer) {
  const std::optional<std::int64_t> fixed = items.has("inside") ? fixed_entry(items, "inside") : 1;
  if (has_potential(items)) {
    const std::int64_t entry = fixed.value_or(static_cast<std::int64_t>(layer.entry_level));
    return layer.entry_map().entry_of(std::min<std::int64_t>(entry, palette_entries - 1));
  }
  return fixed ? EntryMap{}.entry_of(*fixed) : layer.entry_map().entry_of(layer.entry_limit);
}

/// `distest` draws the boundary as a line. A negative one is its entry, and one over 1 colours the rest by distance.
void read_boundary(const Items& items, const std::vector<Colour>& colours, Look& look,
                   std::vector<std::string>& warnings) {
  const double mode = items.word("distest").starts_with('n') ? 0 : items.number("distest");
  look.has_lines = mode != 0;
  if (mode < 0) {
    look.inside = colours[static_cast<std::size_t>(std::min<double>(-mode, palette_entries - 1))];
    warnings.emplace_back("the colour of its distest= line fills the inside too");
  } else if (mode > 1) {
    warnings.emplace_back("its distest= line is kept, but not its colouring by the distance");
  }
}

void warn_of_lost_settings(const Items& items, std::vector<std::string>& warnings) {
  // Only the passes that trace outlines have anything to fill.
  const bool fills = is_among(items.word("passes"), " b t ");
  for (const std::string_view key : {"finattract", "ranges", "fillcolor"}) {
    if (items.has(key) && !is_among(items.word(key), " 0 n no normal ") && (fills || key != "fillcolor"))
      warnings.push_back(fmt::format("its {}= setting cannot be reproduced", key));
  }
  if (items.word("periodicity").starts_with('-') || items.word("periodicity").starts_with('s'))
    warnings.emplace_back("its periodicity= setting shows where cycles were caught, which cannot be reproduced");
}

}  // namespace

std::vector<Colour> vga_colours() {
  std::vector<Colour> colours;
  const auto add = [&colours](int red, int green, int blue) {
    colours.push_back({from_six_bits(red), from_six_bits(green), from_six_bits(blue)});
  };
  constexpr int brown = 6;
  for (int i = 0; i < 16; ++i) {
    const auto level = [i](int bit) { return 21 * (i / 8) + ((i & bit) != 0 ? 42 : 0); };
    add(level(4), i == brown ? 21 : level(2), level(1));
  }
  for (const int grey : {0, 5, 8, 11, 14, 17, 20, 24, 28, 32, 36, 40, 45, 50, 56, 63}) add(grey, grey, grey);
  // Nine wheels of 24 hues, from blue through red.
  using Ramp = std::array<int, 5>;
  for (const Ramp& ramp : {Ramp{0, 16, 31, 47, 63},
                           {31, 39, 47, 55, 63},
                           {45, 49, 54, 58, 63},
                           {0, 7, 14, 21, 28},
                           {14, 17, 21, 24, 28},
                           {20, 22, 24, 26, 28},
                           {0, 4, 8, 12, 16},
                           {8, 10, 12, 14, 16},
                           {11, 12, 13, 15, 16}}) {
    const auto level = [&ramp](int hue) { return ramp[std::clamp(std::min(hue % 24, 16 - hue % 24), 0, 4)]; };
    for (int hue = 0; hue < 24; ++hue) add(level(hue), level(hue + 16), level(hue + 8));
  }
  colours.resize(palette_entries);
  return colours;
}

std::optional<std::vector<Colour>> read_entry_colours(const Items& items, const OpenContext& context,
                                                      std::vector<std::string>& warnings) try {
  const std::string_view code = items.text("colors");
  const std::string_view file = code.starts_with('@') ? code.substr(1) : code.empty() ? items.text("map") : "";
  if (file.empty()) return code.empty() ? std::nullopt : std::optional(decode_colours(code));
  const std::vector<Stop> stops =
      map_format.read(FormulaLibrary(context).palette(file), context).scene.look.palette.stops;
  std::vector<Colour> colours(stops.size());
  std::ranges::transform(stops, colours.begin(), &Stop::colour);
  return colours;
} catch (const InputError& error) {
  warnings.push_back(fmt::format("its colours are damaged or missing, and were not used: {}", error.what()));
  return std::nullopt;
}

bool measures_inside(const Items& items) {
  return rule_named(inside_rules, items.word("inside")) && !has_potential(items);
}

void read_entry_look(const Items& items, const OpenContext& context, std::int64_t lag, Document& document) {
  std::vector<std::string>& warnings = document.warnings;
  std::vector<Colour> colours = vga_colours();
  const std::optional<std::vector<Colour>> own = read_entry_colours(items, context, warnings);
  if (own) std::ranges::copy(*own, colours.begin());
  Look& look = document.scene.look = {.palette = even_palette(own ? document.name : "vga", colours)};

  Layer inside = entry_layer(items, lag, warnings);
  Layer outside = inside;
  choose_outside_rule(items, document.scene.bailout, outside, warnings);
  look.layers = {outside};
  if (const auto entry = fixed_entry(items, "outside"); entry && !has_potential(items)) {
    look.layers.clear();
    look.outside = colours[EntryMap{}.entry_of(*entry)];
  }
  look.inside = colours[flat_inside_entry(items, outside)];
  const std::string mode = items.word("inside", "maxiter");
  if (measures_inside(items) && document.scene.formula.program() != nullptr) {
    inside.entry_rule = rule_named(inside_rules, mode).value_or(EntryRule::count);
    look.inside_layers = {inside};
  } else if (!fixed_entry(items, "inside") && !is_among(mode, " maxiter -1 ") && !has_potential(items)) {
    warnings.push_back(fmt::format("its inside={} cannot be reproduced", mode));
  }
  read_boundary(items, colours, look, warnings);
  warn_of_lost_settings(items, warnings);
}

}  // namespace escapade
