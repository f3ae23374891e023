// Finds a point that a formula brings back to itself, and how strongly its cycle repels.
#pragma once

#include <optional>

#include "render/bignum/fixed_complex.h"
#include "render/platform/watcher.h"

namespace escapade {

/// The derivative of one period at the periodic point that Newton's method reaches from `z`. None if it reaches none.
std::optional<Slope<Wide<double>>> multiplier_near(const FoldedPower& formula, const FixedComplex& c, BigComplex z,
                                                   std::int64_t period, const std::stop_token& stop);

}  // namespace escapade
