#include "render/navigate/bulb.h"

#include "render/math/formula/curvature.h"
#include "render/navigate/periodic_point.h"

namespace escapade {
namespace {

/// A bulb's period is far from a single power of z. One that is this near to it belongs to a minibrot.
constexpr double log2_isolated_curvature = -8;
/// The search for a body goes round circles of these radii, in sizes of the candidate.
constexpr std::array radii{1.0, 2.5};
constexpr int ray_count = 12;

bool is_isolated(const FoldedPower& formula, const FixedComplex& c, std::int64_t period) {
  Curvature curvature;
  FixedComplex z = c;
  for (std::int64_t n = 1; n < period; ++n, z.step(formula, c, c.bits()))
    curvature.step(z.to_wide(), formula.slope(z.to_wide()).factor);
  const double log2_offset = -log2_abs(curvature.slope()) * formula.degree() / (formula.degree() - 1);
  return log2_abs(curvature.sum()) + log2_offset < log2_isolated_curvature;
}

/// In a bulb, every `divisor`-th point of the orbit of 0 circles round one point of the body's cycle.
BigComplex middle_of_points(const FoldedPower& formula, const FixedComplex& c, std::int64_t period,
                            std::int64_t divisor) {
  BigComplex sum(c.bits());
  FixedComplex z(Point{}, c.bits());
  for (std::int64_t n = 0; n < period; ++n, z.step(formula, c, c.bits())) {
    if (n % divisor == 0) sum += z.to_big();
  }
  return sum *= BigComplex(wide(static_cast<double>(divisor) / static_cast<double>(period)), 64);
}

}  // namespace

bool is_bulb(const FoldedPower& formula, const Minibrot& candidate, const std::stop_token& stop) {
  const long places = std::max({candidate.nucleus.re.places(), candidate.nucleus.im.places(), 20L});
  const FixedComplex nucleus(candidate.nucleus, 4 * places);
  if (is_isolated(formula, nucleus, candidate.period)) return false;
  for (std::int64_t divisor = 1; 2 * divisor <= candidate.period; ++divisor) {
    if (candidate.period % divisor != 0) continue;
    const BigComplex start = middle_of_points(formula, nucleus, candidate.period, divisor);
    for (const double radius : radii) {
      for (int direction = 0; direction < ray_count; ++direction) {
        const double angle = radians(360.0 * direction / ray_count);
        const Complex<double> offset = candidate.stretch({radius * std::cos(angle), radius * std::sin(angle)});
        const FixedComplex c(candidate.nucleus.moved(candidate.size * normalised(offset), places), nucleus.bits());
        const auto multiplier = multiplier_near(formula, c, start, divisor, stop);
        if (multiplier && norm(narrowed(multiplier->factor)) < 1) return true;
      }
    }
  }
  return false;
}

}  // namespace escapade
