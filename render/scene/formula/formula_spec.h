// All that decides a typed formula's orbits, as a scene stores it.
#pragma once

#include <map>

#include "render/scene/decimal.h"

namespace escapade {

/// By name.
using Parameters = std::map<std::string, Point, std::less<>>;

struct FormulaSpec {
  std::string text;
  std::string start = "0";  ///< z0 of the parameter plane, in terms of c.
  Parameters parameters;
  double converge = 0;  ///< A step shorter than this ends an orbit. 0 for no such test.
  bool has_bailout = true;

  bool operator==(const FormulaSpec&) const = default;
};

}  // namespace escapade
