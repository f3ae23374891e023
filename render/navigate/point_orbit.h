// The fate of one point, for the orbit overlay and for the note on c.
#pragma once

#include "render/platform/watcher.h"
#include "render/scene/scene.h"

namespace escapade {

struct PointOrbit {
  enum class Fate : std::uint8_t {
    escapes,
    converges,
    cycles,  ///< It is drawn to a cycle.
    lands,   ///< It falls exactly on a cycle that repels, as the orbit of 0 does for c = i.
    undecided,
  };

  Fate fate = Fate::undecided;
  std::int64_t number = 0;  ///< The count, the period, or the iterations tried.
  std::vector<Complex<double>> first_points;
  std::int64_t landing_step = 0;
};

/// Iterates `point` of the scene's set, as precisely as the scene's zoom asks.
PointOrbit trace_point(const Scene& scene, const Point& point, std::int64_t limit, const Watcher& watcher = {});

/// The orbit of 0 under the scene's c, as precisely as that is given. Without folds, the Julia set is connected unless
/// it escapes.
PointOrbit trace_critical(const Scene& scene, std::int64_t limit, const Watcher& watcher = {});

}  // namespace escapade
