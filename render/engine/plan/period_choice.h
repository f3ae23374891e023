// Decides whether a view's pixels can take whole periods of a minibrot at a time, and of which.
#pragma once

#include <algorithm>

#include "render/reference/power_reference.h"
#include "render/scene/scene.h"

namespace escapade {

/// The longest cycle of the reference that meets the accuracy rule in this view and saves time. Its period is 0 if
/// there is none.
PeriodMap<double> choose_period_map(const ReferenceNeed& need, const PowerReference& reference);

template <class Real>
PeriodMap<Real> period_map_from(const PeriodMap<double>& cycle) {
  PeriodMap<Real> result{.to_w = wide_from<Real>(cycle.to_w),
                         .from_w = wide_from<Real>(cycle.from_w),
                         .to_offset = wide_from<Real>(cycle.to_offset),
                         .by_c = cycle.by_c,
                         .most_offset_norm = cycle.most_offset_norm,
                         .least_spread = cycle.least_spread,
                         .degree = cycle.degree,
                         .period = cycle.period};
  for (int row = 0; row <= most_period_degree; ++row)
    std::ranges::transform(cycle.rows[row].terms, result.rows[row].terms, complex_from<Real, double>);
  return result;
}

}  // namespace escapade
