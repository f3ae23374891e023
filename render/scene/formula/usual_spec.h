// Chooses what the user need not: a formula's start and its two tests.
#pragma once

#include "render/scene/formula/typed_formula.h"

namespace escapade {

/// Throws FormulaError.
FormulaSpec usual_spec(std::string_view text, const Parameters& parameters = {});

/// A radius.
double usual_bailout(const TypedFormula& formula);

}  // namespace escapade
