// Finds the power and folds that a typed formula spells, so that it takes their tuned paths.
#pragma once

#include "render/math/formula/folded_power.h"
#include "render/scene/formula/typed_formula.h"

namespace escapade {

/// None unless every count would be the same.
std::optional<FoldedPower> as_folded_power(const TypedFormula& formula);

}  // namespace escapade
