#include "render/io/video_writer.h"

#include <fmt/format.h>

#include "render/io/text.h"
#include "render/platform/program.h"
#include "render/platform/watcher.h"

namespace escapade {
namespace {

/// A GIF's delays are in hundredths of a second, and players slow down any under two.
constexpr double fastest_gif = 50;

enum class Colours : std::uint8_t {
  bt709,  ///< Tagged as such.
  bt601,  ///< What players assume of codecs that carry no tags.
  palette,
  rgb,
};

struct Recipe {
  std::string_view extensions;
  Colours colours;
  std::string_view quality;
};

constexpr std::array recipes{Recipe{" .gif ", Colours::palette, ""},
                             Recipe{" .apng ", Colours::rgb, ""},
                             Recipe{" .webm ", Colours::bt709, "-crf 18 -b:v 0"},
                             Recipe{" .webp ", Colours::bt601, "-quality 95"},
                             Recipe{" .ogv .ogg ", Colours::bt601, "-q:v 10"},
                             Recipe{" .avi .mpg .mpeg .wmv .asf .flv .ts .vob ", Colours::bt601, "-q:v 1 -qmin 1"}};
constexpr Recipe usual_recipe{"", Colours::bt709, "-crf 18"};

const Recipe& recipe_for(const std::filesystem::path& path) {
  const std::string extension = fmt::format(" {} ", lowercase(path.extension().string()));
  for (const Recipe& recipe : recipes) {
    if (recipe.extensions.find(extension) != std::string_view::npos) return recipe;
  }
  return usual_recipe;
}

bool is_even(Size size) { return size.width % 2 == 0 && size.height % 2 == 0; }

std::string filters_for(Colours colours, Size size) {
  // Players want 4:2:0, which needs even sides.
  const char* const layout = is_even(size) ? "yuv420p" : "yuv444p";
  switch (colours) {
    case Colours::bt709:
      // From version 7 on, ffmpeg takes the tags from the frames.
      return fmt::format(
          "scale=out_color_matrix=bt709:out_range=tv:flags=bicubic+accurate_rnd,format={},"
          "setparams=range=tv:colorspace=bt709:color_primaries=bt709:color_trc=iec61966-2-1",
          layout);
    case Colours::bt601:
      return fmt::format("scale=out_color_matrix=bt601:out_range=tv:flags=bicubic+accurate_rnd,format={}", layout);
    // A palette for each frame, since one for the whole film would keep every frame in memory.
    case Colours::palette: return "split[a][b];[a]palettegen=stats_mode=single[p];[b][p]paletteuse=new=1";
    case Colours::rgb: break;
  }
  return "null";
}

std::vector<std::string> arguments_for(const VideoSpec& spec, const std::filesystem::path& output) {
  const Recipe& recipe = recipe_for(spec.path);
  const std::string options = fmt::format(
      "ffmpeg -hide_banner -loglevel error -y -f rawvideo -pixel_format rgb24 -video_size {}x{} -framerate {} -i "
      "pipe:0 -vf {} {} {}",
      spec.size.width, spec.size.height, spec.frames_per_second, filters_for(recipe.colours, spec.size), recipe.quality,
      recipe.colours == Colours::bt709
          ? "-colorspace bt709 -color_primaries bt709 -color_trc iec61966-2-1 -color_range tv"
          : "");
  const std::vector<std::string_view> list = words(options);
  std::vector<std::string> arguments(list.begin(), list.end());
  // The prefix keeps any name from being read as an option or a protocol.
  arguments.push_back("file:" + output.string());
  return arguments;
}

}  // namespace

std::vector<std::string> video_warnings(const VideoSpec& spec) {
  const Colours colours = recipe_for(spec.path).colours;
  if (colours == Colours::palette && spec.frames_per_second > fastest_gif) {
    return {fmt::format("a GIF cannot run at more than {} frames a second, so players will slow this one down",
                        fastest_gif)};
  }
  if ((colours == Colours::bt709 || colours == Colours::bt601) && !is_even(spec.size)) {
    return {fmt::format("the size {}x{} is odd, which needs 4:4:4 colour that many players refuse; use even sides",
                        spec.size.width, spec.size.height)};
  }
  return {};
}

VideoWriter::VideoWriter(const VideoSpec& spec, IfExists if_exists, std::stop_token stop)
    : path_(spec.path),
      stop_(std::move(stop)),
      file_(spec.path, if_exists),
      working_name_(file_.name_for_writer(spec.path.extension())) {
  try {
    ffmpeg_ = std::make_unique<Process>(arguments_for(spec, working_name_), Process::Keep::errors);
  } catch (const MissingProgram&) {
    throw std::runtime_error(
        fmt::format("ffmpeg is not installed: {}, or write numbered PNGs to a folder", ffmpeg_hint()));
  }
}

void VideoWriter::fail() {
  const int status = ffmpeg_->wait(stop_);
  // Ctrl+C reaches ffmpeg too.
  throw_if_cancelled(stop_);
  throw std::runtime_error(fmt::format("ffmpeg failed with status {} while writing {}: {}", status, path_.string(),
                                       replaced(trim(ffmpeg_->kept_text()), working_name_.string(), path_.string())));
}

void VideoWriter::add_rows(std::span<const std::uint8_t> rows) {
  if (!ffmpeg_->send(rows, stop_)) fail();
}

void VideoWriter::finish() {
  // Some versions exit with 0 after failing to write the end of the file, but they do print an error.
  if (ffmpeg_->wait(stop_) != 0 || ffmpeg_->kept_text().find("Error") != std::string::npos) fail();
  throw_if_cancelled(stop_);
  file_.commit();
}

}  // namespace escapade
