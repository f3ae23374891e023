#include "app/export/picture_export.h"

#include <fmt/format.h>

#include "render/io/formats.h"
#include "render/io/images/exr.h"
#include "render/io/images/npy_writer.h"
#include "render/io/images/picture_writer.h"
#include "render/io/images/png_reader.h"
#include "render/io/native/scene_file.h"
#include "render/io/text/paper.h"
#include "render/io/text/text.h"

namespace escapade {
namespace {

/// Its scene fixes the limit and the levels, so that the same look gives the same colours again.
void start_exr(std::optional<ExrWriter>& writer, AtomicFile& file, const PictureJob& job, const Scene& scene) {
  PictureInfo info{job.spec.output_size(), job.spec.depth, job.dots_per_inch, {{scene_keyword, write_scene(scene)}}};
  if (scene.set == SetKind::mandelbrot) try {
      info.texts.push_back({kalles_keyword, kfr_format.write({scene}).text});
    } catch (const InputError&) {  // NOLINT(bugprone-empty-catch): it lacks the formula, and still reads the channels.
    }
  writer.emplace(file, info, scene, job.spec.size.height);
}

std::unique_ptr<PictureWriter> start_picture(AtomicFile& file, const PictureJob& job) {
  PictureInfo info{
      job.spec.output_size(), job.spec.depth, job.dots_per_inch, {{scene_keyword, write_scene(job.scene)}}};
  if (job.kind == PictureJob::Kind::screenshot) info.texts.push_back({screenshot_keyword, "taken in the window"});
  return picture_format(job.picture, job.spec.depth).start(file, info);
}

}  // namespace

Scene calibrated(Scene scene, const Calibration& calibration) {
  scene.iterations = calibration.limit;
  if (!scene.look.levels) scene.look.levels = calibration.levels.value_or(Levels{});
  return scene;
}

void check_picture(const PictureJob& job) {
  validate(job.spec.size);
  if (job.dots_per_inch) check_dots_per_inch(*job.dots_per_inch);
  if (!is_exr_name(job.picture)) picture_format(job.picture, job.spec.depth);
}

PictureResult export_picture(Backend& backend, const EngineOptions& options, const PictureJob& job,
                             const Watcher& watcher) {
  std::optional<AtomicFile> file;
  std::unique_ptr<PictureWriter> picture;
  std::unique_ptr<AtomicFile> counts;
  StillSinks sinks;
  std::optional<ExrWriter> exr;
  const Scene scene = is_exr_name(job.picture) && !job.raw_input ? with_raw_channels(job.scene) : job.scene;
  if (is_exr_name(job.picture)) {
    sinks.raw = [&, &target = file.emplace(job.picture, job.if_exists)](
                    const HostRaster& rows, std::span<const Light> lights, const Calibration& calibration) {
      if (!exr) start_exr(exr, target, job, calibrated(scene, calibration));
      exr->add_rows(rows, lights);  // NOLINT(*-unchecked-optional-access): just above.
    };
  } else if (!job.picture.empty()) {
    picture = start_picture(file.emplace(job.picture, job.if_exists), job);
    sinks.rgb = [&picture](std::span<const std::uint8_t> rows) { picture->add_rows(rows); };
  } else if (job.counts.empty()) {
    // Only the timings are wanted, and they include colouring.
    sinks.rgb = [](std::span<const std::uint8_t>) {};
  }
  if (!job.counts.empty()) {
    counts = std::make_unique<AtomicFile>(job.counts);
    write_npy_header(*counts, job.spec.output_size());
    sinks.samples = [&counts](std::span<const Sample> samples, std::int64_t limit) {
      write_npy_counts(*counts, samples, limit);
    };
  }
  PictureResult result{job.raw_input ? recolour(backend, *job.raw_input, scene, job.spec, sinks, watcher)
                                     : StillRenderer(backend, options).render(scene, job.spec, sinks, watcher),
                       {}};
  if (exr) exr->finish();
  if (picture) picture->finish();
  if (counts) counts->commit();
  if (file) result.picture = file->commit();
  return result;
}

std::filesystem::path save_picture(const PictureJob& job, std::span<const std::uint8_t> rgb) {
  AtomicFile file(job.picture, job.if_exists);
  const std::unique_ptr<PictureWriter> picture = start_picture(file, job);
  picture->add_rows(rgb);
  picture->finish();
  return file.commit();
}

}  // namespace escapade
