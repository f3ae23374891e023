// Kalles Fraktaler's .kfr and .kfp.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <numbers>

#include "render/io/names.h"
#include "render/io/numbers.h"
#include "render/io/peers/kalles_formula.h"
#include "render/io/peers/peers.h"
#include "render/io/text.h"
#include "render/io/typed_place.h"
#include "render/scene/limits.h"

namespace escapade {
namespace {

constexpr std::size_t most_colours = 1024;
constexpr double high_bailout = 10000;
constexpr double table_entries = 1024;
/// ColorMethod, by CycleScale.
constexpr std::array<double, 5> colour_methods{0, 1, 3, 2, 11};

void require_plain_plane(const Keys& keys) {
  if (keys.real("SeedR", 0) != 0 || keys.real("SeedI", 0) != 0) refuse("a starting z other than 0 (SeedR, SeedI)");
  if (keys.real("ExponentialMap", 0) != 0) refuse("the exponential map");
}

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
  for (std::size_t at = 0; at < parts.size() && found.size() < most_colours; at += 3)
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

/// Gives what could not be kept.
std::vector<std::string> read_spacing(const Keys& keys, Look& look) {
  std::vector<std::string> lost;
  const double method = keys.real("ColorMethod", 0);
  const double length = table_entries * keys.real("IterDiv", 1);
  const auto* const scale = std::ranges::find(colour_methods, method);
  const Look plain{.palette = look.palette, .inside = look.inside};
  look = plain;
  if (scale != colour_methods.end() && length >= limits::least_cycle_length && length <= limits::most_cycle_length) {
    look.driver = Driver::cycle;
    look.cycle_scale = static_cast<CycleScale>(scale - colour_methods.begin());
    look.cycle_length = length;
    look.offset = std::fmod(keys.real("ColorOffset", 0), table_entries) / table_entries;
    if (keys.real("Flat", 0) != 0) lost.emplace_back("flat bands");
  } else {
    if (method == 5 || method == 7 || method == 8) look.driver = Driver::distance;
    lost.emplace_back("its spacing of the colours");
  }
  if (keys.real("Slopes", 0) != 0) {
    look.shading = Shading::relief;
    look.relief_strength = std::clamp(keys.real("SlopeRatio", 50) / 100, 0.0, 1.0);
    lost.emplace_back("its slopes, for which relief stands in");
  }
  return lost;
}

enum class Spacing : std::uint8_t { keep_own, import };

bool read_look(const Keys& keys, const std::string& name, Spacing spacing, Document& document) {
  const std::vector<Colour> found = colours(keys, "Colors");
  if (found.empty()) return false;
  Look& look = document.scene.look;
  look.palette = eased_palette(name, found);
  if (const std::vector<Colour> inside = colours(keys, "InteriorColor"); !inside.empty()) look.inside = inside[0];
  std::vector<std::string> lost =
      spacing == Spacing::import ? read_spacing(keys, look) : std::vector<std::string>{"its spacing and shading"};
  for (const auto& [key, what] :
       {std::pair("MultiColor", "colour waves"), {"UseOpenGL", "shader"}, {"TextureEnabled", "texture"}}) {
    if (keys.real(key, 0) != 0) lost.emplace_back(what);
  }
  if (!lost.empty()) {
    document.warnings.push_back(
        fmt::format("the palette is kept, but not all of Kalles Fraktaler's look ({})", fmt::join(lost, "; ")));
  }
  return true;
}

double bailout_preset(const Keys& keys) { return keys.real("BailoutRadiusPreset", keys.real("SmoothMethod", 0)); }

double bailout(const Keys& keys) {
  const double preset = bailout_preset(keys);
  return preset == 0 ? high_bailout : preset == 3 ? keys.real("BailoutRadiusCustom", 2) : 2;
}

std::string spacing_text(const Look& look) {
  if (look.driver != Driver::cycle) return "IterDiv: 1\r\nColorMethod: 0\r\n";
  return fmt::format("IterDiv: {}\r\nColorMethod: {}\r\nColorOffset: {}\r\n",
                     look.cycle_length / look.density / table_entries,
                     colour_methods[static_cast<std::size_t>(look.cycle_scale)],
                     std::floor(table_entries * (look.offset - std::floor(look.offset))));
}

/// People type the same three keys, with other words and sentences among them.
bool is_programs_own(const Keys& keys) {
  return std::ranges::any_of(
      std::array{"FractalType", "Power", "Colors", "IterDiv", "SmoothMethod", "ColorMethod", "RotateAngle",
                 "ImagPointsUp", "BailoutRadiusPreset", "UseHybridFormula", "StretchAmount"},
      [&keys](const char* key) { return keys.has(key); });
}

TypedPlace place_in(const Keys& keys) {
  const auto value = [&keys](const char* key) {
    return keys.has(key) ? std::optional(keys.decimal(key)) : std::nullopt;
  };
  return {.re = value("Re"),
          .im = value("Im"),
          .zoom = value("Zoom"),
          .iterations = keys.has("Iterations") ? parse_iterations(keys.text("Iterations")) : std::nullopt};
}

}  // namespace

Document read_kfr(std::string_view text, const std::string& name, const OpenContext& context) {
  const Keys keys(text, ':');
  const Formula formula = read_kalles_formula(keys);
  require_plain_plane(keys);
  const bool is_own = is_programs_own(keys);
  TypedPlace place = is_own ? place_in(keys) : find_place(text, context.size, Repeats::first_wins);
  if (const auto point = place.unlabelled_point ? place.unlabelled_point : place.c; point && !place.re && !place.im) {
    // Kalles Fraktaler has no Julia sets, so text about one is not in its format.
    if (place.c && lowercase(text).find("julia") != std::string::npos) return read_typed_place(text, context);
    place.re = point->re;
    place.im = point->im;
  } else if (place.c) {
    return read_typed_place(text, context);
  }
  if (!place.re && !place.zoom && !place.iterations && !keys.has("FractalType"))
    throw InputError("it has none of the keys of a Kalles Fraktaler location");
  Document document{.scene = fresh_scene(context.base, SetKind::mandelbrot, formula), .warnings = place.warnings};
  Scene& scene = document.scene;
  if (!is_own) scene.formula = formula_named_in(text);
  const View current =
      context.base.set == SetKind::mandelbrot && context.base.formula == formula ? context.base.view : scene.view;
  const double angle = keys.real("RotateAngle", 0);
  const bool upright = keys.real("ImagPointsUp", 0) != 0;
  scene.view = {.centre = {place.re.value_or(current.centre.re), place.im.value_or(current.centre.im)},
                .zoom = place.zoom.value_or(current.zoom),
                .rotate = upright ? 0 - angle : angle,
                .mirror = !upright};
  if (const double octaves = keys.real("StretchAmount", 0); octaves != 0)
    scene.view.stretch = {octaves, keys.real("StretchAngle", 0) * (upright ? -1 : 1)};
  if (place.iterations || keys.has("Iterations")) scene.iterations = place.iterations;
  import_bailout(document, bailout(keys));
  if (formula.power > 2 && bailout_preset(keys) == 2)
    document.warnings.emplace_back("its bailout radius is under 2, and was raised to that");
  for (const auto& [key, value] : {std::pair("Re", &place.re), {"Im", &place.im}, {"Zoom", &place.zoom}}) {
    if (!*value) document.warnings.push_back(fmt::format("it has no {}, so that is left as it was", key));
  }
  if (place.rotation)
    document.warnings.emplace_back("its angle is not used; Kalles Fraktaler's key for that is RotateAngle");
  if (!is_own) return document;
  if (keys.real("Rotate", 0) != 0 || keys.real("Ratio", 360) != 360) {
    document.warnings.emplace_back("the old keys Rotate and Ratio are ignored, as Kalles Fraktaler 2.15 ignores them");
  }
  if (keys.real("BailoutNormPreset", 1) != 1 || keys.real("real", 1) != 1 || keys.real("imag", 1) != 1) {
    document.warnings.emplace_back(
        "its escape test is not a circle; the set is the same, but the bands around it differ");
  }
  read_look(keys, name, Spacing::import, document);
  return document;
}

Document read_kfp(std::string_view text, const std::string& name, const OpenContext& context) {
  Document document{context.base};
  if (!read_look(Keys(text, ':'), name, Spacing::keep_own, document)) throw InputError("it has no Colors");
  return document;
}

std::string write_kfr(const Scene& scene) {
  if (scene.set == SetKind::julia)
    throw InputError("Kalles Fraktaler has no Julia sets, so this scene cannot be saved as .kfr");
  const auto triple = [](Colour colour) { return fmt::format("{},{},{},", colour.blue, colour.green, colour.red); };
  constexpr int keys = 64;
  std::string list;
  for (int i = 0; i < keys; ++i) list += triple(to_colour(scene.look.palette.at(1.0 * i / keys)));
  const View& view = scene.view;
  const std::string stretch =
      view.stretch.octaves == 0
          ? ""
          : fmt::format("StretchAngle: {}\r\nStretchAmount: {}\r\n",
                        view.mirror ? view.stretch.angle : 0 - view.stretch.angle, view.stretch.octaves);
  return fmt::format(
      "Re: {}\r\nIm: {}\r\nZoom: {}\r\nIterations: {}\r\n{}{}RotateAngle: "
      "{}\r\nImagPointsUp: {}\r\n"
      "BailoutRadiusPreset: 3\r\nBailoutRadiusCustom: {}\r\n{}Smooth: 1\r\nColors: "
      "{}\r\nInteriorColor: {}\r\n",
      view.centre.re.text(), view.centre.im.text(), view.zoom.text(), scene.iterations.value_or(1024),
      write_kalles_formula(scene.formula), stretch, view.mirror ? view.rotate : 0 - view.rotate, view.mirror ? 0 : 1,
      scene.bailout, spacing_text(scene.look), list, triple(scene.look.inside));
}

}  // namespace escapade
