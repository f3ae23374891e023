#include "render/navigate/gate.h"

#include <numbers>

#include "render/navigate/periodic_point.h"
#include "render/scene/limits.h"

namespace escapade {
namespace {

/// A period counts only if the orbit has gone round it this often.
constexpr std::int64_t least_rounds = 16;
/// In a gate, one period changes an offset by less than this share, and the point itself by less than its square.
constexpr double log2_most_change = -3;
/// The most that the real part of 1 / m is where an orbit gets through, with plenty to spare.
constexpr double widest_gate = 16;

struct Creep {
  std::int64_t period;
  Wide<double> distance;  ///< To the periodic points, roughly.
};

/// The fewest steps after which the orbit of `z` is back beside itself, and has hardly changed an offset.
std::optional<Creep> find_creep(const FoldedPower& formula, const FixedComplex& c, FixedComplex z,
                                std::int64_t longest) {
  const BigComplex start = z.to_big();
  const Wide<double> rough_start = start.to_wide();
  Slope<Wide<double>> slope{wide(1), false};
  for (std::int64_t period = 1; period <= longest && norm(narrowed(z.to_wide())) <= 8; ++period) {
    slope = joined(slope, formula.slope(z.to_wide_by_parts()));
    z.step(formula, c, c.bits());
    const Wide<double> change = slope.factor - wide(1);
    if (slope.reflects || change.exponent == zero_exponent || log2_abs(change) > log2_most_change ||
        log2_abs(z.to_wide() - rough_start) > log2_abs(rough_start) + 2 * log2_most_change)
      continue;
    BigComplex gap = z.to_big();
    return Creep{period, (gap -= start).to_wide() / change};
  }
  return std::nullopt;
}

}  // namespace

std::optional<double> gate_length(const Scene& scene, const Point& point, std::int64_t steps,
                                  const std::stop_token& stop) {
  const FoldedPower& formula = scene.formula.power();
  const long bits = 128 + formula.degree() * static_cast<long>(std::max(scene.view.log2_zoom(), 0.0));
  const FixedComplex c(scene.set == SetKind::julia ? scene.c : point, bits);
  FixedComplex z(point, bits);
  Wide<double> growth = wide(1);
  for (std::int64_t n = 0; n < steps; ++n, z.step(formula, c, bits)) {
    const Wide<double> rough = z.to_wide();
    growth = growth * formula.slope(rough).factor;
    // An orbit that has used up all its digits is in chaos, not in a gate.
    if (norm(narrowed(rough)) > 8 || growth.exponent > bits) return std::nullopt;
    if (n % 4096 == 0) throw_if_cancelled(stop);
  }
  const std::optional<Creep> creep = find_creep(formula, c, z, steps / least_rounds);
  if (!creep) return std::nullopt;

  // The two points lie to either side of the orbit's way, and a fold may have taken one of them away.
  for (const double side : {1, -1}) {
    BigComplex start = z.to_big();
    start += BigComplex(creep->distance * wide(0, side), 64);
    const auto multiplier = multiplier_near(formula, c, start, creep->period, stop);
    if (!multiplier || multiplier->reflects) continue;
    const Complex<double> excess = narrowed(multiplier->factor - wide(1));
    const auto period = static_cast<double>(creep->period);
    const double length = 2 * std::numbers::pi * period / std::sqrt(norm(excess));
    const bool is_open = std::abs(excess.re) < widest_gate * norm(excess) + 0x1p-50 * period;
    return is_open && length <= limits::iterations ? std::optional(length) : std::nullopt;
  }
  return std::nullopt;
}

}  // namespace escapade
