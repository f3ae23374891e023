// Renders a scene into files: for `render`, screenshots and posters alike.
#pragma once

#include "render/engine/still_renderer.h"
#include "render/platform/atomic_file.h"

namespace escapade {

struct PictureJob {
  Scene scene;
  StillSpec spec;
  std::filesystem::path png;     ///< Empty for none.
  std::filesystem::path counts;  ///< Empty for none.
  IfExists if_exists = IfExists::replace;
};

struct PictureResult {
  StillStats stats;
  std::filesystem::path png;
};

PictureResult export_picture(Backend& backend, const EngineOptions& options, const PictureJob& job,
                             const Watcher& watcher);

/// Saves packed 8-bit RGB that is already rendered, with its scene inside. Gives the name that it got.
std::filesystem::path save_picture(const std::filesystem::path& path, IfExists if_exists, const Scene& scene, Size size,
                                   std::span<const std::uint8_t> rgb);

/// The scene with its limit and levels fixed.
Scene calibrated(Scene scene, const Calibration& calibration);

}  // namespace escapade
