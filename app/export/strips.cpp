#include "app/export/strips.h"

#include <fmt/format.h>

#include <numbers>

#include "app/export/picture_export.h"
#include "render/engine/still/recolourer.h"
#include "render/io/images/exr.h"
#include "render/io/native/scene_file.h"
#include "render/scene/errors.h"
#include "render/scene/limits.h"

namespace escapade {
namespace {

namespace fs = std::filesystem;

constexpr const char* strip_keyword = "Escapade strip";
constexpr int most_strips = 99'999;
constexpr double most_strip_texels = 1e8;

fs::path path_of(const StripsJob& job, int strip) { return job.folder / fmt::format("{:05}.exr", strip); }

std::string strip_mark(const Strips& strips, int strip) {
  const Size size = strips.size();
  return fmt::format("{} of {}, {}x{}, zoom {}\n{}", strip, strips.count(), size.width, size.height,
                     strips.around(strip).view.zoom.text(), meaning_of(strips.goal()));
}

bool holds_strip(const fs::path& path, const Strips& strips, int strip) {
  const std::optional<PictureInfo> info = picture_info(path);
  const std::string* const mark = info ? info->text(strip_keyword) : nullptr;
  return mark != nullptr && *mark == strip_mark(strips, strip);
}

class StripRenderer {
 public:
  StripRenderer(Backend& backend, const EngineOptions& options, const Strips& strips, const Watcher& watcher)
      : backend_(backend),
        strips_(strips),
        pool_(backend),
        tiles_(backend, options, Reuse::any),
        probes_(backend, options),
        samples_(pool_),
        recolourer_(backend) {
    const Size size = strips.size();
    // In this picture, a pixel is as small as the innermost texels.
    const auto side =
        static_cast<int>(std::ceil(std::max(2 * size.width / std::numbers::pi, 4 * size.height / std::numbers::ln2)));
    picture_ = {side, side};
    std::vector<PixelOffset> places;
    for (int y = 0; y < size.height; ++y) {
      const double radius = 0.5 * side * std::exp2(-1.0 * y / size.height);
      for (int x = 0; x < size.width; ++x) {
        const double angle = radians(-360.0 * x / size.width);
        places.push_back({static_cast<float>(radius * std::cos(angle)), static_cast<float>(radius * std::sin(angle))});
      }
    }
    places_ = backend.allocate(std::span(places).size_bytes());
    backend.copy(places_.as<void>(), places.data(), places_.bytes());
    // A change of limit from one strip to the next would show as a ring.
    limit_ = probes_.calibrate(strips.goal(), usual_frame, watcher).limit;
    if (!strips.goal().iterations)
      limit_ = std::max(limit_, probes_.calibrate(strips.around(strips.count()), usual_frame, watcher).limit);
  }

  void write(int strip, const fs::path& path, const Watcher& watcher) {
    const Size size = strips_.size();
    Scene scene = with_raw_channels(strips_.around(strip));
    scene.iterations = limit_;
    const Levels outer = levels_at(strip, watcher.part(0, 0));
    const Levels inner = levels_at(strip + 1, watcher.part(0, 0));
    samples_.reshape(size, scene.channels());
    tiles_.render(scene, limit_, {.picture = picture_, .places = places_.as<PixelOffset>()}, samples_,
                  watcher.part(0, 0.8));

    AtomicFile file(path);
    ExrWriter writer(file, {.size = size, .texts = {{strip_keyword, strip_mark(strips_, strip)}}}, scene,
                     std::hypot(size.width, size.height) / 2);
    HostRaster band;
    for (int top = 0; top < size.height; top += band_rows) {
      fetch_rows(backend_, samples_.raster(), top, std::min(band_rows, size.height - top), scene.channels(), band);
      std::vector<Light> lights;
      for (int y = 0; y < band.height; ++y) {
        // Each row is measured and coloured as in the frame whose corners it passes. That is about its radius high.
        const double depth = 1.0 * (top + y) / size.height;
        for (float& distance : std::span(band[Plane::distance]).subspan(Size{size.width, y}.area(), size.width))
          distance += static_cast<float>(1 + depth);
        scene.look.levels = blend(outer, inner, depth);
        recolourer_.colour(band.part(y, 1), scene, 1,
                           std::max(1, static_cast<int>(size.width / (2 * std::numbers::pi))));
        std::ranges::copy(recolourer_.lights(), std::back_inserter(lights));
      }
      writer.add_rows(band, lights);
      watcher.report(0.8 + 0.2 * top / size.height);
    }
    writer.finish();
    file.commit();
  }

 private:
  static constexpr Size usual_frame{1920, 1080};
  static constexpr int band_rows = 128;

  Levels levels_at(int strip, const Watcher& watcher) {
    Scene scene = strips_.around(strip);
    scene.iterations = limit_;
    return scene.look.levels ? *scene.look.levels
                             : probes_.calibrate(scene, usual_frame, watcher).levels.value_or(Levels{});
  }

  Backend& backend_;
  const Strips& strips_;
  MemoryPool pool_;
  TileRenderer tiles_;
  StillRenderer probes_;
  SampleRaster samples_;
  Recolourer recolourer_;
  Memory places_;
  Size picture_;
  std::int64_t limit_ = 0;
};

}  // namespace

Strips::Strips(Scene scene, Size size, const std::optional<Decimal>& start)
    : goal_(std::move(scene)), size_(size), first_(goal_.view) {
  validate(size);
  require_within(static_cast<double>(size.area()), 1, most_strip_texels, "the number of texels in a strip");
  // The first outer circle passes through the corners of the first frame, which is about its radius high.
  first_.zoom = start.value_or(std::min(Scene::home_view(goal_.set, goal_.formula).zoom, goal_.view.zoom));
  if (goal_.view.zoom < first_.zoom)
    throw InputError(fmt::format("the start zoom, {}, must be at most the scene's, {}", first_.zoom.brief(),
                                 goal_.view.zoom.brief()));
  validate(Scene{.view = first_});
  const double octaves = std::ceil(goal_.view.log2_zoom() - first_.log2_zoom() - 1e-9);
  // A whole number of doublings ends on the scene itself.
  first_.zoom = zoom_from(goal_.view.zoom.to_wide() * wide_exp2(-octaves - 1));
  const double past_the_end = std::ceil(std::log2(std::max(size.width / std::numbers::pi, 2.0)));
  require_within(octaves + past_the_end, 1, most_strips, "the number of strips");
  count_ = static_cast<int>(octaves + past_the_end);
}

Scene Strips::around(int strip) const {
  Scene scene = goal_;
  scene.view.zoom = Decimal::significant(first_.zoom.to_wide() * wide_exp2(strip), 15);
  return scene;
}

void check_strips(const StripsJob& job, const std::vector<fs::path>& inputs, Overwrite overwrite) {
  std::error_code ignored;
  if (fs::exists(job.folder, ignored) ? !fs::is_directory(job.folder, ignored) : job.folder.has_extension())
    throw InputError(fmt::format("strips go into a folder, and {} is not one", job.folder.string()));
  std::vector<Output> outputs;
  for (int strip = job.first; strip < job.end; ++strip) {
    outputs.push_back({"a strip", path_of(job, strip), IfExists::replace,
                       [&job, strip](const fs::path& path) { return holds_strip(path, job.strips, strip); }});
  }
  require_safe(outputs, inputs, overwrite);
}

int export_strips(Backend& backend, const EngineOptions& options, const StripsJob& job, const Watcher& watcher) {
  make_folder(job.folder);
  StripRenderer renderer(backend, options, job.strips, watcher.part(0, 0));
  const double count = job.end - job.first;
  int kept = 0;
  // The deepest comes first, since its reference serves the others.
  for (int strip = job.end - 1; strip >= job.first; --strip) {
    if (holds_strip(path_of(job, strip), job.strips, strip)) {
      ++kept;
    } else {
      renderer.write(strip, path_of(job, strip),
                     watcher.part((job.end - 1 - strip) / count, (job.end - strip) / count));
    }
  }
  return kept;
}

}  // namespace escapade
