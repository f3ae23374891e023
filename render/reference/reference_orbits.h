// The one or two orbits of a power's reference, and how they are carried on to what a view needs.
#pragma once

#include "render/reference/orbit/orbit.h"
#include "render/reference/store/reference_store.h"

namespace escapade {

struct OrbitsOrder {
  const ReferenceNeed& need;
  Surplus surplus;
  Shortcuts shortcuts;
  Milestone* milestone;  ///< It may be null.
};

/// A null orbit has not been begun.
struct ReferenceOrbits {
  Point anchor;  ///< The point that pixels are offset from.
  std::shared_ptr<const Orbit> critical;
  std::shared_ptr<const Orbit> centre;                           ///< Only for a Julia set.
  std::shared_ptr<const int> lineage = std::make_shared<int>();  ///< Shared by a reference and its extensions.
  ReferenceSource source = ReferenceSource::computed;
  Seconds time{};         ///< That they have taken to compute.
  Seconds stored_time{};  ///< Of that, what the store would spare.

  [[nodiscard]] const Orbit& of_anchor() const { return centre ? *centre : *critical; }
  /// Whether they are of that formula and set, with that bailout, whatever c is.
  [[nodiscard]] bool have_kind_of(const ReferenceNeed& need) const;
  /// Whether, made longer, they would fit exactly.
  [[nodiscard]] bool can_extend_to(const ReferenceNeed& need) const;
  /// What a reference for that need can take over from them.
  [[nodiscard]] ReferenceOrbits of_use_to(const ReferenceNeed& need) const;

  /// Carries them on, or takes them from the store, and leaves slow ones there. Throws BudgetError or Cancelled.
  void complete(const OrbitsOrder& order, MemoryBudget& budget, ReferenceStore& store, const Watcher& watcher);
};

/// What a view asks of OrbitSpec::log2_resolution.
double log2_resolution(const ReferenceNeed& need);
/// What a Julia view asks of OrbitGoal::log2_reach, for the orbit of 0.
double log2_critical_reach(const ReferenceNeed& need);

}  // namespace escapade
