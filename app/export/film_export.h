// Writes a film as a video or as numbered PNGs.
#pragma once

#include <filesystem>

#include "app/export/film.h"
#include "app/export/outputs.h"
#include "render/engine/plan/planner.h"
#include "render/io/images/video_writer.h"
#include "render/platform/atomic_file.h"

namespace escapade {

/// From `first` up to but not including `end`, counted from 0.
struct FrameRange {
  int first = 0;
  int end = 0;
};

struct FilmJob {
  Film film;
  FrameRange range;
  std::filesystem::path output;            ///< A video, or what FrameNames takes.
  IfExists if_exists = IfExists::replace;  ///< Of a video.
  Overwrite overwrite = Overwrite::renderings;
  Encoding encoding;
};

/// Throws InputError if the job would overwrite one of `inputs`, or anything that it must not replace. Gives what the
/// user should know before it starts.
std::vector<std::string> check_film(const FilmJob& job, const std::vector<std::filesystem::path>& inputs = {});

/// It outlives a backend, so that after a card has failed the CPU carries on from the same frame.
class FilmExport {
 public:
  explicit FilmExport(FilmJob job) : job_(std::move(job)), next_(job_.range.first) {}

  /// PNGs that an earlier run of the same film left are kept. Gives the name that the output got.
  std::filesystem::path run(Backend& backend, const EngineOptions& options, const Watcher& watcher);

  [[nodiscard]] int frames_kept() const { return frames_kept_; }

 private:
  void for_each_frame(const Watcher& watcher, const std::function<void(const Watcher&)>& write);

  FilmJob job_;
  int next_;
  int frames_kept_ = 0;
  std::optional<VideoWriter> video_;
  std::size_t bytes_sent_ = 0;  ///< Of the next frame.
};

}  // namespace escapade
