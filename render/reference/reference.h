// The orbits and table that a perturbed view is drawn from, and the rules for reusing them.
#pragma once

#include "render/reference/skip_builder.h"
#include "render/scene/view.h"

namespace escapade {

/// What a view asks of its reference.
struct ReferenceNeed {
  SetKind set;
  Point centre;
  Point c;
  double bailout;
  Scale scale;
  std::int64_t iterations;
  Precision precision;
};

/// Room to spare in a new reference, so that it outlasts the view that it was made for.
struct Surplus {
  double octaves = 0;
  std::int64_t iterations = 0;
};

enum class Fit : std::uint8_t {
  none,
  rough,  ///< Looks right while the view moves.
  exact,  ///< Meets the accuracy rule.
};

/// Immutable, so that threads can share it.
class Reference {
 public:
  /// Carries on from `previous`, which may be null, where it can. Throws BudgetError or Cancelled.
  Reference(const ReferenceNeed& need, Surplus surplus, const Reference* previous, std::size_t budget_bytes,
            const Watcher& watcher);

  [[nodiscard]] Fit fit(const ReferenceNeed& need) const;
  /// How well a reference made for `made_for` is sure to fit.
  static Fit expected_fit(const ReferenceNeed& made_for, const ReferenceNeed& need);
  /// Whether pixels paused on `earlier` can go on with this one.
  [[nodiscard]] bool continues(const Reference& earlier) const {
    return lineage_ == earlier.lineage_ && table_.precision() == earlier.table_.precision();
  }

  [[nodiscard]] const Point& anchor() const { return orbits_.anchor; }
  [[nodiscard]] const PackedTable& table() const { return table_; }
  /// log2 of the largest offset whose rounding matters in that view.
  [[nodiscard]] double log2_reach(const ReferenceNeed& need) const;
  [[nodiscard]] std::int32_t gain_floor() const;

 private:
  struct Orbits {
    Point anchor;
    std::shared_ptr<const Orbit> critical;
    std::shared_ptr<const Orbit> centre;  ///< Null for the Mandelbrot set.

    [[nodiscard]] const Orbit& of_anchor() const { return centre ? *centre : *critical; }
  };

  [[nodiscard]] bool has_formula_of(const ReferenceNeed& need) const;
  [[nodiscard]] bool can_extend_to(const ReferenceNeed& need) const;
  static Orbits compute(const ReferenceNeed& need, Surplus surplus, const Reference* previous, std::size_t budget_bytes,
                        const Watcher& watcher);

  Orbits orbits_;
  PackedTable table_;
  std::shared_ptr<const int> lineage_;  ///< Shared by a reference and its extensions.
};

}  // namespace escapade
