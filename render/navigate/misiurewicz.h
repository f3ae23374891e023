// Finds a point whose orbit lands on a repelling cycle: a Misiurewicz point, or such a point of a Julia set.
#pragma once

#include "render/platform/watcher.h"
#include "render/scene/self_similarity.h"

namespace escapade {

/// The one with the least preperiod plus period that the search meets in the view. Throws std::runtime_error if there
/// is none, or Cancelled.
SelfSimilarity find_misiurewicz(const Scene& scene, Size size, const Watcher& watcher = {});
/// The same, but it looks close to `place` first, and then further and further from there.
SelfSimilarity find_misiurewicz_near(ScreenOffset place, const Scene& scene, Size size, const Watcher& watcher = {});

}  // namespace escapade
