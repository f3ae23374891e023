#include "render/reference/reference_orbits.h"

#include <algorithm>
#include <optional>

#include "render/platform/task.h"
#include "render/reference/skips/skip_builder.h"

namespace escapade {
namespace {

/// Indices into the table must leave their top bit free.
constexpr std::size_t most_points = (std::size_t{1} << 31) - (1 << 20);
constexpr double least_bits_for_two_cores = 2000;

OrbitSpec spec_of(OrbitKind kind, const Point& anchor, double resolution, const OrbitsOrder& order) {
  return {.kind = kind,
          .start = kind == OrbitKind::centre ? anchor : Point{},
          .c = kind == OrbitKind::mandelbrot ? anchor : order.need.c,
          .bailout = order.need.bailout,
          .log2_resolution = resolution,
          .formula = order.need.formula.power(),
          .shortcuts = order.shortcuts};
}

bool serves(const Point& anchor, double coarsest, const ReferenceNeed& need) {
  return coarsest <= log2_resolution(need) &&
         log2_farthest_pixel(anchor, need) <= need.scale.log2_radius + spare_bits(need.precision, Fit::exact);
}

std::shared_ptr<const Orbit> extended(std::shared_ptr<const Orbit> earlier, const OrbitSpec& spec,
                                      const OrbitGoal& goal, MemoryBudget& budget, const Watcher& watcher) {
  if (earlier && earlier->meets(goal)) return earlier;
  auto orbit = earlier ? std::make_shared<Orbit>(*earlier) : std::make_shared<Orbit>(spec, budget);
  orbit->extend(goal, budget, watcher);
  return orbit;
}

void extend(ReferenceOrbits& orbits, const OrbitsOrder& order, MemoryBudget& budget, const Watcher& watcher) {
  const ReferenceNeed& need = order.need;
  const Surplus& surplus = order.surplus;
  // An orbit that would leave no room for its table is given up early.
  const std::size_t room = std::min(budget.limit() / PackedTable::least_bytes_per_point, most_points);
  // The surplus alone must never break the budget.
  const std::int64_t iterations =
      std::max(need.iterations, std::min(surplus.iterations, static_cast<std::int64_t>(room / 16)));
  // Digits cost less than length, so there are some to spare for extending the orbits later.
  const double surplus_bits = std::min(8 * surplus.octaves, 2 * surplus.octaves + 48) * need.formula.degree() / 2;
  const double resolution = log2_resolution(need) - surplus_bits;
  const double reach = need.scale.log2_radius - surplus.reach_octaves;
  if (need.set == SetKind::mandelbrot) {
    orbits.critical = extended(orbits.critical, spec_of(OrbitKind::mandelbrot, orbits.anchor, resolution, order),
                               {iterations, reach, room, order.milestone}, budget, watcher);
    return;
  }

  const OrbitSpec centre_spec = spec_of(OrbitKind::centre, orbits.anchor, resolution, order);
  const OrbitGoal critical_goal{iterations, log2_critical_reach(need) - need.formula.degree() * surplus.reach_octaves,
                                room};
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
  orbits.critical = extended(orbits.critical, spec_of(OrbitKind::critical, orbits.anchor, resolution, order),
                             critical_goal, budget, watcher.part(0, 0.5));
  OrbitSpec spec = centre_spec;
  spec.gain_floor = orbits.critical->julia_gain_floor();
  if (head_start) {
    while (!head_start->ready(Seconds(0.01))) watcher.report(0.5 + head_start->progress() / 2);
    const std::shared_ptr<Orbit> begun = head_start->take();
    begun->set_gain_floor(spec.gain_floor);
    orbits.centre = begun;
  }
  orbits.centre =
      extended(orbits.centre, spec,
               {iterations, reach, room - std::min(room, orbits.critical->points().size()), order.milestone}, budget,
               watcher.part(head_start ? 1 : 0.5, 1));
}

/// What tells whether stored orbits are worth reading.
struct StoredFacts {
  double critical_resolution;
  double anchor_resolution;
  std::int64_t steps;
  Seconds time;
};

void save(const ReferenceOrbits& orbits, const ReferenceNeed& need, MemoryBudget& budget, ReferenceStore& store) {
  store.save(need, orbits.anchor, [&](Archive& archive) {
    StoredFacts facts{orbits.critical->spec().log2_resolution, orbits.of_anchor().spec().log2_resolution,
                      orbits.of_anchor().steps(), orbits.time};
    archive(facts);
    archive.check();
    Orbit(*orbits.critical).transfer(archive, budget);
    if (orbits.centre) Orbit(*orbits.centre).transfer(archive, budget);
  });
}

/// Leaves the orbits as they are if the store has none that serve.
void load(ReferenceOrbits& orbits, const OrbitsOrder& order, MemoryBudget& budget, ReferenceStore& store) {
  const ReferenceNeed& need = order.need;
  store.load(need, [&](Archive& archive, const Point& anchor) {
    StoredFacts facts{};
    archive(facts);
    archive.check();
    // The table of a far longer orbit could take longer than a short orbit does, or not fit the budget.
    const bool is_too_long = !order.surplus.limit_may_rise && facts.steps / 4 > need.iterations;
    if (is_too_long || !serves(anchor, std::max(facts.critical_resolution, facts.anchor_resolution), need))
      return false;
    const auto read = [&](OrbitKind kind, double resolution) {
      auto orbit = std::make_shared<Orbit>(spec_of(kind, anchor, resolution, order), budget);
      orbit->transfer(archive, budget);
      return orbit;
    };
    const bool is_julia = need.set == SetKind::julia;
    orbits = {.anchor = anchor,
              .critical = read(is_julia ? OrbitKind::critical : OrbitKind::mandelbrot, facts.critical_resolution),
              .centre = is_julia ? read(OrbitKind::centre, facts.anchor_resolution) : nullptr,
              .source = ReferenceSource::disk,
              .time = facts.time,
              .stored_time = facts.time};
    return true;
  });
}

}  // namespace

double log2_resolution(const ReferenceNeed& need) {
  // A pass near 0 raises a Julia view to the formula's power, so its orbits need the digits of that.
  const double log2_shrinking = (need.formula.degree() - 1) * std::min(need.scale.log2_radius, 0.0);
  return need.scale.log2_pixel + (need.set == SetKind::julia ? log2_shrinking - 16 : 0);
}

double log2_critical_reach(const ReferenceNeed& need) {
  return need.formula.degree() * std::min(need.scale.log2_radius, 0.0) - 16;
}

bool ReferenceOrbits::have_kind_of(const ReferenceNeed& need) const {
  const SetKind set = centre ? SetKind::julia : SetKind::mandelbrot;
  return set == need.set && need.formula == critical->spec().formula && critical->spec().bailout == need.bailout;
}

bool ReferenceOrbits::can_extend_to(const ReferenceNeed& need) const {
  return have_kind_of(need) && (need.set == SetKind::mandelbrot || need.c == critical->spec().c) &&
         serves(anchor, std::max(critical->spec().log2_resolution, of_anchor().spec().log2_resolution), need);
}

ReferenceOrbits ReferenceOrbits::of_use_to(const ReferenceNeed& need) const {
  if (can_extend_to(need)) return *this;
  // The orbit of 0 depends on c alone, so it can serve a Julia view anywhere.
  const bool keeps_critical = need.set == SetKind::julia && have_kind_of(need) && critical->spec().c == need.c &&
                              critical->spec().log2_resolution <= log2_resolution(need);
  return {.anchor = need.centre, .critical = keeps_critical ? critical : nullptr};
}

void ReferenceOrbits::complete(const OrbitsOrder& order, MemoryBudget& budget, ReferenceStore& store,
                               const Watcher& watcher) {
  if (!(order.need.set == SetKind::julia ? centre : critical)) load(*this, order, budget, store);
  const Stopwatch clock;
  extend(*this, order, budget, watcher);
  time += clock.elapsed();
  if (time > store.site().least_time && time - stored_time > time / 10) {
    save(*this, order.need, budget, store);
    stored_time = time;
  }
}

}  // namespace escapade
