// Picks the cheapest arithmetic that meets the accuracy rule, for a typed formula.
#pragma once

#include "render/engine/plan/arithmetic.h"

namespace escapade {

/// `family` must not be automatic.
Arithmetic choose_typed_arithmetic(const Scene& scene, Size size, Family family);

}  // namespace escapade
