// Moves a zoomed Julia view of a typed formula along with its structure, by undoing each step with Newton's method.
#pragma once

#include "render/navigate/follow.h"

namespace escapade {

/// For a short move of c. Throws LostStructure.
Scene follow_typed(const Scene& scene, const Point& c, const Watcher& watcher);

}  // namespace escapade
