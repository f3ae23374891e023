// Moves a zoomed Julia view along with its structure as c changes. docs/deep-zoom.md has the method.
#pragma once

#include "render/platform/watcher.h"
#include "render/scene/flight.h"

namespace escapade {

/// Whether a change of c moves this scene's view. Shallow views, and those at or beside 0, stay where they are.
bool can_follow(const Scene& scene);

struct LostStructure : std::runtime_error {
  LostStructure()
      : std::runtime_error(
            "c stops here: any further, and the formula's folds leave nothing of this pattern to follow") {}
};

/// The scene with a new c, showing the same structure at the same place, size and angle. Throws LostStructure.
Scene follow_c(const Scene& scene, const Point& c, const Watcher& watcher = {});

enum class Following : std::uint8_t { off, on };

/// How far c can move, in the plane, for a clear but not total change of the picture.
Wide<double> c_drag_scale(const Scene& scene, Following following);

/// The path on which to animate c: that of `kind`, unless the view could not keep up with it. Then it is a loop from
/// the scene's own c, small enough to keep the picture.
CPath c_path_for(const Scene& scene, CPathKind kind, Following following);

}  // namespace escapade
