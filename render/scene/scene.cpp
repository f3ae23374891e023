#include "render/scene/scene.h"

#include <fmt/format.h>

#include <algorithm>

#include "render/scene/errors.h"
#include "render/scene/formula/orbits.h"
#include "render/scene/formula/usual_spec.h"
#include "render/scene/limits.h"
#include "render/scene/program/program.h"

namespace escapade {

Iteration Scene::iteration() const { return {*formula.typed(), set, c, bailout}; }

ProgramSetting Scene::setting() const { return {set, c, bailout}; }

View Scene::home_view(SetKind set, const Formula& formula) {
  if (!formula.is_power()) return set == SetKind::julia ? formula.homes().julia : formula.homes().mandelbrot;
  if (!formula.is_quadratic())
    return set == SetKind::julia ? View{{}, Decimal::parse("1.3")} : whole_set_view(formula.power());
  if (set == SetKind::julia) return {{}, Decimal::parse("1.5")};
  return {{Decimal::parse("-0.6"), {}}, Decimal::parse("1.4")};
}

View upright_home(SetKind set, const Formula& formula) {
  View view = Scene::home_view(set, formula);
  view.mirror =
      set == SetKind::mandelbrot && formula.is_power() && !formula.is_quadratic() && is_drawn_mirrored(formula.power());
  return view;
}

Point home_c(const Formula& formula) {
  if (!formula.is_power()) return formula.homes().c;
  return formula.is_quadratic() ? Scene().c : inviting_c(formula.power());
}

double home_bailout(const Formula& formula) {
  const Program* const program = formula.program();
  if (const TypedFormula* const typed = program != nullptr ? program->typed() : formula.typed())
    return usual_bailout(*typed);
  if (program == nullptr) return Scene().bailout;
  const double radius = program->routine({}).radius.value_or(0);
  return radius > limits::least_bailout ? std::min(radius, limits::most_bailout) : limits::least_bailout;
}

void require_within(double value, double low, double high, std::string_view what) {
  if (value >= low && value <= high) return;
  throw InputError(fmt::format("{} must be from {:.15g} to {:.15g}, not {}", what, low, high, value));
}

void validate(const Scene& scene) {
  const Decimal& zoom = scene.view.zoom;
  // Comparing exactly aligns the digits, which is slow for the largest zoom, so do it only near that.
  if (zoom < Decimal::parse(limits::least_zoom) ||
      (scene.view.log2_zoom() > 3 * limits::most_zoom_digits && Decimal::parse(limits::most_zoom) < zoom)) {
    throw InputError(
        fmt::format("zoom must be from {} to {}, not {}", limits::least_zoom, limits::most_zoom, zoom.brief()));
  }
  const auto coordinate = [](const Decimal& value, const char* name) {
    const Decimal most = Decimal::from_double(limits::coordinate);
    if (std::abs(value.to_double()) >= limits::coordinate && (most < value || value < -most))
      throw InputError(fmt::format("{} must be from -{} to {}, not {}", name, most.text(), most.text(), value.brief()));
  };
  coordinate(scene.view.centre.re, "re");
  coordinate(scene.view.centre.im, "im");
  coordinate(scene.c.re, "c_re");
  coordinate(scene.c.im, "c_im");
  require_within(scene.view.rotate, -1e6, 1e6, "rotate");
  require_within(scene.view.stretch.octaves, -limits::stretch, limits::stretch, "stretch");
  require_within(scene.view.stretch.angle, -1e6, 1e6, "stretch_angle");
  require_within(scene.formula.degree(), 2, FoldedPower::most_power, "power");
  require_within(scene.bailout, limits::least_bailout, limits::most_bailout, "bailout");
  if (scene.iterations) require_within(static_cast<double>(*scene.iterations), 1, limits::iterations, "iterations");
  validate(scene.look);
}

void validate(Size size) {
  require_within(size.width, 1, limits::side, "the width");
  require_within(size.height, 1, limits::side, "the height");
}

}  // namespace escapade
