#include "render/engine/planner.h"

#include <algorithm>

namespace escapade {

Planner::Planner(Backend& backend, EngineOptions options, double surplus_octaves)
    : backend_(backend), options_(options), surplus_octaves_(surplus_octaves) {
  if (options_.family == Family::automatic)
    options_.family = backend.info().fast_double ? Family::with_double : Family::float_only;
}

void Planner::adopt(std::shared_ptr<const Reference> reference) {
  building_.reset();
  if (reference == reference_) return;
  if (!reference || !reference_ || !reference->continues(*reference_)) ++epoch_;
  reference_ = std::move(reference);
  table_is_current_ = false;
}

Fit Planner::secure_reference(const ReferenceNeed& need, Surplus surplus, Seconds patience) {
  const auto current_fit = [&] { return reference_ ? reference_->fit(need) : Fit::none; };
  const auto collect = [&](Seconds wait) {
    if (!building_ || !building_->task.ready(wait)) return;
    auto task = std::move(building_->task);
    building_.reset();
    adopt(task.take());
  };
  if (current_fit() == Fit::exact) {
    building_.reset();
    return Fit::exact;
  }
  // One that is on its way is worth having if it will do for a moving view, unless it is for far more iterations.
  if (building_ && (Reference::expected_fit(building_->need, need) == Fit::none ||
                    building_->need.iterations / 16 > need.iterations))
    building_.reset();
  collect({});
  if (current_fit() == Fit::exact) return Fit::exact;
  if (!building_) {
    building_ = Building{
        need, Task<std::shared_ptr<const Reference>>(
                  [need, surplus, previous = reference_, budget = options_.reference_bytes](const Watcher& watcher) {
                    return std::make_shared<const Reference>(need, surplus, previous.get(), budget, watcher);
                  })};
  }
  collect(patience);
  return current_fit();
}

std::optional<Plan> Planner::try_plan(const Scene& scene, Size size, std::int64_t limit, Seconds patience) {
  Plan plan{{}, choose_arithmetic(scene, size, options_.family)};
  if (plan.arithmetic.method == Method::direct) {
    building_.reset();
    plan.walker = direct_walker(scene, size, limit, plan.arithmetic.precision);
  } else {
    const ReferenceNeed need{scene.set, scene.view.centre,        scene.c, scene.bailout, Scale(scene.view, size),
                             limit,     plan.arithmetic.precision};
    // An automatic limit climbs in steps; one orbit should serve several of them.
    plan.fit = secure_reference(
        need, {surplus_octaves_, scene.iterations ? limit : std::max<std::int64_t>(16 * limit, 1 << 16)}, patience);
    if (plan.fit == Fit::none) return std::nullopt;
    const PackedTable& table = reference_->table();
    if (!table_is_current_) {
      if (table_.bytes() < table.bytes() || table_.bytes() > (std::size_t{64} << 20))
        backend_.fit(table_, table.bytes() * 3 / 2);
      backend_.copy(table_.as<void>(), table.data(), table.bytes());
      table_is_current_ = true;
    }
    plan.walker = perturbed_walker(scene, size, need, *reference_, table_.as<std::byte>(), options_.skipping);
  }
  if (plan.walker.index() != walker_kind_) ++epoch_;
  walker_kind_ = plan.walker.index();
  plan.epoch = epoch_;
  return plan;
}

Plan Planner::plan(const Scene& scene, Size size, std::int64_t limit, const Watcher& watcher) {
  for (;;) {
    const std::optional<Plan> plan = try_plan(scene, size, limit, Seconds(0.05));
    if (plan && plan->fit == Fit::exact) return *plan;
    watcher.report(progress().value_or(0));
  }
}

std::optional<double> Planner::progress() const {
  return building_ ? std::optional(building_->task.progress()) : std::nullopt;
}

}  // namespace escapade
