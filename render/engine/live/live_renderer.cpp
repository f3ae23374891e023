#include "render/engine/live/live_renderer.h"

#include <algorithm>
#include <cassert>
#include <utility>

#include "render/engine/live/painter.h"

namespace escapade {
namespace {

constexpr std::size_t smoothing_band_pixels = 2'100'000;
constexpr double surplus_octaves = 8;
/// Anti-aliasing waits this long, so that a pause in a gesture does not make the picture shimmer.
constexpr Seconds rest{0.09};
/// A new c waits at most this long for the picture of the last one, which would else never appear during a drag.
constexpr Seconds longest_wait{0.25};
constexpr Seconds shortest_budget{0.0005};

}  // namespace

LiveRenderer::LiveRenderer(Backend& backend, const EngineOptions& options, std::function<Seconds()> clock)
    : now_(std::move(clock)),
      right_of_way_(options.right_of_way),
      pool_(backend),
      planner_(backend, options, surplus_octaves),
      sheets_(pool_),
      supersampler_(pool_, options.sampling, smoothing_band_pixels),
      survey_(backend),
      mapper_(backend),
      pace_(backend.info().lanes) {}

// Taking in a request.

void LiveRenderer::show(const Request& request) {
  assert(!request.size.empty());
  waiting_.reset();
  if (request == request_) return;
  if (must_wait(request)) {
    waiting_ = request;
  } else {
    adopt(request);
  }
}

/// A view that follows c needs a new reference for each c, and cannot be drawn from the last.
bool LiveRenderer::must_wait(const Request& request) const {
  const bool awaits_reference = plan() == nullptr && planner_.references().wait() && sheets_.best_cover() == nullptr;
  return awaits_reference && now_() - changed_at_ < longest_wait && request.size == request_.size &&
         !request.scene.same_iteration(request_.scene);
}

void LiveRenderer::adopt(const Request& request) {
  const Request old = std::exchange(request_, request);
  changed_at_ = now_();
  needs_paint_ = true;
  supersampler_.stop();
  // While the view rests, a look that needs less takes the samples that are there.
  const Channels had = sampled_.channels();
  const bool rests = !old.size.empty() && old.shares_plane_with(request) && Frame{old.scene.view, old.size} == frame();
  const bool samples_change = !rests || !had.covers(request.scene.channels());
  sampled_ = request.scene;
  if (!samples_change) sampled_.held_channels = had;
  if (!samples_change && old.scene.iterations == request.scene.iterations) return;

  plan_ = Unplanned{};
  needs_review_ = true;
  if (samples_change) move_sheets(old, had == sampled_.channels());
  const std::int64_t before = limit_.value();
  limit_.follow(request.scene);
  limit_changed(before);
}

void LiveRenderer::move_sheets(const Request& old, bool has_same_channels) {
  const Scene& scene = request_.scene;
  const Frame old_frame{old.scene.view, old.size.empty() ? request_.size : old.size};
  if (old.size.empty() || !old.shares_plane_with(request_) || !has_same_channels) {
    sheets_.go_stale(scene.channels());
    motion_.replaced();
    // With another c, the same structure is at about the same place on screen, wherever it is in the plane.
    const bool stays = !old.shares_plane_with(request_);
    restart_pixels(picture_map(old_frame, {stays ? old_frame.view : scene.view, request_.size}));
  } else if (const std::optional<PixelShift> shift = whole_pixel_shift(old_frame, frame())) {
    const bool keeps_any = sheets_.pixels().filling().state() != Fill::blank;
    if (keeps_any && provenance_ == Provenance::exact) provenance_ = Provenance::shifted;
    sheets_.shift(*shift);
    motion_.panned(*shift);
  } else {
    const PictureMap<double> move = picture_map(old_frame, frame());
    restart_pixels(move);
    motion_.view_moved(picture_map(frame(), old_frame), request_.size, changed_at_);
  }
  prune();
  if (old.size != request_.size) pool_.trim();
}

void LiveRenderer::restart_pixels(const PictureMap<double>& move) {
  supersampler_.stop();
  sheets_.move(move, request_.size);
  provenance_ = Provenance::exact;
}

void LiveRenderer::limit_changed(std::int64_t before) {
  if (limit_.value() == before) return;
  if (limit_.value() > before) sheets_.reopen();
  plan_ = Unplanned{};
  needs_paint_ = true;
}

// A frame's work.

void LiveRenderer::work(Seconds budget) {
  if (waiting_) show(Request(*waiting_));
  if (!status().is_busy()) return;
  right_of_way_->claim(steady_time());
  pace_.begin_frame();
  budget = std::max(budget, shortest_budget);
  try {
    advance({budget, now_() + budget});
  } catch (const BudgetError& error) {
    plan_ = Failed{error.what()};
  } catch (const BeyondReach& error) {
    plan_ = Failed{error.what(), Fault::too_deep};
  }
  motion_.end_frame();
  if (levels_.are_moving() && !request_.scene.look.levels) {
    supersampler_.stop();
    needs_paint_ = true;
  }
  levels_.ease(now_());
  if (!status().is_busy()) pool_.trim();
}

void LiveRenderer::advance(Deadline deadline) {
  if (planner_.must_look_ahead(request_.scene) && keeps_still()) {
    planner_.look_ahead(request_.scene);
    needs_review_ = true;
  }
  // A rough plan lasts for one frame, after which there may be a better one.
  if (plan() != nullptr && plan()->fit != Fit::exact) plan_ = Unplanned{};
  for (bool has_more = true; has_more;) {
    const Seconds patience = std::max(deadline.end - now_(), Seconds{}) / 2;
    if (plan() == nullptr) secure_plan(patience);
    if (plan() == nullptr) break;
    const Plan current = *plan();
    if (must_redo_pixels()) {
      restart_pixels({});
      prune();
    }
    has_more = sample(current, deadline) || smooth(current, deadline.end - now_());
  }
  if (needs_review_) review();
}

/// Waits for a reference only if there is nothing to do without it, or if it will be there in a moment.
void LiveRenderer::secure_plan(Seconds patience) {
  const bool is_worth_waiting = planner_.references().build_time() < patience || sheets_.pixels().hides(request_.size);
  const std::optional<Plan> made = planner_.try_plan(
      sampled_, request_.size, limit_.value(),
      {.with_none = patience, .with_rough = is_worth_waiting ? patience : Seconds{}}, motion_.heading(), request_.warp);
  if (!made) return;
  plan_ = *made;
  arithmetic_ = made->arithmetic;
}

/// At rest, the picture must not depend on the way there.
bool LiveRenderer::must_redo_pixels() const {
  if (plan() == nullptr || plan()->fit != Fit::exact) return false;
  if (provenance_ == Provenance::rough) return motion_.motion() == Motion::resting;
  return provenance_ == Provenance::shifted && arithmetic_.method == Method::direct && keeps_still();
}

/// Takes one step towards a sample for every pixel. False if none is left to take in this frame.
bool LiveRenderer::sample(const Plan& plan, Deadline deadline) {
  const Size size = request_.size;
  const Outlook outlook = motion_.outlook(size);
  const std::vector<DraftFacts> drafts = sheets_.drafts(outlook.soon);
  const Chore step = next_chore({.motion = motion_.motion(),
                                 .screen = size,
                                 .pixels = sheets_.pixels().filling(),
                                 .missing_pixels = sheets_.pixels().missing(),
                                 .drafts = drafts,
                                 .budget = deadline.budget,
                                 .left = deadline.end - now_()},
                                pace_);
  if (step.kind == Chore::Kind::none) return false;

  Sheet& sheet =
      sheets_.at(step.kind == Chore::Kind::new_draft ? sheets_.add_draft(step.spacing, outlook) : step.index);
  const bool is_pixels = sheet.role() == Sheet::Role::pixels;
  std::optional<Complex<double>> focus;
  if (step.kind != Chore::Kind::all_pixels) focus = middle(size) + scaled(conjugate(focus_), 1.0 * size.height);
  const int sweeps = sheet.filling().sweeps();
  pace_.record(sheet.fill(plan, size,
                          is_pixels && !plan.warping ? exact_symmetry(sampled_, plan.arithmetic) : Symmetry::none,
                          focus, step.time));
  if (is_pixels && plan.fit != Fit::exact) provenance_ = Provenance::rough;
  needs_paint_ = true;

  const bool has_swept = sheet.filling().sweeps() != sweeps;
  prune();
  if (has_swept) review();
  // A launch that ran out of time is the frame's last, unless it leaves the screen to a first draft.
  return has_swept || (is_pixels && sheets_.best_cover() == nullptr);
}

/// Brings the automatic limit and the levels up to date with the best samples.
void LiveRenderer::review() {
  const Sheet* const sheet = sheets_.best_cover();
  if (sheet == nullptr) return;
  needs_review_ = false;
  const Scene& scene = request_.scene;
  survey_.take(sheet->raster(), sheet->place().view(request_.size));

  if (!scene.iterations) {
    const std::int64_t before = limit_.value();
    const Evidence evidence = sheet->role() == Sheet::Role::pixels ? Evidence::picture : Evidence::draft;
    limit_.review(survey_.samples(), evidence, scene.view, planner_.prospects(scene));
    limit_changed(before);
  }
  if (const auto levels = survey_.levels(scene, limit_.value())) levels_.aim(*levels);
  sketch_ = std::make_shared<Sketch>(scene, 1.0 * request_.size.width / request_.size.height, survey_.cells(),
                                     survey_.samples(), limit_.value());
}

bool LiveRenderer::keeps_still() const {
  return (request_.scene.look.levels || !levels_.are_moving()) && now_() - changed_at_ >= rest;
}

/// Takes one step of anti-aliasing. False if none is left to take in this frame.
bool LiveRenderer::smooth(const Plan& plan, Seconds budget) {
  const Stage present = stage();
  const bool may_start =
      present == Stage::resting && keeps_still() && request_.samples > 1 && !planner_.must_look_ahead(request_.scene);
  if (needs_review_ || budget <= Seconds{} || !(may_start || present == Stage::smoothing)) return false;
  const ColourMap map = colours(request_.samples).map;
  if (may_start) supersampler_.start(sheets_.pixels().raster(), map, request_.size, 0, request_.samples);
  if (supersampler_.work(plan, map, sampled_.channels(), budget)) needs_paint_ = true;
  return true;
}

// What there is to see.

void LiveRenderer::paint(ScreenPixel* screen) {
  paint_sheets(pool_, sheets_, colours(1), supersampler_.sums(), screen);
  needs_paint_ = false;
}

Stage LiveRenderer::stage() const {
  if (std::holds_alternative<Failed>(plan_)) return Stage::failed;
  if (request_.size.empty()) return Stage::settled;
  if (planner_.references().wait()) return Stage::reference;
  if (waiting_ || needs_review_ || provenance_ == Provenance::rough || !sheets_.pixels().hides(request_.size))
    return Stage::sampling;
  if (planner_.must_look_ahead(request_.scene)) return Stage::resting;
  if (supersampler_.is_started()) return supersampler_.is_done() ? Stage::settled : Stage::smoothing;
  const bool will_be_redone = provenance_ == Provenance::shifted && arithmetic_.method == Method::direct;
  const bool colours_move = levels_.are_moving() && !request_.scene.look.levels;
  return will_be_redone || colours_move || request_.samples > 1 ? Stage::resting : Stage::settled;
}

RenderStatus LiveRenderer::status() const {
  RenderStatus status{.stage = stage(),
                      .progress = 1,
                      .limit = limit_.value(),
                      .levels = request_.scene.look.levels.value_or(levels_.value()),
                      .arithmetic = arithmetic_,
                      .sketch = sketch_};
  if (const auto* const failed = std::get_if<Failed>(&plan_)) {
    status.failure = failed->reason;
    status.fault = failed->fault;
  }
  if (const Sheet* const cover = sheets_.best_cover()) status.spacing = cover->place().spacing();
  if (status.stage == Stage::reference) {
    status.wait = planner_.references().wait().value_or(ReferenceWait{});
    status.progress = status.wait.share;
  }
  if (status.stage == Stage::smoothing) status.progress = supersampler_.progress();
  if (status.stage == Stage::sampling) {
    // Each sweep is taken to leave a tenth of its work to the next.
    const Filling& filling = sheets_.pixels().filling();
    status.progress = 1 - std::pow(0.1, filling.sweeps()) * (1 - 0.9 * filling.sweep().progress());
    status.progress = std::min(status.progress, 0.99);
  }
  return status;
}

}  // namespace escapade
