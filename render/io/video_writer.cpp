#include "render/io/video_writer.h"

#include <fmt/format.h>

#include "render/io/text.h"

namespace escapade {

VideoWriter::VideoWriter(const std::filesystem::path& path, Size size, double frames_per_second)
    : path_(path), hidden_(hidden_sibling(path)) {
  // Fails now, and in the usual words, if the place cannot be written.
  {
    const AtomicFile probe(path);
  }
  std::vector<std::string> arguments{"ffmpeg",
                                     "-hide_banner",
                                     "-loglevel",
                                     "error",
                                     "-f",
                                     "rawvideo",
                                     "-pixel_format",
                                     "rgb24",
                                     "-video_size",
                                     fmt::format("{}x{}", size.width, size.height),
                                     "-framerate",
                                     fmt::format("{}", frames_per_second),
                                     "-i",
                                     "pipe:0"};
  if (lowercase(path.extension().string()) != ".gif") {
    // Players want 4:2:0, which needs even sides.
    const bool even = size.width % 2 == 0 && size.height % 2 == 0;
    arguments.insert(arguments.end(),
                     {"-vf", "scale=out_color_matrix=bt709", "-colorspace", "bt709", "-color_primaries", "bt709",
                      "-color_trc", "iec61966-2-1", "-pix_fmt", even ? "yuv420p" : "yuv444p", "-crf", "18"});
  }
  // The prefix keeps any name from being read as an option or a protocol.
  arguments.push_back("file:" + hidden_.string());
  try {
    ffmpeg_ = std::make_unique<Process>(arguments, Process::Keep::errors);
  } catch (const MissingProgram&) {
    throw std::runtime_error("ffmpeg is not installed: install the package ffmpeg, or write numbered PNGs to a folder");
  }
}

VideoWriter::~VideoWriter() {
  ffmpeg_.reset();
  std::error_code ignored;
  std::filesystem::remove(hidden_, ignored);
}

void VideoWriter::fail() {
  const int status = ffmpeg_->wait();
  throw std::runtime_error(fmt::format("ffmpeg failed with status {} while writing {}: {}", status, path_.string(),
                                       trim(ffmpeg_->kept_text())));
}

void VideoWriter::add_rows(std::span<const std::uint8_t> rows) {
  if (!ffmpeg_->send(rows)) fail();
}

void VideoWriter::finish() {
  // Some versions exit with 0 after failing to write the end of the file, but they do print an error.
  if (ffmpeg_->wait() != 0 || ffmpeg_->kept_text().find("Error") != std::string::npos) fail();
  std::error_code error;
  std::filesystem::rename(hidden_, path_, error);
  if (error) throw std::runtime_error(fmt::format("cannot write {}: {}", path_.string(), error.message()));
}

}  // namespace escapade
