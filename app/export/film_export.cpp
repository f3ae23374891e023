#include "app/export/film_export.h"

#include <fmt/format.h>

#include <algorithm>
#include <fstream>

#include "app/export/film_renderer.h"
#include "render/io/png_text.h"
#include "render/io/scene_file.h"
#include "render/io/text.h"
#include "render/io/video_writer.h"

namespace escapade {
namespace {

namespace fs = std::filesystem;

constexpr const char* film_keyword = "Escapade film";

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

}  // namespace

FrameRange parse_frame_range(std::string_view text, int frames) {
  const std::vector<std::string_view> parts = split(text, ':');
  if (parts.size() != 2) throw InputError(fmt::format("--frames must be like 0:100, not {}", in_quotes(text)));
  const std::int64_t first = parts[0].empty() ? 0 : parse_whole(parts[0], "the first frame");
  const std::int64_t end = parts[1].empty() ? frames : parse_whole(parts[1], "the end of the frames");
  require_within(static_cast<double>(first), 0, frames - 1, "the first frame");
  if (end <= first) throw InputError(fmt::format("--frames {} is empty: the end is not included", in_quotes(text)));
  return {static_cast<int>(first), static_cast<int>(std::min<std::int64_t>(end, frames))};
}

std::optional<fs::path> frame_path(const fs::path& output, int frame) {
  std::error_code ignored;
  if (!output.has_extension() || fs::is_directory(output, ignored))
    return output / fmt::format("frame-{:06}.png", frame);
  if (lowercase(output.extension().string()) != ".png") return std::nullopt;
  std::string stem = output.stem();
  const std::size_t mark = stem.find('%');
  const std::size_t letter = mark == std::string::npos ? mark : stem.find_first_not_of("0123456789", mark + 1);
  if (letter != std::string::npos && stem[letter] == 'd' && letter - mark <= 3) {
    stem.replace(mark, letter + 1 - mark,
                 fmt::format("{:0{}}", frame, letter == mark + 1 ? 1 : std::stoi(stem.substr(mark + 1))));
  } else {
    stem += fmt::format("-{:06}", frame);
  }
  return fs::path(output).replace_filename(stem + output.extension().string());
}

int export_film(Backend& backend, const EngineOptions& options, const Film& film, FrameRange range,
                const fs::path& output, const Watcher& watcher) {
  const FilmSpec& spec = film.spec();
  std::unique_ptr<VideoWriter> video;
  if (const auto first = frame_path(output, 0)) {
    make_folder(first->parent_path());
  } else {
    video = std::make_unique<VideoWriter>(output, spec.size, spec.frames_per_second);
  }
  FilmRenderer renderer(backend, options, film);
  const std::string fingerprint = film.fingerprint();
  int rendered = 0;
  for (int frame = range.first; frame < range.end; ++frame) {
    const auto share = [&](int number) { return 1.0 * (number - range.first) / (range.end - range.first); };
    const Watcher part = watcher.part(share(frame), share(frame + 1));
    if (const auto path = video ? std::nullopt : frame_path(output, frame)) {
      const std::string mark = fmt::format("frame {} of {}", frame, fingerprint);
      if (holds_frame(*path, mark)) continue;
      AtomicFile file(*path);
      PngWriter png(file, spec.size, BitDepth::eight,
                    {{scene_keyword, write_scene(film.scene(frame))}, {film_keyword, mark}});
      renderer.render(frame, [&png](std::span<const std::uint8_t> rows) { png.add_rows(rows); }, part);
      png.finish();
      file.commit();
    } else {
      renderer.render(frame, [&video](std::span<const std::uint8_t> rows) { video->add_rows(rows); }, part);
    }
    ++rendered;
    part.report(1);
  }
  if (video) video->finish();
  return rendered;
}

}  // namespace escapade
