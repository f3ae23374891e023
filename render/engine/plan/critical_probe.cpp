#include "render/engine/plan/critical_probe.h"

#include <algorithm>

#include "render/scene/limits.h"

namespace escapade {
namespace {

constexpr std::int64_t first_steps = 1 << 15;
constexpr std::int64_t most_steps = 1 << 23;
/// In a gate the derivative falls like a power of the step; in a Siegel disc it stays near 1.
constexpr double creeping_derivative = 1e-3;
/// A move of z1 by 1 changes its count by about this at least.
constexpr double least_counts_per_move = 64;
/// Counts may be off by 2^-this on average.
constexpr double count_bits = 7;
/// A gate longer than the probe needs a c within 1e-12 of a parabolic point. With fewer places, c is that point.
constexpr long places_of_a_long_gate = 12;
/// Fewer steps at the least derivative are a close pass by 0, which only the pixels near 0 share.
constexpr double shortest_gate = 100;
constexpr double more_than_any_type = 64;
constexpr double more_than_float = 36;

/// The slowest stretch of the orbit of 0, which is where its derivative is least.
class Gate {
 public:
  /// `jump` is how far the next point lies from z1.
  void visit(std::int64_t step, double derivative, double jump) {
    moves_ += 1 / derivative;
    if (jump < nearest_jump_) {
      nearest_jump_ = jump;
      nearest_step_ = step;
    }
    if (derivative < least_derivative_) {
      least_derivative_ = derivative;
      counts_per_move_ = static_cast<double>(nearest_step_) / nearest_jump_;
    }
    // The orbit may well end in a later gate.
    is_passed_ = is_passed_ || (steps() > shortest_gate && least_derivative_ < creeping_derivative * derivative);
  }

  [[nodiscard]] bool is_passed() const { return is_passed_; }
  [[nodiscard]] double steps() const { return moves_ * least_derivative_; }

  [[nodiscard]] double bits_for_c() const {
    return std::log2(moves_ * std::max(least_counts_per_move, is_passed_ ? counts_per_move_ : 0)) + count_bits;
  }

 private:
  double moves_ = 1;  ///< Of z1, that a change of c by 1 is worth.
  double least_derivative_ = 1;
  double nearest_jump_ = 1;
  std::int64_t nearest_step_ = 0;
  /// Beside a minibrot's cusp, a whole period takes z1 only a tiny way towards the gate.
  double counts_per_move_ = 0;
  bool is_passed_ = false;
};

const Point& probed_c(const Scene& scene) { return scene.set == SetKind::julia ? scene.c : scene.view.centre; }

}  // namespace

CriticalProbe probe_critical_orbit(const Scene& scene) {
  using Fate = CriticalProbe::Fate;
  const Point& exact_c = probed_c(scene);
  const Complex<double> c = exact_c.to_complex();
  // A gate that takes longer than the limit lets no pixel through, so it needs no digits.
  const std::int64_t steps = std::clamp(scene.iterations.value_or(most_steps), first_steps, most_steps);
  Complex<double> z = c;
  double derivative = 1;
  Gate gate;
  // An orbit may stay bounded after a gate, as on the real axis, while the pixels that went with it escape.
  const auto verdict = [&](Fate fate, double least_bits) {
    if (fate != Fate::escapes && !gate.is_passed()) return CriticalProbe{fate, least_bits};
    return CriticalProbe{fate, std::max(least_bits, gate.bits_for_c()), gate.steps()};
  };
  for (std::int64_t n = 1; n <= steps; ++n) {
    const auto count = static_cast<double>(n);
    if (norm(z) > 16) return verdict(Fate::escapes, 0);
    derivative *= std::sqrt(scene.formula.power().gain(norm(z)));
    if (derivative > 1e14) return verdict(Fate::chaotic, 0);
    if (derivative * count * count < 1e-10) return {Fate::attracted};
    z = scene.formula.power().step(z, c);
    gate.visit(n, derivative, std::sqrt(norm(z - c)));
    // Only an automatic limit needs to know whether an orbit that does not creep ever escapes.
    if (n == first_steps && scene.iterations && derivative > creeping_derivative) break;
  }
  const bool may_be_long_gate = derivative < creeping_derivative && scene.iterations.value_or(0) > most_steps &&
                                std::max(exact_c.re.places(), exact_c.im.places()) >= places_of_a_long_gate;
  if (may_be_long_gate) return {Fate::undecided, more_than_any_type, static_cast<double>(most_steps)};
  return verdict(Fate::undecided, more_than_float);
}

const CriticalProbe& CriticalProber::of(const Scene& scene, std::int64_t limit) {
  // An automatic limit that has climbed past the probe's reach may be inside a longer gate.
  const auto iterations = !scene.iterations && limit > most_steps ? limits::iterations : scene.iterations;
  if (c_ != probed_c(scene) || iterations_ != iterations || scene.formula != formula_) {
    Scene limited = scene;
    limited.iterations = iterations;
    probe_ = probe_critical_orbit(limited);
    formula_ = scene.formula.power();
    c_ = probed_c(scene);
    iterations_ = iterations;
  }
  return probe_;
}

}  // namespace escapade
