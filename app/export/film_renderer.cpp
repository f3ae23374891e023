#include "app/export/film_renderer.h"

#include <algorithm>

#include "app/export/picture_export.h"
#include "render/io/images/caption.h"

namespace escapade {

FilmRenderer::FilmRenderer(Backend& backend, const EngineOptions& options, const Film& film)
    : film_(film),
      frames_(backend, options, Reuse::own),
      probes_(backend, options, Reuse::own),
      key_frame_(backend, options),
      blur_(backend),
      key_spacing_(std::max(
          1, static_cast<int>(std::min(film.frames() / std::max(film.length(), 1.0), film.frames() / 60.0 + 6)))) {}

void FilmRenderer::use_anchor(Planner& user, int frame, const Watcher& watcher) {
  const Scene* const anchor = film_.anchor(frame);
  if (anchor != nullptr && !anchors_.contains(anchor)) {
    // A little deeper than the anchor, for the finer pixels of shared pictures.
    Scene deeper = *anchor;
    deeper.view = deeper.view.zoomed(4);
    Planner& planner = probes_.planner();
    planner.references().adopt(nullptr);
    const std::int64_t limit =
        anchor->iterations ? *anchor->iterations : probes_.calibrate(*anchor, film_.spec().size, watcher).limit;
    planner.plan(deeper, film_.spec().size, limit, watcher);
    if (anchors_.size() > 2) anchors_.clear();
    anchors_[anchor] = planner.references().reference();
  }
  user.references().adopt(anchor == nullptr ? nullptr : anchors_.at(anchor));
}

const Calibration& FilmRenderer::key_calibration(int frame, const Watcher& watcher) {
  if (!keys_.contains(frame)) {
    use_anchor(probes_.planner(), frame, watcher);
    keys_[frame] = probes_.calibrate(film_.scene(frame), film_.spec().size, watcher);
  }
  return keys_.at(frame);
}

Scene FilmRenderer::calibrated_scene(int frame, const Watcher& watcher) {
  throw_if_cancelled(watcher.stop);
  // Colours that were fitted anew would not meet the first frame's again.
  if (const ZoomLoop* const loop = film_.zoom_loop())
    return loop->advanced(calibrated(loop->start(), key_calibration(0, watcher)), 1.0 * frame / film_.frames());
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
  const std::string caption = film_.caption(frame);
  if (caption.empty()) {
    render_exposed(frame, sink, watcher);
    return;
  }
  std::vector<std::uint8_t> rgb;
  render_exposed(
      frame, [&rgb](std::span<const std::uint8_t> rows) { rgb.insert(rgb.end(), rows.begin(), rows.end()); }, watcher);
  stamp_caption(rgb, film_.spec().size, caption);
  sink(rgb);
}

void FilmRenderer::render_exposed(int frame, const std::function<void(std::span<const std::uint8_t>)>& sink,
                                  const Watcher& watcher) {
  const std::optional<Exposure> exposure = film_.exposure(frame);
  const Size size = film_.spec().size;
  std::vector<std::uint8_t> gathered;
  const auto blur = [&](std::span<const std::uint8_t> rows) {
    if (rows.size() < 3 * size.area()) {
      gathered.insert(gathered.end(), rows.begin(), rows.end());
      rows = gathered;
    }
    if (exposure && rows.size() == 3 * size.area()) sink(blur_(rows, size, *exposure));
  };
  render_picture(frame, exposure ? blur : sink, watcher);
}

void FilmRenderer::render_picture(int frame, const std::function<void(std::span<const std::uint8_t>)>& sink,
                                  const Watcher& watcher) {
  const Watcher quiet{watcher.stop, {}};
  if (const std::optional<Fade> fade = film_.fade(frame)) {
    render_fade(frame, *fade, sink, watcher);
    return;
  }
  if (frame < runs_.back().first) runs_.assign(1, {});
  while (frame >= runs_.back().end) {
    const FilmRun run = next_run(film_, runs_.back(), watcher.stop);
    if (run.generation == 0) runs_.clear();
    held_runs_ = std::min(held_runs_, runs_.size());
    runs_.push_back(run);
  }
  const Scene scene = calibrated_scene(frame, quiet);
  if (!runs_.back().lattice) {
    use_anchor(frames_.planner(), frame, quiet);
    frames_.render(scene, {film_.spec().size, film_.spec().samples}, {sink, {}}, watcher);
    return;
  }
  for (; held_runs_ < runs_.size(); ++held_runs_) hold(runs_[held_runs_], watcher);
  sink(key_frame_.draw(scene));
}

void FilmRenderer::render_fade(int frame, const Fade& fade,
                               const std::function<void(std::span<const std::uint8_t>)>& sink, const Watcher& watcher) {
  // Two sets share neither a limit nor levels.
  const bool is_one_set = fade.scene.same_iteration(film_.scene(frame));
  const Scene scene = is_one_set ? calibrated_scene(frame, {watcher.stop, {}}) : film_.scene(frame);
  const auto picture = [&](const Scene& drawn, const Watcher& part) {
    std::vector<std::uint8_t> rgb;
    use_anchor(frames_.planner(), frame, {watcher.stop, {}});
    frames_.render(
        drawn, {film_.spec().size, film_.spec().samples},
        {[&rgb](std::span<const std::uint8_t> rows) { rgb.insert(rgb.end(), rows.begin(), rows.end()); }, {}}, part);
    return rgb;
  };
  std::vector<std::uint8_t> mixed = picture(scene, watcher.part(0, 0.5));
  const std::vector<std::uint8_t> other =
      picture(is_one_set ? calibrated(fade.scene, {scene.iterations.value_or(1), scene.look.levels}) : fade.scene,
              watcher.part(0.5, 1));
  std::ranges::transform(mixed, other, mixed.begin(), [share = fade.share](int a, int b) {
    return static_cast<std::uint8_t>(std::lround(a + (b - a) * share));
  });
  sink(mixed);
}

void FilmRenderer::hold(const FilmRun& run, const Watcher& watcher) {
  const Watcher quiet{watcher.stop, {}};
  Scene widest = calibrated_scene(run.widest, quiet);
  for (int other = run.first; other < run.end; ++other)
    widest.iterations = std::max(widest.iterations, calibrated_scene(other, quiet).iterations);
  use_anchor(key_frame_.planner(), run.widest, quiet);
  if (run.lattice)
    key_frame_.hold(widest, *run.lattice, run.generation == 0 ? Lineage::fresh : Lineage::refined, watcher);
}

}  // namespace escapade
