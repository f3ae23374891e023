#include "render/navigate/typed_minibrot.h"

#include "render/scene/formula/orbits.h"
#include "render/scene/jacobian.h"

namespace escapade {
namespace {

constexpr int most_typed_candidates = 6;
constexpr int most_typed_moves = 48;
/// Newton's method creeps towards a multiple root, but for a while also towards two simple ones that lie close.
constexpr int moves_before_multiple = 24;
constexpr std::int64_t longest_typed_period = 200'000;

/// How far an orbit is from its start, and how that changes with c.
class Return {
 public:
  Return(const Iteration& iteration, const BigComplex& c)
      : twins_(iteration, c), start_(twins_.orbit().z()), start_by_re_(twins_.by_re()), start_by_im_(twins_.by_im()) {}

  /// False if it ends first.
  bool go_to(std::int64_t count, const Watcher& watcher) {
    while (twins_.orbit().fate() == OrbitFate::open && twins_.orbit().count() < count) {
      twins_.step();
      throw_if_cancelled(watcher.stop);
    }
    return twins_.orbit().fate() == OrbitFate::open;
  }

  [[nodiscard]] BigComplex miss() const { return twins_.orbit().z() - start_; }
  [[nodiscard]] Jacobian jacobian() const { return {by_re().to_wide(), by_im().to_wide()}; }
  [[nodiscard]] BigComplex newton_move() const { return solved(by_re(), by_im(), miss()); }

 private:
  [[nodiscard]] BigComplex by_re() const { return twins_.by_re() - start_by_re_; }
  [[nodiscard]] BigComplex by_im() const { return twins_.by_im() - start_by_im_; }

  TwinOrbit twins_;
  BigComplex start_;
  BigComplex start_by_re_;
  BigComplex start_by_im_;
};

/// Where one period takes a point that is `move` from the start, as an offset from the start.
Wide<double> after_period(const Scene& scene, const Point& c, Wide<double> move, std::int64_t steps, long bits) {
  const BigComplex start = BigOrbit(scene.iteration(), c.to_big(bits)).z();
  BigOrbit orbit({*scene.formula.typed(), SetKind::julia, c, scene.bailout}, start + BigComplex(move, bits));
  while (orbit.fate() == OrbitFate::open && orbit.count() < steps) orbit.step();
  return (orbit.z() - start).to_wide();
}

/// Where the start is the image of a critical point, as a Magnet's is, the nucleus is a root of some multiplicity n,
/// and a period is about z -> a (z + J (c - nucleus))^n. This gives that J, from a `move` of z.
Wide<double> shift_by_c(const Scene& scene, const Point& nucleus, std::int64_t period, Wide<double> move,
                        int multiplicity) {
  constexpr int smaller_bits = 24;
  const long bits = 128 - FoldedPower::most_power * long{move.exponent};
  const Point beside = nucleus.moved(shifted(move, -smaller_bits), bits / 3);
  const Wide<double> plain = after_period(scene, nucleus, move, period, bits);
  const Wide<double> change = after_period(scene, beside, move, period, bits) - plain;
  return shifted(quotient(change, plain * wide(multiplicity)), smaller_bits);
}

/// Near the start, a period is about z -> a z^n + J (c - nucleus), which is z^n + c at another scale. If n is 1, the
/// cycle has no critical point, and there is no minibrot. `by_c` is J, and `move` is small beside the minibrot's z.
Wide<double> size_of(const Scene& scene, const Point& nucleus, std::int64_t period, Wide<double> by_c,
                     Wide<double> move, int& degree) {
  const long bits = 64 - FoldedPower::most_power * long{move.exponent};
  const Wide<double> centre = after_period(scene, nucleus, {}, period, bits);
  const Wide<double> near = after_period(scene, nucleus, move, period, bits) - centre;
  const Wide<double> far = after_period(scene, nucleus, shifted(move, 8), period, bits) - centre;
  degree = static_cast<int>(
      std::lround(std::clamp((log2_abs(far) - log2_abs(near)) / 8, 1.0, 1.0 * FoldedPower::most_power)));
  if (degree < 2) return {};
  const Wide<double> a = shifted(far, -degree * (move.exponent + 8));
  return quotient(wide(1), exp_of(log_of(a) / wide(degree - 1)) * by_c);
}

/// Just past where a minibrot has its cusp, a round bulb still holds the cycle.
bool is_typed_bulb(const Scene& scene, const Minibrot& minibrot, int degree, long bits) {
  constexpr int periods = 48;
  const double cusp = (degree - 1) * std::pow(degree, -degree / (degree - 1.0));
  BigOrbit orbit(scene.iteration(), minibrot.nucleus.to_big(bits) + BigComplex(minibrot.size * wide(1.3 * cusp), bits));
  std::vector<Wide<double>> strides;
  for (BigComplex last = orbit.z(); std::ssize(strides) < periods; last = orbit.z()) {
    for (std::int64_t i = 0; i < minibrot.period; ++i) {
      if (orbit.fate() != OrbitFate::open) return false;
      orbit.step();
    }
    strides.push_back((orbit.z() - last).to_wide());
  }
  return strides.back().exponent < strides.front().exponent - 12;
}

bool has_shorter_period(const Scene& scene, const BigComplex& c, std::int64_t period, const Watcher& watcher) {
  Return orbit(scene.iteration(), c);
  for (std::int64_t shorter = 1; shorter <= period / 2; ++shorter) {
    if (period % shorter == 0 && orbit.go_to(shorter, watcher) && orbit.miss().to_wide().exponent < -c.bits() / 3 &&
        shorter % scene.formula.typed()->phases() == 0)
      return true;
  }
  return false;
}

std::optional<Minibrot> refine_typed(const Scene& scene, const Point& start, std::int64_t period, double log2_radius,
                                     const Watcher& watcher) {
  BigComplex c = start.to_big(static_cast<long>(192 - 3 * std::min(log2_radius, 0.0)));
  int multiplicity = 1;
  Wide<double> last_move;
  for (int moves = 0; moves < most_typed_moves; ++moves) {
    Return orbit(scene.iteration(), c);
    if (!orbit.go_to(period, watcher)) break;
    BigComplex move = orbit.newton_move();
    if (moves == moves_before_multiple) {
      // Each move is then 1 - 1/n of the last.
      const double share = narrowed(quotient(move.to_wide(), last_move)).re;
      if (share > 0.45 && share < 0.94) multiplicity = static_cast<int>(std::lround(1 / (1 - share)));
    }
    last_move = move.to_wide();
    move = move * BigComplex(wide(multiplicity), move.bits());
    if (!move.is_below(static_cast<long>(log2_radius) + 3)) break;
    c -= move;
    if (last_move.exponent > 48 - c.bits()) continue;
    if (has_shorter_period(scene, c, period, watcher)) break;
    const Jacobian jacobian = orbit.jacobian();
    Minibrot minibrot{Point::rounded(c, c.bits() * 3 / 10), period};
    int degree = 2;
    Wide<double> by_c = scene.formula.is_conformal() ? jacobian.by_re : sqrt_of(modulus(jacobian.determinant()));
    Wide<double> nudge{{1, 0}, -std::max(by_c.exponent, 0) - 24};
    if (multiplicity > 1) {
      nudge.exponent = static_cast<std::int32_t>(-c.bits() / 2);
      by_c = shift_by_c(scene, minibrot.nucleus, period, nudge, multiplicity);
    }
    minibrot.size = size_of(scene, minibrot.nucleus, period, by_c, nudge, degree);
    if (degree < 2) break;
    if (scene.formula.is_conformal() && is_typed_bulb(scene, minibrot, degree, c.bits())) break;
    if (!scene.formula.is_conformal()) minibrot.stretch = jacobian.evening_stretch();
    if (degree != 2 || !scene.formula.is_conformal()) minibrot.size = modulus(minibrot.size);
    minibrot.nucleus =
        Point::rounded(c, static_cast<long>(20 - 0.302 * (log2_abs(minibrot.size) - minibrot.stretch.octaves)));
    return minibrot;
  }
  return std::nullopt;
}

}  // namespace

std::optional<Minibrot> find_typed_minibrot(const Scene& scene, ScreenOffset centre, double radius,
                                            std::int64_t periods_below,
                                            const std::function<bool(const Point&)>& is_wanted,
                                            const Watcher& watcher) {
  const View& view = scene.view;
  const Point start = view.point_at(centre);
  const double log2_radius = log2_abs(view.height()) + std::log2(radius) + std::abs(view.stretch.octaves);
  const int phases = scene.formula.typed()->phases();
  const std::int64_t longest =
      std::min({periods_below, longest_typed_period, scene.iterations.value_or(longest_typed_period)});
  Return orbit(scene.iteration(), start.to_big(static_cast<long>(96 - std::min(log2_radius, 0.0))));
  int tried = 0;
  for (std::int64_t period = phases; period < longest && tried < most_typed_candidates && orbit.go_to(period, watcher);
       period += phases) {
    const Jacobian jacobian = orbit.jacobian();
    if (is_zero(jacobian.determinant())) continue;
    // Once the disc's image is far larger than the plane, it says nothing of where a nucleus lies.
    if (log2_abs(jacobian.least_growth()) + log2_radius > 24) break;
    if (!(norm(view.screen_offset(jacobian.move_for(orbit.miss().to_wide()))) < radius * radius)) continue;
    ++tried;
    std::optional<Minibrot> found = refine_typed(scene, start, period, log2_radius, watcher);
    if (found && is_wanted(found->nucleus)) return found;
  }
  return std::nullopt;
}

}  // namespace escapade
