#include "app/export/picture_export.h"

#include <fmt/format.h>

#include "render/io/images/jpeg.h"
#include "render/io/images/npy_writer.h"
#include "render/io/images/png_reader.h"
#include "render/io/native/scene_file.h"
#include "render/io/text/paper.h"
#include "render/io/text/text.h"

namespace escapade {
namespace {

/// A PNG or a JPEG, with its scene inside.
class PictureFile {
 public:
  explicit PictureFile(const PictureJob& job) : file_(job.picture, job.if_exists) {
    const std::string scene = write_scene(job.scene);
    if (is_jpeg_name(job.picture)) {
      jpeg_.emplace(file_, job.spec.output_size(), job.dots_per_inch, scene);
    } else {
      std::vector<PictureText> texts{{scene_keyword, scene}};
      if (job.kind == PictureJob::Kind::screenshot) texts.push_back({screenshot_keyword, "taken in the window"});
      png_.emplace(file_, job.spec.output_size(), job.spec.depth, texts, job.dots_per_inch);
    }
  }

  void add_rows(std::span<const std::uint8_t> rows) {
    if (jpeg_) jpeg_->add_rows(rows);
    if (png_) png_->add_rows(rows);
  }

  void finish() {
    if (jpeg_) jpeg_->finish();
    if (png_) png_->finish();
  }

  std::filesystem::path commit() { return file_.commit(); }

 private:
  AtomicFile file_;
  std::optional<JpegWriter> jpeg_;
  std::optional<PngWriter> png_;
};

}  // namespace

Scene calibrated(Scene scene, const Calibration& calibration) {
  scene.iterations = calibration.limit;
  if (!scene.look.levels) scene.look.levels = calibration.levels.value_or(Levels{});
  return scene;
}

void check_picture(const PictureJob& job) {
  validate(job.spec.size);
  if (job.dots_per_inch) check_dots_per_inch(*job.dots_per_inch);
  if (is_jpeg_name(job.picture)) {
    if (job.spec.depth != BitDepth::eight) throw InputError("a JPEG has 8 bits a channel; for 16, save a PNG");
  } else if (job.picture.has_extension() && lowercase(job.picture.extension().string()) != ".png") {
    throw InputError(fmt::format("render writes PNG or JPEG, but the output is called {}", job.picture.string()));
  }
}

PictureResult export_picture(Backend& backend, const EngineOptions& options, const PictureJob& job,
                             const Watcher& watcher) {
  std::optional<PictureFile> picture;
  std::unique_ptr<AtomicFile> counts;
  StillSinks sinks;
  if (!job.picture.empty()) {
    sinks.rgb = [&file = picture.emplace(job)](std::span<const std::uint8_t> rows) { file.add_rows(rows); };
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
  PictureResult result{StillRenderer(backend, options).render(job.scene, job.spec, sinks, watcher), {}};
  if (picture) picture->finish();
  if (counts) counts->commit();
  if (picture) result.picture = picture->commit();
  return result;
}

std::filesystem::path save_picture(const PictureJob& job, std::span<const std::uint8_t> rgb) {
  PictureFile file(job);
  file.add_rows(rgb);
  file.finish();
  return file.commit();
}

}  // namespace escapade
