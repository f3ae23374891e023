// Takes a reference orbit round a whole period of an inner minibrot at once.
//
// From near 0, one period is a short series in z^2. Its coefficients, in full precision, take as long as some hundred
// periods to find, so this is for orbits that go round far more often. The points on the way are the first period's,
// perturbed in double.
#pragma once

#include <optional>

#include "render/reference/orbit/orbit.h"

namespace escapade {

class PeriodJump {
 public:
  /// For an orbit of 0 under `c` that has already gone round so often that the series is worth its cost.
  static std::optional<PeriodJump> find(const Orbit& orbit, const FixedComplex& c, const std::stop_token& stop);

  [[nodiscard]] std::size_t period() const { return points_.size(); }
  /// Whether a jump from z errs by no more than a plain step would that is rounded to `bits` places.
  [[nodiscard]] bool holds(Wide<double> z, long bits) const;

  /// Takes z on by a period, and calls `visit` with each point before the last.
  template <class Visit>
  void take(FixedComplex& z, const Visit& visit) const {
    Wide<double> delta = z.to_wide() * z.to_wide();
    for (std::size_t i = 1; i < points_.size(); ++i) {
      const Wide<double> point = points_[i] + delta;
      visit(point);
      delta = term(points_[i], delta) + term(point, delta);
    }
    evaluate(z);
  }

 private:
  PeriodJump(const Orbit& orbit, const Orbit::Return& dip, double log2_curvature, int degree, const FixedComplex& c,
             const std::stop_token& stop);
  void evaluate(FixedComplex& z) const;

  std::int32_t scale_exponent_;      ///< The series is in (z 2^scale_exponent)^2, which is below 1 where it holds.
  double log2_curvature_;            ///< Of one period's Curvature sum.
  std::vector<FixedComplex> terms_;  ///< The constant one first.
  std::vector<Wide<double>> points_;
};

}  // namespace escapade
