#include "app/explorer/services/exporter.h"

#include <fmt/format.h>
#include <set>

#include "app/explorer/services/bookmarks.h"
#include "app/export/film_export.h"
#include "app/export/outputs.h"
#include "render/io/images/jpeg.h"
#include "render/io/images/picture_info.h"
#include "render/io/native/film_file.h"
#include "render/io/native/scene_file.h"
#include "render/io/open.h"
#include "render/io/text/text.h"
#include "render/platform/folders.h"

namespace escapade {

namespace fs = std::filesystem;

constexpr std::string_view screenshot_prefix = "escapade-";

PictureJob Exporter::screenshot_job(const Scene& scene, const StillSpec& spec) const {
  return {.scene = scene,
          .spec = spec,
          .picture = place(fmt::format("{}{}.png", screenshot_prefix, time_stamp())),
          .if_exists = IfExists::take_new_name,
          .kind = PictureJob::Kind::screenshot};
}

fs::path Exporter::place(const std::string& name) const {
  if (trim(name).empty()) throw InputError("the file needs a name");
  const fs::path path = path_within(folder_, typed_path(trim(name)));
  make_folder(path.parent_path());
  return path;
}

Epilogue Exporter::saved(const fs::path& path, const std::string& remark) const {
  return [&notices = notices_, path, remark] {
    if (!remark.empty()) notices.post(Severity::warning, remark);
    notices.post(Severity::news, "Saved " + path.string(), path);
  };
}

void Exporter::render(JobKind kind, const fs::path& path, BackendChoice backend, Work work) {
  jobs_.start(kind, path.filename().string(), [this, backend, work = std::move(work)](const Watcher& watcher) {
    const auto awake = stay_awake();
    fs::path written;
    std::string remark;
    with_backend(
        backend, make_cuda_backend, [&remark](const std::string& line) { remark = line; },
        [&](Backend& chosen) { written = work(chosen, watcher); });
    return saved(written, remark);
  });
}

void Exporter::picture(JobKind kind, const PictureJob& job) {
  render(kind, job.picture, compute_.backend,
         [job, options = compute_.options](Backend& backend, const Watcher& watcher) {
           return export_picture(backend, options, job, watcher).picture;
         });
}

void Exporter::screenshot(const Scene& scene, Size size, std::vector<std::uint8_t> rgb) {
  const PictureJob job = screenshot_job(scene, {size});
  jobs_.start(JobKind::screenshot, job.picture.filename().string(),
              [this, job, rgb = std::move(rgb)](const Watcher&) { return saved(save_picture(job, rgb)); });
}

void Exporter::screenshot(const Request& request, const Picture& shown) {
  if (shown.shown == request && shown.status.stage == Stage::settled) {
    screenshot(request.scene, request.size, shown.texture.download());
  } else {
    picture(JobKind::screenshot, screenshot_job(request.scene, {request.size, request.samples}));
  }
}

void Exporter::poster(const std::string& name, const Scene& scene, const StillSpec& spec,
                      std::optional<double> dots_per_inch) {
  const bool has_extension = lowercase(name).ends_with(".png") || is_jpeg_name(name);
  const PictureJob job{scene,
                       spec,
                       place(has_extension || trim(name).empty() ? name : name + ".png"),
                       {},
                       IfExists::take_new_name,
                       dots_per_inch};
  check_picture(job);
  picture(JobKind::file, job);
}

void Exporter::key_frames(const std::string& name, const Storyboard& keys) {
  const fs::path path = place(is_film_file(name) || trim(name).empty() ? name : name + std::string(film_extension));
  saved(write_file(path, write_film(keys), IfExists::take_new_name))();
}

std::vector<Bookmark> Exporter::screenshots() const {
  constexpr std::size_t most = 30;
  std::set<fs::path, std::greater<>> paths;
  std::error_code missing;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder_, missing)) {
    if (entry.path().filename().string().starts_with(screenshot_prefix) && entry.path().extension() == ".png")
      paths.insert(entry.path());
  }
  std::vector<Bookmark> found;
  for (auto path = paths.begin(); path != paths.end() && found.size() < most; ++path) {
    const std::optional<PictureInfo> info = picture_info(*path);
    if (!info || info->text(scene_keyword) == nullptr) continue;
    notices_.guard([&] {
      found.push_back({*path, open_file(*path, plain_context(OpenContext::UnknownKeys::pass_over))});
      found.back().document.name = path->stem().string().substr(screenshot_prefix.size());
    });
  }
  return found;
}

void Exporter::video(const std::string& name, const FilmSpec& spec, const Encoding& encoding) {
  const Film film(spec);
  const FilmJob job{film, {0, film.frames()}, place(name), IfExists::take_new_name, Overwrite::nothing, encoding};
  for (const std::string& warning : check_film(job)) notices_.post(Severity::warning, warning);
  render(JobKind::file, job.output, compute_.backend,
         [film_export = std::make_shared<FilmExport>(job), options = compute_.options](
             Backend& backend, const Watcher& watcher) { return film_export->run(backend, options, watcher); });
}

void Exporter::document(const std::string& name, const Document& document) {
  const fs::path path = place(name);
  require_safe({{"the file", path, IfExists::refuse}});
  const Written written = write_as(path, document);
  saved(write_file(path, written.text, IfExists::refuse), fmt::format("{}", fmt::join(written.warnings, "; ")))();
}

}  // namespace escapade
