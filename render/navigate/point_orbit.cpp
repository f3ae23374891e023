#include "render/navigate/point_orbit.h"

#include <algorithm>

#include "render/bignum/fixed_complex.h"
#include "render/math/perturbation/gain.h"
#include "render/scene/formula/orbits.h"
#include "render/scene/program/program.h"

namespace escapade {
namespace {

constexpr std::size_t kept_points = 400;

/// For an orbit that has settled on its cycle: the steps from its closest approach to 0 to the next.
std::optional<std::int64_t> measure_period(const FoldedPower& formula, FixedComplex z, const FixedComplex& c,
                                           std::int64_t steps, const Watcher& watcher) {
  Wide<double> closest = z.to_wide();
  std::int64_t closest_at = 0;
  std::int64_t period = 0;
  // Below this, a point is 0 to the precision in use.
  const auto noise = static_cast<int>(-3 * z.bits() / 4);
  for (std::int64_t n = 1; n <= steps; ++n) {
    z.step(formula, c, z.bits());
    const Wide<double> point = z.to_wide();
    if ((point - closest).exponent < std::max(closest.exponent - 12, noise)) {
      if (period == 0) period = n - closest_at;
    } else if (is_smaller(point, closest)) {
      closest = point;
      closest_at = n;
      period = 0;
    }
    throw_if_cancelled(watcher.stop);
  }
  return period == 0 ? std::nullopt : std::optional(period);
}

/// A cycle shows as a return, to many places, to the point at the last power of two.
PointOrbit trace_typed(const Iteration& iteration, const BigComplex& point, std::int64_t limit,
                       const Watcher& watcher) {
  const int phases = iteration.formula.phases();
  BigOrbit orbit(iteration, point);
  PointOrbit result{.number = limit, .first_points = {narrowed(orbit.z().to_wide())}};
  BigComplex landmark = orbit.z();
  std::int64_t landmark_count = 0;
  while (orbit.fate() == OrbitFate::open && orbit.count() < limit) {
    orbit.step();
    const std::int64_t since = orbit.count() - landmark_count;
    if (result.first_points.size() < kept_points) {
      result.first_points.push_back(narrowed(orbit.z().to_wide()));
    } else if (since % phases == 0 && (orbit.z() - landmark).to_wide().exponent < 48 - point.bits()) {
      // One that spirals in comes this near only after several periods, but nearer than any other point after one.
      for (landmark = orbit.z(), result.number = 0; orbit.fate() == OrbitFate::open && result.number < since;) {
        orbit.step();
        if (++result.number % phases == 0 && (orbit.z() - landmark).to_wide().exponent < 64 - point.bits()) break;
      }
      result.fate = PointOrbit::Fate::cycles;
      return result;
    }
    if (since >= landmark_count) {
      landmark = orbit.z();
      landmark_count = orbit.count();
    }
    throw_if_cancelled(watcher.stop);
  }
  if (orbit.fate() == OrbitFate::open) return result;
  return {orbit.fate() == OrbitFate::escaped ? PointOrbit::Fate::escapes : PointOrbit::Fate::converges, orbit.count(),
          std::move(result.first_points)};
}

/// Only a short orbit of round numbers can repeat exactly on a cycle that repels.
class LandingWatch {
 public:
  /// The index of an earlier point that is the same as this one, with a repelling cycle between them.
  std::optional<std::size_t> visit(const FoldedPower& formula, const FixedComplex& z) {
    if (points_.size() >= most_points) return std::nullopt;
    const BigComplex point = z.to_big();
    double log2_multiplier = 0;
    for (std::size_t index = points_.size(); index-- > 0;) {
      log2_multiplier += log2_abs(formula.slope(points_[index].to_wide()).factor);
      BigComplex gap = point;
      gap -= points_[index];
      if (gap.to_wide().exponent == zero_exponent && log2_multiplier > 0) return index;
    }
    points_.push_back(point);
    return std::nullopt;
  }

 private:
  static constexpr std::size_t most_points = 16;

  std::vector<BigComplex> points_;
};

PointOrbit trace(const FoldedPower& formula, const Point& start, const Point& constant, double bits, double bailout,
                 std::int64_t limit, const Watcher& watcher) {
  const FixedComplex c(constant, static_cast<long>(bits) + 96);
  FixedComplex z(start, c.bits());
  PointOrbit orbit{PointOrbit::Fate::undecided, limit, {}};
  Gain gain;
  LandingWatch landing;
  std::int64_t next_look = 0;
  for (std::int64_t n = 0; n <= limit; ++n) {
    const Wide<double> point = z.to_wide();
    if (orbit.first_points.size() < kept_points) orbit.first_points.push_back(narrowed(point));
    if (norm(narrowed(point)) > bailout * bailout) return {PointOrbit::Fate::escapes, n, std::move(orbit.first_points)};
    if (const std::optional<std::size_t> index = landing.visit(formula, z)) {
      const auto step = static_cast<std::int64_t>(*index);
      return {PointOrbit::Fate::lands, n - step, std::move(orbit.first_points), step};
    }
    if (n > 0) gain.multiply(formula.slope(point).factor);
    // Contraction only prompts a look; one close pass by 0 causes it too. The proof is the cycle itself.
    if (n >= next_look && orbit.first_points.size() == kept_points && has_contracted(gain, 2 * interior_floor, n)) {
      FixedComplex ahead = z;
      for (std::int64_t i = 0; i < 2 * n && ahead.to_wide().exponent < 1; ++i) ahead.step(formula, c, c.bits());
      const auto period =
          ahead.to_wide().exponent < 1 ? measure_period(formula, ahead, c, 2 * n, watcher) : std::nullopt;
      if (period) return {PointOrbit::Fate::cycles, *period, std::move(orbit.first_points)};
      next_look = 4 * n;
    }
    if (formula.is_quadratic() || norm(narrowed(point)) <= formula.safe_norm()) {
      z.step(formula, c, c.bits());
    } else {
      z = FixedComplex(BigComplex(formula.step(point, c.to_wide()), 64), c.bits());
    }
    throw_if_cancelled(watcher.stop);
  }
  return orbit;
}

PointOrbit trace_program(const Routine& routine, const Point& point, std::int64_t limit, const Watcher& watcher) {
  constexpr std::int64_t longest_trace = 100'000;
  RoutineOrbit orbit(routine, point.to_complex());
  PointOrbit result{.first_points = {orbit.z()}};
  while (result.number < std::min(limit, longest_trace) && result.fate == PointOrbit::Fate::undecided) {
    if (!orbit.step()) result.fate = PointOrbit::Fate::escapes;
    ++result.number;
    if (result.first_points.size() < kept_points && std::isfinite(norm(orbit.z())))
      result.first_points.push_back(orbit.z());
    throw_if_cancelled(watcher.stop);
  }
  return result;
}

}  // namespace

PointOrbit trace_point(const Scene& scene, const Point& point, std::int64_t limit, const Watcher& watcher) {
  if (const Program* const program = scene.formula.program())
    return trace_program(program->routine(scene.setting()), point, limit, watcher);
  const double bits = std::max(scene.view.log2_zoom(), 0.0) + 16;
  if (scene.formula.typed() != nullptr)
    return trace_typed(scene.iteration(), point.to_big(static_cast<long>(2 * bits) + 64), limit, watcher);
  if (scene.set == SetKind::julia)
    return trace(scene.formula.power(), point, scene.c, scene.formula.degree() * bits, scene.bailout, limit, watcher);
  return trace(scene.formula.power(), {}, point, bits, scene.bailout, limit, watcher);
}

PointOrbit trace_critical(const Scene& scene, std::int64_t limit, const Watcher& watcher) {
  const double bits = 3.33 * static_cast<double>(std::max(scene.c.re.places(), scene.c.im.places()));
  if (const Program* const program = scene.formula.program())
    return trace_program(program->routine({SetKind::mandelbrot, {}, scene.bailout}), scene.c, limit, watcher);
  if (const TypedFormula* const typed = scene.formula.typed())
    return trace_typed({*typed, SetKind::mandelbrot, {}, scene.bailout}, scene.c.to_big(static_cast<long>(bits) + 96),
                       limit, watcher);
  return trace(scene.formula.power(), {}, scene.c, bits, scene.bailout, limit, watcher);
}

}  // namespace escapade
