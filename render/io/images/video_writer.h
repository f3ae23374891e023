// Pipes frames to ffmpeg. The video gets its name only when it is whole.
#pragma once

#include "render/platform/atomic_file.h"
#include "render/platform/process.h"
#include "render/scene/view.h"

namespace escapade {

enum class VideoQuality : std::uint8_t { low, medium, high, best };
constexpr std::array<const char*, 4> video_quality_names{"low", "medium", "high", "best"};

/// What only the encoder needs to know of a film.
struct Encoding {
  VideoQuality quality = VideoQuality::high;
  std::filesystem::path sound;  ///< Empty for none. It is cut, or padded with silence, to the video's length.
};

struct VideoSpec {
  std::filesystem::path path;  ///< Its extension picks the container and the codec.
  Size size;
  double frames_per_second;
  Encoding encoding;
  int first_frame = 0;  ///< Within the film, which is where its sound starts too.
  int frames = 1;
};

/// Throws InputError for a video that players would refuse, or show wrongly.
void check_video(const VideoSpec& spec);

/// Failures throw std::runtime_error with ffmpeg's words. A stop throws Cancelled, even if ffmpeg has stalled.
class VideoWriter {
 public:
  /// Tries ffmpeg on one small frame first, so that one which cannot do the job fails before anything is rendered.
  VideoWriter(const VideoSpec& spec, IfExists if_exists, const std::stop_token& stop);
  VideoWriter(const VideoWriter&) = delete;
  VideoWriter& operator=(const VideoWriter&) = delete;
  ~VideoWriter();

  /// Rows of packed 8-bit RGB.
  void add_rows(std::span<const std::uint8_t> rows);
  /// Gives the name that the file got.
  std::filesystem::path finish();

 private:
  class Encoder;

  std::string extension_;
  AtomicFile file_;
  std::unique_ptr<Encoder> encoder_;
};

}  // namespace escapade
