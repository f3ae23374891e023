// All that decides the orbits of a typed formula or a program, as a scene stores it.
#pragma once

#include <array>
#include <map>

#include "render/scene/decimal.h"

namespace escapade {

/// By name.
using Parameters = std::map<std::string, Point, std::less<>>;

/// What must pass the bailout for an orbit to escape.
enum class BailoutTest : std::uint8_t {
  circle,     ///< |z|
  real,       ///< |x|
  imag,       ///< |y|
  either,     ///< |x| or |y|
  both,       ///< |x| and |y|
  manhattan,  ///< |x| + |y|
  diagonal,   ///< |x + y|
};

/// What a program's fn1 to fn4 stand for.
using Functions = std::array<std::string, 4>;

struct FormulaSpec {
  std::string text;
  std::string start = "0";  ///< z0 of the parameter plane, in terms of c.
  Parameters parameters;
  double converge = 0;  ///< A step shorter than this ends an orbit. 0 for no such test.
  bool has_bailout = true;
  BailoutTest test = BailoutTest::circle;
  std::string plane = "c";  ///< The point that stands for a pixel, in terms of that pixel's own.
  Functions functions{"sin", "sqr", "sinh", "cosh"};

  bool operator==(const FormulaSpec&) const = default;
};

}  // namespace escapade
