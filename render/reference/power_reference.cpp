
#include <algorithm>

#include "render/platform/task.h"
#include "render/reference/power_reference.h"

namespace escapade {
namespace {

/// Indices into the table must leave their top bit free.
constexpr std::size_t most_points = std::size_t{1} << 29;
/// Of an orbit's guard bits, those that a moving view may use up.
constexpr double rough_resolution_bits = 32;

constexpr double least_bits_for_two_cores = 2000;
/// From this many points on, the cycles are found on another core while the table is built.
constexpr std::size_t least_points_for_two_cores = 50'000;

/// A pass near 0 raises a Julia view to the formula's power, so its orbits need the digits of that.
double log2_resolution(const ReferenceNeed& need) {
  const double log2_shrinking = (need.formula.degree() - 1) * std::min(need.scale.log2_radius, 0.0);
  return need.scale.log2_pixel + (need.set == SetKind::julia ? log2_shrinking - 16 : 0);
}

double log2_critical_reach(const ReferenceNeed& need) {
  return need.formula.degree() * std::min(need.scale.log2_radius, 0.0) - 16;
}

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

std::shared_ptr<const Orbit> extended(std::shared_ptr<const Orbit> earlier, const OrbitSpec& spec,
                                      const OrbitGoal& goal, MemoryBudget& budget, const Watcher& watcher) {
  if (earlier && earlier->meets(goal)) return earlier;
  auto orbit = earlier ? std::make_shared<Orbit>(*earlier) : std::make_shared<Orbit>(spec, budget);
  orbit->extend(goal, budget, watcher);
  return orbit;
}

ReferenceOrbits completed(ReferenceOrbits orbits, const ReferenceNeed& need, Surplus surplus,
                          const Shortcuts& shortcuts, MemoryBudget& budget, const Watcher& watcher) {
  // An orbit that would leave no room for its table is given up early.
  const std::size_t room = std::min(budget.limit() / PackedTable::least_bytes_per_point, most_points);
  // The surplus alone must never break the budget.
  const std::int64_t iterations =
      std::max(need.iterations, std::min(surplus.iterations, static_cast<std::int64_t>(room / 16)));
  // Digits cost less than length, so there are some to spare for extending the orbits later.
  const double surplus_bits = std::min(8 * surplus.octaves, 2 * surplus.octaves + 48) * need.formula.degree() / 2;
  const double resolution = log2_resolution(need) - surplus_bits;
  const double reach = need.scale.log2_radius - surplus.octaves;
  const auto spec_of = [&](OrbitKind kind, const Point& start, const Point& c) {
    return OrbitSpec{kind, start, c, need.bailout, resolution, interior_floor, need.formula.power(), shortcuts};
  };
  if (need.set == SetKind::mandelbrot) {
    orbits.critical = extended(orbits.critical, spec_of(OrbitKind::mandelbrot, {}, orbits.anchor),
                               {iterations, reach, room}, budget, watcher);
    return orbits;
  }

  const OrbitSpec centre_spec = spec_of(OrbitKind::centre, orbits.anchor, need.c);
  const OrbitGoal critical_goal{iterations, log2_critical_reach(need) - need.formula.degree() * surplus.octaves, room};
  // With many digits, a new orbit of the centre starts on another core. Until the orbit of 0 has shown how far an
  // interior orbit must contract, it goes only as far as the least that can be asked.
  std::optional<Task<std::shared_ptr<Orbit>>> head_start;
  if (!orbits.centre && !orbits.critical && resolution < -least_bits_for_two_cores) {
    head_start.emplace([&](const Watcher& own) {
      auto orbit = std::make_shared<Orbit>(centre_spec, budget);
      orbit->extend({iterations, reach, room}, budget, own);
      return orbit;
    });
  }
  orbits.critical =
      extended(orbits.critical, spec_of(OrbitKind::critical, {}, need.c), critical_goal, budget, watcher.part(0, 0.5));
  OrbitSpec spec = centre_spec;
  spec.gain_floor = orbits.critical->julia_gain_floor();
  if (head_start) {
    while (!head_start->ready(Seconds(0.01))) watcher.report(0.5 + head_start->progress() / 2);
    const std::shared_ptr<Orbit> begun = head_start->take();
    begun->set_gain_floor(spec.gain_floor);
    orbits.centre = begun;
  }
  orbits.centre =
      extended(orbits.centre, spec, {iterations, reach, room - std::min(room, orbits.critical->points().size())},
               budget, watcher.part(head_start ? 1 : 0.5, 1));
  return orbits;
}

}  // namespace

ReferenceOrbits ReferenceOrbits::starting_from(const PowerReference* previous, const ReferenceNeed& need) {
  if (previous == nullptr) return {.anchor = need.centre};
  if (previous->can_extend_to(need)) return previous->orbits();
  // The orbit of 0 depends on c alone, so it can serve a Julia view anywhere.
  const std::shared_ptr<const Orbit>& critical = previous->orbits().critical;
  const bool serves = need.set == SetKind::julia && previous->has_kind_of(need) && critical->spec().c == need.c &&
                      critical->spec().log2_resolution <= log2_resolution(need);
  return {.anchor = need.centre, .critical = serves ? critical : nullptr};
}

PowerReference::PowerReference(ReferenceOrbits orbits, const ReferenceNeed& need, Surplus surplus,
                               const Shortcuts& shortcuts, MemoryBudget& budget, const Watcher& watcher)
    : orbits_(completed(std::move(orbits), need, surplus, shortcuts, budget, watcher)) {
  const bool is_long = orbits_.critical->points().size() >= least_points_for_two_cores;
  const auto find = [&](const Watcher&) {
    period_series_ = find_period_series(*orbits_.critical, log2_largest_minibrot(need), need.iterations, watcher.stop);
  };
  std::optional<Task<void>> helper;
  if (is_long) helper.emplace(find);
  table_ = PackedTable(need.precision, need.patterns, *orbits_.critical, orbits_.centre.get(), budget, watcher);
  helper ? helper->take() : find(watcher);
}

bool PowerReference::has_kind_of(const ReferenceNeed& need) const {
  const SetKind set = orbits_.centre ? SetKind::julia : SetKind::mandelbrot;
  return set == need.set && need.formula == orbits_.critical->spec().formula &&
         orbits_.critical->spec().bailout == need.bailout;
}

Wide<double> PowerReference::c_offset(const ReferenceNeed& need) const {
  const Point& c = orbits_.critical->spec().c;
  return need.set == SetKind::mandelbrot || need.c == c ? Wide<double>{} : need.c.offset_from(c);
}

bool PowerReference::can_extend_to(const ReferenceNeed& need) const {
  if (!has_kind_of(need) || (need.set == SetKind::julia && need.c != orbits_.critical->spec().c)) return false;
  const double coarsest =
      std::max(orbits_.critical->spec().log2_resolution, orbits_.of_anchor().spec().log2_resolution);
  return coarsest <= log2_resolution(need) &&
         log2_farthest_pixel(orbits_.anchor, need) <= need.scale.log2_radius + spare_bits(need.precision, Fit::exact);
}

double PowerReference::log2_reach(const ReferenceNeed& need) const {
  return std::max(log2_farthest_pixel(orbits_.anchor, need), orbits_.of_anchor().log2_end_distance(need.iterations));
}

Fit PowerReference::fit(const ReferenceNeed& need) const {
  if (!has_kind_of(need) || table_.precision() != need.precision || !table_.traces(need.patterns) ||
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
