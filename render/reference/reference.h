// What a perturbed view is drawn from, and the rules for reusing it.
#pragma once

#include <span>

#include "render/math/channels/pattern.h"
#include "render/scene/formula/formula.h"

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
  Formula formula;
  Patterns patterns;
  Stretch stretch;
};

/// Room to spare in a new reference, so that it outlasts the view that it was made for.
struct Surplus {
  double octaves = 0;  ///< That it has the digits for, which cost little.
  std::int64_t iterations = 0;
  double reach_octaves = 0;  ///< That its orbits are long enough for, which can take them all the way to the limit.
  bool limit_may_rise = false;
};

enum class Fit : std::uint8_t {
  none,
  rough,  ///< Looks right while the view or c moves.
  exact,  ///< Meets the accuracy rule.
};

enum class ReferenceSource : std::uint8_t { computed, disk };

/// A PowerReference or a TypedReference, as the formula has it. Immutable, so that threads can share it.
class Reference {
 public:
  Reference() = default;
  Reference(const Reference&) = delete;
  Reference& operator=(const Reference&) = delete;
  virtual ~Reference() = default;

  [[nodiscard]] virtual Fit fit(const ReferenceNeed& need) const = 0;
  /// Whether its orbits, made longer, would fit exactly.
  [[nodiscard]] virtual bool can_extend_to(const ReferenceNeed& need) const = 0;
  /// Shared by a reference and its extensions.
  [[nodiscard]] virtual const std::shared_ptr<const int>& lineage() const = 0;
  [[nodiscard]] virtual Precision precision() const = 0;
  /// What a backend needs a copy of.
  [[nodiscard]] virtual std::span<const std::byte> block() const = 0;
  [[nodiscard]] virtual ReferenceSource source() const = 0;
  /// All that it holds.
  [[nodiscard]] virtual std::size_t bytes() const = 0;

  /// Whether this one serves wherever `earlier` does.
  [[nodiscard]] bool continues(const Reference& earlier) const {
    return lineage() == earlier.lineage() && precision() == earlier.precision();
  }
};

/// By how many bits offsets may exceed the view's own radius.
inline double spare_bits(Precision precision, Fit fit) {
  if (precision == Precision::float32) return fit == Fit::exact ? 1.1 : 9;
  return fit == Fit::exact ? 6 : 26;
}

inline double log2_sum(double a, double b) { return std::max(a, b) + std::log2(1 + std::exp2(-std::abs(a - b))); }

inline double log2_farthest_pixel(const Point& anchor, const ReferenceNeed& need) {
  return log2_sum(log2_abs(need.centre.offset_from(anchor)), need.scale.log2_radius);
}

}  // namespace escapade
