#include "app/export/recolouring.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "render/engine/still/recolourer.h"
#include "render/io/images/exr.h"
#include "render/scene/errors.h"

namespace escapade {
namespace {

constexpr int band_samples = 1 << 20;

Levels surveyed_levels(ExrReader& reader, const Scene& scene, const Watcher& watcher) {
  constexpr int most_lines = 128;
  const Size size = reader.size();
  const int across = std::min(size.width, most_lines);
  const int down = std::min(size.height, most_lines);
  std::vector<Sample> survey;
  HostRaster row;
  for (int y = 0; y < down; ++y) {
    throw_if_cancelled(watcher.stop);
    reader.read((2 * y + 1) * size.height / (2 * down), 1, row);
    for (int x = 0; x < across; ++x) survey.push_back(row.samples[(2 * x + 1) * size.width / (2 * across)]);
  }
  return levels_of(survey, scene, reader.limit()).value_or(Levels{});
}

}  // namespace

Scene scene_for_recolouring(const RawInput& input, Scene scene, const StillSpec& spec) {
  const ExrReader reader(input.path, input.stored);
  const Size own = reader.size();
  const int shrink = own.width / spec.size.width;
  const auto refuse = [&input](const std::string& why) {
    throw InputError(fmt::format("{} {}; to iterate its scene afresh, convert it to a .escapade file first",
                                 input.path.string(), why));
  };
  if (own != Size{shrink * spec.size.width, shrink * spec.size.height})
    refuse(
        fmt::format("has {}x{} samples, and can only be made a whole number of times smaller", own.width, own.height));
  if (spec.samples > 1) refuse("has one sample a pixel, and is made smoother by a smaller --size, not by --samples");
  if (const std::vector<std::string> names = lacking(scene.look, reader.channels()); !names.empty())
    refuse(fmt::format("lacks {}, which the look needs", fmt::join(names, " and ")));
  scene.held_channels = reader.channels();
  scene.iterations = reader.limit();
  return scene;
}

StillStats recolour(Backend& backend, const RawInput& input, Scene scene, const StillSpec& spec,
                    const StillSinks& sinks, const Watcher& watcher) {
  const Stopwatch clock;
  ExrReader reader(input.path, input.stored);
  if (!scene.look.levels) scene.look.levels = surveyed_levels(reader, scene, watcher);
  StillStats stats;
  stats.calibration = {reader.limit(), scene.look.levels};

  const int shrink = reader.size().width / spec.size.width;
  const int band_rows = std::max(1, band_samples / reader.size().width / shrink);
  const auto [first, end] = spec.rows();
  Recolourer recolourer(backend);
  HostRaster rows;
  for (int row = first; row < end; row += band_rows) {
    const int count = std::min(band_rows, end - row);
    reader.read(row * shrink, count * shrink, rows);
    recolourer.colour(rows, scene, shrink, spec.size.height);
    if (sinks.rgb) sinks.rgb(recolourer.rgb(row, spec.depth));
    if (sinks.raw) sinks.raw(rows.part(0, count, shrink), recolourer.lights(), stats.calibration);
    if (sinks.samples) sinks.samples(rows.part(0, count, shrink).samples, reader.limit());
    watcher.report(1.0 * (row + count - first) / (end - first));
  }
  stats.pixels = clock.elapsed();
  return stats;
}

}  // namespace escapade
