#include "render/engine/plan/reference_keeper.h"

#include <algorithm>
#include <utility>

#include "render/reference/typed/typed_reference.h"

namespace escapade {
namespace {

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

void ReferenceKeeper::adopt(std::shared_ptr<const Reference> reference) {
  building_.reset();
  if (reference == reference_) return;
  if (reference && std::exchange(lineage_, reference->lineage()) != reference->lineage()) ++replacements_;
  reference_ = std::move(reference);
  table_is_current_ = false;
}

/// One that is on its way is worth having if it will do for a moving view, unless it is for far more iterations, or
/// for a c that the user has since left to rest at another.
void ReferenceKeeper::abandon_useless_build(const ReferenceNeed& need) {
  const bool c_rests = std::exchange(latest_c_, need.c) == need.c;
  if (!building_) return;
  const ReferenceNeed& made_for = building_->need;
  if (ReferenceCache::expected_fit(made_for, need) == Fit::none || made_for.iterations / 16 > need.iterations ||
      (need.set == SetKind::julia && c_rests && made_for.c != need.c))
    building_.reset();
}

void ReferenceKeeper::start_build(const Scene& scene, const ReferenceNeed& need, double lead) {
  // With nothing to draw from, nobody should wait for orbits that only a later zoom would need.
  const Surplus surplus{.octaves = surplus_octaves_ + lead,
                        .iterations = surplus_iterations(scene, need.iterations),
                        .reach_octaves = fit_ == Fit::none ? lead : surplus_octaves_ + lead,
                        .limit_may_rise = !scene.iterations};
  const auto milestone = std::make_shared<Milestone>();
  std::shared_ptr<const Reference> previous = reference_;
  // One that draws nothing meanwhile must not stand in its successor's way.
  if (fit_ == Fit::none) reference_.reset();
  building_ = Building{need, milestone,
                       Task<Built>([need, surplus, milestone, previous = std::move(previous),
                                    cache = cache_](const Watcher& watcher) mutable {
                         const Stopwatch clock;
                         auto reference = cache->build(need, surplus, std::move(previous), watcher, milestone.get());
                         return Built{std::move(reference), clock.elapsed()};
                       })};
}

void ReferenceKeeper::collect_build(const ReferenceNeed& need, Seconds patience) {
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

Fit ReferenceKeeper::secure(const Scene& scene, const ReferenceNeed& need, Patience patience, Heading heading) {
  fit_ = fit(need);
  abandon_useless_build(need);
  collect_build(need, {});
  if (fit_ != Fit::exact && reuse_ == Reuse::any) {
    std::shared_ptr<const Reference> found = cache_->find(need);
    if (found && (found->fit(need) == Fit::exact || (fit_ == Fit::none && !building_))) {
      adopt(std::move(found));
      fit_ = fit(need);
    }
  }
  if (!building_) {
    double lead = lead_octaves(scene.view, heading, build_time_);
    if (need.formula.typed() != nullptr) lead = std::min(lead, TypedReference::most_lead);
    const ReferenceNeed ahead = lead > 0 ? need_ahead(need, scene.view, heading, lead) : need;
    if (fit_ != Fit::exact || (lead > 0 && fit(ahead) != Fit::exact)) start_build(scene, ahead, lead);
  }
  if (fit_ != Fit::exact) collect_build(need, fit_ == Fit::none ? patience.with_none : patience.with_rough);
  return fit_;
}

const std::byte* ReferenceKeeper::table_on_backend() {
  const std::span<const std::byte> table = reference_->block();
  if (backend_.info().shares_host_memory) return table.data();
  if (!table_is_current_) {
    // Small tables come often, and are given room to grow.
    constexpr std::size_t small = std::size_t{64} << 20;
    if (table_.bytes() < table.size() || table_.bytes() > small)
      backend_.fit(table_, table.size() + std::min(table.size(), small) / 2);
    backend_.copy(table_.as<void>(), table.data(), table.size());
    table_is_current_ = true;
  }
  return table_.as<std::byte>();
}

std::optional<ReferenceWait> ReferenceKeeper::wait() const {
  if (!building_ || fit_ == Fit::exact) return std::nullopt;
  const auto& [need, milestone, task] = *building_;
  return ReferenceWait{task.age(), task.progress(), milestone->of_limit, milestone->octaves};
}

}  // namespace escapade
