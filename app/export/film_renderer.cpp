#include "app/export/film_renderer.h"

#include <algorithm>

#include "app/export/picture_export.h"
#include "render/scene/limits.h"

namespace escapade {
namespace {

/// A run that spans k octaves costs 4^k frames' samples, which per frame is least at k = 1 / ln 4.
constexpr double best_run_octaves = 0.72;
constexpr int longest_run = 240;
constexpr double most_held_pixels = 26e6;
/// Colouring a frame from shared samples is not free.
constexpr double least_saving = 1.5;

bool covers(const Scene& outer, const Scene& inner, Size size) {
  if (!outer.same_formula(inner) || outer.look.colouring != inner.look.colouring ||
      outer.look.interior != inner.look.interior)
    return false;
  if (outer.view.rotate != inner.view.rotate || outer.view.mirror != inner.view.mirror) return false;
  const ScreenOffset centre = outer.view.locate(inner.view.centre);
  const double margin = (1 - std::exp2(outer.view.log2_zoom() - inner.view.log2_zoom())) / 2 + 1e-9;
  return std::abs(centre.im) <= margin && std::abs(centre.re) <= margin * size.width / size.height;
}

}  // namespace

FilmRenderer::FilmRenderer(Backend& backend, const EngineOptions& options, const Film& film)
    : film_(film),
      frames_(backend, options, Reuse::own),
      probes_(backend, options, Reuse::own),
      key_spacing_(std::max(
          1, static_cast<int>(std::min(film.frames() / std::max(film.length(), 1.0), film.frames() / 60.0 + 6)))) {}

FilmRenderer::Run FilmRenderer::plan_run(int first, const std::stop_token& stop) const {
  const FilmSpec& spec = film_.spec();
  const double samples = spec.samples;
  const double most_octaves =
      std::min(best_run_octaves, 0.5 * std::log2(most_held_pixels / (samples * static_cast<double>(spec.size.area()))));
  const Scene start = film_.scene(first);
  Run run{first, first + 1, first, {}};
  Scene previous = start;
  double octaves = 0;
  for (; run.end < std::min(film_.frames(), first + longest_run); ++run.end) {
    throw_if_cancelled(stop);
    Scene next = film_.scene(run.end);
    const double span = std::abs(next.view.log2_zoom() - start.view.log2_zoom());
    if (span > most_octaves) break;
    if (run.widest != first || !covers(start, next, spec.size)) {
      if (run.widest != run.end - 1 || !covers(next, previous, spec.size)) break;
      run.widest = run.end;
    }
    octaves = std::max(octaves, span);
    previous = std::move(next);
  }
  const double scale = std::sqrt(samples) * std::exp2(octaves);
  const int height = static_cast<int>(std::ceil(spec.size.height * scale));
  const Size size{static_cast<int>(std::ceil(1.0 * spec.size.width * height / spec.size.height)), height};
  if ((run.end - first) * samples >= least_saving * scale * scale && std::max(size.width, size.height) <= limits::side)
    run.size = size;
  return run;
}

void FilmRenderer::use_anchor(StillRenderer& renderer, int frame, const Watcher& watcher) {
  const Scene* const anchor = film_.anchor(frame);
  if (anchor != nullptr && !anchors_.contains(anchor)) {
    // A little deeper than the anchor, for the finer pixels of shared pictures.
    Scene deeper = *anchor;
    deeper.view = deeper.view.zoomed(4);
    Planner& planner = probes_.planner();
    planner.adopt(nullptr);
    const std::int64_t limit =
        anchor->iterations ? *anchor->iterations : probes_.calibrate(*anchor, film_.spec().size, watcher).limit;
    planner.plan(deeper, film_.spec().size, limit, watcher);
    if (anchors_.size() > 2) anchors_.clear();
    anchors_[anchor] = planner.reference();
  }
  renderer.planner().adopt(anchor == nullptr ? nullptr : anchors_.at(anchor));
}

const Calibration& FilmRenderer::key_calibration(int frame, const Watcher& watcher) {
  if (!keys_.contains(frame)) {
    use_anchor(probes_, frame, watcher);
    keys_[frame] = probes_.calibrate(film_.scene(frame), film_.spec().size, watcher);
  }
  return keys_.at(frame);
}

Scene FilmRenderer::calibrated_scene(int frame, const Watcher& watcher) {
  throw_if_cancelled(watcher.stop);
  const int before = frame / key_spacing_ * key_spacing_;
  const int after = std::min(before + key_spacing_, film_.frames() - 1);
  const Calibration a = key_calibration(before, watcher);
  const Calibration b = key_calibration(after, watcher);
  const Levels from = a.levels.value_or(b.levels.value_or(Levels{}));
  const double share = after == before ? 0 : 1.0 * (frame - before) / (after - before);
  return calibrated(film_.scene(frame), {std::max(a.limit, b.limit), blend(from, b.levels.value_or(from), share)});
}

void FilmRenderer::render(int frame, const std::function<void(std::span<const std::uint8_t>)>& sink,
                          const Watcher& watcher) {
  const Watcher quiet{watcher.stop, {}};
  if (frame < run_.first) run_ = {};
  while (frame >= run_.end) {
    run_ = plan_run(run_.end, watcher.stop);
    holds_run_ = false;
  }
  const Scene scene = calibrated_scene(frame, quiet);
  if (run_.size.empty()) {
    use_anchor(frames_, frame, quiet);
    frames_.render(scene, {film_.spec().size, film_.spec().samples}, {sink, {}}, watcher);
    return;
  }
  if (!holds_run_) {
    Scene widest = calibrated_scene(run_.widest, quiet);
    for (int other = run_.first; other < run_.end; ++other)
      widest.iterations = std::max(widest.iterations, calibrated_scene(other, quiet).iterations);
    use_anchor(frames_, run_.widest, quiet);
    frames_.hold(widest, run_.size, watcher);
    holds_run_ = true;
  }
  sink(frames_.resample(scene, film_.spec().size));
}

}  // namespace escapade
