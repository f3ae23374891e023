#include "render/io/scene_file.h"

#include <fmt/format.h>

#include <algorithm>

#include "render/io/library.h"
#include "render/io/names.h"
#include "render/io/toml_tree.h"

namespace escapade {
namespace {

constexpr std::size_t most_warnings = 8;

void check_format(TomlTree& tree) {
  const std::int64_t format = tree.whole("format").value_or(scene_format);
  if (format > scene_format)
    throw InputError(
        fmt::format("it is in format {}, from a newer Escapade; this one reads up to format {}", format, scene_format));
  if (format < 1) throw InputError(fmt::format("there is no format {}", format));
}

std::optional<Palette> read_stops(TomlTree& tree) {
  const std::optional<std::size_t> count = tree.length("stops");
  if (!count) return std::nullopt;
  require_within(static_cast<double>(*count), 1, most_stops, "the number of stops");
  Palette palette{tree.text("palette").value_or("custom"), {}};
  for (std::size_t i = 0; i < *count; ++i) {
    const std::string key = fmt::format("stops.{}", i);
    if (tree.length(key) != 2U) throw InputError(fmt::format("stop {} must be a position and a colour", i + 1));
    palette.stops.push_back(
        {tree.real(key + ".0").value_or(0), parse_colour(tree.text(key + ".1").value_or(""), "a stop's colour")});
    require_within(palette.stops.back().position, 0, 1, "a stop's position");
  }
  std::ranges::stable_sort(palette.stops, {}, &Stop::position);
  return palette;
}

/// These refine `colouring`, which is all that the first readers of format 1 know.
void read_parts(TomlTree& tree, Look& look) {
  const auto name = [&tree]<class Enum>(const char* key, std::span<const char* const> names, Enum& value) {
    if (const auto text = tree.text(key)) value = parse_name<Enum>(names, *text, key);
  };
  name("driver", driver_names, look.driver);
  name("shading", shading_names, look.shading);
  name("trap", trap_names, look.trap);
  name("cycle_scale", cycle_scale_names, look.cycle_scale);
  look.cycle_length = tree.real("cycle_length").value_or(look.cycle_length);
  look.relief_strength = tree.real("relief_strength").value_or(look.relief_strength);
  look.line_width = tree.real("line_width").value_or(look.line_width);
  const std::int64_t frequency = tree.whole("stripe_frequency").value_or(look.stripe_frequency);
  require_within(static_cast<double>(frequency), 2, most_stripe_frequency, "stripe_frequency");
  look.stripe_frequency = static_cast<int>(frequency);
}

/// Only those that `colouring` and the defaults do not already say.
std::string parts_text(const Look& look) {
  Look implied;
  set_colouring(implied, nearest_colouring(look));
  std::string text;
  const auto name = [&]<class Enum>(const char* key, std::span<const char* const> names, Enum Look::* part) {
    if (look.*part != implied.*part) text += fmt::format("{} = \"{}\"\n", key, name_of(names, look.*part));
  };
  const auto number = [&]<class Number>(const char* key, Number Look::* part) {
    if (look.*part != implied.*part) text += fmt::format("{} = {}\n", key, look.*part);
  };
  name("driver", driver_names, &Look::driver);
  name("shading", shading_names, &Look::shading);
  name("trap", trap_names, &Look::trap);
  name("cycle_scale", cycle_scale_names, &Look::cycle_scale);
  number("cycle_length", &Look::cycle_length);
  number("relief_strength", &Look::relief_strength);
  number("line_width", &Look::line_width);
  number("stripe_frequency", &Look::stripe_frequency);
  return text;
}

Look read_look(TomlTree& tree) {
  Look look = default_scene().look;
  if (std::optional<Palette> palette = read_stops(tree)) {
    look.palette = std::move(*palette);
  } else if (const auto name = tree.text("palette")) {
    look.palette = named_palette(*name);
  }
  if (const auto text = tree.text("colouring"))
    set_colouring(look, parse_name<Colouring>(colouring_names, *text, "colouring"));
  read_parts(tree, look);
  if (const auto text = tree.text("interior"))
    look.interior = parse_name<InteriorShading>(interior_names, *text, "interior");
  if (const auto text = tree.text("inside")) look.inside = parse_colour(*text, "inside");
  if (const auto text = tree.text("outside")) look.outside = parse_colour(*text, "outside");
  look.density = tree.real("density").value_or(look.density);
  look.offset = tree.real("offset").value_or(look.offset);
  look.light_angle = tree.real("light_angle").value_or(look.light_angle);
  look.light_height = tree.real("light_height").value_or(look.light_height);
  if (const auto count = tree.length("levels")) {
    if (*count != level_count) throw InputError(fmt::format("levels must be {} numbers, not {}", level_count, *count));
    Levels levels{};
    for (std::size_t i = 0; i < levels.size(); ++i) levels[i] = tree.real(fmt::format("levels.{}", i)).value_or(0);
    look.levels = levels;
  }
  return look;
}

Formula read_formula(TomlTree& tree) {
  Formula formula;
  const auto name = tree.text("formula");
  const auto folds = tree.text("folds");
  if (name && folds) throw InputError("it has both formula and folds; keep one");
  if (name) formula.folds = parse_formula_name(*name, "formula");
  if (folds) formula.folds = parse_folds(*folds, "folds");
  const std::int64_t power = tree.whole("power").value_or(2);
  require_within(static_cast<double>(power), 2, Formula::most_power, "power");
  formula.power = static_cast<int>(power);
  return formula;
}

std::string stops_text(const Palette& palette) {
  if (palette.stops.empty()) return "";
  std::string text = fmt::format("palette = {}\nstops = [", toml_string(palette.name));
  for (std::size_t i = 0; i < palette.stops.size(); ++i) {
    text += fmt::format("{}[{}, \"{}\"],", i % 4 == 0 ? "\n  " : " ", toml_real(palette.stops[i].position),
                        colour_text(palette.stops[i].colour));
  }
  return text + "\n]\n";
}

}  // namespace

Document read_scene(std::string_view text) { return read_scene(TomlTree(text)); }

Document read_scene(TomlTree tree) {
  if (tree.has("film")) throw InputError("it is a film, which is opened from a file whose name ends in .film");
  check_format(tree);
  if (!std::ranges::any_of(
          std::array{"format", "set", "re", "im", "zoom", "c_re", "c_im", "iterations", "formula", "power", "folds"},
          [&](const char* key) { return tree.has(key); })) {
    throw InputError("it has none of the keys of a scene");
  }
  Document document{{}, tree.text("name").value_or(""), tree.text("credit").value_or(""), tree.whole("period"), {}};
  Scene& scene = document.scene;
  if (const auto set = tree.text("set")) scene.set = parse_name<SetKind>(set_names, *set, "set");
  scene.formula = read_formula(tree);
  const View home = Scene::home_view(scene.set, scene.formula);
  scene.view = {{tree.decimal("re").value_or(home.centre.re), tree.decimal("im").value_or(home.centre.im)},
                tree.decimal("zoom").value_or(home.zoom),
                tree.real("rotate").value_or(0),
                tree.flag("mirror").value_or(false),
                {tree.real("stretch").value_or(0), tree.real("stretch_angle").value_or(0)}};
  scene.c = {tree.decimal("c_re").value_or(scene.c.re), tree.decimal("c_im").value_or(scene.c.im)};
  scene.iterations = parse_iterations(tree.text("iterations").value_or("auto"));
  scene.bailout = tree.real("bailout").value_or(scene.bailout);
  scene.look = read_look(tree);
  validate(scene);
  if ((tree.has("re") || tree.has("im")) && !tree.has("set") && !tree.has("c_re") && !tree.has("c_im"))
    document.warnings.push_back(julia_by_default(scene_remedy));
  for (const std::string& key : tree.unread_keys()) {
    if (document.warnings.size() < most_warnings)
      document.warnings.push_back(fmt::format("the unknown key {} was ignored", in_quotes(key)));
  }
  return document;
}

std::string write_scene(const Document& document) {
  const Scene& scene = document.scene;
  const Look& look = scene.look;
  const bool is_stretched = scene.view.stretch.octaves != 0;
  std::string text = fmt::format("format = {}\n", scene.formula.is_quadratic() && !is_stretched ? 1 : 2);
  const auto add = [&text](const char* key, const auto& value) { text += fmt::format("{} = {}\n", key, value); };
  const auto add_text = [&add](const char* key, const std::string& value) { add(key, toml_string(value)); };
  if (!document.name.empty()) add_text("name", document.name);
  if (!document.credit.empty()) add_text("credit", document.credit);
  add_text("set", name_of(set_names, scene.set));
  if (!scene.formula.is_quadratic()) {
    const NamedFormula* const name = named(scene.formula);
    add_text(name != nullptr ? "formula" : "folds", name != nullptr ? name->id : letters_of(scene.formula));
    add("power", scene.formula.power);
  }
  add_text("re", scene.view.centre.re.text());
  add_text("im", scene.view.centre.im.text());
  add_text("zoom", scene.view.zoom.text());
  add("rotate", toml_real(scene.view.rotate));
  add("mirror", scene.view.mirror);
  if (is_stretched) {
    add("stretch", toml_real(scene.view.stretch.octaves));
    add("stretch_angle", toml_real(scene.view.stretch.angle));
  }
  add_text("c_re", scene.c.re.text());
  add_text("c_im", scene.c.im.text());
  add("iterations", scene.iterations ? std::to_string(*scene.iterations) : "\"auto\"");
  add("bailout", toml_real(scene.bailout));
  if (document.period) add("period", *document.period);
  add_text("colouring", name_of(colouring_names, nearest_colouring(look)));
  text += parts_text(look);
  add_text("interior", name_of(interior_names, look.interior));
  add("density", toml_real(look.density));
  add("offset", toml_real(look.offset));
  add_text("inside", colour_text(look.inside));
  add_text("outside", colour_text(look.outside));
  add("light_angle", toml_real(look.light_angle));
  add("light_height", toml_real(look.light_height));
  if (look.levels) {
    std::string list;
    for (const double level : *look.levels) list += (list.empty() ? "" : ", ") + toml_real(level);
    add("levels", "[" + list + "]");
  }
  return text + stops_text(look.palette);
}

PaletteFile read_palette(std::string_view text) {
  TomlTree tree(text);
  check_format(tree);
  std::optional<Palette> palette = read_stops(tree);
  if (!palette) throw InputError("it has no stops");
  return {std::move(*palette), tree.flag("colour_blind_safe").value_or(false)};
}

std::string write_palette(const Palette& palette) { return "format = 1\n" + stops_text(palette); }

}  // namespace escapade
