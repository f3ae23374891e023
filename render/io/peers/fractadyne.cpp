// Fractadyne's .fdn, which its PNGs carry too.
#include <fmt/format.h>

#include "render/io/peers/keys.h"
#include "render/io/peers/peers.h"
#include "render/io/peers/types.h"
#include "render/io/text/names.h"
#include "render/io/text/numbers.h"
#include "render/io/text/text.h"
#include "render/scene/formula/usual_spec.h"

namespace escapade {
namespace {

/// The file does not say how many rows its pixel size was for.
constexpr int assumed_rows = 1080;

/// Before version 0.2.21, zoom 1 was 3 high.
bool has_old_zoom(const Keys& keys) {
  const std::vector<std::string_view> parts = split(keys.text("version"), '.');
  if (parts.size() < 3 || parts[2].empty()) return false;
  const auto number = [](std::string_view part) {
    return parse_whole(part.substr(0, part.find_first_of(" -+")), "version");
  };
  return std::array{number(parts[0]), number(parts[1]), number(parts[2])} < std::array<std::int64_t, 3>{0, 2, 21};
}

Decimal zoom_of(const Keys& keys, std::vector<std::string>& warnings) {
  const bool has_pixel = keys.has("upp_log2") || keys.has("upp");
  // It writes a zoom of 1 for any wider view too.
  if (keys.has("zoom") && lowercase(keys.text("zoom")) != "inf" && !(has_pixel && keys.decimal("zoom") == Decimal(1))) {
    const Decimal zoom = keys.decimal("zoom");
    return has_old_zoom(keys) ? Decimal::significant(zoom.to_wide() * wide(4.0 / 3), 15) : zoom;
  }
  if (!has_pixel) throw InputError("it has no zoom, upp_log2 or upp");
  const double log2_pixel = keys.has("upp_log2") ? keys.real("upp_log2", 0) : log2_abs(keys.decimal("upp").to_wide());
  require_within(log2_pixel, -4e5, 100, "upp_log2");
  warnings.push_back(
      fmt::format("it gives only the size of a pixel, so a picture of {} rows is assumed", assumed_rows));
  return Decimal::significant(wide(4.0 / assumed_rows) * wide_exp2(-log2_pixel), 12);
}

/// A power can follow the name, as in "Multibrot 3" and "Celtic 4".
Formula formula_of(const Keys& keys) {
  std::string name = keys.has("fractal") ? replaced(lowercase(keys.text("fractal")), " ", "-") : "mandelbrot";
  if (const FormulaType* const type = find_type(Peer::fractadyne, name)) return Formula(usual_spec(type->text));
  double power = 2;
  if (const std::size_t digit = name.find_first_of("0123456789"); digit != nowhere && digit > 0) {
    power = parse_real(name.substr(digit), "the formula's power");
    name.resize(digit - 1);
  }
  const NamedPower* const known = power_named(name == "multibrot" ? "mandelbrot" : name);
  if (known == nullptr) refuse(fmt::format("the formula {}", in_quotes(keys.text("fractal"))));
  return import_formula(power, known->folds);
}

/// With auto_iter, max_iter is only where the limit starts.
std::optional<std::int64_t> limit_of(const Keys& keys, const View& view) {
  const std::optional<std::int64_t> base =
      keys.has("max_iter") ? parse_iterations(keys.text("max_iter")) : std::nullopt;
  if (!base || keys.real("auto_iter", 0) == 0) return base;
  constexpr double for_each_octave = 220;
  constexpr std::int64_t highest = 2'000'000;
  const auto more = static_cast<std::int64_t>(for_each_octave * std::max(view.log2_zoom(), 0.0));
  return std::max(*base, std::min(*base + more, highest));
}

Document read_fractadyne(std::string_view text, const OpenContext& context) {
  const Keys keys(text, '=');
  const bool is_julia = keys.real("julia", 0) != 0;
  Document document{fresh_scene(context.base, is_julia ? SetKind::julia : SetKind::mandelbrot, formula_of(keys))};
  Scene& scene = document.scene;
  if (!scene.formula.is_power()) scene.bailout = home_bailout(scene.formula);
  if (is_julia) scene.c = {keys.decimal("julia_c_re"), keys.decimal("julia_c_im")};
  scene.view.centre = keys.has("center_x") ? Point{keys.decimal("center_x"), keys.decimal("center_y")}
                                           : Point{keys.decimal("center_re"), keys.decimal("center_im")};
  scene.view.zoom = zoom_of(keys, document.warnings);
  scene.iterations = limit_of(keys, scene.view);
  return document;
}

}  // namespace

constexpr FileFormat fractadyne_format{"a Fractadyne location", ".fdn",
                                       [](const Lines& lines) { return lines.starts({"app=fractadyne"}); },
                                       read_fractadyne};

}  // namespace escapade
