// A zoom as exponential maps, one EXR for each doubling, from which zoomasm assembles a video.
#pragma once

#include "app/export/outputs.h"
#include "render/engine/still/still_renderer.h"

namespace escapade {

/// Enough for a 1080p video.
constexpr Size usual_strip_size{6912, 768};

/// Column x and row y of a strip show the screen offset radius 2^(-y / height) exp(-2 pi i x / width).
class Strips {
 public:
  /// From `start`, or else from the whole set, to the scene and as far past it as its last frame needs. Throws
  /// InputError.
  Strips(Scene scene, Size size, const std::optional<Decimal>& start);

  [[nodiscard]] int count() const { return count_; }
  [[nodiscard]] Size size() const { return size_; }
  [[nodiscard]] const Scene& goal() const { return goal_; }
  /// The scene whose view is as high as the strip's outer circle is wide. The outermost is number 0.
  [[nodiscard]] Scene around(int strip) const;

 private:
  Scene goal_;
  Size size_;
  View first_;
  int count_;
};

struct StripsJob {
  Strips strips;
  int first;
  int end;
  std::filesystem::path folder;
};

/// Throws InputError if it would replace anything but the strips of the same zoom.
void check_strips(const StripsJob& job, const std::vector<std::filesystem::path>& inputs, Overwrite overwrite);

/// Keeps those that an earlier run of the same zoom left, and gives their number.
int export_strips(Backend& backend, const EngineOptions& options, const StripsJob& job, const Watcher& watcher);

}  // namespace escapade
