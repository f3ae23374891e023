// Colours the raw samples of an EXR again.
#pragma once

#include <filesystem>

#include "render/engine/still/still_renderer.h"

namespace escapade {

struct RawInput {
  std::filesystem::path path;
  Scene stored;  ///< That the file carries.
};

/// The scene with the file's channels and limit. Throws InputError if the look needs a channel that the file lacks, or
/// the picture cannot be made from its samples.
Scene scene_for_recolouring(const RawInput& input, Scene scene, const StillSpec& spec);

/// As StillRenderer::render does, for such a scene.
StillStats recolour(Backend& backend, const RawInput& input, Scene scene, const StillSpec& spec,
                    const StillSinks& sinks, const Watcher& watcher);

}  // namespace escapade
