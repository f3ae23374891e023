// Moves a zoomed Julia view along with its structure as c changes. docs/deep-zoom.md has the method.
#pragma once

#include "render/platform/watcher.h"
#include "render/scene/flight.h"

namespace escapade {

/// Whether a change of c moves this scene's view. Shallow views, and those at or beside 0, stay where they are.
bool can_follow(const Scene& scene);

struct LostStructure : std::runtime_error {
  LostStructure()
      : std::runtime_error("c stops here: any further, and the formula leaves nothing of this pattern to follow") {}
};

/// The scene with a new c, showing the same structure at the same place, size and angle. Throws LostStructure.
Scene follow_c(const Scene& scene, const Point& c, const Watcher& watcher = {});

enum class Following : std::uint8_t { off, on };

/// How far c can move, in the plane, for a clear but not total change of the picture.
Wide<double> c_drag_scale(const Scene& scene, Following following);

/// Whether a Julia view that stays where it is could still show its pattern under this c.
bool survives_move(const Scene& scene, const Point& c);

struct CPathSpec {
  CPathKind kind = CPathKind::circle;
  /// Of the circle. By default it goes round 0 for the whole set, and in a zoomed view it is small enough to keep the
  /// picture.
  std::optional<Wide<double>> radius;
  double multiplier = outside_multiplier;  ///< For the edge of the main body.
};

/// Whether the view can go along, however far c travels.
bool keeps_up(const Scene& scene, Following following);

/// A view that could not keep up with the edge of the main body gets the small circle instead.
CPath c_path_for(const Scene& scene, const CPathSpec& spec, Following following);
Wide<double> usual_circle_radius(const Scene& scene, Following following);

}  // namespace escapade
