// Finds the minibrots whose periods an orbit of 0 goes round, and the maps that take one such period at a time.
#pragma once

#include <array>

#include "render/math/perturbation/period_map.h"
#include "render/reference/orbit/orbit.h"

namespace escapade {

/// In the scaled plane, one period takes w to the sum of terms[j][i] w^2i e^j, for a scaled offset e in c.
struct PeriodSeries {
  using Terms = std::array<std::array<Complex<double>, most_period_degree + 1>, most_period_degree + 1>;

  Terms terms{};
  Wide<double> by_z;  ///< The derivative of z after one period by z1. It scales z to w.
  Wide<double> by_c;
  std::uint32_t period = 0;
  double bits = 0;  ///< That its terms are good to: they have the rounding of every point in them.

  /// One period's Curvature sum in the scaled plane, and the part of it whose squares were too small to be followed.
  double curvature = 0;
  double lost_curvature = 0;
  /// An offset e moves the period's points no further than an offset of this many times |e| in w^2 does.
  double offset_weight = 0;

  /// A bound on what the map leaves out if it stops at `degree`, for |w| up to period_radius and |e| up to `offset`.
  [[nodiscard]] double error(int degree, double offset) const;
};

/// Fewer periods than this are quicker by skips.
constexpr int least_periods = 24;

/// Longest period first. Minibrots larger than 2^log2_most_size are left out, and those that `iterations` cannot
/// go round often.
std::vector<PeriodSeries> find_period_series(const Orbit& orbit, double log2_most_size, std::int64_t iterations,
                                             const std::stop_token& stop);

}  // namespace escapade
