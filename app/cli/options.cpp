#include "app/cli/options.h"

#include <fmt/format.h>

#include <algorithm>

#include "render/io/library.h"
#include "render/io/names.h"
#include "render/io/numbers.h"
#include "render/io/open.h"
#include "render/io/text.h"
#include "render/reference/unskew.h"
#include "render/scene/famous.h"
#include "render/scene/limits.h"

namespace escapade {
namespace {

void apply_palette(const std::string& name, const std::string& entry, Document& document) {
  Look& look = document.scene.look;
  if (!names_palette_file(name)) {
    set_palette(look, named_palette(name));
    return;
  }
  OpenContext context{document.scene, {1, 1}, entry, OpenContext::Purpose::palette};
  context.base.look.palette = {};
  Document opened;
  try {
    opened = open_file(name, context);
  } catch (const ChoiceNeeded& choice) {
    context.entry = "#1";
    opened = open_file(name, context);
    opened.warnings.push_back(fmt::format("{} has {} entries; the first is used, and --palette-entry picks another",
                                          name, choice.names->size()));
  }
  if (opened.scene.look.palette.stops.empty()) throw InputError(fmt::format("{} has no palette", name));
  set_palette(look, opened.scene.look.palette);
  look.inside = opened.scene.look.inside;
  document.warnings.insert(document.warnings.end(), opened.warnings.begin(), opened.warnings.end());
}

bool wants_unskewing(const Arguments& arguments) {
  return lowercase(arguments.value("stretch").value_or("")) == "auto";
}

Formula with_flags(Formula formula, const Arguments& arguments) {
  if (arguments.has("formula") && arguments.has("folds"))
    throw InputError("--formula and --folds cannot both be given");
  if (const auto text = arguments.value("formula")) formula.folds = parse_formula_name(*text, "--formula");
  if (const auto text = arguments.value("folds")) formula.folds = parse_folds(*text, "--folds");
  if (const auto text = arguments.value("power"))
    formula.power = static_cast<int>(parse_whole(*text, "--power", {2, Formula::most_power}));
  return formula;
}

void apply_look_flags(const Arguments& arguments, Look& look) {
  const auto name = [&]<class Enum>(const std::string& flag, std::span<const char* const> names, Enum& value) {
    if (const auto text = arguments.value(flag)) value = parse_name<Enum>(names, *text, "--" + flag);
  };
  const auto real = [&](const std::string& flag, double& value) {
    if (const auto text = arguments.value(flag)) value = parse_real(*text, "--" + flag);
  };
  if (const auto text = arguments.value("colouring"))
    set_colouring(look, parse_name<Colouring>(colouring_names, *text, "--colouring"));
  if (arguments.has("cycle-length") || arguments.has("cycle-scale")) look.driver = Driver::cycle;
  if (arguments.has("stripe-frequency")) look.driver = Driver::stripes;
  if (arguments.has("trap")) look.driver = Driver::trap;
  name("driver", driver_names, look.driver);
  name("shading", shading_names, look.shading);
  name("interior", interior_names, look.interior);
  name("trap", trap_names, look.trap);
  name("cycle-scale", cycle_scale_names, look.cycle_scale);
  real("cycle-length", look.cycle_length);
  real("relief-strength", look.relief_strength);
  real("line-width", look.line_width);
  real("density", look.density);
  real("offset", look.offset);
  if (const auto text = arguments.value("stripe-frequency"))
    look.stripe_frequency = static_cast<int>(parse_whole(*text, "--stripe-frequency", {2, most_stripe_frequency}));
}

void apply_flags(const Arguments& arguments, Document& document) {
  Scene& scene = document.scene;
  const auto decimal = [&](const char* name, Decimal& target) {
    if (const auto text = arguments.value(name)) target = parse_number(*text, fmt::format("--{}", name));
  };
  const auto real = [&](const char* name, double& target) {
    if (const auto text = arguments.value(name)) target = parse_real(*text, fmt::format("--{}", name));
  };
  if (const auto text = arguments.value("palette"))
    apply_palette(
        *text,
        arguments.value("palette-entry").value_or(arguments.files.empty() ? arguments.value("entry").value_or("") : ""),
        document);
  if (const auto text = arguments.value("centre")) scene.view.centre = parse_complex(*text, "--centre");
  if (const auto text = arguments.value("c")) {
    const auto* const famous = std::ranges::find(famous_values, lowercase(*text), &FamousC::id);
    scene.c = famous != famous_values.end() ? famous->c() : parse_complex(*text, "--c");
  }
  decimal("re", scene.view.centre.re);
  decimal("im", scene.view.centre.im);
  decimal("zoom", scene.view.zoom);
  decimal("c-re", scene.c.re);
  decimal("c-im", scene.c.im);
  real("rotate", scene.view.rotate);
  if (arguments.has("mirror")) scene.view.mirror = true;
  if (!wants_unskewing(arguments)) real("stretch", scene.view.stretch.octaves);
  real("stretch-angle", scene.view.stretch.angle);
  real("bailout", scene.bailout);
  if (const auto text = arguments.value("iterations")) scene.iterations = parse_iterations(*text);
  apply_look_flags(arguments, scene.look);
}

/// A flag's whole number, from 1 to `most`.
std::optional<int> count_from(const Arguments& arguments, const std::string& flag, int most) {
  const auto text = arguments.value(flag);
  if (!text) return std::nullopt;
  return static_cast<int>(parse_whole(*text, "--" + flag, {1, most}));
}

bool has_any(const Arguments& arguments, std::initializer_list<const char*> flags) {
  return std::ranges::any_of(flags, [&arguments](const char* name) { return arguments.has(name); });
}

}  // namespace

bool names_palette_file(const std::string& name) {
  const bool is_built_in = std::ranges::any_of(
      built_in_palettes(), [&](const PaletteFile& file) { return file.palette.name == lowercase(name); });
  std::error_code ignored;
  return !is_built_in && (name.find_first_of("./") != std::string::npos || std::filesystem::exists(name, ignored));
}

Document scene_from(const Arguments& arguments, const std::string& file, const Scene& base, Size size) {
  Document document{base};
  const auto preset = arguments.value("preset");
  if (preset) document = named_preset(*preset);
  if (!file.empty()) document = open_file(file, {document.scene, size, arguments.value("entry").value_or("")});
  const Scene opened = document.scene;
  if (const auto text = arguments.value("set")) document.scene.set = parse_name<SetKind>(set_names, *text, "--set");
  document.scene.formula = with_flags(opened.formula, arguments);
  const bool is_another_set = document.scene.set != opened.set || document.scene.formula != opened.formula;
  if (!preset && file.empty() && is_another_set && opened.view == Scene::home_view(opened.set))
    document.scene.view = Scene::home_view(document.scene.set, document.scene.formula);
  apply_flags(arguments, document);
  const std::string file_warning = julia_by_default(scene_remedy);
  if (has_any(arguments, {"set", "c", "c-re", "c-im"})) {
    std::erase(document.warnings, file_warning);
  } else if (has_any(arguments, {"re", "im", "centre"}) && !preset && base.set == SetKind::julia &&
             opened.view == base.view && opened.same_iteration(base)) {
    document.warnings.push_back(julia_by_default("--set mandelbrot"));
  }
  // These described the place that the flags have left.
  if (document.scene.view.centre != opened.view.centre || !document.scene.same_iteration(opened))
    document = {.scene = document.scene, .warnings = document.warnings, .understood = document.understood};
  validate(document.scene);
  if (wants_unskewing(arguments)) document.scene.view = unskewed(document.scene);
  return document;
}

bool names_a_place(const Arguments& arguments) {
  return !arguments.files.empty() || has_any(arguments, {"preset", "set", "formula", "folds", "power", "re", "im",
                                                         "centre", "zoom", "c", "c-re", "c-im"});
}

std::optional<Size> size_from(const Arguments& arguments) {
  const auto text = arguments.value("size");
  return text ? std::optional(parse_size(*text)) : std::nullopt;
}

std::optional<int> samples_from(const Arguments& arguments) {
  return count_from(arguments, "samples", limits::samples);
}

std::optional<int> reference_mebibytes_from(const Arguments& arguments) {
  return count_from(arguments, "reference-memory", 1 << 20);
}

std::filesystem::path path_from(const Arguments& arguments, const char* flag) {
  const auto text = arguments.value(flag);
  if (text && text->empty()) throw InputError(fmt::format("--{} needs a name", flag));
  return text.value_or("");
}

BackendChoice backend_from(const Arguments& arguments) {
  return parse_name<BackendChoice>(std::array{"auto", "cuda", "cpu"}, arguments.value("backend").value_or("auto"),
                                   "--backend");
}

EngineOptions engine_options_from(const Arguments& arguments) {
  EngineOptions options;
  options.family = parse_name<Family>(std::array{"auto", "double", "float"},
                                      arguments.value("arithmetic").value_or("auto"), "--arithmetic");
  if (arguments.has("no-skipping")) options.skipping = Skipping::off;
  if (const auto mebibytes = reference_mebibytes_from(arguments))
    options.references->budget().set_limit(static_cast<std::size_t>(*mebibytes) << 20);
  return options;
}

}  // namespace escapade
