// Scalar loops on the same threads as the CPU backend, built for the same instruction set.
#pragma once

#include <vector>

#include "render/engine/plan/planner.h"

namespace escapade::bench {

/// For a direct plan, the textbook loop; for a perturbed one, the scalar walker, skipping as the product does.
std::vector<std::int64_t> scalar_counts(const Plan& plan, Size size);

}  // namespace escapade::bench
