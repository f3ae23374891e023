#include "app/export/film_export.h"

#include <fmt/format.h>

#include <algorithm>

#include "app/export/film_renderer.h"
#include "app/export/frame_folder.h"
#include "render/io/images/png_writer.h"
#include "render/io/images/video_tag.h"
#include "render/io/text/numbers.h"
#include "render/io/text/text.h"

namespace escapade {
namespace {

namespace fs = std::filesystem;

VideoSpec video_spec(const FilmJob& job) {
  return {job.output,   job.film.spec().size, job.film.spec().frames_per_second,
          job.encoding, job.range.first,      job.range.end - job.range.first};
}

}  // namespace

std::vector<std::string> check_film(const FilmJob& job, const std::vector<fs::path>& inputs) {
  const std::optional<FrameNames> names = FrameNames::of(job.output);
  const fs::path& sound = job.encoding.sound;
  if (std::error_code ignored; !sound.empty() && !fs::is_regular_file(sound, ignored))
    throw InputError(fmt::format("there is no sound file {}", sound.string()));
  if (names) {
    if (!sound.empty()) throw InputError("numbered PNGs cannot have sound");
    FrameFolder(job.film, *names).check(inputs, job.overwrite);
  } else {
    check_video(video_spec(job));
    require_safe({{"the video", job.output, job.if_exists, has_video_tag}}, inputs, job.overwrite);
    if (!sound.empty()) require_safe({{"the video", job.output, job.if_exists}}, {sound}, Overwrite::anything);
  }
  std::vector<std::string> warnings = warnings_about(names ? names->folder() : job.output.parent_path());
  std::ranges::copy(job.film.warnings(), std::back_inserter(warnings));
  return warnings;
}

void FilmExport::for_each_frame(const Watcher& watcher, const std::function<void(const Watcher&)>& write) {
  const auto share = [range = job_.range](int frame) {
    return 1.0 * (frame - range.first) / (range.end - range.first);
  };
  for (; next_ < job_.range.end; ++next_) {
    throw_if_cancelled(watcher.stop);
    const Watcher part = watcher.part(share(next_), share(next_ + 1));
    write(part);
    part.report(1);
  }
}

fs::path FilmExport::run(Backend& backend, const EngineOptions& options, const Watcher& watcher) {
  job_.film.rehearse(watcher.stop);
  FilmRenderer renderer(backend, options, job_.film);
  if (const auto names = FrameNames::of(job_.output)) {
    const FrameFolder folder(job_.film, *names);
    make_folder(names->folder());
    if (job_.overwrite == Overwrite::anything) folder.delete_other_films();
    for_each_frame(watcher, [&](const Watcher& part) {
      if (folder.holds(next_)) {
        ++frames_kept_;
        return;
      }
      AtomicFile file(names->path(next_));
      PngWriter png(file, {.size = job_.film.spec().size, .texts = folder.texts_for(next_)});
      renderer.render(next_, [&png](std::span<const std::uint8_t> rows) { png.add_rows(rows); }, part);
      png.finish();
      file.commit();
    });
    return job_.output;
  }
  VideoWriter& video = video_ ? *video_ : video_.emplace(video_spec(job_), job_.if_exists, watcher.stop);
  for_each_frame(watcher, [&](const Watcher& part) {
    std::size_t to_skip = bytes_sent_;
    const auto send = [&](std::span<const std::uint8_t> rows) {
      const std::size_t skipped = std::min(to_skip, rows.size());
      to_skip -= skipped;
      video.add_rows(rows.subspan(skipped));
      bytes_sent_ += rows.size() - skipped;
    };
    renderer.render(next_, send, part);
    bytes_sent_ = 0;
  });
  return video.finish();
}

}  // namespace escapade
