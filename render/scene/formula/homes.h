// Where to start looking at a typed formula.
#pragma once

#include "render/scene/formula/typed_formula.h"
#include "render/scene/view.h"

namespace escapade {

struct Homes {
  View mandelbrot;
  Point c;  ///< Whose Julia set has plenty to look at.
  View julia;
};

/// From a few thousand short orbits.
Homes find_homes(const TypedFormula& formula);

}  // namespace escapade
