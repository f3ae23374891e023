#include "render/io/native/scene_file.h"

#include <fmt/format.h>

#include <algorithm>

#include "render/io/formats.h"
#include "render/io/native/library.h"
#include "render/io/native/scene_keys.h"
#include "render/io/text/names.h"
#include "render/io/text/text.h"
#include "render/io/typed/labels.h"

namespace escapade {
namespace {

std::string suggestion_for(const std::string& unknown) {
  switch (meaning_of(unknown)) {
    case Meaning::re: return "re";
    case Meaning::im: return "im";
    case Meaning::centre: return "re and im";
    case Meaning::c:
    case Meaning::c_re:
    case Meaning::c_im: return "c_re and c_im";
    case Meaning::iterations: return "iterations";
    case Meaning::rotation: return "rotate";
    case Meaning::power: return "power";
    case Meaning::zoom: return "zoom";
    default: break;
  }
  std::vector<std::string_view> names;
  for (const SceneKey& key : scene_keys()) names.emplace_back(key.name);
  return std::string(nearest_word(unknown, names));
}

KeyValues values_in(TomlTree& tree) {
  KeyValues values;
  for (const SceneKey& key : scene_keys()) {
    if (auto items = tree.items(key.name)) values[key.name] = {std::move(*items), tree.label(key.name)};
  }
  return values;
}

std::string line_of(const SceneKey& key, const Document& document) {
  const std::string value = key.write(document);
  return value.empty() ? "" : fmt::format("{} = {}\n", key.name, value);
}

/// Whether a line could be one of a scene file, and is not "re = 1, im = 2" or a sentence.
bool is_toml_line(const Line& line) {
  if (line.text.find_first_of("[]\"") == 0) return true;
  if (line.key.empty()) return false;
  const std::string_view value = trim(line.text.substr(line.text.find('=') + 1));
  return value.find_first_of("\"'[") == 0 || words(value.substr(0, value.find('#'))).size() == 1;
}

bool is_scene_text(const Lines& lines) {
  if (lines.sets({"format"}) && lines.sets({"set"})) return true;
  // Other letter cases and other words for the same things are what people type.
  const auto is_typed = [](const Line& line) {
    return !is_scene_key(line.key) && meaning_of(line.key) != Meaning::none;
  };
  return !lines.any(std::not_fn(is_toml_line)) && (lines.sets({"set", "format"}) || !lines.any(is_typed)) &&
         lines.any([](const Line& line) { return is_scene_key(line.key) || line.key == "format"; });
}

bool is_palette_text(const Lines& lines) {
  return lines.sets({"stops"}) && !lines.any([](const Line& line) {
    return is_scene_key(line.key) && line.key != "stops" && line.key != "palette";
  });
}

}  // namespace

constexpr FileFormat scene_format{
    .extensions = ".escapade",
    .recognises = is_scene_text,
    .read = [](std::string_view text, const OpenContext& context) { return read_scene(TomlTree(text), context); },
    .write = [](const Document& document) { return Written{write_scene(document)}; }};

constexpr FileFormat look_format{
    .extensions = ".look",
    // Without a name it is a partial scene, which comes to the same if it has every key.
    .recognises = [](const Lines&) { return false; },
    .read =
        [](std::string_view text, const OpenContext& context) {
          Document document = context.beneath();
          put_on(document.scene.look, read_look(text));
          return document;
        },
    .write = [](const Document& document) { return Written{write_look(document.scene.look)}; }};

constexpr FileFormat palette_format{
    .extensions = ".palette",
    .recognises = is_palette_text,
    .read = [](std::string_view text,
               const OpenContext& context) { return context.with_palette(read_palette(text).palette); },
    .write = [](const Document& document) { return Written{write_palette(document.scene.look.palette)}; }};

void require_known_format(std::int64_t format, int newest) {
  if (format > newest)
    throw NewerFormat(
        fmt::format("it is in format {}, from a newer Escapade; this one reads up to format {}", format, newest));
  if (format < 1) throw InputError(fmt::format("there is no format {}", format));
}

// NOLINTBEGIN(misc-no-recursion): see library.cpp.

OpenContext plain_context(OpenContext::UnknownKeys unknown_keys) {
  return {.base = default_scene(), .origins = Origins::all(Origin::defaults), .unknown_keys = unknown_keys};
}

Document read_scene(std::string_view text) { return read_scene(TomlTree(text), plain_context()); }

Document read_scene(TomlTree tree, const OpenContext& context) {
  if (tree.has("film")) throw InputError("it is a film, which is opened from a file whose name ends in .film");
  require_known_format(tree.whole("format").value_or(scene_format_number), scene_format_number);
  const KeyValues values = values_in(tree);
  if (const std::vector<std::string> unknown = tree.unread_keys();
      !unknown.empty() && context.unknown_keys == OpenContext::UnknownKeys::refuse) {
    const std::string near = suggestion_for(unknown[0]);
    throw InputError(
        fmt::format("it has the unknown key {}; {}", in_quotes(unknown[0]),
                    near.empty() ? "'escapade info' prints the keys of a scene" : "did you mean " + near + "?"));
  }
  if (values.empty() && !tree.has("format")) throw InputError("it has none of the keys of a scene");
  const bool is_complete =
      std::ranges::all_of(std::array{"set", "re", "im", "zoom"}, [&](const char* key) { return tree.has(key); });
  if (!is_complete) return with_keys(context.beneath(), values);
  Document document = with_keys(plain_context().beneath(), values);
  document.origins = Origins::all(Origin::input);
  return document;
}

std::string write_scene(const Document& document) {
  std::string text = fmt::format("format = {}\n", scene_format_number);
  for (const SceneKey& key : scene_keys()) text += line_of(key, document);
  return text;
}

std::string meaning_of(const Scene& scene) {
  const Document document{scene};
  const Document defaults;
  std::string text;
  for (const SceneKey& key : scene_keys()) {
    if (const std::string line = line_of(key, document); line != line_of(key, defaults)) text += line;
  }
  return text;
}

Look read_look(std::string_view text) {
  Look look = read_scene(text).scene.look;
  look.levels.reset();
  return look;
}

std::string write_look(const Look& look) {
  const Document document{{.look = look}};
  std::string text = fmt::format("format = {}\n", scene_format_number);
  for (const SceneKey& key : scene_keys()) {
    if (key.topic == KeyTopic::look && key.name != std::string_view("levels")) text += line_of(key, document);
  }
  return text;
}

PaletteFile read_palette(std::string_view text) {
  TomlTree tree(text);
  require_known_format(tree.whole("format").value_or(1), scene_format_number);
  KeyValues values = values_in(tree);
  if (!values.contains("stops")) throw InputError("it has no stops");
  std::erase_if(values, [](const auto& value) { return value.first != "stops" && value.first != "palette"; });
  return {with_keys({}, values).scene.look.palette, tree.flag("colour_blind_safe").value_or(false)};
}

// NOLINTEND(misc-no-recursion)

std::string write_palette(const Palette& palette) {
  return "format = 1\n" + meaning_of(Scene{.look = {.palette = palette}});
}

}  // namespace escapade
