// Writes the inner loops of a typed formula.
#pragma once

#include "render/math/typed/loop_program.h"
#include "render/scene/formula/typed_formula.h"

namespace escapade {

/// All that the loops depend on, besides the formula's text. The values of parameters are no part of it.
struct LoopWishes {
  KernelKey key;
  int columns;  ///< Of the derivative; 0 if it is not followed.
  bool converges;
  bool has_asymptote;

  bool operator==(const LoopWishes&) const = default;
};

LoopProgram write_loops(const TypedFormula& formula, const LoopWishes& wishes);

}  // namespace escapade
