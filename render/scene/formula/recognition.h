// Finds the power and folds that a typed formula spells, so that it takes their tuned paths.
#pragma once

#include "render/math/formula/folded_power.h"
#include "render/scene/formula/typed_formula.h"

namespace escapade {

/// One for each step. None unless each is a power and its folds, and the start and the tests are theirs too.
std::optional<std::vector<FoldedPower>> as_folded_powers(const TypedFormula& formula);

/// None unless every count would be the same.
std::optional<FoldedPower> as_folded_power(const TypedFormula& formula);

}  // namespace escapade
