#include "render/engine/plan/planner.h"

#include <algorithm>
#include <utility>

#include "render/engine/plan/frame.h"
#include "render/engine/plan/plane_maps.h"
#include "render/engine/plan/slow_escapes.h"
#include "render/engine/plan/typed_arithmetic.h"
#include "render/math/program/walker.h"

namespace escapade {
namespace {

/// Before this many iterations, a slow passage is cheaper to sit out than to judge.
constexpr std::int64_t earliest_stall = 1 << 20;

}  // namespace

Plan Plan::for_raster(Size picture, Size raster, const PictureMap<double>& to_picture) const {
  Plan plan = *this;
  if (plan.warping) {
    const PictureMap<double> offset_to_raster{middle(raster), {1, 0}, {0, -1}};
    const PictureMap<double> picture_to_offset = PictureMap<double>{middle(picture), {1, 0}, {0, -1}}.inverse();
    plan.warping->to_screen = offset_to_raster.then(to_picture).then(picture_to_offset).then(plan.warping->to_screen);
  } else if (job.key.step == StepKind::typed) {
    plan.job = TypedJobs::for_sheet(job, picture, raster, to_picture);
  } else if (job.key.step == StepKind::program) {
    plan.job = with_plane_of_sheet<ProgramWalker>(job, picture, raster, to_picture);
  } else {
    plan.job = job_for_sheet(job, picture, raster, to_picture);
  }
  return plan;
}

Planner::Planner(Backend& backend, const EngineOptions& options, double surplus_octaves, Reuse reuse)
    : backend_(backend),
      family_(options.family),
      skipping_(options.skipping),
      references_(backend, options.references, surplus_octaves, reuse),
      typed_jobs_(backend),
      program_jobs_(backend) {
  if (family_ == Family::automatic) family_ = backend.info().fast_double ? Family::with_double : Family::float_only;
  if (!backend.info().shares_host_memory) options.references->budget().allow_for_card(backend.info().own_memory);
}

ReferenceNeed Planner::need_of(const Scene& scene, Size size, Precision precision) const {
  return {.set = scene.set,
          .centre = scene.view.centre,
          .c = scene.c,
          .bailout = scene.bailout,
          .scale = Scale(scene.view, size),
          .iterations = latest_limit_,
          .precision = precision,
          .formula = scene.formula,
          .patterns = scene.channels().patterns,
          .stretch = scene.view.stretch};
}

std::shared_ptr<const LoopProgram> Planner::loop_of(const FoldedPower& power, Precision precision) {
  if (!power_loop_ || power_loop_->power != power || power_loop_->precision != precision)
    power_loop_ = {power, precision, std::make_shared<LoopProgram>(write_loop(power, precision))};
  return power_loop_->program;
}

Fit Planner::plan_power(const Scene& scene, Size size, Patience patience, Heading heading, Plan& plan) {
  const CriticalProbe critical = scene.set == SetKind::julia ? prober_.of(scene, latest_limit_) : CriticalProbe{};
  plan.arithmetic = choose_arithmetic(scene, size, family_, critical);
  if (plan.arithmetic.method == Method::direct) {
    references_.adopt(nullptr);
    plan.job = make_job(scene, size, latest_limit_, plan.arithmetic, nullptr);
    if (plan.job.key.has_power_loop()) plan.job.loops = loop_of(scene.formula.power(), plan.arithmetic.precision);
    return Fit::exact;
  }
  const ReferenceNeed need = need_of(scene, size, plan.arithmetic.precision);
  const Fit fit = references_.secure(scene, need, patience, heading);
  if (fit == Fit::none) return fit;
  const ReferenceInUse in_use{need, dynamic_cast<const PowerReference&>(*references_.reference()),
                              references_.table_on_backend(), skipping_, critical};
  plan.job = make_job(scene, size, latest_limit_, plan.arithmetic, &in_use);
  return fit;
}

Fit Planner::plan_typed(const Scene& scene, Size size, Patience patience, Heading heading, Plan& plan) {
  plan.arithmetic = choose_typed_arithmetic(scene, size, family_);
  if (plan.arithmetic.method == Method::direct) {
    references_.adopt(nullptr);
    plan.job = typed_jobs_.direct(scene, size, latest_limit_, plan.arithmetic.precision);
    return Fit::exact;
  }
  const ReferenceNeed need = need_of(scene, size, plan.arithmetic.precision);
  const Fit fit = references_.secure(scene, need, patience, heading);
  if (fit == Fit::none) return fit;
  plan.job =
      typed_jobs_.perturbed(scene, size, need, *references_.reference(), references_.table_on_backend(), skipping_);
  plan.arithmetic.precision = plan.job.key.precision;
  return fit;
}

Fit Planner::plan_program(const Scene& scene, Size size, Plan& plan) {
  references_.adopt(nullptr);
  plan.arithmetic = {Method::direct, Precision::float64};
  plan.job = program_jobs_.direct(scene, size, latest_limit_);
  return Fit::exact;
}

std::optional<Plan> Planner::try_plan(const Scene& scene, Size size, std::int64_t limit, Patience patience,
                                      Heading heading, const Warp& warp) {
  latest_limit_ = limit;
  // A warp takes pixels from far outside the picture.
  if (warp.count > 0) size.width = 2 * warp_radius * size.height;
  Plan plan;
  const std::optional<Scene> plain =
      scene.formula.program() != nullptr ? program_jobs_.stand_in(scene, size) : std::nullopt;
  const Scene& drawn = plain ? *plain : scene;
  plan.fit = drawn.formula.is_power()           ? plan_power(drawn, size, patience, heading, plan)
             : drawn.formula.typed() != nullptr ? plan_typed(drawn, size, patience, heading, plan)
                                                : plan_program(drawn, size, plan);
  if (plan.fit == Fit::none || !backend_.prepare(plan.job, patience.with_none)) return std::nullopt;
  const std::pair kind(plan.job.key, plan.job.state_bytes);
  if (std::exchange(latest_kind_, kind) != kind) ++key_changes_;
  plan.epoch = key_changes_ + references_.replacements();
  if (warp.count > 0) plan.warping = {warp, size.height, {{}, {1.0 / size.height, 0}, {0, 1.0 / size.height}}};
  return plan;
}

Plan Planner::plan(const Scene& scene, Size size, std::int64_t limit, const Watcher& watcher, const Warp& warp) {
  for (;;) {
    const std::optional<Plan> plan = try_plan(scene, size, limit, {Seconds(0.05), Seconds(0.05)}, {}, warp);
    if (plan && plan->fit == Fit::exact) return *plan;
    watcher.report(references_.wait().value_or(ReferenceWait{}).share);
  }
}

bool Planner::must_look_ahead(const Scene& scene) const {
  return !scene.iterations && scene.set == SetKind::julia && scene.formula.is_power() && scene.formula.is_folded() &&
         !(lookahead_ && scene.formula == lookahead_->formula && lookahead_->c == scene.c);
}

void Planner::look_ahead(const Scene& scene) {
  if (must_look_ahead(scene))
    lookahead_ = {scene.formula.power(), scene.c, slowest_escape(scene.formula.power(), scene.c.to_complex())};
}

Prospects Planner::prospects(const Scene& scene) {
  // Nothing is known of other formulas, so areas that nothing has escaped from for long are given up.
  if (!scene.formula.is_power()) return {.stalls_at = earliest_stall, .has_chaos = true};
  const auto* const reference = dynamic_cast<const PowerReference*>(references_.reference().get());
  const auto zero_escapes = [&] { return prober_.of(scene, latest_limit_).fate == CriticalProbe::Fate::escapes; };
  Prospects prospects{.has_chaos = scene.formula.is_folded()};
  if (scene.set == SetKind::julia && prospects.has_chaos && lookahead_ && !must_look_ahead(scene))
    prospects.late_escape = lookahead_->slowest_escape;
  // With folds, a Julia set can have an interior that 0 is not in.
  if (scene.set == SetKind::julia && !scene.formula.is_folded())
    prospects.all_escape = zero_escapes() || (reference && reference->orbits().critical->has_escaped());
  if (!reference) return prospects;
  const Orbit& orbit = reference->orbits().of_anchor();
  for (auto steps = earliest_stall; steps <= orbit.steps() && !prospects.stalls_at; steps *= 4) {
    // A gate stalls an orbit too, but one that the probe gets through is worth waiting for.
    if (orbit.stalls_by(steps) && !zero_escapes()) prospects.stalls_at = steps;
  }
  return prospects;
}

}  // namespace escapade
