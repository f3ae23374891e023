// Where to start looking at a typed formula.
#pragma once

#include "render/scene/view.h"

namespace escapade {

class TypedFormula;

struct Homes {
  View mandelbrot;
  Point c;  ///< Whose Julia set has plenty to look at.
  View julia;
};

/// From a few thousand short orbits.
Homes find_homes(const TypedFormula& formula);

}  // namespace escapade
