// Renders a scene into files: for `render`, screenshots and posters alike.
#pragma once

#include "app/export/recolouring.h"
#include "render/engine/still/still_renderer.h"
#include "render/platform/atomic_file.h"

namespace escapade {

struct PictureJob {
  Scene scene;
  StillSpec spec;
  std::filesystem::path picture;  ///< A JPEG or an EXR if its name says so, and else a PNG. Empty for none.
  std::filesystem::path counts;   ///< Empty for none.
  IfExists if_exists = IfExists::replace;
  std::optional<double> dots_per_inch;
  enum class Kind : std::uint8_t { rendering, screenshot } kind = Kind::rendering;
  std::optional<RawInput> raw_input;  ///< Its samples are coloured, and nothing is iterated.
};

struct PictureResult {
  StillStats stats;
  std::filesystem::path picture;
};

/// Throws InputError for a name or a depth that no picture can have.
void check_picture(const PictureJob& job);

PictureResult export_picture(Backend& backend, const EngineOptions& options, const PictureJob& job,
                             const Watcher& watcher);

/// The same for packed 8-bit RGB that is already rendered. Gives the name that the picture got.
std::filesystem::path save_picture(const PictureJob& job, std::span<const std::uint8_t> rgb);

/// The scene with its limit and levels fixed.
Scene calibrated(Scene scene, const Calibration& calibration);

}  // namespace escapade
