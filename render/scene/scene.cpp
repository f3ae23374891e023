#include "render/scene/scene.h"

#include <fmt/format.h>

#include <algorithm>

#include "render/scene/errors.h"
#include "render/scene/limits.h"

namespace escapade {
namespace {

void validate(const Look& look) {
  require_within(look.density, 1e-3, 1e3, "density");
  require_within(look.offset, -1e3, 1e3, "offset");
  require_within(look.light_angle, -360, 360, "light_angle");
  require_within(look.light_height, 0, 90, "light_height");
  require_within(look.relief_strength, 0, 1, "relief_strength");
  require_within(look.line_width, 0.05, 50, "line_width");
  require_within(look.cycle_length, limits::least_cycle_length, limits::most_cycle_length, "cycle_length");
  require_within(look.stripe_frequency, 2, most_stripe_frequency, "stripe_frequency");
  if (look.stripe_frequency % 2 != 0)
    throw InputError(fmt::format("stripe_frequency must be even, not {}", look.stripe_frequency));
  const std::vector<Stop>& stops = look.palette.stops;
  if (stops.size() > most_stops) throw InputError(fmt::format("a palette can have at most {} stops", most_stops));
  for (const Stop& stop : stops) require_within(stop.position, 0, 1, "a palette stop's position");
  if (!look.levels) return;
  for (const double level : *look.levels) require_within(level, -1e3, 2.0 * limits::iterations, "each of the levels");
  if (!std::ranges::is_sorted(*look.levels)) throw InputError("the levels must be in rising order");
}

}  // namespace

View Scene::home_view(SetKind set, const Formula& formula) {
  if (!formula.is_quadratic()) return set == SetKind::julia ? View{{}, Decimal::parse("1.3")} : whole_set_view(formula);
  if (set == SetKind::julia) return {{}, Decimal::parse("1.5")};
  return {{Decimal::parse("-0.6"), {}}, Decimal::parse("1.4")};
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
  require_within(scene.formula.power, 2, Formula::most_power, "power");
  require_within(scene.bailout, limits::least_bailout, limits::most_bailout, "bailout");
  if (scene.iterations) require_within(static_cast<double>(*scene.iterations), 1, limits::iterations, "iterations");
  validate(scene.look);
}

void validate(Size size) {
  require_within(size.width, 1, limits::side, "the width");
  require_within(size.height, 1, limits::side, "the height");
}

}  // namespace escapade
