// Plain iteration of a typed formula in MPC. It shares only the parser with the engine.
#pragma once

#include <complex>

#include "render/scene/scene.h"

namespace escapade::testing {

/// From a point of the scene's plane, in that point's precision. `orbit` gets each point, from z0.
std::int64_t typed_count(const Scene& scene, const BigFloat& re, const BigFloat& im,
                         std::vector<std::complex<double>>* orbit = nullptr);

}  // namespace escapade::testing
