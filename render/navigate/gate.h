// Measures the gate that an orbit is creeping through, without following it to the end.
//
// Beside a cusp or a neck of the Mandelbrot set, an orbit passes between two periodic points that have all but merged.
// Their multiplier is 1 + m, and the passage takes about 2 pi / |m| periods. If m is not close to the imaginary axis,
// one of the points attracts, and the orbit never gets through.
#pragma once

#include <optional>

#include "render/platform/watcher.h"
#include "render/scene/scene.h"

namespace escapade {

/// For a point of the scene's plane that has not escaped in `steps`: about how many steps its gate takes. None if it
/// is in no gate, or in one that it cannot pass within the limit of iterations, as at a parabolic c.
std::optional<double> gate_length(const Scene& scene, const Point& point, std::int64_t steps,
                                  const std::stop_token& stop);

}  // namespace escapade
