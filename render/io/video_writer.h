// Pipes frames to ffmpeg. The video gets its name only when it is whole.
#pragma once

#include "render/platform/process.h"
#include "render/scene/view.h"

namespace escapade {

class VideoWriter {
 public:
  /// ffmpeg picks the container and codec by the extension. Failures throw std::runtime_error with its words.
  VideoWriter(const std::filesystem::path& path, Size size, double frames_per_second);
  VideoWriter(const VideoWriter&) = delete;
  VideoWriter& operator=(const VideoWriter&) = delete;
  ~VideoWriter();

  /// Rows of packed 8-bit RGB.
  void add_rows(std::span<const std::uint8_t> rows);
  void finish();

 private:
  [[noreturn]] void fail();

  std::filesystem::path path_;
  std::filesystem::path hidden_;
  std::unique_ptr<Process> ffmpeg_;
};

}  // namespace escapade
