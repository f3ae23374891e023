#include "render/reference/power_reference.h"

#include <algorithm>

#include "render/platform/task.h"

namespace escapade {
namespace {

/// Of an orbit's guard bits, those that a moving view may use up.
constexpr double rough_resolution_bits = 32;

/// From this many points on, the cycles are found on another core while the table is built.
constexpr std::size_t least_points_for_two_cores = 5'000;

/// A minibrot far larger than the view has a scaled plane in which doubles cannot tell its pixels apart.
double log2_largest_minibrot(const ReferenceNeed& need) {
  return need.set == SetKind::julia ? 0 : need.scale.log2_pixel + 40;
}

/// Whether pixels can make up for a move of c by perturbation. The move is added to their offsets at every step, so it
/// weighs most where the view's image is smallest: at first, or a step later if the view is near 0.
bool can_absorb(Wide<double> c_offset, const ReferenceNeed& need) {
  const double log2_radius = need.scale.log2_radius;
  const double log2_shrinking =
      (need.formula.degree() - 1) * std::min(0.0, log2_sum(log2_abs(need.centre.to_wide()) + 1, log2_radius));
  return log2_abs(c_offset) <= log2_radius + log2_shrinking + spare_bits(need.precision, Fit::rough) - 4;
}

}  // namespace

PowerReference::PowerReference(ReferenceOrbits orbits, const ReferenceNeed& need, MemoryBudget& budget,
                               const Watcher& watcher)
    : orbits_(std::move(orbits)) {
  const bool is_long = orbits_.critical->points().size() >= least_points_for_two_cores;
  const auto find = [&](const Watcher&) {
    period_series_ = find_period_series(*orbits_.critical, log2_largest_minibrot(need), need.iterations, watcher.stop);
  };
  std::optional<Task<void>> helper;
  if (is_long) helper.emplace(find);
  table_ = PackedTable(need.precision, need.patterns, *orbits_.critical, orbits_.centre.get(), budget, watcher);
  helper ? helper->take() : find(watcher);
}

Wide<double> PowerReference::c_offset(const ReferenceNeed& need) const {
  const Point& c = orbits_.critical->spec().c;
  return need.set == SetKind::mandelbrot || need.c == c ? Wide<double>{} : need.c.offset_from(c);
}

double PowerReference::log2_reach(const ReferenceNeed& need) const {
  return std::max(log2_farthest_pixel(orbits_.anchor, need), orbits_.of_anchor().log2_end_distance(need.iterations));
}

Fit PowerReference::fit(const ReferenceNeed& need) const {
  if (!orbits_.have_kind_of(need) || table_.precision() != need.precision || !table_.traces(need.patterns) ||
      !can_absorb(c_offset(need), need))
    return Fit::none;
  double excess = log2_reach(need) - need.scale.log2_radius;
  if (orbits_.centre)
    excess = std::max(excess, (orbits_.critical->log2_end_distance(need.iterations) - log2_critical_reach(need)) /
                                  need.formula.degree());
  if (excess <= spare_bits(need.precision, Fit::exact) && can_extend_to(need)) return Fit::exact;
  const bool resolves = orbits_.of_anchor().spec().log2_resolution <= log2_resolution(need) + rough_resolution_bits;
  return resolves && excess <= spare_bits(need.precision, Fit::rough) ? Fit::rough : Fit::none;
}

Fit PowerReference::expected_fit(const ReferenceNeed& made_for, const ReferenceNeed& need) {
  if (made_for.set != need.set || made_for.formula != need.formula || made_for.bailout != need.bailout ||
      made_for.precision != need.precision || (!need.patterns.empty() && made_for.patterns != need.patterns))
    return Fit::none;
  const bool has_c_moved = need.set == SetKind::julia && made_for.c != need.c;
  if (has_c_moved && !can_absorb(need.c.offset_from(made_for.c), need)) return Fit::none;
  const double excess =
      std::max(log2_farthest_pixel(made_for.centre, need), made_for.scale.log2_radius) - need.scale.log2_radius;
  if (!has_c_moved && excess <= spare_bits(need.precision, Fit::exact)) return Fit::exact;
  return excess <= spare_bits(need.precision, Fit::rough) + 8 ? Fit::rough : Fit::none;
}

std::int32_t PowerReference::gain_floor() const {
  return orbits_.centre ? orbits_.critical->julia_gain_floor() : interior_floor;
}

}  // namespace escapade
