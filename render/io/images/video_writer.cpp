#include "render/io/images/video_writer.h"

#include <fmt/format.h>

#include "render/io/images/video_tag.h"
#include "render/io/text/text.h"
#include "render/platform/program.h"
#include "render/platform/scratch_file.h"
#include "render/platform/watcher.h"
#include "render/scene/errors.h"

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
  std::string_view options;  ///< They end with the one that sets the quality, if there is any.
  std::array<const char*, 4> qualities{"", "", "", ""};
  bool has_sound = true;
};

/// The codecs are named, since an ffmpeg that lacks one would otherwise take a poor one without a word.
constexpr std::array recipes{
    Recipe{" .mp4 .m4v .mov .mkv .3gp ", Colours::bt709, "-c:v libx264 -crf", {"28", "23", "18", "10"}},
    Recipe{" .webm ", Colours::bt709, "-c:v libvpx-vp9 -b:v 0 -crf", {"40", "30", "18", "8"}},
    Recipe{.extensions = " .gif ", .colours = Colours::palette, .has_sound = false},
    Recipe{.extensions = " .apng ", .colours = Colours::rgb, .options = "-plays 0", .has_sound = false},
    Recipe{" .webp ", Colours::bt601, "-loop 0 -quality", {"60", "80", "95", "100"}, false},
    Recipe{" .ogv .ogg ", Colours::bt601, "-q:v", {"5", "8", "10", "10"}}};
constexpr Recipe usual_recipe{"", Colours::bt601, "-qmin 1 -q:v", {"8", "4", "1", "1"}};

const Recipe& recipe_for(const std::filesystem::path& path) {
  for (const Recipe& recipe : recipes) {
    if (is_among(lowercase(path.extension().string()), recipe.extensions)) return recipe;
  }
  return usual_recipe;
}

std::string filters_for(Colours colours) {
  switch (colours) {
    case Colours::bt709:
      // From version 7 on, ffmpeg takes the tags from the frames.
      return "scale=out_color_matrix=bt709:out_range=tv:flags=bicubic+accurate_rnd,format=yuv420p,"
             "setparams=range=tv:colorspace=bt709:color_primaries=bt709:color_trc=iec61966-2-1";
    case Colours::bt601: return "scale=out_color_matrix=bt601:out_range=tv:flags=bicubic+accurate_rnd,format=yuv420p";
    // A palette for each frame, since one for the whole film would keep every frame in memory.
    case Colours::palette: return "split[a][b];[a]palettegen=stats_mode=single[p];[b][p]paletteuse=new=1";
    case Colours::rgb: break;
  }
  return "null";
}

std::vector<std::string> arguments_for(const VideoSpec& spec, const std::filesystem::path& output) {
  const Recipe& recipe = recipe_for(spec.path);
  std::vector<std::string> arguments;
  const auto add = [&arguments](const std::string& options) {
    for (const std::string_view word : words(options)) arguments.emplace_back(word);
  };
  // The prefix keeps any name from being read as an option or a protocol.
  const auto add_file = [&arguments](const std::filesystem::path& path) {
    arguments.push_back("file:" + path.string());
  };
  add(
      fmt::format("ffmpeg -hide_banner -loglevel error -xerror -y -f rawvideo -pixel_format rgb24 -video_size {}x{} "
                  "-framerate {} -i pipe:0",
                  spec.size.width, spec.size.height, spec.frames_per_second));
  if (!spec.encoding.sound.empty()) {
    add("-i");
    add_file(spec.encoding.sound);
    const double start = spec.first_frame / spec.frames_per_second;
    const double end = start + spec.frames / spec.frames_per_second;
    add(fmt::format("-map 0:v -map 1:a:0 -af apad,atrim={:.6f}:{:.6f},asetpts=PTS-STARTPTS", start, end));
  }
  add(fmt::format("-vf {} {} {}", filters_for(recipe.colours), recipe.options,
                  recipe.qualities.at(static_cast<std::size_t>(spec.encoding.quality))));
  if (recipe.colours == Colours::bt709)
    add("-colorspace bt709 -color_primaries bt709 -color_trc iec61966-2-1 -color_range tv");
  add_file(output);
  return arguments;
}

}  // namespace

void check_video(const VideoSpec& spec) {
  const Colours colours = recipe_for(spec.path).colours;
  if (!spec.encoding.sound.empty() && !recipe_for(spec.path).has_sound)
    throw InputError(fmt::format("a {} file cannot have sound", spec.path.extension().string()));
  if (colours == Colours::palette && spec.frames_per_second > fastest_gif)
    throw InputError(fmt::format("a GIF cannot run at more than {} frames a second", fastest_gif));
  const auto [width, height] = spec.size;
  if ((colours == Colours::bt709 || colours == Colours::bt601) && (width % 2 != 0 || height % 2 != 0)) {
    throw InputError(fmt::format("the size {}x{} is odd, and players need a video's sides to be even, as in {}x{}",
                                 width, height, width + width % 2, height + height % 2));
  }
}

/// One run of ffmpeg.
class VideoWriter::Encoder {
 public:
  Encoder(const VideoSpec& spec, std::stop_token stop) try
      : path_(spec.path),
        stop_(std::move(stop)),
        output_(spec.path),
        ffmpeg_(arguments_for(spec, output_.path()), Process::Keep::errors) {
  } catch (const MissingProgram&) {
    throw std::runtime_error(
        fmt::format("ffmpeg is not installed: {}, or write numbered PNGs to a folder", ffmpeg_hint()));
  }

  void add_rows(std::span<const std::uint8_t> rows) {
    if (!ffmpeg_.send(rows, stop_)) fail(describe_ending(ffmpeg_.wait(stop_)));
    output_.data();
  }

  /// The video, which is not empty.
  std::istream& finish() {
    if (const int status = ffmpeg_.wait(stop_); status != 0) fail(describe_ending(status));
    if (output_.data().peek() == EOF) fail("wrote nothing, as a snap does outside the folders that it may use,");
    throw_if_cancelled(stop_);
    return output_.data();
  }

 private:
  [[noreturn]] void fail(const std::string& how) {
    // Ctrl+C reaches ffmpeg too.
    throw_if_cancelled(stop_);
    const std::string words = replaced(trim(ffmpeg_.kept_text()), output_.path().string(), path_.string());
    throw std::runtime_error(
        fmt::format("ffmpeg {} while writing {}{}{}", how, path_.string(), words.empty() ? "" : ": ", words));
  }

  std::filesystem::path path_;
  std::stop_token stop_;
  ScratchFile output_;
  Process ffmpeg_;
};

VideoWriter::VideoWriter(const VideoSpec& spec, IfExists if_exists, const std::stop_token& stop)
    : extension_(spec.path.extension().string()), file_(spec.path, if_exists) {
  const auto try_with = [&](const Encoding& encoding) {
    constexpr Size small{64, 64};
    Encoder trial({spec.path, small, spec.frames_per_second, encoding}, stop);
    trial.add_rows(std::vector<std::uint8_t>(3 * small.area()));
    trial.finish();
  };
  try_with({spec.encoding.quality});
  try {
    if (!spec.encoding.sound.empty()) try_with(spec.encoding);
  } catch (const std::runtime_error& error) {
    throw_if_cancelled(stop);
    throw InputError(fmt::format("the sound of {} cannot be used: {}", spec.encoding.sound.string(), error.what()));
  }
  encoder_ = std::make_unique<Encoder>(spec, stop);
}

VideoWriter::~VideoWriter() = default;

void VideoWriter::add_rows(std::span<const std::uint8_t> rows) { encoder_->add_rows(rows); }

std::filesystem::path VideoWriter::finish() {
  std::istream& video = encoder_->finish();
  std::string held;
  std::string block(std::size_t{1} << 20, '\0');
  while (video.read(block.data(), std::ssize(block))) file_.write(std::exchange(held, block));
  if (video.bad()) throw std::runtime_error("cannot read back what ffmpeg wrote");
  file_.write(with_video_tag(held + block.substr(0, static_cast<std::size_t>(video.gcount())), extension_));
  return file_.commit();
}

}  // namespace escapade
