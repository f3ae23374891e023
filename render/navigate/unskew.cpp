#include "render/navigate/unskew.h"

#include <algorithm>

#include "render/bignum/fixed_complex.h"
#include "render/math/perturbation/gain.h"
#include "render/scene/jacobian.h"
#include "render/scene/limits.h"

namespace escapade {
namespace {

constexpr std::int64_t most_unskewed_steps = 10'000'000;
/// Less than this is not to be seen.
constexpr double least_octaves = 0.01;

}  // namespace

View unskewed(const Scene& scene, const Watcher& watcher) {
  View view = scene.view;
  view.stretch = {};
  if (scene.set == SetKind::julia || scene.formula.is_conformal()) return view;

  // The skew that counts is that at the step where the view's pixels part ways.
  const FixedComplex c(view.centre, static_cast<long>(std::max(view.log2_zoom(), 0.0) + limits::stretch) + 64);
  const double log2_height = log2_abs(view.height());
  const std::int64_t steps = std::min(scene.iterations.value_or(most_unskewed_steps), most_unskewed_steps);
  FixedComplex z = c;
  Jacobian jacobian;
  Gain gain;
  for (std::int64_t step = 1; step < steps && !has_contracted(gain, interior_floor, step); ++step) {
    const Wide<double> point = z.to_wide_by_parts();
    if (norm(narrowed(point)) > 8 || log2_height + log2_abs(jacobian.determinant()) / 2 > log2_abs(point)) break;
    const Slope<Wide<double>> slope = scene.formula.slope(point);
    jacobian.advance(slope, SetKind::mandelbrot);
    gain.multiply(slope.factor);
    z.step(scene.formula, c, c.bits());
    if (step % 256 == 0) watcher.report(static_cast<double>(step) / static_cast<double>(steps));
  }
  const Stretch stretch = jacobian.evening_stretch();
  if (stretch.octaves > least_octaves) view.stretch = {std::min(stretch.octaves, limits::stretch), stretch.angle};
  return view;
}

}  // namespace escapade
