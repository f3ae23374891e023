#include "render/engine/plan/planner.h"

#include <algorithm>
#include <utility>

#include "render/engine/plan/slow_escapes.h"

namespace escapade {
namespace {

/// Before this many iterations, a slow passage is cheaper to sit out than to judge.
constexpr std::int64_t earliest_stall = 1 << 20;

/// An automatic limit climbs in steps, and one orbit should serve several of them while they are short.
std::int64_t surplus_iterations(const Scene& scene, std::int64_t limit) {
  return scene.iterations ? limit : std::clamp<std::int64_t>(16 * limit, 1 << 16, limit + (1 << 20));
}

/// How much deeper a zoom will be by the time that a reference begun now is ready, with some to spare.
double lead_octaves(const View& view, Heading heading, Seconds build_time) {
  const double lead = heading.octaves_per_second * (2 * build_time.count() + 0.1);
  return std::clamp(lead, 0.0, 8 + 0.15 * std::max(view.log2_zoom(), 0.0));
}

ReferenceNeed need_ahead(ReferenceNeed need, const View& view, Heading heading, double octaves) {
  if (norm(heading.target) > 0) need.centre = view.point_at(heading.target);
  need.scale.log2_pixel -= octaves;
  need.scale.log2_radius -= octaves;
  return need;
}

}  // namespace

Planner::Planner(Backend& backend, EngineOptions options, double surplus_octaves, Reuse reuse)
    : backend_(backend), options_(std::move(options)), surplus_octaves_(surplus_octaves), reuse_(reuse) {
  if (options_.family == Family::automatic)
    options_.family = backend.info().fast_double ? Family::with_double : Family::float_only;
}

void Planner::adopt(std::shared_ptr<const Reference> reference) {
  building_.reset();
  if (reference == reference_) return;
  if (reference && std::exchange(lineage_, reference->orbits().lineage) != reference->orbits().lineage) ++epoch_;
  reference_ = std::move(reference);
  table_is_current_ = false;
}

/// One that is on its way is worth having if it will do for a moving view, unless it is for far more iterations, or
/// for a c that the user has since left to rest at another.
void Planner::abandon_useless_build(const ReferenceNeed& need) {
  const bool c_rests = std::exchange(latest_c_, need.c) == need.c;
  if (!building_) return;
  const ReferenceNeed& made_for = building_->need;
  if (Reference::expected_fit(made_for, need) == Fit::none || made_for.iterations / 16 > need.iterations ||
      (need.set == SetKind::julia && c_rests && made_for.c != need.c))
    building_.reset();
}

void Planner::start_build(const Scene& scene, const ReferenceNeed& need, double lead) {
  const Surplus surplus{surplus_octaves_ + lead, surplus_iterations(scene, need.iterations)};
  std::shared_ptr<const Reference> previous = reference_;
  // One that draws nothing meanwhile must not stand in its successor's way.
  if (fit_ == Fit::none) reference_.reset();
  building_ = Building{need, Task<Built>([need, surplus, previous = std::move(previous),
                                          cache = options_.references](const Watcher& watcher) mutable {
                         const Stopwatch clock;
                         auto reference = cache->build(need, surplus, std::move(previous), watcher);
                         return Built{std::move(reference), clock.elapsed()};
                       })};
}

void Planner::collect_build(const ReferenceNeed& need, Seconds patience) {
  if (!building_ || !building_->task.ready(patience)) return;
  Task<Built> task = std::move(building_->task);
  building_.reset();
  Built built = task.take();
  build_time_ = built.time;
  const Fit new_fit = built.reference->fit(need);
  if (fit_ == Fit::exact && new_fit != Fit::exact) return;
  if (fit_ == Fit::rough && new_fit == Fit::none) return;
  adopt(std::move(built.reference));
  fit_ = new_fit;
}

Fit Planner::secure_reference(const Scene& scene, const ReferenceNeed& need, Patience patience, Heading heading) {
  fit_ = fit(need);
  abandon_useless_build(need);
  collect_build(need, {});
  if (fit_ != Fit::exact && reuse_ == Reuse::any) {
    std::shared_ptr<const Reference> found = options_.references->find(need);
    if (found && (found->fit(need) == Fit::exact || (fit_ == Fit::none && !building_))) {
      adopt(std::move(found));
      fit_ = fit(need);
    }
  }
  if (!building_) {
    const double lead = lead_octaves(scene.view, heading, build_time_);
    const ReferenceNeed ahead = lead > 0 ? need_ahead(need, scene.view, heading, lead) : need;
    if (fit_ != Fit::exact || (lead > 0 && fit(ahead) != Fit::exact)) start_build(scene, ahead, lead);
  }
  if (fit_ != Fit::exact) collect_build(need, fit_ == Fit::none ? patience.with_none : patience.with_rough);
  return fit_;
}

const std::byte* Planner::table_on_backend() {
  const PackedTable& table = reference_->table();
  if (backend_.info().kind == BackendKind::cpu) return table.data();
  if (!table_is_current_) {
    if (table_.bytes() < table.bytes() || table_.bytes() > (std::size_t{64} << 20))
      backend_.fit(table_, table.bytes() * 3 / 2);
    backend_.copy(table_.as<void>(), table.data(), table.bytes());
    table_is_current_ = true;
  }
  return table_.as<std::byte>();
}

std::optional<Plan> Planner::try_plan(const Scene& scene, Size size, std::int64_t limit, Patience patience,
                                      Heading heading) {
  latest_limit_ = limit;
  const CriticalProbe critical = scene.set == SetKind::julia ? prober_.of(scene, limit) : CriticalProbe{};
  Plan plan{.arithmetic = choose_arithmetic(scene, size, options_.family, critical)};
  if (plan.arithmetic.method == Method::direct) {
    adopt(nullptr);
    fit_ = Fit::exact;
    plan.walker = direct_walker(scene, size, limit, plan.arithmetic.precision);
  } else {
    const ReferenceNeed need{.set = scene.set,
                             .centre = scene.view.centre,
                             .c = scene.c,
                             .bailout = scene.bailout,
                             .scale = Scale(scene.view, size),
                             .iterations = limit,
                             .precision = plan.arithmetic.precision,
                             .formula = scene.formula,
                             .pattern = scene.look.pattern()};
    plan.fit = secure_reference(scene, need, patience, heading);
    if (plan.fit == Fit::none) return std::nullopt;
    plan.walker = perturbed_walker(scene, size, need, *reference_, table_on_backend(), options_.skipping, critical);
  }
  if (std::exchange(walker_kind_, plan.walker.index()) != plan.walker.index()) ++epoch_;
  plan.epoch = epoch_;
  return plan;
}

Plan Planner::plan(const Scene& scene, Size size, std::int64_t limit, const Watcher& watcher) {
  for (;;) {
    const std::optional<Plan> plan = try_plan(scene, size, limit, {Seconds(0.05), Seconds(0.05)});
    if (plan && plan->fit == Fit::exact) return *plan;
    watcher.report(progress().value_or(0));
  }
}

bool Planner::must_look_ahead(const Scene& scene) const {
  return !scene.iterations && scene.set == SetKind::julia && scene.formula.is_folded() &&
         !(lookahead_ && lookahead_->formula == scene.formula && lookahead_->c == scene.c);
}

void Planner::look_ahead(const Scene& scene) {
  if (must_look_ahead(scene))
    lookahead_ = {scene.formula, scene.c, slowest_escape(scene.formula, scene.c.to_complex())};
}

Prospects Planner::prospects(const Scene& scene) {
  const auto zero_escapes = [&] { return prober_.of(scene, latest_limit_).fate == CriticalProbe::Fate::escapes; };
  Prospects prospects{.has_chaos = scene.formula.is_folded()};
  if (scene.set == SetKind::julia && prospects.has_chaos && lookahead_ && !must_look_ahead(scene))
    prospects.late_escape = lookahead_->slowest_escape;
  // With folds, a Julia set can have an interior that 0 is not in.
  if (scene.set == SetKind::julia && !scene.formula.is_folded())
    prospects.all_escape = zero_escapes() || (reference_ && reference_->orbits().critical->has_escaped());
  if (!reference_) return prospects;
  const Orbit& orbit = reference_->orbits().of_anchor();
  for (auto steps = earliest_stall; std::cmp_less(steps, orbit.points().size()) && !prospects.stalls_at; steps *= 4) {
    // A gate stalls an orbit too, but one that the probe gets through is worth waiting for.
    if (orbit.stalls_by(steps) && !zero_escapes()) prospects.stalls_at = steps;
  }
  return prospects;
}

std::optional<double> Planner::progress() const {
  return building_ && fit_ != Fit::exact ? std::optional(building_->task.progress()) : std::nullopt;
}

}  // namespace escapade
