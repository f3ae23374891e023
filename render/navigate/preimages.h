// Undoing a formula's steps.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "render/math/formula/folded_power.h"
#include "render/scene/big_float.h"

namespace escapade {

/// z <- the preimage under f(z) + c that has the signs of `guide` and lies nearest it. If z is beyond a fold there is
/// no true one, and this is where it would be without that fold.
void pull_back(const FoldedPower& formula, const BigComplex& c, Wide<double> guide, BigComplex& z);

/// An orbit of true preimages under c that leads to `end`, each as near as can be to its point of `earlier`. A fold
/// can leave a point without any, so this searches, and may find none.
std::optional<std::vector<Wide<double>>> find_preimages(const FoldedPower& formula, Complex<double> c,
                                                        Complex<double> end, std::span<const Wide<double>> earlier);

}  // namespace escapade
