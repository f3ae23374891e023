// Seeded views of minibrots within minibrots, drawn with each shortcut of the reference and with none.
#pragma once

#include "render/navigate/minibrot.h"
#include "tests/support/oracle.h"

namespace escapade::testing {

Minibrot minibrot_near_i(std::string_view zoom);

/// The view of a minibrot that the whole set has at `place` and `zoom`, with a limit of so many of its periods.
Scene within(const Minibrot& minibrot, Complex<double> place, double zoom, std::int64_t periods);

Scene nested_scene(unsigned seed);

struct ShortcutTrial {
  const char* name;
  Shortcuts shortcuts;
};

constexpr Shortcuts no_shortcuts{false, false, false, SIZE_MAX};
constexpr std::array shortcut_trials{ShortcutTrial{"jumps", {true, false, false, SIZE_MAX}},
                                     ShortcutTrial{"shed digits", {false, true, false, SIZE_MAX}},
                                     ShortcutTrial{"whole periods", {false, false, true, SIZE_MAX}},
                                     ShortcutTrial{"compression", {false, false, false, 1000}},
                                     ShortcutTrial{"all", {true, true, true, 1000}}};

struct NestedResult {
  std::array<Score, shortcut_trials.size()> scores;
  bool has_jumped = false;
};

/// The truth here is the engine's with no shortcuts, under the rule for long orbits: MPFR would take too long.
NestedResult try_shortcuts(Backend& backend, const Scene& scene);

}  // namespace escapade::testing
