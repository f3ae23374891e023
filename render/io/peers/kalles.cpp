// Kalles Fraktaler's .kfr and .kfp.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <numbers>

#include "render/io/peers/kalles_formula.h"
#include "render/io/peers/peers.h"
#include "render/io/text/names.h"
#include "render/io/text/numbers.h"
#include "render/io/text/text.h"
#include "render/scene/limits.h"

namespace escapade {
namespace {

constexpr std::size_t most_kalles_colours = 1024;
constexpr double high_bailout = 10000;
constexpr double table_entries = 1024;
/// ColorMethod, by CycleScale. It has a fourth root, 11, but reads that from a file as linear.
constexpr std::array<double, 4> colour_methods{0, 1, 3, 2};
constexpr double last_colour_method = 10;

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

/// Gives what could not be kept.
std::vector<std::string> read_spacing(const Keys& keys, Look& look) {
  std::vector<std::string> lost;
  const double method = keys.real("ColorMethod", 0) > last_colour_method ? 0 : keys.real("ColorMethod", 0);
  const double length = table_entries * keys.real("IterDiv", 1);
  const auto* const scale = std::ranges::find(colour_methods, method);
  const Look plain{.palette = look.palette, .inside = look.inside};
  look = plain;
  if (scale != colour_methods.end() && length >= limits::least_cycle_length && length <= limits::most_cycle_length) {
    look.driver = Driver::cycle;
    look.cycle_scale = static_cast<CycleScale>(scale - colour_methods.begin());
    look.cycle_length = length;
    // Its counts are ours less 1.
    look.cycle_start = 1;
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
  const double length = look.cycle_length / look.density;
  // A linear cycle that starts at another count than 1 only has another offset.
  const double offset =
      look.offset + (look.cycle_scale == CycleScale::linear ? static_cast<double>(1 - look.cycle_start) / length : 0);
  return fmt::format("IterDiv: {}\r\nColorMethod: {}\r\nColorOffset: {}\r\n", length / table_entries,
                     colour_methods[std::min(static_cast<std::size_t>(look.cycle_scale), colour_methods.size() - 1)],
                     std::floor(table_entries * (offset - std::floor(offset))));
}

std::vector<std::string> losses_of(const Look& look) {
  std::vector<std::string> lost;
  if (look.driver != Driver::cycle)
    lost.push_back(fmt::format("the driver \"{}\"", name_of(driver_names, look.driver)));
  if (look.driver == Driver::cycle && look.cycle_scale == CycleScale::fourth_root) lost.emplace_back("the fourth root");
  if (has_relief(look.shading)) lost.emplace_back("relief");
  if (has_filaments(look.shading)) lost.emplace_back("filaments");
  if (look.interior != InteriorShading::flat) lost.emplace_back("the shaded interior");
  if (lost.empty()) return {};
  return {fmt::format("a .kfr holds the place and the palette, but not {}", fmt::join(lost, " or "))};
}

/// People type Re, Im, Zoom, Iterations and Power too, so only its other keys tell.
bool is_kfr(const Lines& lines) {
  return lines.starts({"re:", "im:", "zoom:", "fractaltype:"}) &&
         lines.starts({"fractaltype:", "colors:", "iterdiv:", "smoothmethod:", "colormethod:", "rotateangle:",
                       "imagpointsup:", "bailoutradiuspreset:", "usehybridformula:", "stretchamount:"});
}

View view_of(const Keys& keys, const View& beneath, std::vector<std::string>& warnings) {
  const bool has_centre = keys.has("Re") || keys.has("Im");
  if (!has_centre) warnings.emplace_back("it has no Re and Im, so the centre is left as it was");
  if (!keys.has("Zoom")) warnings.emplace_back("it has no Zoom, so that is left as it was");
  const double angle = keys.real("RotateAngle", 0);
  const bool upright = keys.real("ImagPointsUp", 0) != 0;
  View view{.centre = has_centre ? Point{keys.decimal("Re"), keys.decimal("Im")} : beneath.centre,
            .zoom = keys.has("Zoom") ? keys.decimal("Zoom") : beneath.zoom,
            .rotate = upright ? 0 - angle : angle,
            .mirror = !upright};
  if (const double octaves = keys.real("StretchAmount", 0); octaves != 0)
    view.stretch = {octaves, keys.real("StretchAngle", 0) * (upright ? -1 : 1)};
  return view;
}

Document read_kfr(std::string_view text, const OpenContext& context) {
  const Keys keys(text, ':');
  if (std::ranges::none_of(std::array{"Re", "Im", "Zoom", "Iterations", "FractalType"},
                           [&keys](const char* key) { return keys.has(key); }))
    throw InputError("it has none of the keys of a Kalles Fraktaler location");
  const Formula formula = read_kalles_formula(keys);
  require_plain_plane(keys);
  Document document{fresh_scene(context.base, SetKind::mandelbrot, formula)};
  Scene& scene = document.scene;
  const bool is_same_set = context.base.set == SetKind::mandelbrot && context.base.formula == formula;
  scene.view = view_of(keys, is_same_set ? context.base.view : scene.view, document.warnings);
  if (keys.has("Iterations")) scene.iterations = parse_iterations(keys.text("Iterations"));
  import_bailout(document, bailout(keys));
  if (formula.degree() > 2 && bailout_preset(keys) == 2)
    document.warnings.emplace_back("its bailout radius is under 2, and was raised to that");
  if (keys.real("Rotate", 0) != 0 || keys.real("Ratio", 360) != 360)
    document.warnings.emplace_back("the old keys Rotate and Ratio are ignored, as Kalles Fraktaler 2.15 ignores them");
  if (keys.real("BailoutNormPreset", 1) != 1 || keys.real("real", 1) != 1 || keys.real("imag", 1) != 1)
    document.warnings.emplace_back(
        "its escape test is not a circle; the set is the same, but the bands around it differ");
  read_look(keys, context.name, Spacing::import, document);
  return document;
}

Document read_kfp(std::string_view text, const OpenContext& context) {
  Document document = context.with_palette({});
  if (!read_look(Keys(text, ':'), context.name, Spacing::keep_own, document)) throw InputError("it has no Colors");
  return document;
}

Written write_kfr(const Document& document) {
  const Scene& scene = document.scene;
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
  const std::string text = fmt::format(
      "Re: {}\r\nIm: {}\r\nZoom: {}\r\nIterations: {}\r\n{}{}RotateAngle: "
      "{}\r\nImagPointsUp: {}\r\n"
      "BailoutRadiusPreset: 3\r\nBailoutRadiusCustom: {}\r\n{}Smooth: 1\r\nColors: "
      "{}\r\nInteriorColor: {}\r\n",
      view.centre.re.text(), view.centre.im.text(), view.zoom.text(), scene.iterations.value_or(1024),
      write_kalles_formula(scene.formula), stretch, view.mirror ? view.rotate : 0 - view.rotate, view.mirror ? 0 : 1,
      scene.bailout, spacing_text(scene.look), list, triple(scene.look.inside));
  return {text, losses_of(scene.look)};
}

}  // namespace

constexpr FileFormat kfr_format{.description = "a Kalles Fraktaler location",
                                .extensions = ".kfr",
                                .recognises = is_kfr,
                                .read = read_kfr,
                                .write = write_kfr,
                                .needs_fixed_limit = true};
constexpr FileFormat kfp_format{"", ".kfp", [](const Lines& lines) { return lines.starts({"colors:"}); }, read_kfp};

}  // namespace escapade
