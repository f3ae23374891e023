// What is slow off the beaten track: nested minibrots and long references.
#include <fmt/format.h>

#include "tests/bench/groups.h"
#include "tests/support/hard_scenes.h"
#include "tests/support/nested.h"
#include "tests/support/scenes.h"

namespace escapade::bench {
namespace {

/// One that takes over a second is timed only once.
StillStats time_hard(Backend& backend, const Scene& scene, Size size, Family family) {
  const StillStats first = time_render(backend, scene, size, {family}, 1);
  return first.pixels + first.reference > Seconds(1) ? first : time_render(backend, scene, size, {family}, 3);
}

void add_hard_row(Backend& backend, Report& report, const std::string& name, const Scene& scene) {
  const Size size = scaled_for(backend, testing::hard_size);
  const StillStats with_double = time_hard(backend, scene, size, Family::with_double);
  const StillStats float_only = time_hard(backend, scene, size, Family::float_only);
  report.add(fmt::format("hard {}x{}", size.width, size.height), name,
             {{"pixel_ms", milliseconds(with_double.pixels)},
              {"reference_ms", milliseconds(with_double.reference)},
              {"float_only_pixel_ms", milliseconds(float_only.pixels)}});
}

}  // namespace

void run_long(Backend& gpu, Report& report) {
  for (const char* name : {"3e36", "2e261", "3e668", "1e10871", "8e54", "8e17"})
    add_hard_row(gpu, report, name, testing::stored_scene(name));
}

void run_hard(Backend& backend, Report& report) {
  const Size size = scaled_for(backend, testing::hard_size);
  for (const testing::HardScene& hard : testing::hard_scenes()) add_hard_row(backend, report, hard.name, hard.scene);
  for (const char* name : {"1e24", "3e82"}) add_hard_row(backend, report, name, testing::stored_scene(name));
  const StillStats far =
      time_render(backend, testing::mandelbrot(testing::point("0", "1"), "1e30000", 200'000), size, {}, 1);
  report.add("very many digits", "i at 1e30000",
             {{"pixel_ms", milliseconds(far.pixels)}, {"reference_ms", milliseconds(far.reference)}});
}

void run_nested(Backend& backend, Report& report) {
  constexpr unsigned scenes = 60;
  std::array<testing::Score, testing::shortcut_trials.size()> totals{};
  double jumping = 0;
  for (unsigned seed = 0; seed < scenes; ++seed) {
    const testing::NestedResult result = testing::try_shortcuts(backend, testing::nested_scene(seed));
    jumping += result.has_jumped ? 1 : 0;
    for (std::size_t i = 0; i < totals.size(); ++i) {
      report.require(result.scores[i].is_accurate(), fmt::format("nested seed {} is as in plain steps with {}", seed,
                                                                 testing::shortcut_trials[i].name));
      totals[i].stable += result.scores[i].stable;
      totals[i].wrong += result.scores[i].wrong;
      totals[i].escaping += result.scores[i].escaping;
    }
  }
  for (std::size_t i = 0; i < totals.size(); ++i) {
    report.add("nested minibrots, against a plain reference", testing::shortcut_trials[i].name,
               {{"views", scenes},
                {"that_jump", jumping},
                {"stable", 1.0 * totals[i].stable},
                {"escaping", 1.0 * totals[i].escaping},
                {"wrong", 1.0 * totals[i].wrong}});
  }
}

}  // namespace escapade::bench
