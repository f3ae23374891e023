// The orbits of a typed reference: that of the anchor, and those that pixels jump to from there.
#pragma once

#include <deque>

#include "render/platform/watcher.h"
#include "render/reference/memory_budget.h"
#include "render/reference/typed/skip_tree.h"
#include "render/reference/typed/step_study.h"
#include "render/scene/formula/orbits.h"

namespace escapade {

enum class Splitting : std::uint8_t { off, on };

struct OrbitSetSpec {
  Iteration iteration;
  BigComplex anchor;  ///< In the precision that all the orbits have.
  Precision precision;
  Splitting splitting;
  Patterns patterns;
  std::int64_t steps;
  /// Of the views that it serves.
  Wide<double> least_radius;
  Wide<double> most_radius;
  /// No two pixels are ever nearer than about this, so an orbit that returns as near to itself can end.
  Wide<double> closeness;
};

/// A TypedTable on the host, in doubles.
struct OrbitRows {
  std::vector<Row<double>> rows;
  std::vector<Wide<double>> values;
  std::vector<Dip<double>> dips{{{}, zero_exponent, zero_exponent, {}}};
  std::vector<Jump<double>> jumps{{}};
  std::vector<Map> linear_parts;
  SkipTree skips;
  std::uint32_t asymptote_row = 0;
  bool is_cut_short = false;  ///< Some orbit ended only because it had enough steps.
  std::vector<MemoryBudget::Lease> leases;
};

/// Throws BudgetError or Cancelled.
OrbitRows trace_orbits(const OrbitSetSpec& spec, MemoryBudget& budget, const Watcher& watcher);

}  // namespace escapade
