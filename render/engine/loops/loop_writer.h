// Writes the inner loops of a typed formula, and that of a power with its folds.
#pragma once

#include "render/math/formula/folded_power.h"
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

/// Each step of this loop is a run of the direct walker's, and rounds as that does.
LoopProgram write_loop(const FoldedPower& power, Precision precision);

}  // namespace escapade
