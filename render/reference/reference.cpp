#include "render/reference/reference.h"

#include <fmt/format.h>

#include <algorithm>

namespace escapade {
namespace {

/// Indices into the table must leave their top bit free.
constexpr std::size_t most_points = std::size_t{1} << 29;
/// Of an orbit's guard bits, those that a moving view may use up.
constexpr double rough_resolution_bits = 32;

/// By how many bits offsets may exceed the view's own radius.
double spare_bits(Precision precision, Fit fit) {
  if (precision == Precision::float32) return fit == Fit::exact ? 1.1 : 9;
  return fit == Fit::exact ? 6 : 26;
}

/// A pass near 0 squares a Julia view, so its orbits need the digits of that square.
double log2_resolution(SetKind set, const Scale& scale) {
  return set == SetKind::julia ? scale.log2_pixel + std::min(scale.log2_radius, 0.0) - 16 : scale.log2_pixel;
}

double log2_critical_reach(const Scale& scale) { return 2 * std::min(scale.log2_radius, 0.0) - 16; }

double log2_sum(double a, double b) { return std::max(a, b) + std::log2(1 + std::exp2(-std::abs(a - b))); }

double log2_farthest_pixel(const Point& anchor, const ReferenceNeed& need) {
  return log2_sum(log2_abs(need.centre.offset_from(anchor)), need.scale.log2_radius);
}

std::shared_ptr<const Orbit> extended(std::shared_ptr<const Orbit> earlier, const OrbitSpec& spec,
                                      const OrbitGoal& goal, const Watcher& watcher) {
  if (earlier && earlier->meets(goal)) return earlier;
  auto orbit = earlier ? std::make_shared<Orbit>(*earlier) : std::make_shared<Orbit>(spec);
  orbit->extend(goal, watcher);
  return orbit;
}

}  // namespace

Reference::Reference(const ReferenceNeed& need, Surplus surplus, const Reference* previous, std::size_t budget_bytes,
                     const Watcher& watcher)
    : orbits_(compute(need, surplus, previous, budget_bytes, watcher)),
      table_(need.precision, *orbits_.critical, orbits_.centre.get(), watcher),
      lineage_(previous != nullptr && previous->can_extend_to(need) ? previous->lineage_ : std::make_shared<int>()) {}

Reference::Orbits Reference::compute(const ReferenceNeed& need, Surplus surplus, const Reference* previous,
                                     std::size_t budget_bytes, const Watcher& watcher) try {
  const bool julia = need.set == SetKind::julia;
  Orbits orbits{need.centre, nullptr, nullptr};
  if (previous != nullptr && previous->can_extend_to(need)) {
    orbits = previous->orbits_;
  } else if (julia && previous != nullptr && previous->has_formula_of(need) &&
             previous->orbits_.critical->spec().log2_resolution <= log2_resolution(need.set, need.scale)) {
    orbits.critical = previous->orbits_.critical;
  }
  const std::size_t room = std::min(budget_bytes / PackedTable::bytes_per_point, most_points);
  // The surplus alone must never break the budget.
  const std::int64_t iterations =
      std::max(need.iterations, std::min(surplus.iterations, static_cast<std::int64_t>(room / 4)));
  const double resolution = log2_resolution(need.set, need.scale) - 8 * surplus.octaves;
  const double reach = need.scale.log2_radius - surplus.octaves;
  if (!julia) {
    orbits.critical = extended(orbits.critical, {OrbitKind::mandelbrot, {}, orbits.anchor, need.bailout, resolution},
                               {iterations, reach, room}, watcher);
    return orbits;
  }
  orbits.critical =
      extended(orbits.critical, {OrbitKind::critical, {}, need.c, need.bailout, resolution},
               {iterations, log2_critical_reach(need.scale) - 2 * surplus.octaves, room}, watcher.part(0, 0.5));
  orbits.centre = extended(
      orbits.centre,
      {OrbitKind::centre, orbits.anchor, need.c, need.bailout, resolution, orbits.critical->julia_gain_floor()},
      {iterations, reach, room - std::min(room, orbits.critical->points().size())}, watcher.part(0.5, 1));
  return orbits;
} catch (const BudgetError&) {
  throw BudgetError(
      fmt::format("this view needs a reference orbit past the memory budget of {} MiB; lower the iterations or raise "
                  "--reference-memory",
                  budget_bytes >> 20));
}

bool Reference::has_formula_of(const ReferenceNeed& need) const {
  const OrbitSpec& spec = orbits_.critical->spec();
  if (spec.bailout != need.bailout) return false;
  return need.set == SetKind::julia ? orbits_.centre && spec.c == need.c : !orbits_.centre;
}

bool Reference::can_extend_to(const ReferenceNeed& need) const {
  const double coarsest =
      std::max(orbits_.critical->spec().log2_resolution, orbits_.of_anchor().spec().log2_resolution);
  return has_formula_of(need) && coarsest <= log2_resolution(need.set, need.scale) &&
         log2_farthest_pixel(orbits_.anchor, need) <= need.scale.log2_radius + spare_bits(need.precision, Fit::exact);
}

double Reference::log2_reach(const ReferenceNeed& need) const {
  return std::max(log2_farthest_pixel(orbits_.anchor, need), orbits_.of_anchor().log2_end_distance(need.iterations));
}

Fit Reference::fit(const ReferenceNeed& need) const {
  if (!has_formula_of(need) || table_.precision() != need.precision) return Fit::none;
  double excess = log2_reach(need) - need.scale.log2_radius;
  if (orbits_.centre)
    excess =
        std::max(excess, (orbits_.critical->log2_end_distance(need.iterations) - log2_critical_reach(need.scale)) / 2);
  if (excess <= spare_bits(need.precision, Fit::exact) && can_extend_to(need)) return Fit::exact;
  const bool resolves =
      orbits_.of_anchor().spec().log2_resolution <= log2_resolution(need.set, need.scale) + rough_resolution_bits;
  return resolves && excess <= spare_bits(need.precision, Fit::rough) ? Fit::rough : Fit::none;
}

Fit Reference::expected_fit(const ReferenceNeed& made_for, const ReferenceNeed& need) {
  if (made_for.set != need.set || made_for.bailout != need.bailout || made_for.precision != need.precision)
    return Fit::none;
  if (need.set == SetKind::julia && made_for.c != need.c) return Fit::none;
  const double excess =
      std::max(log2_farthest_pixel(made_for.centre, need), made_for.scale.log2_radius) - need.scale.log2_radius;
  if (excess <= spare_bits(need.precision, Fit::exact)) return Fit::exact;
  return excess <= spare_bits(need.precision, Fit::rough) + 8 ? Fit::rough : Fit::none;
}

std::int32_t Reference::gain_floor() const {
  return orbits_.centre ? orbits_.critical->julia_gain_floor() : interior_floor;
}

}  // namespace escapade
