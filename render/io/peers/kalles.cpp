// Kalles Fraktaler's .kfr and .kfp.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <numbers>

#include "render/io/peers/kalles_formula.h"
#include "render/io/peers/kalles_look.h"
#include "render/io/peers/peers.h"
#include "render/io/text/names.h"
#include "render/io/text/numbers.h"
#include "render/io/text/text.h"
#include "render/scene/limits.h"

namespace escapade {
namespace {

constexpr double high_bailout = 10000;

void require_plain_plane(const Keys& keys) {
  if (keys.real("ExponentialMap", 0) != 0) refuse("the exponential map");
}

double bailout_preset(const Keys& keys) { return keys.real("BailoutRadiusPreset", keys.real("SmoothMethod", 0)); }

double bailout(const Keys& keys) {
  const double preset = bailout_preset(keys);
  return preset == 0 ? high_bailout : preset == 3 ? keys.real("BailoutRadiusCustom", 2) : 2;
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
  if (keys.real("UseHybridFormula", 0) != 0 && !keys.text("HybridFormula").starts_with('0'))
    document.warnings.emplace_back("the steps that its hybrid takes only once are not counted, so the colours shift");
  if (keys.real("Rotate", 0) != 0 || keys.real("Ratio", 360) != 360)
    document.warnings.emplace_back("the old keys Rotate and Ratio are ignored, as Kalles Fraktaler 2.15 ignores them");
  if (keys.real("BailoutNormPreset", 1) != 1 || keys.real("real", 1) != 1 || keys.real("imag", 1) != 1)
    document.warnings.emplace_back(
        "its escape test is not a circle; the set is the same, but the bands around it differ");
  read_kalles_look(keys, context.name, KallesParts::whole_look, document);
  return document;
}

Document read_kfp(std::string_view text, const OpenContext& context) {
  Document document = context.with_palette({});
  if (!read_kalles_look(Keys(text, ':'), context.name,
                        context.purpose == OpenContext::Purpose::look ? KallesParts::whole_look : KallesParts::palette,
                        document))
    throw InputError("it has no Colors");
  return document;
}

Written write_kfr(const Document& document) {
  const Scene& scene = document.scene;
  if (scene.set == SetKind::julia)
    throw InputError("Kalles Fraktaler has no Julia sets, so this scene cannot be saved as .kfr");
  const View& view = scene.view;
  const std::string stretch =
      view.stretch.octaves == 0
          ? ""
          : fmt::format("StretchAngle: {}\r\nStretchAmount: {}\r\n",
                        view.mirror ? view.stretch.angle : 0 - view.stretch.angle, view.stretch.octaves);
  const Written look = write_kalles_look(scene.look);
  const std::string text = fmt::format(
      "Re: {}\r\nIm: {}\r\nZoom: {}\r\nIterations: {}\r\n{}{}RotateAngle: "
      "{}\r\nImagPointsUp: {}\r\n"
      "BailoutRadiusPreset: 3\r\nBailoutRadiusCustom: {}\r\n{}",
      view.centre.re.text(), view.centre.im.text(), view.zoom.text(), scene.iterations.value_or(1024),
      write_kalles_formula(scene.formula), stretch, view.mirror ? view.rotate : 0 - view.rotate, view.mirror ? 0 : 1,
      scene.bailout, look.text);
  return {text, look.warnings};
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
