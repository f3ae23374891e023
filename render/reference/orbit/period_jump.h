// Takes an orbit round a whole period of an inner minibrot at once.
//
// From near 0, one period is a short series in z^2. It is found by iterating one period from a few points of a circle,
// each on a core of its own, and laying a polynomial through where they end.
#pragma once

#include <memory>
#include <span>
#include <stop_token>

#include "render/bignum/fixed_complex.h"

namespace escapade {

/// What the steps of a period do from z1 on, up to its dip.
struct Period {
  std::uint32_t end = 1;   ///< The index of that dip among the orbit's points.
  std::int64_t steps = 1;  ///< With the one from 0.
  Wide<double> by_z = wide(1);
  Wide<double> by_c;       ///< Without what c does to z1 itself.
  Wide<double> curvature;  ///< See Curvature.
  std::int32_t peak = 0;   ///< The greatest exponent that by_z had on the way.
};

class PeriodJump {
 public:
  /// Its own orbits have this many more places than the one that it serves, whose numbers must have room for them.
  static constexpr long spare_bits = 16;

  /// The degree of a jump that holds for |z| up to 2^`log2_radius`, and errs no more than a step to `bits` places.
  static int degree_for(const Period& period, double log2_radius, long bits);

  /// `shorter` are other jumps of the orbit of 0 under `c`, longest first. Throws Cancelled.
  PeriodJump(const Period& period, double log2_radius, const FixedComplex& c,
             std::span<const std::shared_ptr<const PeriodJump>> shorter, const std::stop_token& stop);

  [[nodiscard]] const Period& period() const { return period_; }
  [[nodiscard]] bool holds(Wide<double> z) const { return log2_abs(z) <= log2_radius_; }
  /// Of the period's end by z^2 + c.
  [[nodiscard]] Wide<double> slope_at(Wide<double> z) const;
  void take(FixedComplex& z) const;

 private:
  Period period_;
  double log2_radius_;
  std::int32_t scale_exponent_;      ///< The series is in (z 2^scale_exponent)^2, which is below 1 where it holds.
  std::vector<FixedComplex> terms_;  ///< The constant one first.
  std::vector<Wide<double>> slope_terms_;
};

}  // namespace escapade
