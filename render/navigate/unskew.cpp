#include "render/navigate/unskew.h"

#include <algorithm>

#include "render/bignum/fixed_complex.h"
#include "render/math/perturbation/gain.h"
#include "render/scene/formula/orbits.h"
#include "render/scene/jacobian.h"
#include "render/scene/limits.h"

namespace escapade {
namespace {

constexpr std::int64_t most_unskewed_steps = 10'000'000;
/// Less than this is not to be seen.
constexpr double least_octaves = 0.01;

long bits_for(const View& view) { return static_cast<long>(std::max(view.log2_zoom(), 0.0) + limits::stretch) + 64; }

// The skew that counts is that at the step where the view's pixels part ways. These give the derivative there.

Jacobian power_jacobian(const Scene& scene, const Watcher& watcher) {
  const FoldedPower& formula = scene.formula.power();
  const FixedComplex c(scene.view.centre, bits_for(scene.view));
  const double log2_height = log2_abs(scene.view.height());
  const std::int64_t steps = std::min(scene.iterations.value_or(most_unskewed_steps), most_unskewed_steps);
  FixedComplex z = c;
  Jacobian jacobian;
  Gain gain;
  for (std::int64_t step = 1; step < steps && !has_contracted(gain, interior_floor, step); ++step) {
    const Wide<double> point = z.to_wide_by_parts();
    if (norm(narrowed(point)) > 8 || log2_height + log2_abs(jacobian.determinant()) / 2 > log2_abs(point)) break;
    const Slope<Wide<double>> slope = formula.slope(point);
    jacobian.advance(slope, SetKind::mandelbrot);
    gain.multiply(slope.factor);
    z.step(formula, c, c.bits());
    if (step % 256 == 0) watcher.report(static_cast<double>(step) / static_cast<double>(steps));
  }
  return jacobian;
}

Jacobian typed_jacobian(const Scene& scene, const Watcher& watcher) {
  constexpr std::int64_t most_steps_unasked = 20'000;
  const double log2_height = log2_abs(scene.view.height());
  TwinOrbit twins(scene.iteration(), scene.view.centre.to_big(bits_for(scene.view)));
  Jacobian jacobian;
  while (twins.orbit().fate() == OrbitFate::open &&
         twins.orbit().count() < scene.iterations.value_or(most_steps_unasked)) {
    const Jacobian next{twins.by_re().to_wide(), twins.by_im().to_wide()};
    if (!is_zero(next.determinant())) jacobian = next;
    if (log2_height + log2_abs(jacobian.determinant()) / 2 > -4) break;
    twins.step();
    throw_if_cancelled(watcher.stop);
  }
  return jacobian;
}

}  // namespace

View unskewed(const Scene& scene, const Watcher& watcher) {
  View view = scene.view;
  view.stretch = {};
  const bool is_typed = scene.formula.typed() != nullptr;
  if (scene.formula.is_conformal() || (scene.set == SetKind::julia && !is_typed)) return view;
  const Stretch stretch =
      (is_typed ? typed_jacobian(scene, watcher) : power_jacobian(scene, watcher)).evening_stretch();
  if (stretch.octaves > least_octaves) view.stretch = {std::min(stretch.octaves, limits::stretch), stretch.angle};
  return view;
}

}  // namespace escapade
