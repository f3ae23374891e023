// Views with nested minibrots, long orbits or very many digits. MPFR takes up to minutes for one of their pixels, so
// its counts are stored.
#pragma once

#include "tests/support/oracle.h"

namespace escapade::testing {

constexpr Size hard_size{1920, 1080};

struct HardScene {
  std::string name;
  Scene scene;
  int pixels;               ///< That MPFR is asked about. A seed alone picks them.
  std::int64_t most_steps;  ///< That it takes for one.
};

std::vector<HardScene> hard_scenes();

/// One in tests/data/hard, by the end of its name.
Scene stored_scene(std::string_view name);

/// The view at 2e261, whose reference goes round one minibrot and then leaves it for others. MPFR would take hours for
/// a pixel to escape.
Scene thrice_nested_scene();

/// Prints hard_counts.inc: the stable pixels, under the rule for long orbits.
void print_hard_counts();

/// Renders only around the stored pixels.
Score score_hard(Backend& backend, const HardScene& hard, const EngineOptions& options);

}  // namespace escapade::testing
