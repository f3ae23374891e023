#include "render/navigate/periodic_point.h"

namespace escapade {
namespace {

constexpr int most_newton_rounds = 80;

/// The move of z that closes `gap`, which is f(z) - z, where f has that derivative.
Wide<double> closing_move(Slope<Wide<double>> slope, Wide<double> gap) {
  if (!slope.reflects) return gap / (wide(1) - slope.factor);
  const Wide<double> size = modulus(slope.factor);
  return (gap + applied(slope, gap)) / (wide(1) - size * size);
}

}  // namespace

std::optional<Slope<Wide<double>>> multiplier_near(const FoldedPower& formula, const FixedComplex& c, BigComplex z,
                                                   std::int64_t period, const std::stop_token& stop) {
  Wide<double> last;
  for (int round = 0; round < most_newton_rounds; ++round) {
    throw_if_cancelled(stop);
    FixedComplex image(z, c.bits());
    Slope<Wide<double>> slope{wide(1), false};
    for (std::int64_t n = 0; n < period; ++n) {
      const Wide<double> point = image.to_wide_by_parts();
      if (norm(narrowed(point)) > 8) return std::nullopt;
      slope = joined(slope, formula.slope(point));
      image.step(formula, c, c.bits());
    }
    // Each slope was rounded to a double, and the last digits of their product are noise.
    const double log2_noise = std::max(log2_abs(slope.factor), 0.0) + std::log2(period) - 46;
    if (round > 0 && log2_abs(slope.factor - last) < log2_noise) return slope;
    last = slope.factor;
    BigComplex gap = image.to_big();
    const Wide<double> move = closing_move(slope, (gap -= z).to_wide());
    if (move.exponent > 1 || !std::isfinite(norm(move.mantissa))) return std::nullopt;
    z += BigComplex(move, 64);
  }
  return std::nullopt;
}

}  // namespace escapade
