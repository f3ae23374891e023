#include "app/export/film_export.h"

#include <fmt/format.h>

#include <algorithm>
#include <fstream>

#include "app/export/film_renderer.h"
#include "app/export/frame_names.h"
#include "app/export/outputs.h"
#include "render/io/numbers.h"
#include "render/io/png_text.h"
#include "render/io/scene_file.h"
#include "render/io/text.h"
#include "render/io/video_writer.h"

namespace escapade {
namespace {

namespace fs = std::filesystem;

constexpr const char* film_keyword = "Escapade film";

std::string frame_mark(int frame, const std::string& fingerprint) {
  return fmt::format("frame {} of {}", frame, fingerprint);
}

bool holds_frame(const fs::path& path, const std::string& mark) {
  std::ifstream stream(path, std::ios::binary);
  try {
    return stream && std::ranges::any_of(read_png_texts(stream), [&](const PngText& text) {
             return text.keyword == film_keyword && text.text == mark;
           });
  } catch (const InputError&) {
    return false;
  }
}

VideoSpec video_spec(const FilmJob& job) {
  return {job.output, job.film.spec().size, job.film.spec().frames_per_second};
}

std::vector<std::string> check_frames(const FilmJob& job, const FrameNames& names,
                                      const std::vector<fs::path>& inputs) {
  const std::map<int, fs::path> existing = names.existing();
  const std::string fingerprint = job.film.fingerprint();
  for (auto frame = existing.lower_bound(job.range.first); frame != existing.lower_bound(job.range.end); ++frame) {
    const bool is_kept =
        job.if_exists == IfExists::refuse && holds_frame(frame->second, frame_mark(frame->first, fingerprint));
    if (!is_kept) require_safe({{"a frame", frame->second, job.if_exists}}, inputs);
  }
  std::vector<std::string> warnings = warnings_about(names.folder());
  if (const auto first = existing.lower_bound(job.film.frames()); first != existing.end()) {
    const auto count = std::distance(first, existing.end());
    warnings.push_back(fmt::format(
        "a longer film left {} past this one's end, which would end up in a video of the folder; delete {}{}",
        count == 1 ? "a frame" : fmt::format("{} frames", count), first->second.string(),
        count == 1 ? "" : " to " + existing.rbegin()->second.filename().string()));
  }
  return warnings;
}

std::vector<std::string> check_video(const FilmJob& job, const std::vector<fs::path>& inputs) {
  require_safe({{"the video", job.output, job.if_exists}}, inputs);
  std::vector<std::string> warnings = warnings_about(job.output.parent_path());
  std::ranges::copy(video_warnings(video_spec(job)), std::back_inserter(warnings));
  return warnings;
}

Watcher frame_watcher(const Watcher& whole, FrameRange range, int frame) {
  const auto share = [range](int number) { return 1.0 * (number - range.first) / (range.end - range.first); };
  return whole.part(share(frame), share(frame + 1));
}

int write_frames(FilmRenderer& renderer, const FilmJob& job, const FrameNames& names, const Watcher& watcher) {
  make_folder(names.folder());
  const std::string fingerprint = job.film.fingerprint();
  int rendered = 0;
  for (int frame = job.range.first; frame < job.range.end; ++frame) {
    throw_if_cancelled(watcher.stop);
    const std::string mark = frame_mark(frame, fingerprint);
    if (holds_frame(names.path(frame), mark)) continue;
    const Watcher part = frame_watcher(watcher, job.range, frame);
    AtomicFile file(names.path(frame), job.if_exists);
    PngWriter png(file, job.film.spec().size, BitDepth::eight,
                  {{scene_keyword, write_scene(job.film.scene(frame))}, {film_keyword, mark}});
    renderer.render(frame, [&png](std::span<const std::uint8_t> rows) { png.add_rows(rows); }, part);
    png.finish();
    file.commit();
    ++rendered;
    part.report(1);
  }
  return rendered;
}

}  // namespace

FrameRange parse_frame_range(std::string_view text, int frames) {
  const std::vector<std::string_view> parts = split(text, ':');
  if (parts.size() != 2) throw InputError(fmt::format("--frames must be like 0:100, not {}", in_quotes(text)));
  const std::int64_t first = parts[0].empty() ? 0 : parse_whole(parts[0], "the first frame", {0, frames - 1});
  const bool runs_to_end = parts[1].empty() || Decimal(frames) < parse_number(parts[1], "the end of the frames");
  const std::int64_t end = runs_to_end ? frames : parse_whole(parts[1], "the end of the frames");
  if (end <= first) throw InputError(fmt::format("--frames {} is empty: the end is not included", in_quotes(text)));
  return {static_cast<int>(first), static_cast<int>(end)};
}

std::vector<std::string> check_film(const FilmJob& job, const std::vector<fs::path>& inputs) {
  const std::optional<FrameNames> names = FrameNames::of(job.output);
  std::vector<std::string> warnings = names ? check_frames(job, *names, inputs) : check_video(job, inputs);
  std::ranges::copy(job.film.warnings(), std::back_inserter(warnings));
  return warnings;
}

int export_film(Backend& backend, const EngineOptions& options, const FilmJob& job, const Watcher& watcher) {
  FilmRenderer renderer(backend, options, job.film);
  if (const auto names = FrameNames::of(job.output)) return write_frames(renderer, job, *names, watcher);
  VideoWriter video(video_spec(job), job.if_exists, watcher.stop);
  for (int frame = job.range.first; frame < job.range.end; ++frame) {
    const Watcher part = frame_watcher(watcher, job.range, frame);
    renderer.render(frame, [&video](std::span<const std::uint8_t> rows) { video.add_rows(rows); }, part);
    part.report(1);
  }
  video.finish();
  return job.range.end - job.range.first;
}

}  // namespace escapade
