#include "app/export/picture_export.h"

#include "render/io/npy_writer.h"
#include "render/io/png_text.h"
#include "render/io/scene_file.h"

namespace escapade {

Scene calibrated(Scene scene, const Calibration& calibration) {
  scene.iterations = calibration.limit;
  if (!scene.look.levels) scene.look.levels = calibration.levels.value_or(Levels{});
  return scene;
}

PictureResult export_picture(Backend& backend, const EngineOptions& options, const PictureJob& job,
                             const Watcher& watcher) {
  std::unique_ptr<AtomicFile> png_file;
  std::unique_ptr<PngWriter> png;
  std::unique_ptr<AtomicFile> counts;
  StillSinks sinks;
  if (!job.png.empty()) {
    png_file = std::make_unique<AtomicFile>(job.png, job.if_exists);
    png = std::make_unique<PngWriter>(*png_file, job.spec.size, job.spec.depth,
                                      std::vector<PngText>{{scene_keyword, write_scene(job.scene)}});
    sinks.rgb = [&png](std::span<const std::uint8_t> rows) { png->add_rows(rows); };
  } else if (job.counts.empty()) {
    // Only the timings are wanted, and they include colouring.
    sinks.rgb = [](std::span<const std::uint8_t>) {};
  }
  if (!job.counts.empty()) {
    counts = std::make_unique<AtomicFile>(job.counts);
    write_npy_header(*counts, job.spec.size);
    sinks.samples = [&counts](std::span<const Sample> samples, std::int64_t limit) {
      write_npy_counts(*counts, samples, limit);
    };
  }
  PictureResult result{StillRenderer(backend, options).render(job.scene, job.spec, sinks, watcher), {}};
  if (png) png->finish();
  if (counts) counts->commit();
  if (png) result.png = png_file->commit();
  return result;
}

std::filesystem::path save_picture(const std::filesystem::path& path, IfExists if_exists, const Scene& scene, Size size,
                                   std::span<const std::uint8_t> rgb) {
  AtomicFile file(path, if_exists);
  PngWriter png(file, size, BitDepth::eight, {{scene_keyword, write_scene(scene)}});
  png.add_rows(rgb);
  png.finish();
  return file.commit();
}

}  // namespace escapade
