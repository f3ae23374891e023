// Finds the way out of a flat view, by small pictures of its own.
#pragma once

#include "render/engine/live/sketch.h"
#include "render/engine/still/still_renderer.h"

namespace escapade {

/// Of a picture of this shape.
Sketch sketch_of(StillRenderer& renderer, const Scene& scene, Size picture, const Watcher& watcher = {});

/// Whether anything in view escapes when the limit is left to the program.
bool escapes_later(StillRenderer& renderer, Scene scene, Size picture, const Watcher& watcher = {});

/// A view of the nearest boundary, a little closer than the one from which that first comes into sight. Throws
/// std::runtime_error if even the widest view has none.
View nearest_detail(StillRenderer& renderer, const Scene& scene, Size picture, const Watcher& watcher = {});

}  // namespace escapade
