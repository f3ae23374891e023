#include "render/engine/still_renderer.h"

#include <algorithm>
#include <utility>

namespace escapade {
namespace {

/// The CPU's bands are host memory, of which a poster may use little.
constexpr std::size_t cpu_band_pixels = 2'100'000;
constexpr std::size_t device_band_pixels = 8'400'000;
/// A picture of several bands takes its limit and levels from a small one of the same shape.
constexpr double probe_pixels = 90'000;

Size probe_size(Size size) {
  const double shrink = std::min(1.0, std::sqrt(probe_pixels / static_cast<double>(size.area())));
  const int height = std::max(1, static_cast<int>(size.height * shrink));
  return {std::max(1, static_cast<int>(std::lround(1.0 * size.width * height / size.height))), height};
}

}  // namespace

StillRenderer::StillRenderer(Backend& backend, EngineOptions options)
    : backend_(backend),
      slice_(options.slice),
      planner_(backend, options, 0),
      centres_(backend),
      supersampler_(backend),
      survey_(backend),
      colours_(backend) {}

Plan StillRenderer::plan(const Scene& scene, Size size, std::int64_t limit, const Watcher& watcher) {
  const Stopwatch clock;
  const Plan plan = planner_.plan(scene, size, limit, watcher);
  stats_.reference += clock.elapsed();
  stats_.arithmetic = plan.arithmetic;
  centres_.hold_states(plan.walker);
  return plan;
}

void StillRenderer::complete(const Plan& plan, Pass pass, const Watcher& watcher) {
  const Stopwatch clock;
  pass.layer = centres_.layer();
  pass.run_quota = 16 * run_quota;
  Sweep sweep;
  double done = 0;
  for (;;) {
    sweep = backend_.iterate(plan.walker, pass, sweep, slice_);
    stats_.kernels += sweep.busy;
    pass.contents = Contents::valid;
    if (sweep.is_over() && !sweep.left_work) break;
    done = std::max(done, 0.98 * std::min(1.0, 1.0 * sweep.next_tile / sweep.tiles));
    watcher.report(done);
    if (sweep.is_over()) sweep = {};
  }
  stats_.pixels += clock.elapsed();
}

/// Computes the surveyed samples of `centres_`, which holds the whole picture, and leaves the others pending.
Calibration StillRenderer::calibrate_in_place(const Scene& scene, Size size, const Watcher& watcher) {
  centres_.clear();
  std::int64_t limit = scene.iterations.value_or(first_automatic_limit);
  std::optional<std::uint64_t> epoch;
  for (;;) {
    const Plan current = plan(scene, size, limit, watcher);
    if (std::exchange(epoch, current.epoch).value_or(current.epoch) != current.epoch) centres_.drop_states();
    complete(current, {{}, corner_offset(size, 0, 0), Survey::stride_for(size)}, watcher);
    survey_.take(centres_.layer());
    const std::int64_t wanted = scene.iterations ? limit : survey_.automatic_limit(scene, limit);
    if (wanted <= limit) return {wanted, survey_.levels(scene, wanted)};
    limit = wanted;
  }
}

Calibration StillRenderer::calibrate(const Scene& scene, Size size, const Watcher& watcher) {
  if (scene.iterations && scene.look.levels) return {*scene.iterations, scene.look.levels};
  const Size probe = probe_size(size);
  centres_.reshape(probe, scene.look.detail());
  return calibrate_in_place(scene, probe, watcher);
}

std::span<const std::uint8_t> StillRenderer::fetch(const void* source, std::size_t bytes) {
  if (host_.bytes() < bytes) {
    host_ = {};
    host_ = backend_.allocate_host(bytes);
  }
  backend_.copy(host_.as<void>(), source, bytes);
  return {host_.as<std::uint8_t>(), bytes};
}

StillStats StillRenderer::render(const Scene& scene, const StillSpec& spec, const StillSinks& sinks,
                                 const Watcher& watcher) {
  stats_ = {};
  const Size size = spec.size;
  const std::size_t usual_band = backend_.info().name == "cpu" ? cpu_band_pixels : device_band_pixels;
  const int band_rows = std::clamp(
      static_cast<int>((spec.band_pixels != 0 ? spec.band_pixels : usual_band) / static_cast<std::size_t>(size.width)),
      1, size.height);
  const bool whole = band_rows == size.height;
  const int samples = sinks.rgb ? spec.samples : 1;
  const std::size_t pixel_bytes = 3 * static_cast<std::size_t>(spec.depth) / 8;
  if (sinks.rgb) backend_.fit(rgb_, Size{size.width, band_rows}.area() * pixel_bytes);

  Calibration& calibration = stats_.calibration;
  Contents contents = Contents::garbage;
  if (!whole) {
    calibration = calibrate(scene, size, watcher.part(0, 0));
  } else if (centres_.reshape(size, scene.look.detail()); scene.iterations) {
    calibration.limit = *scene.iterations;
  } else {
    calibration = calibrate_in_place(scene, size, watcher.part(0, 0));
    contents = Contents::valid;
  }

  for (int row = 0; row < size.height; row += band_rows) {
    const Size band{size.width, std::min(band_rows, size.height - row)};
    const auto share = [&](int rows) { return 1.0 * rows / size.height; };
    const Watcher band_watcher = watcher.part(share(row), share(row + band.height));
    if (!whole) centres_.reshape(band, scene.look.detail());
    const Plan current = plan(scene, size, calibration.limit, band_watcher.part(0, 0));
    const Symmetry symmetry = whole ? exact_symmetry(scene, current.arithmetic) : Symmetry::none;
    complete(current, {{}, corner_offset(size, row, 0), 1, symmetry, contents}, band_watcher.part(0, 1.0 / samples));

    if (sinks.rgb) {
      const Stopwatch clock;
      if (whole && !calibration.levels && !scene.look.levels) {
        survey_.take(centres_.layer());
        calibration.levels = survey_.levels(scene, calibration.limit);
      }
      const ColourMap colours = colours_.map_for(scene, calibration.limit, calibration.levels.value_or(Levels{}));
      supersampler_.stop();
      if (samples > 1) supersampler_.start(centres_.layer(), colours, size, row, samples);
      while (!supersampler_.is_done()) {
        supersampler_.work(current.walker, colours, scene.look.detail(), slice_);
        band_watcher.report(supersampler_.progress());
      }
      backend_.run(DevelopJob{
          {centres_.layer()}, colours, supersampler_.sums(), {rgb_.as<std::uint8_t>(), size.width, row, spec.depth}});
      backend_.finish();
      stats_.pixels += clock.elapsed();
      sinks.rgb(fetch(rgb_.as<void>(), band.area() * pixel_bytes));
    }
    if (sinks.samples) {
      fetch(centres_.layer().samples, band.area() * sizeof(Sample));
      sinks.samples({host_.as<Sample>(), band.area()}, calibration.limit);
    }
    band_watcher.report(1);
  }
  return stats_;
}

void StillRenderer::hold(const Scene& scene, Size size, const Watcher& watcher) {
  centres_.reshape(size, scene.look.detail());
  const Plan current = plan(scene, size, scene.iterations.value_or(first_automatic_limit), watcher);
  complete(current, {{}, corner_offset(size, 0, 0), 1, exact_symmetry(scene, current.arithmetic), Contents::garbage},
           watcher);
  held_ = {scene.view, size};
}

std::span<const std::uint8_t> StillRenderer::resample(const Scene& scene, Size size) {
  backend_.fit(rgb_, 3 * size.area());
  const PictureMap map = picture_map({scene.view, size}, held_);
  const ColourMap colours = colours_.map_for(scene, scene.iterations.value_or(first_automatic_limit), {});
  backend_.run(ResampleJob{centres_.layer(),
                           colours,
                           map,
                           std::max(1.0F, 0.75F * std::sqrt(norm(map.column))),
                           {rgb_.as<std::uint8_t>(), size.width, 0, BitDepth::eight},
                           size.height});
  return fetch(rgb_.as<void>(), 3 * size.area());
}

}  // namespace escapade
