#include "render/navigate/typed_follow.h"

#include "render/scene/formula/differences.h"
#include "render/scene/formula/orbits.h"
#include "render/scene/jacobian.h"
#include "render/scene/limits.h"

namespace escapade {
namespace {

/// The view is followed until its image is this high, as a power of two, and its centre this many steps further.
constexpr double log2_followed_height = -4;
constexpr std::size_t further_steps = 16;
constexpr std::size_t most_followed_steps = 20'000;

Jacobian jacobian_of(const TwinOrbit& twins) { return {twins.by_re().to_wide(), twins.by_im().to_wide()}; }

struct Centre {
  std::vector<BigComplex> points;
  std::size_t grown = 0;  ///< The index at which the view is no longer small, or else is largest.
  Jacobian jacobian;      ///< There.
};

Centre orbit_of_centre(const Scene& scene, long bits, const Watcher& watcher) {
  const double log2_height = log2_abs(scene.view.height());
  TwinOrbit twins(scene.iteration(), scene.view.centre.to_big(bits));
  Centre centre;
  double log2_most = 0;
  while (twins.orbit().fate() == OrbitFate::open && centre.points.size() < most_followed_steps) {
    const Jacobian jacobian = jacobian_of(twins);
    const double log2_growth = log2_abs(jacobian.most_growth());
    if (log2_most + log2_height < log2_followed_height && log2_growth > log2_most) {
      log2_most = log2_growth;
      centre.grown = centre.points.size();
      centre.jacobian = jacobian;
    }
    // Undoing a step that draws points together would drive them apart.
    const bool has_grown = log2_most + log2_height >= log2_followed_height;
    if (has_grown && (centre.points.size() > centre.grown + further_steps || log2_growth < log2_most - 2))
      return centre;
    if (log2_growth < log2_height - 64) break;
    centre.points.push_back(with_bits(twins.orbit().z(), bits));
    twins.step();
    throw_if_cancelled(watcher.stop);
  }
  centre.points.erase(
      centre.points.begin() + static_cast<std::ptrdiff_t>(std::min(centre.grown + 1, centre.points.size())),
      centre.points.end());
  return centre;
}

}  // namespace

Scene follow_typed(const Scene& scene, const Point& c, const Watcher& watcher) {
  const TypedFormula& formula = *scene.formula.typed();
  const auto bits = static_cast<long>(1.25 * scene.view.log2_zoom()) + 128;
  const Centre centre = orbit_of_centre(scene, bits, watcher);
  Scene result = scene;
  result.c = c;
  if (centre.grown == 0) return result;

  std::vector<Differences> steps;
  steps.reserve(formula.phases());
  for (int phase = 0; phase < formula.phases(); ++phase) steps.emplace_back(formula, phase, bits);
  const BigComplex new_c = c.to_big(bits);
  BigComplex z = centre.points.back();
  for (std::size_t k = centre.points.size() - 1; k-- > 0;) {
    const auto before = steps[k % steps.size()].preimage({centre.points[k], BigComplex(bits), new_c}, z);
    if (!before) throw LostStructure();
    z = *before;
    throw_if_cancelled(watcher.stop);
  }

  // The new view is the one that the same steps take to the same image.
  TwinOrbit twins(result.iteration(), z);
  while (std::cmp_less(twins.orbit().count(), centre.grown) && twins.orbit().fate() == OrbitFate::open) twins.step();
  const Jacobian after = jacobian_of(twins);
  if (twins.orbit().fate() != OrbitFate::open || is_zero(after.determinant())) throw LostStructure();
  const auto axis = [&](ScreenOffset way) {
    const Wide<double> move = scene.view.plane_offset(way);
    return after.move_for(centre.jacobian.by_re * real_part(move) + centre.jacobian.by_im * imaginary_part(move));
  };
  result.view = view_with_axes({}, axis({1, 0}), axis({0, 1}));
  if (result.view.log2_zoom() + 48 > static_cast<double>(bits) || result.view.stretch.octaves > limits::stretch)
    throw LostStructure();
  if (scene.formula.is_conformal() && scene.view.stretch.octaves == 0) result.view.stretch = {};
  result.view.centre = Point::rounded(z, result.view.places());
  return result;
}

}  // namespace escapade
