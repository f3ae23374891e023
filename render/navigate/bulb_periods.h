// The periods of the bulbs and bodies in a view of the Mandelbrot set.
#pragma once

#include "render/platform/watcher.h"
#include "render/scene/scene.h"

namespace escapade {

struct BulbPeriod {
  Point middle;  ///< Of the part that is in view.
  std::int64_t period;
};

/// Largest first, of those that are about a sixtieth of the view high or more. Throws Cancelled.
std::vector<BulbPeriod> bulb_periods(const Scene& scene, double aspect, std::int64_t limit,
                                     const Watcher& watcher = {});

}  // namespace escapade
