// Starts the jobs that write files from the window. None of them overwrites anything.
#pragma once

#include "app/explorer/display/canvas.h"
#include "app/explorer/services/bookmarks.h"
#include "app/explorer/services/jobs.h"
#include "app/export/film.h"
#include "app/export/picture_export.h"
#include "render/io/images/video_writer.h"

namespace escapade {

/// Where background rendering runs.
struct Compute {
  BackendChoice backend;
  EngineOptions options;

  /// For a small picture. The window itself reports a backend that has failed.
  void with_renderer(const std::function<void(StillRenderer&)>& work) const {
    with_backend(
        backend, make_cuda_backend, [](const std::string&) {},
        [&](Backend& chosen) {
          EngineOptions hasty = options;
          hasty.gate_patience.reset();
          StillRenderer renderer(chosen, hasty);
          work(renderer);
        });
  }
};

class Exporter {
 public:
  Exporter(Jobs& jobs, Notices& notices, const Compute& shared, std::filesystem::path folder)
      : jobs_(jobs), notices_(notices), compute_(shared), folder_(std::move(folder)) {}

  /// Saves the picture itself if it has settled, and otherwise renders what it is settling to.
  void screenshot(const Request& request, const Picture& shown);
  /// Packed RGB that is already drawn.
  void screenshot(const Scene& scene, Size size, std::vector<std::uint8_t> rgb);
  void poster(const std::string& name, const Scene& scene, const StillSpec& spec,
              std::optional<double> dots_per_inch = {});
  void key_frames(const std::string& name, const Storyboard& keys);
  void video(const std::string& name, const FilmSpec& spec, const Encoding& encoding = {});
  void document(const std::string& name, const Document& document);
  /// The latest few in the folder, newest first.
  [[nodiscard]] std::vector<Bookmark> screenshots() const;

  void set_folder(std::filesystem::path folder) { folder_ = std::move(folder); }
  [[nodiscard]] const std::filesystem::path& folder() const { return folder_; }

 private:
  using Work = std::function<std::filesystem::path(Backend&, const Watcher&)>;

  /// `name` within the folder, unless it is absolute.
  [[nodiscard]] std::filesystem::path place(const std::string& name) const;
  [[nodiscard]] Epilogue saved(const std::filesystem::path& path, const std::string& remark = "") const;
  void render(JobKind kind, const std::filesystem::path& path, BackendChoice backend, Work work);
  [[nodiscard]] PictureJob screenshot_job(const Scene& scene, const StillSpec& spec) const;
  void picture(JobKind kind, const PictureJob& job);

  Jobs& jobs_;
  Notices& notices_;
  const Compute& compute_;
  std::filesystem::path folder_;
};

}  // namespace escapade
