#include "render/engine/still/still_renderer.h"

#include <algorithm>

#include "render/engine/still/gate_ahead.h"
#include "render/engine/still/recolourer.h"

namespace escapade {
namespace {

/// Enough to fill any card, and little enough to leave the window and other programs their memory.
constexpr std::size_t poster_band_pixels = 2'100'000;
/// A card takes a 4K picture in one piece.
constexpr std::size_t device_band_pixels = 8'400'000;
/// A picture of several bands takes its limit and levels from a small one of the same shape.
constexpr double probe_pixels = 90'000;

Size probe_size(Size size) {
  const double shrink = std::min(1.0, std::sqrt(probe_pixels / static_cast<double>(size.area())));
  const int height = std::max(1, static_cast<int>(size.height * shrink));
  return {std::max(1, static_cast<int>(std::lround(1.0 * size.width * height / size.height))), height};
}

std::size_t rgb_bytes(Size size, BitDepth depth) { return size.area() * 3 * static_cast<std::size_t>(depth) / 8; }

}  // namespace

StillRenderer::StillRenderer(Backend& backend, const EngineOptions& options, Reuse reuse)
    : backend_(backend),
      gate_patience_(options.gate_patience),
      pool_(backend),
      tiles_(backend, options, reuse),
      centres_(pool_),
      supersampler_(pool_, options.sampling, device_band_pixels),
      survey_(backend),
      mapper_(backend) {}

StillStats StillRenderer::render(const Scene& scene, const StillSpec& spec, const StillSinks& sinks,
                                 const Watcher& watcher) {
  stats_ = {};
  tiles_.take_times();
  const Size size = spec.size;
  const int band_rows = rows_per_band(spec);
  const bool is_one_band = band_rows == size.height;
  const double centres_share = sinks.rgb || sinks.raw ? 1.0 / spec.samples : 1;
  if (sinks.rgb) backend_.fit(developed_, rgb_bytes({size.width, band_rows}, spec.depth));
  if (sinks.raw) backend_.fit(developed_, Size{size.width, band_rows}.area() * sizeof(Light));
  calibrate_for(scene, size, band_rows, watcher.part(0, 0));
  const std::int64_t limit = stats_.calibration.limit;

  const RowRange wanted = spec.rows();
  const auto share = [&wanted](int row) { return 1.0 * (row - wanted.first) / (wanted.end - wanted.first); };
  // A part has the same bands as the whole, and drops the rows that it does not want.
  for (int row = wanted.first / band_rows * band_rows; row < wanted.end; row += band_rows) {
    const Band band{row, {size.width, std::min(band_rows, size.height - row)}};
    const RowRange kept{std::max(row, wanted.first), std::min(row + band_rows, wanted.end)};
    const Size dropped{size.width, kept.first - row};
    const Size delivered{size.width, kept.end - kept.first};
    const Watcher band_watcher = watcher.part(share(kept.first), share(kept.end));
    if (!is_one_band) centres_.reshape(band.size, scene.channels());
    const Plan current = tiles_.render(scene, limit, {size, row}, centres_, band_watcher.part(0, centres_share));
    stats_.arithmetic = current.arithmetic;
    if (sinks.rgb) {
      develop(scene, current, spec, band, Print::rgb, band_watcher);
      sinks.rgb(
          fetch(developed_.as<std::uint8_t>() + rgb_bytes(dropped, spec.depth), rgb_bytes(delivered, spec.depth)));
    } else if (sinks.raw) {
      develop(scene, current, spec, band, Print::linear, band_watcher);
      HostRaster rows;
      fetch_rows(backend_, centres_.raster(), dropped.height, delivered.height, scene.channels(), rows);
      fetch(developed_.as<Light>() + dropped.area(), delivered.area() * sizeof(Light));
      sinks.raw(rows, {host_.as<Light>(), delivered.area()}, stats_.calibration);
    }
    if (sinks.samples) {
      fetch(centres_.raster().samples + dropped.area(), delivered.area() * sizeof(Sample));
      sinks.samples({host_.as<Sample>(), delivered.area()}, limit);
    }
    band_watcher.report(1);
  }
  const TileTimes times = tiles_.take_times();
  const std::shared_ptr<const Reference>& reference = planner().references().reference();
  return {{times.reference, times.pixels + stats_.pixels, times.kernels},
          stats_.arithmetic,
          stats_.calibration,
          reference ? reference->source() : ReferenceSource::computed};
}

int StillRenderer::rows_per_band(const StillSpec& spec) const {
  const bool is_one_band = !backend_.info().shares_host_memory && spec.size.area() <= device_band_pixels;
  const std::size_t usual = is_one_band ? device_band_pixels : poster_band_pixels;
  const std::size_t rows =
      (spec.band_pixels != 0 ? spec.band_pixels : usual) / static_cast<std::size_t>(spec.size.width);
  // Whole cells, so that anti-aliasing does not depend on the bands.
  return std::min(cell_side * cells_for(std::max(static_cast<int>(rows), 1)), spec.size.height);
}

/// Settles the limit. A picture of one band is left in `centres_`, with whatever samples that took.
void StillRenderer::calibrate_for(const Scene& scene, Size size, int band_rows, const Watcher& watcher) {
  if (band_rows < size.height) {
    stats_.calibration = calibrate(scene, size, watcher);
    return;
  }
  centres_.reshape(size, scene.channels());
  stats_.calibration = scene.iterations ? Calibration{*scene.iterations} : calibrate_in_place(scene, size, watcher);
}

/// Computes the surveyed samples of `centres_`, which holds the whole picture, and leaves the others pending.
Calibration StillRenderer::calibrate_in_place(const Scene& scene, Size size, const Watcher& watcher) {
  IterationLimit limit;
  limit.follow(scene);
  planner().look_ahead(scene);
  search_limit(limit, scene, size, 0, watcher);
  if (scene.iterations || !gate_patience_) return {limit.value(), survey_.levels(scene, limit.value())};
  if (const auto gate = gate_ahead(scene, size, survey_, limit.value(), watcher.stop)) {
    climb_through(*gate, *gate_patience_, watcher, [&](const Watcher& impatient) {
      limit.follow(scene);
      search_limit(limit, scene, size, *gate, impatient);
    });
  }
  return {limit.value(), survey_.levels(scene, limit.value())};
}

void StillRenderer::search_limit(IterationLimit& limit, const Scene& scene, Size size, std::int64_t late_escape,
                                 const Watcher& watcher) {
  do {
    tiles_.render(scene, limit.value(), {.picture = size, .stride = Survey::stride_for(size)}, centres_, watcher);
    centres_.filling().open_gaps();
    survey_.take(centres_.raster(), centres_.raster().box());
    Prospects prospects = planner().prospects(scene);
    prospects.late_escape = std::max(prospects.late_escape, late_escape);
    limit.review(survey_.samples(), Evidence::picture, scene.view, prospects);
  } while (limit.state() == IterationLimit::State::searching);
}

/// Colours the band in `centres_` into `developed_`, with its further samples.
void StillRenderer::develop(const Scene& scene, const Plan& plan, const StillSpec& spec, Band band, Print print,
                            const Watcher& watcher) {
  const Stopwatch clock;
  Calibration& calibration = stats_.calibration;
  if (band.size == spec.size && !calibration.levels && !scene.look.levels) {
    survey_.take(centres_.raster(), centres_.raster().box());
    calibration.levels = survey_.levels(scene, calibration.limit);
  }
  const ColourMap colours = mapper_
                                .colours_for(scene, calibration.limit, calibration.levels.value_or(Levels{}),
                                             {spec.size.height, 1.0 * spec.samples})
                                .map;
  supersampler_.stop();
  if (spec.samples > 1) supersampler_.start(centres_.raster(), colours, spec.size, band.first_row, spec.samples);
  while (!supersampler_.is_done()) {
    supersampler_.work(plan, colours, scene.channels(), tiles_.next_slice());
    watcher.report(supersampler_.progress());
  }
  const RgbTarget target{developed_.as<std::uint8_t>(), band.size.width, band.first_row, spec.depth};
  backend_.run(DevelopJob{{centres_.raster()},
                          colours,
                          supersampler_.sums(),
                          target,
                          print == Print::linear ? developed_.as<Light>() : nullptr});
  backend_.finish();
  stats_.pixels += clock.elapsed();
}

Calibration StillRenderer::calibrate(const Scene& scene, Size size, const Watcher& watcher) {
  if (scene.iterations && scene.look.levels) return {*scene.iterations, scene.look.levels};
  const Size probe = probe_size(size);
  centres_.reshape(probe, scene.channels());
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

}  // namespace escapade
