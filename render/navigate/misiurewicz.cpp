#include "render/navigate/misiurewicz.h"

#include <map>
#include <utility>

#include "render/bignum/fixed_complex.h"
#include "render/math/perturbation/gain.h"
#include "render/scene/jacobian.h"

namespace escapade {
namespace {

constexpr int most_tries = 48;
constexpr int most_misiurewicz_steps = 96;
/// After this many steps, Newton's method must be closing in.
constexpr int wandering_steps = 5;
/// A search keeps every point of its orbit, with all its digits.
constexpr std::int64_t most_orbit_bytes = std::int64_t{512} << 20;
/// A point is found to this many bits more than the view needs, or than it takes for its picture to repeat.
constexpr double spare_point_bits = 512;
/// The picture repeats, as far as the eye can tell, once the view's image is this small beside each point of the orbit.
constexpr double log2_linear_share = -26;

/// z(preperiod + period) = z(preperiod).
struct Landing {
  std::int64_t preperiod;
  std::int64_t period;

  [[nodiscard]] std::int64_t steps() const { return preperiod + period; }
};

/// The orbit of one point of a scene's plane, with its derivative by that point.
class PointWalk {
 public:
  PointWalk(const Scene& scene, const BigComplex& point, long bits)
      : scene_(scene),
        c_(is_julia() ? FixedComplex(scene.c, bits) : FixedComplex(point, bits)),
        z_(is_julia() ? point : BigComplex(bits), bits),
        derivative_(is_julia() ? Jacobian{} : Jacobian{{}, {}}) {}

  void step() {
    derivative_.advance(slope(), scene_.set);
    z_.step(scene_.formula.power(), c_, c_.bits());
  }

  [[nodiscard]] const FixedComplex& z() const { return z_; }
  [[nodiscard]] const Jacobian& derivative() const { return derivative_; }
  [[nodiscard]] Slope<Wide<double>> slope() const {
    return scene_.formula.power().slope(scene_.formula.is_folded() ? z_.to_wide_by_parts() : z_.to_wide());
  }
  [[nodiscard]] bool has_escaped() const { return norm(narrowed(z_.to_wide())) > 8; }

 private:
  [[nodiscard]] bool is_julia() const { return scene_.set == SetKind::julia; }

  const Scene& scene_;
  FixedComplex c_;
  FixedComplex z_;
  Jacobian derivative_;
};

struct OrbitPoint {
  std::int64_t step;
  BigComplex z;
  Jacobian derivative;
  Wide<double> before{};  ///< z, one step earlier.
};

/// Two points that were together a step earlier too belong to a lower preperiod, or to a nucleus.
bool have_just_met(const OrbitPoint& earlier, const OrbitPoint& later) {
  return earlier.step == 0 || is_smaller(later.before * wide(0.2), later.before - earlier.before);
}

/// Between two points of an orbit.
struct Gap {
  Gap(const OrbitPoint& earlier, const OrbitPoint& later)
      : value((BigComplex(later.z) -= earlier.z).to_wide()),
        derivative{later.derivative.by_re - earlier.derivative.by_re,
                   later.derivative.by_im - earlier.derivative.by_im} {}

  [[nodiscard]] bool can_close() const { return derivative.determinant().exponent != zero_exponent; }
  /// Newton's step, backwards.
  [[nodiscard]] Wide<double> move() const { return derivative.move_for(value); }

  Wide<double> value;
  Jacobian derivative;
};

/// What an orbit shows of one Landing.
struct LandingTrace {
  Gap gap;
  std::optional<Gap> gap_before;  ///< One step earlier.
  Slope<Wide<double>> multiplier;
  double log2_linear_radius;  ///< Within it, the plane is mapped onto the cycle's neighbourhood without bending.
};

std::optional<LandingTrace> trace_landing(const Scene& scene, const BigComplex& point, Landing landing,
                                          const Watcher& watcher) {
  PointWalk walk(scene, point, point.re().bits());
  std::map<std::int64_t, OrbitPoint> kept;
  Slope<Wide<double>> multiplier{wide(1), false};
  double log2_radius = 0;
  for (std::int64_t n = 0;; ++n, walk.step()) {
    if (walk.has_escaped()) return std::nullopt;
    if (n % 64 == 0) throw_if_cancelled(watcher.stop);
    if (n + 1 == landing.preperiod || n == landing.preperiod || n + 1 >= landing.steps())
      kept.emplace(n, OrbitPoint{n, walk.z().to_big(), walk.derivative()});
    if (n > 0 || scene.set == SetKind::julia)
      log2_radius = std::min(log2_radius, log2_abs(walk.z().to_wide()) - log2_abs(walk.derivative().most_growth()));
    if (n == landing.steps()) break;
    if (n >= landing.preperiod) multiplier = joined(multiplier, walk.slope());
  }
  LandingTrace trace{{kept.at(landing.preperiod), kept.at(landing.steps())}, {}, multiplier, log2_radius};
  if (landing.preperiod > 0) trace.gap_before.emplace(kept.at(landing.preperiod - 1), kept.at(landing.steps() - 1));
  return trace.gap.can_close() ? std::optional(trace) : std::nullopt;
}

/// Every point of a lower preperiod closes the gap too. Dividing by the gap one step earlier takes those roots out.
Wide<double> newton_move(const FoldedPower& formula, const LandingTrace& trace) {
  const Wide<double> plain = trace.gap.move();
  if (formula.folds() != 0 || !trace.gap_before || !trace.gap_before->can_close()) return plain;
  const Wide<double> lower = trace.gap_before->move();
  return (lower - plain).exponent == zero_exponent ? plain : plain * lower / (lower - plain);
}

/// The least period, and then the least preperiod, with which this point lands.
Landing reduced(const Scene& scene, const BigComplex& point, Landing landing, double log2_error,
                const Watcher& watcher) {
  const auto holds = [&](Landing other) {
    const std::optional<LandingTrace> trace = trace_landing(scene, point, other, watcher);
    return trace && log2_abs(trace->gap.move()) < log2_error;
  };
  for (std::int64_t factor = 2, rest = landing.period; rest > 1;) {
    if (rest % factor != 0) {
      ++factor;
      continue;
    }
    rest /= factor;
    if (holds({landing.preperiod, landing.period / factor})) landing.period /= factor;
  }
  for (std::int64_t low = 0, first = 1; low < landing.preperiod; first = 0) {
    const std::int64_t tried = first != 0 ? landing.preperiod - 1 : (low + landing.preperiod) / 2;
    if (holds({tried, landing.period})) {
      landing.preperiod = tried;
    } else {
      low = tried + 1;
    }
  }
  return landing;
}

std::optional<SelfSimilarity> similarity_at(const Scene& scene, const BigComplex& point, Landing landing,
                                            double log2_error, const Watcher& watcher) {
  std::optional<LandingTrace> trace = trace_landing(scene, point, landing, watcher);
  // A cycle that reflects the picture gives it back after two rounds.
  const std::int64_t counts = trace && trace->multiplier.reflects ? 2 * landing.period : landing.period;
  if (counts != landing.period) trace = trace_landing(scene, point, {landing.preperiod, counts}, watcher);
  if (!trace || log2_abs(trace->multiplier.factor) < 1e-4) return std::nullopt;
  const Wide<double> factor = trace->multiplier.factor;
  const double handedness = trace->gap.derivative.determinant().mantissa.re < 0 ? -1 : 1;
  return SelfSimilarity{.point = Point::rounded(point, static_cast<long>(-0.301 * log2_error)),
                        .preperiod = landing.preperiod,
                        .period = landing.period,
                        .round = {factor.exponent + std::log2(norm(factor.mantissa)) / 2,
                                  -handedness * degrees(std::atan2(factor.mantissa.im, factor.mantissa.re)), counts},
                        .stretch = scene.formula.is_conformal() ? Stretch{} : trace->gap.derivative.evening_stretch(),
                        .least_log2_zoom = 2 - trace->log2_linear_radius - log2_linear_share};
}

/// Newton's method from `start`. Its derivatives are doubles, so each of its last steps gains some 45 bits.
std::optional<SelfSimilarity> close_landing(const Scene& scene, const Point& start, Landing landing, double log2_radius,
                                            const Watcher& watcher) {
  const double deepest = log2_radius - 100;
  BigComplex point = start.to_big(static_cast<long>(spare_point_bits + 64 - scene.formula.degree() * deepest));
  Wide<double> moved;
  for (int step = 0; step < most_misiurewicz_steps; ++step) {
    const std::optional<LandingTrace> trace = trace_landing(scene, point, landing, watcher);
    // An orbit that closes in on 0 is that of a nucleus, or of a point where the picture is folded over.
    if (!trace || trace->log2_linear_radius < deepest) return std::nullopt;
    const double log2_goal = std::min(trace->log2_linear_radius, log2_radius) - spare_point_bits;
    if (log2_abs(trace->gap.move()) < log2_goal)
      return similarity_at(scene, point, reduced(scene, point, landing, log2_goal + spare_point_bits / 2, watcher),
                           log2_goal, watcher);
    const Wide<double> move = newton_move(scene.formula.power(), *trace);
    if (log2_abs(move) > log2_radius + 2 * (wandering_steps - step)) return std::nullopt;
    moved = moved + move;
    if (log2_abs(moved) > log2_radius + 2) return std::nullopt;
    point -= BigComplex(move, 64);
  }
  return std::nullopt;
}

class LandingSearch {
 public:
  LandingSearch(const Scene& scene, Size size) : scene_(scene), half_width_(0.5 * size.width / size.height) {
    (void)scene.formula.power("the search for a Misiurewicz point");
  }

  void search_grid(int cells, const Watcher& watcher) {
    for (int cell = 0; cell < cells * cells; ++cell) {
      const int row = cell / cells;
      search_disc({half_width_ * ((2.0 * (cell % cells) + 1) / cells - 1), 0.5 * ((2.0 * row + 1) / cells - 1)},
                  std::hypot(half_width_, 0.5) / cells, watcher);
    }
  }

  [[nodiscard]] const std::optional<SelfSimilarity>& best() const { return best_; }
  [[nodiscard]] std::int64_t best_steps() const { return best_ ? best_->preperiod + best_->period : INT64_MAX; }

 private:
  struct IsLess {
    bool operator()(const BigFloat& a, const BigFloat& b) const { return mpfr_less_p(a.get(), b.get()) != 0; }
  };
  /// By the real part of z.
  using Earlier = std::multimap<BigFloat, OrbitPoint, IsLess>;

  /// Tries, soonest first, each pair of points of the orbit that a move within the disc would bring together.
  void search_disc(ScreenOffset centre, double radius, const Watcher& watcher) {
    const View& view = scene_.view;
    const Point start = view.point_at(centre);
    const double log2_radius = log2_abs(view.height()) + std::log2(radius) + std::abs(view.stretch.octaves);
    const auto bits = static_cast<long>(96 - scene_.formula.degree() * std::min(log2_radius, 0.0));
    const std::int64_t longest_orbit = most_orbit_bytes / (bits / 2 + 400);
    PointWalk walk(scene_, start.to_big(bits + 64), bits);
    Earlier earlier;
    Gain gain;
    int tries = 0;
    Wide<double> before;
    for (std::int64_t n = 0; n < std::min(best_steps(), longest_orbit) && tries < most_tries && !walk.has_escaped();
         ++n, walk.step()) {
      OrbitPoint point{n, walk.z().to_big(), walk.derivative(), std::exchange(before, walk.z().to_wide())};
      for (const Landing landing : landings_within(radius, log2_radius, point, earlier)) {
        if (landing.steps() >= best_steps() || ++tries > most_tries) break;
        std::optional<SelfSimilarity> found = close_landing(scene_, start, landing, log2_radius, watcher);
        if (found && is_in_view(found->point)) best_ = std::move(found);
      }
      // The orbit of 0 comes back to 0 or to c only at a nucleus.
      if (n > 1 || scene_.set == SetKind::julia) earlier.emplace(BigFloat(point.z.re()), std::move(point));
      if (n > 0) gain.multiply(walk.slope().factor);
      if (n > 0 && has_contracted(gain, 4 * interior_floor, n)) break;
      if (n % 64 == 0) throw_if_cancelled(watcher.stop);
    }
  }

  /// Shortest period first.
  [[nodiscard]] std::vector<Landing> landings_within(double radius, double log2_radius, const OrbitPoint& point,
                                                     const Earlier& earlier) const {
    const BigComplex reach(wide_exp2(log2_radius + 1) * point.derivative.most_growth(), 64);
    const auto end = earlier.upper_bound((BigComplex(point.z) += reach).re());
    const double rough_im = mpfr_get_d(point.z.im().get(), MPFR_RNDN);
    const double rough_reach = narrowed(reach.to_wide()).re + 1e-15;
    std::vector<Landing> found;
    for (auto other = earlier.lower_bound((BigComplex(point.z) -= reach).re()); other != end; ++other) {
      // Doubles rule out most, and far more quickly.
      const double rough_gap = std::abs(mpfr_get_d(other->second.z.im().get(), MPFR_RNDN) - rough_im);
      if (!have_just_met(other->second, point) || rough_gap > rough_reach) continue;
      const Gap gap(other->second, point);
      if (gap.can_close() && norm(scene_.view.screen_offset(gap.move())) < radius * radius)
        found.push_back({other->second.step, point.step - other->second.step});
    }
    std::ranges::sort(found, {}, &Landing::period);
    return found;
  }

  [[nodiscard]] bool is_in_view(const Point& point) const {
    const ScreenOffset place = scene_.view.locate(point);
    return std::abs(place.re) <= half_width_ && std::abs(place.im) <= 0.5;
  }

  const Scene& scene_;
  double half_width_;
  std::optional<SelfSimilarity> best_;
};

}  // namespace

SelfSimilarity find_misiurewicz(const Scene& scene, Size size, const Watcher& watcher) {
  // The image of a whole view is far from a disc, so the view's own misses some. Short orbits make it cheap to look
  // harder.
  constexpr std::int64_t cheap_steps = 20'000;
  LandingSearch search(scene, size);
  for (const int cells : {1, 3, 9, 27}) {
    if (search.best() ? search.best_steps() * cells * cells > cheap_steps : cells > 9) break;
    search.search_grid(cells, watcher);
  }
  if (const std::optional<SelfSimilarity>& best = search.best()) return *best;
  throw std::runtime_error(
      "no point was found in this view whose orbit lands on a repelling cycle; move to where the boundary has detail");
}

SelfSimilarity find_misiurewicz_near(ScreenOffset place, const Scene& scene, Size size, const Watcher& watcher) {
  for (const double radius : {0.025, 0.06, 0.16, 0.4}) {
    Scene around = scene;
    around.view = scene.view.dragged(-place).zoomed(-std::log2(2 * radius));
    LandingSearch search(around, {1, 1});
    for (const int cells : {1, 3}) {
      if (!search.best()) search.search_grid(cells, watcher);
    }
    if (const std::optional<SelfSimilarity>& best = search.best()) return *best;
  }
  return find_misiurewicz(scene, size, watcher);
}

}  // namespace escapade
