#include "render/engine/live_renderer.h"

#include <algorithm>
#include <utility>

namespace escapade {
namespace {

constexpr double surplus_octaves = 8;
/// Anti-aliasing waits this long, so that a pause in a gesture does not make the picture shimmer.
constexpr Seconds rest{0.09};
/// A new c waits at most this long for the picture of the last one, which would else never appear during a drag.
constexpr Seconds longest_deferral{0.25};
constexpr Seconds easing_time{0.07};
constexpr Seconds shortest_slice{0.0005};
constexpr int most_coarse_repeats = 16;

bool same_samples(const Scene& a, const Scene& b) {
  return a.same_formula(b) && a.look.detail() == b.look.detail() && a.look.traces_orbits() == b.look.traces_orbits();
}

}  // namespace

LiveRenderer::LiveRenderer(Backend& backend, EngineOptions options)
    : backend_(backend),
      planner_(backend, options, surplus_octaves),
      centres_(backend),
      supersampler_(backend),
      survey_(backend),
      colours_(backend),
      history_(backend) {}

void LiveRenderer::show(const Request& request) {
  deferred_.reset();
  if (request == request_) return;
  const bool awaits_reference =
      contents_ == Contents::garbage && planner_.progress() && since_change_.elapsed() < longest_deferral;
  if (awaits_reference && request.size == request_.size && !request.scene.same_formula(request_.scene)) {
    deferred_ = request;
  } else {
    adopt(request);
  }
}

void LiveRenderer::adopt(const Request& request) {
  const Request old = std::exchange(request_, request);
  const Scene& scene = request_.scene;
  const Frame old_frame{old.scene.view, old.size};
  since_change_ = {};
  needs_paint_ = true;
  supersampler_.stop();

  if (!same_samples(old.scene, scene) || old_frame != frame()) {
    history_.retire();
    if (!old.scene.same_formula(scene)) history_.distrust();
    const bool keeps = same_samples(old.scene, scene) && contents_ == Contents::valid;
    if (const auto shift = keeps ? whole_pixel_shift(old_frame, frame()) : std::nullopt) {
      centres_.shift(shift->right, shift->down);
      is_shifted_ = true;
      resample();
    } else {
      restart();
    }
  }
  if (scene.iterations) {
    set_limit(*scene.iterations);
  } else if (old.scene.iterations) {
    set_limit(first_automatic_limit);
    resample();
  }
}

/// Forgets every sample.
void LiveRenderer::restart() {
  centres_.reshape(request_.size, request_.scene.look.detail());
  contents_ = Contents::garbage;
  is_rough_ = false;
  is_shifted_ = false;
  resample();
}

/// Goes over the picture again, computing whatever is missing.
void LiveRenderer::resample() {
  stride_ = std::exchange(was_quick_, false) ? 1 : coarsest_stride;
  coarse_repeats_ = 0;
  sweep_ = {};
  share_final_ = 0;
  spent_ = {};
  plan_.reset();
  failure_.clear();
  supersampler_.stop();
}

void LiveRenderer::set_limit(std::int64_t limit) {
  if (limit == limit_) return;
  const bool raised = limit > std::exchange(limit_, limit);
  plan_.reset();
  needs_paint_ = true;
  if (raised || !failure_.empty()) {
    was_quick_ = was_quick_ || (stride_ == 1 && contents_ == Contents::garbage);
    resample();
  }
}

bool LiveRenderer::secure_plan(Seconds patience) {
  if (plan_ && plan_->fit == Fit::exact) return true;
  // With a rough plan there is work to do meanwhile, unless that is done too.
  plan_ = planner_.try_plan(request_.scene, request_.size, limit_, plan_ && stride_ != 0 ? Seconds{} : patience / 2);
  if (!plan_) return false;
  const Plan plan = *plan_;
  if (plan.fit == Fit::exact && is_rough_) {
    history_.retire();
    restart();
  } else if (plan.epoch != epoch_ && contents_ == Contents::valid) {
    centres_.drop_states();
  }
  plan_ = plan;
  epoch_ = plan.epoch;
  arithmetic_ = plan.arithmetic;
  centres_.hold_states(plan.walker);
  return true;
}

void LiveRenderer::sample(const Plan& plan, Seconds budget) {
  if (contents_ == Contents::garbage && stride_ > 1) {
    centres_.clear();
    contents_ = Contents::valid;
  }
  const Symmetry symmetry = stride_ == 1 ? exact_symmetry(request_.scene, plan.arithmetic) : Symmetry::none;
  const Stopwatch clock;
  sweep_ = backend_.iterate(
      plan.walker, {centres_.layer(), corner_offset(request_.size, 0, 0), stride_, symmetry, contents_, run_quota},
      sweep_, budget);
  spent_ += clock.elapsed();
  contents_ = Contents::valid;
  is_rough_ = is_rough_ || plan.fit != Fit::exact;
  needs_paint_ = true;
  if (!sweep_.is_over()) return;

  const bool left_work = std::exchange(sweep_, {}).left_work;
  const int stride = stride_;
  if (!left_work || (stride > 1 && (stride < coarsest_stride || ++coarse_repeats_ >= most_coarse_repeats)))
    stride_ /= 2;
  if (stride == 1 || (stride <= Survey::stride_for(request_.size) && share_final_ < 1)) review();
}

/// Brings the automatic limit and the levels up to date with the samples.
void LiveRenderer::review() {
  survey_.take(centres_.layer());
  share_final_ = survey_.share_final(limit_);
  if (!request_.scene.iterations && share_final_ == 1) {
    const Seconds spent = spent_;
    const bool complete = stride_ == 0;
    const std::int64_t wanted = survey_.automatic_limit(request_.scene, limit_);
    const bool raised = wanted > limit_;
    set_limit(wanted);
    if (raised) stride_ = complete ? 1 : Survey::stride_for(request_.size);
    spent_ = spent;
  }
  if (const auto levels = survey_.levels(request_.scene, limit_)) target_levels_ = *levels;
}

void LiveRenderer::ease_levels() {
  const Seconds elapsed = std::min(std::exchange(since_easing_, {}).elapsed(), easing_time / 2);
  if (levels_ == target_levels_) return;
  const double unit = std::min(spread(levels_), spread(target_levels_));
  const double gap =
      (std::abs(levels_[0] - target_levels_[0]) + std::abs(spread(levels_) - spread(target_levels_))) / unit;
  // However fast the view changes, the levels never fall further behind than their own spread.
  levels_ = gap < 0.02 ? target_levels_
                       : blend(levels_, target_levels_, std::max(1 - std::exp(-elapsed / easing_time), 1 - 1 / gap));
  if (request_.scene.look.levels) return;
  supersampler_.stop();
  needs_paint_ = true;
}

bool LiveRenderer::is_resting() const { return levels_are_moving() || since_change_.elapsed() < rest; }

/// Improves a complete picture. False if there is nothing left to do.
bool LiveRenderer::refine(const Plan& plan, Seconds budget) {
  if (is_shifted_ && plan.arithmetic.method == Method::direct) {
    // Kept samples were rounded about another centre. At rest, the picture must not depend on the way there.
    history_.retire();
    restart();
    return true;
  }
  if (request_.samples > 1 && !supersampler_.is_started()) {
    supersampler_.start(centres_.layer(), colours(), request_.size, 0, request_.samples);
  }
  if (supersampler_.is_done()) return false;
  if (supersampler_.work(plan.walker, colours(), request_.scene.look.detail(), budget)) needs_paint_ = true;
  return true;
}

void LiveRenderer::step_until(Seconds budget) {
  const Stopwatch clock;
  const auto left = [&] { return std::max(budget - clock.elapsed(), shortest_slice); };
  do {
    if (!secure_plan(left()) || !plan_) return;
    const Plan plan = *plan_;
    if (stride_ != 0) {
      sample(plan, left());
      was_quick_ = stride_ == 0 && spent_ < budget;
    } else if (plan.fit != Fit::exact || is_resting() || !refine(plan, left())) {
      return;
    }
  } while (clock.elapsed() < budget);
  // A coarse pass too slow for one slice still has something to say about the levels.
  if (stride_ != 0 && share_final_ < 1 && contents_ == Contents::valid) review();
}

void LiveRenderer::work(Seconds budget) {
  if (deferred_) show(Request(*deferred_));
  if (!failure_.empty()) return;
  try {
    step_until(budget);
  } catch (const BudgetError& error) {
    failure_ = error.what();
  }
  ease_levels();
}

void LiveRenderer::paint(ScreenPixel* screen) {
  // Without a plan, nothing has been written yet. The samples stay garbage in name, which keeps `show` deferring.
  if (contents_ == Contents::garbage) centres_.clear();
  const Backdrop backdrop = history_.backdrop(frame());
  backend_.run(
      PaintJob{{centres_.layer()}, colours(), supersampler_.sums(), backdrop, screen, history_.record(frame())});
  needs_paint_ = false;
}

RenderStatus LiveRenderer::status() const {
  RenderStatus status{Stage::settled, 1, limit_, request_.scene.look.levels.value_or(levels_), arithmetic_, failure_};
  if (!failure_.empty()) {
    status.stage = Stage::failed;
  } else if (const std::optional<double> progress = planner_.progress()) {
    status.stage = Stage::reference;
    status.progress = *progress;
  } else if (stride_ != 0 || deferred_ || is_rough_) {
    const double swept = sweep_.tiles == 0 ? 0 : 1.0 * sweep_.next_tile / sweep_.tiles;
    status.stage = Stage::sampling;
    status.progress = share_final_ * (0.25 + 0.75 * swept) / std::max(stride_ * stride_, 1);
  } else if (request_.samples > 1 && supersampler_.is_started() && !supersampler_.is_done()) {
    status.stage = Stage::smoothing;
    status.progress = supersampler_.progress();
  } else if (levels_are_moving() || (request_.samples > 1 && !supersampler_.is_started()) ||
             (is_shifted_ && arithmetic_.method == Method::direct)) {
    status.stage = Stage::resting;
  }
  return status;
}

}  // namespace escapade
