#include "app/cli/options.h"

#include <fmt/format.h>

#include <algorithm>

#include "render/io/images/look_image.h"
#include "render/io/native/library.h"
#include "render/io/native/scene_file.h"
#include "render/io/native/scene_keys.h"
#include "render/io/open.h"
#include "render/io/text/base64.h"
#include "render/io/text/names.h"
#include "render/io/text/numbers.h"
#include "render/io/text/text.h"
#include "render/navigate/unskew.h"
#include "render/platform/folders.h"
#include "render/scene/famous.h"
#include "render/scene/limits.h"

namespace escapade {
namespace {

void apply_palette_file(const std::string& name, const std::string& entry, Document& document) {
  Look& look = document.scene.look;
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
  if (!look.palette.is_opaque()) look.outside = opened.scene.look.outside;
  document.warnings.insert(document.warnings.end(), opened.warnings.begin(), opened.warnings.end());
}

void apply_look_file(const std::string& name, Document& document) {
  OpenContext context = plain_context();
  context.purpose = OpenContext::Purpose::look;
  const Document opened = open_file(name, context);
  put_on(document.scene.look, opened.scene.look);
  document.warnings.insert(document.warnings.end(), opened.warnings.begin(), opened.warnings.end());
}

/// As the key holds it.
std::string image_text(const std::string& name) try {
  return lowercase(name) == "none" ? name : to_base64(decode_look_image(read_file(name)).decoded->file);
} catch (const InputError& error) {
  throw InputError(fmt::format("cannot open {}: {}", name, error.what()));
}

bool could_be_file(const std::string& name) {
  std::error_code ignored;
  return name.find_first_of("./") != std::string::npos || std::filesystem::exists(name, ignored);
}

bool wants_unskewing(const Arguments& arguments) {
  return lowercase(arguments.value("stretch").value_or("")) == "auto";
}

bool has_any(const Arguments& arguments, std::initializer_list<const char*> flags) {
  return std::ranges::any_of(flags, [&arguments](const char* name) { return arguments.has(name); });
}

/// Those of the keys, and the shorthands for several keys at once.
KeyValues scene_flags(const Arguments& arguments) {
  KeyValues values;
  const auto set_point = [&values](const std::string& prefix, const Point& point) {
    values[prefix + "re"] = {{point.re.text()}};
    values[prefix + "im"] = {{point.im.text()}};
  };
  if (const auto text = arguments.value("centre")) set_point("", parse_complex(*text, "--centre"));
  if (const auto text = arguments.value("c")) {
    const auto* const famous = std::ranges::find(famous_values, lowercase(*text), &FamousC::id);
    set_point("c_", famous != famous_values.end() ? famous->c() : parse_complex(*text, "--c"));
  }
  if (has_any(arguments, {"cycle-length", "cycle-scale", "cycle-start"})) values["driver"] = {{"cycle"}};
  if (arguments.has("stripe-frequency")) values["driver"] = {{"stripes"}};
  if (arguments.has("trap")) values["driver"] = {{"trap"}};
  for (const SceneKey& key : scene_keys()) {
    const std::string flag = replaced(key.name, "_", "-");
    if (const auto text = arguments.value(flag)) values[key.name] = {{*text}, "--" + flag};
  }
  if (wants_unskewing(arguments)) values.erase("stretch");
  if (const auto name = arguments.value("image")) values["image"].items = {image_text(*name)};
  return values;
}

/// A flag's whole number, from `least` to `most`.
std::optional<int> count_from(const Arguments& arguments, const std::string& flag, int most, int least = 1) {
  const auto text = arguments.value(flag);
  if (!text) return std::nullopt;
  return static_cast<int>(parse_whole(*text, "--" + flag, {least, most}));
}

}  // namespace

bool names_palette_file(const std::string& name) {
  const bool is_built_in = std::ranges::any_of(
      built_in_palettes(), [&](const PaletteFile& file) { return file.palette.name == lowercase(name); });
  return !is_built_in && could_be_file(name);
}

bool names_look_file(const std::string& name) {
  return std::ranges::find(built_in_looks(), lowercase(name), &NamedLook::name) == built_in_looks().end() &&
         could_be_file(name);
}

std::vector<std::filesystem::path> formula_path_from(const Arguments& arguments) {
  std::vector<std::filesystem::path> folders;
  const std::string list = arguments.value("formula-path").value_or("");
  for (const std::string_view folder : split(list, ';')) {
    if (std::error_code ignored;
        !folder.empty() && !std::filesystem::is_directory(folders.emplace_back(folder), ignored))
      throw InputError(fmt::format("--formula-path: {} is no folder", folder));
  }
  folders.push_back(Folders::of_user().data / "formulas");
  return folders;
}

Document scene_from(const Arguments& arguments, const std::string& file, OpenContext context) {
  context.formula_path = formula_path_from(arguments);
  const auto preset = arguments.value("preset");
  Document document = preset ? named_preset(*preset) : context.beneath();
  context.base = document.scene;
  context.origins = document.origins;
  context.entry = arguments.value("entry").value_or("");
  if (!file.empty()) document = open_file(file, context);
  KeyValues values = scene_flags(arguments);
  if (const auto name = arguments.value("look")) {
    names_look_file(*name) ? apply_look_file(*name, document) : put_on(document.scene.look, named_look(*name));
    values.erase("look");
  }
  if (const auto name = arguments.value("palette"); name && names_palette_file(*name)) {
    apply_palette_file(*name, arguments.value("palette-entry").value_or(arguments.files.empty() ? context.entry : ""),
                       document);
    values.erase("palette");
  }
  document = with_keys(document, values);
  if (wants_unskewing(arguments)) document.scene.view = unskewed(document.scene);
  return document;
}

bool names_a_place(const Arguments& arguments) {
  return !arguments.files.empty() || has_any(arguments, {"preset", "set", "formula", "folds", "power", "plane", "re",
                                                         "im", "centre", "zoom", "c", "c-re", "c-im"});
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

std::optional<int> cache_mebibytes_from(const Arguments& arguments) {
  return count_from(arguments, "reference-cache", 1 << 20, 0);
}

std::pair<int, int> range_from(const Arguments& arguments, const char* flag, int count) {
  const std::string text = arguments.value(flag).value_or(":");
  const std::vector<std::string_view> parts = split(text, ':');
  if (parts.size() != 2) throw InputError(fmt::format("--{} must be like 0:100, not {}", flag, in_quotes(text)));
  const std::string start_name = fmt::format("the first of the {}", flag);
  const std::string end_name = fmt::format("the end of the {}", flag);
  const std::int64_t first = parts[0].empty() ? 0 : parse_whole(parts[0], start_name, {0, count - 1});
  const bool runs_to_end = parts[1].empty() || Decimal(count) < parse_number(parts[1], end_name);
  const std::int64_t end = runs_to_end ? count : parse_whole(parts[1], end_name);
  if (end <= first) throw InputError(fmt::format("--{} {} is empty: the end is not included", flag, in_quotes(text)));
  return {static_cast<int>(first), static_cast<int>(end)};
}

std::vector<ScreenOffset> places_from(const Arguments& arguments, Size size) {
  std::vector<ScreenOffset> places;
  for (const std::string& text : arguments.places) {
    const std::vector<std::string_view> parts = split(text, ',');
    if (parts.size() != 2)
      throw InputError(fmt::format("--at must be a column and a row, such as 1200,400, not {}", in_quotes(text)));
    const double x = parse_real(parts[0], "the column of --at");
    const double y = parse_real(parts[1], "the row of --at");
    require_within(x, 0, size.width - 1, "the column of --at");
    require_within(y, 0, size.height - 1, "the row of --at");
    places.push_back({(x + 0.5 - 0.5 * size.width) / size.height, 0.5 - (y + 0.5) / size.height});
  }
  return places;
}

std::filesystem::path path_from(const Arguments& arguments, const char* flag) {
  const auto text = arguments.value(flag);
  if (text && text->empty()) throw InputError(fmt::format("--{} needs a name", flag));
  return text.value_or("");
}

Overwrite overwrite_from(const Arguments& arguments) {
  return arguments.has("overwrite") ? Overwrite::anything : Overwrite::renderings;
}

BackendChoice backend_from(const Arguments& arguments) {
  return parse_name<BackendChoice>(std::array{"auto", "cuda", "cpu"}, arguments.value("backend").value_or("auto"),
                                   "--backend");
}

EngineOptions engine_options_from(const Arguments& arguments) {
  const auto budget = static_cast<std::size_t>(reference_mebibytes_from(arguments).value_or(MemoryBudget::automatic));
  EngineOptions options{.references =
                            std::make_shared<ReferenceCache>(budget << 20, Shortcuts{}, ReferenceStore::usual_site())};
  options.family = parse_name<Family>(std::array{"auto", "double", "float"},
                                      arguments.value("arithmetic").value_or("auto"), "--arithmetic");
  if (arguments.has("no-skipping")) options.skipping = Skipping::off;
  if (const auto mebibytes = cache_mebibytes_from(arguments))
    options.references->store().set_limit(static_cast<std::uintmax_t>(*mebibytes) << 20);
  return options;
}

}  // namespace escapade
