// Pipes frames to ffmpeg. The video gets its name only when it is whole.
#pragma once

#include "render/platform/atomic_file.h"
#include "render/platform/process.h"
#include "render/scene/view.h"

namespace escapade {

struct VideoSpec {
  std::filesystem::path path;  ///< Its extension picks the container and the codec.
  Size size;
  double frames_per_second;
};

/// Why some players will not show such a video rightly.
std::vector<std::string> video_warnings(const VideoSpec& spec);

/// Failures throw std::runtime_error with ffmpeg's words. A stop throws Cancelled, even if ffmpeg has stalled.
class VideoWriter {
 public:
  VideoWriter(const VideoSpec& spec, IfExists if_exists, std::stop_token stop);

  /// Rows of packed 8-bit RGB.
  void add_rows(std::span<const std::uint8_t> rows);
  void finish();

 private:
  [[noreturn]] void fail();

  std::filesystem::path path_;
  std::stop_token stop_;
  AtomicFile file_;
  std::filesystem::path working_name_;
  std::unique_ptr<Process> ffmpeg_;
};

}  // namespace escapade
