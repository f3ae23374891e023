// The reference of a power and its folds: its orbits, and their table.
#pragma once

#include <optional>

#include "render/reference/orbit/period_series.h"
#include "render/reference/reference_orbits.h"
#include "render/reference/skips/skip_builder.h"

namespace escapade {

class PowerReference final : public Reference {
 public:
  /// Throws BudgetError or Cancelled.
  PowerReference(ReferenceOrbits orbits, const ReferenceNeed& need, MemoryBudget& budget, const Watcher& watcher);

  [[nodiscard]] Fit fit(const ReferenceNeed& need) const override;
  /// How well a reference made for `made_for` is sure to fit.
  static Fit expected_fit(const ReferenceNeed& made_for, const ReferenceNeed& need);
  [[nodiscard]] bool can_extend_to(const ReferenceNeed& need) const override { return orbits_.can_extend_to(need); }
  [[nodiscard]] const std::shared_ptr<const int>& lineage() const override { return orbits_.lineage; }
  [[nodiscard]] Precision precision() const override { return table_.precision(); }
  [[nodiscard]] std::span<const std::byte> block() const override { return {table_.data(), table_.bytes()}; }
  [[nodiscard]] ReferenceSource source() const override { return orbits_.source; }

  [[nodiscard]] const ReferenceOrbits& orbits() const { return orbits_; }
  [[nodiscard]] const PackedTable& table() const { return table_; }
  [[nodiscard]] std::size_t bytes() const override { return table_.bytes() + table_.points() * sizeof(Wide<double>); }
  /// Of the orbit of 0, longest period first.
  [[nodiscard]] const std::vector<PeriodSeries>& period_series() const { return period_series_; }
  /// log2 of the largest offset whose rounding matters in that view.
  [[nodiscard]] double log2_reach(const ReferenceNeed& need) const;
  /// For a Julia set: how far the view's c has moved from the orbits' own.
  [[nodiscard]] Wide<double> c_offset(const ReferenceNeed& need) const;
  [[nodiscard]] std::int32_t gain_floor() const;

 private:
  ReferenceOrbits orbits_;
  PackedTable table_;
  std::vector<PeriodSeries> period_series_;
};

}  // namespace escapade
