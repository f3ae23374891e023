#include "render/navigate/morph.h"

#include <fmt/format.h>

#include <complex>

#include "render/bignum/fixed_complex.h"
#include "render/scene/jacobian.h"
#include "render/scene/limits.h"

namespace escapade {
namespace {

/// In view heights. The first is what a user can hardly tell from the click itself.
constexpr std::array search_radii{0.01, 0.03, 0.09, 0.27};
/// A minibrot that is larger than this share of the view would cover the doubled pattern.
constexpr double log2_largest_minibrot = -9;

/// The derivatives of a nucleus's orbit after one period.
struct PeriodSlopes {
  Jacobian by_c;
  Slope<Wide<double>> by_first_point{wide(1), false};
};

PeriodSlopes period_slopes(const FoldedPower& formula, const Minibrot& minibrot, const Watcher& watcher) {
  const FixedComplex c(minibrot.nucleus, static_cast<long>(128 - log2_abs(minibrot.size)));
  FixedComplex z = c;
  PeriodSlopes slopes;
  for (std::int64_t n = 1; n < minibrot.period; ++n, z.step(formula, c, c.bits())) {
    const Slope<Wide<double>> slope = formula.slope(formula.is_folded() ? z.to_wide_by_parts() : z.to_wide());
    slopes.by_c.advance(slope, SetKind::mandelbrot);
    slopes.by_first_point = joined(slopes.by_first_point, slope);
    if (n % 64 == 0) throw_if_cancelled(watcher.stop);
  }
  return slopes;
}

/// With J and L for the two slopes, the offset d from the nucleus has the count of J^-1 L f(J d), plus one period. The
/// new view is chosen so that J takes its screen offset w to a multiple of w, which f can take out.
MorphStep step_to(const Minibrot& minibrot, const Scene& scene, MorphClick click, const Watcher& watcher) {
  const PeriodSlopes slopes = period_slopes(scene.formula.power(), minibrot, watcher);
  const auto moved = [&](Wide<double> z) { return slopes.by_c.move_for(applied(slopes.by_first_point, z)); };
  const Wide<double> unit = scene.view.height() / modulus(moved(wide(1)));
  const MorphMap found{scene.view.locate(minibrot.nucleus), scene.view.screen_offset(moved(unit)),
                       scene.view.screen_offset(moved(unit * wide(0, 1)))};

  const double degree = scene.formula.degree();
  const double gain = expected_map(scene.formula.power(), click).scale() / found.scale();
  const Wide<double> nth_power = unit * wide(gain);
  Wide<double> right = wide_exp2((nth_power.exponent + std::log2(nth_power.mantissa.re)) / degree);
  Wide<double> up = right * wide(0, 1);
  MorphMap scaling{{}, {gain, 0}, {0, gain}};
  if (has_exact_preview(scene.formula.power())) {
    // A power commutes with turns and mirrors, so the view can take on those that the map would have had.
    const double angle = -std::atan2(found.column.im, found.column.re) * (scene.view.mirror ? -1 : 1);
    const double handedness = scene.view.mirror ? -1 : 1;
    right = right * wide(std::cos(angle / degree), std::sin(angle / degree));
    up = right * wide(0, handedness);
    const Complex<double> turn{gain * std::cos(angle), gain * std::sin(angle)};
    scaling = {{}, turn, turn * Complex<double>{0, handedness}};
  }
  View view = view_with_axes(minibrot.nucleus, slopes.by_c.move_for(right), slopes.by_c.move_for(up));
  if (scene.formula.is_conformal()) view.stretch = {};
  return {minibrot, view, scaling.then(found)};
}

}  // namespace

MorphMap expected_map(const FoldedPower& formula, MorphClick click) {
  const double factor = click.reach * (0.5 + std::sqrt(norm(click.at))) * std::exp2(formula.degree());
  return {click.at, {factor, 0}, {0, factor}};
}

void require_morphable(const Scene& scene) {
  if (scene.set != SetKind::mandelbrot)
    throw InputError("morphing needs minibrots, which are in the Mandelbrot set, and this scene shows a Julia set");
  (void)scene.formula.power("morphing");
}

MorphStep find_morph_step(const Scene& scene, MorphClick click, const Watcher& watcher) {
  require_morphable(scene);
  const double log2_largest = log2_abs(scene.view.height()) + log2_largest_minibrot;
  bool has_met_large = false;
  for (const double radius : search_radii) {
    std::optional<Minibrot> found = find_minibrot_within(radius, click.at, scene, watcher);
    const auto is_large = [&] { return found && log2_abs(found->size) > log2_largest; };
    // Its decorations have smaller ones.
    for (int side = 0; side < 4 && (is_large() || (has_met_large && !found)); ++side) {
      has_met_large = true;
      found = find_minibrot_within(radius / 2, click.at + scaled(raised(ScreenOffset{0, 1}, side + 1), radius), scene,
                                   watcher);
    }
    if (!found || is_large()) continue;
    const MorphStep step = step_to(*found, scene, click, watcher);
    if (Decimal::parse(limits::most_zoom) < step.view.zoom)
      throw std::runtime_error(fmt::format("this step would go past the deepest zoom, {}", limits::most_zoom));
    if (std::abs(step.view.stretch.octaves) > limits::stretch)
      throw std::runtime_error("this step would need more stretch than a view can have");
    return step;
  }
  if (has_met_large)
    throw std::runtime_error("the minibrots near this point are too large to morph round; zoom in first");
  throw std::runtime_error(scene.formula.is_folded()
                               ? "there is no minibrot near this point; folds leave much of the boundary without any"
                               : "there is no minibrot near this point; choose one on the pattern");
}

Scene morphed(Scene scene, const MorphStep& step) {
  scene.view = step.view;
  if (scene.iterations) scene.iterations = std::min(*scene.iterations + step.minibrot.period, limits::iterations);
  shift_counts(scene.look, static_cast<double>(step.minibrot.period));
  return scene;
}

ScreenOffset same_feature(const FoldedPower& formula, ScreenOffset place, const MorphMap& expected,
                          const MorphMap& found) {
  const Complex<double> power = raised(place, formula.degree());
  const Complex<double> wanted = expected.then(found.inverse())(power.re, power.im);
  if (norm(power) == 0) return place;
  // The root that is nearest to the old place.
  const std::complex<double> change =
      std::pow(std::complex(wanted.re, wanted.im) / std::complex(power.re, power.im), 1.0 / formula.degree());
  return place * Complex<double>{change.real(), change.imag()};
}

Warp warp_of(const FoldedPower& formula, const std::vector<MorphMap>& maps) {
  Warp warp;
  if (!maps.empty()) warp.formula = formula;
  for (const MorphMap& map : maps) warp.steps[warp.count++] = map.in_floats();
  return warp;
}

}  // namespace escapade
