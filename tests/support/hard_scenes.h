// Views with nested minibrots, long orbits or very many digits. MPFR takes up to minutes for one of their pixels, so
// its counts are stored.
#pragma once

#include "tests/support/oracle.h"

namespace escapade::testing {

constexpr Size hard_size{1920, 1080};

struct HardScene {
  std::string name;
  Scene scene;
  int checked_pixels;
};

std::vector<HardScene> hard_scenes();

/// For stable pixels that escape, under the rule for long orbits.
std::vector<Truth> stored_truth(const HardScene& hard);
/// Prints the lines of hard_counts.inc for one scene. `backend` only helps to pick pixels that escape soon enough.
void print_truth(Backend& backend, const HardScene& hard);

/// Renders only around the stored pixels.
Score score_hard(Backend& backend, const HardScene& hard, const EngineOptions& options);

}  // namespace escapade::testing
