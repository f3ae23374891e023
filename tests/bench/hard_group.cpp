// What is slow off the beaten track: nested minibrots, long references, rich looks and many samples.
#include <fmt/format.h>

#include "tests/bench/groups.h"
#include "tests/support/hard_scenes.h"
#include "tests/support/nested.h"
#include "tests/support/scenes.h"

namespace escapade::bench {
namespace {

Size size_for(const Backend& backend, Size on_gpu) {
  return backend.info().shares_host_memory ? Size{on_gpu.width / 8, on_gpu.height / 8} : on_gpu;
}

std::vector<std::uint8_t> picture_of(StillRenderer& renderer, const Scene& scene, const StillSpec& spec, double& time) {
  std::vector<std::uint8_t> rgb;
  time = median_of(3, [&] {
    rgb.clear();
    const auto keep = [&rgb](std::span<const std::uint8_t> rows) { rgb.insert(rgb.end(), rows.begin(), rows.end()); };
    return milliseconds(renderer.render(scene, spec, {keep, {}}).pixels);
  });
  return rgb;
}

}  // namespace

void run_hard(Backend& backend, Report& report) {
  const Size size = size_for(backend, testing::hard_size);
  for (const testing::HardScene& hard : testing::hard_scenes()) {
    const EngineOptions usual{Family::with_double};
    const EngineOptions consumer{Family::float_only};
    const int repeats = hard.name == "1e19" || hard.name == "2e114" ? 1 : 3;
    const StillStats with_double = time_render(backend, hard.scene, size, usual, repeats);
    const StillStats float_only = time_render(backend, hard.scene, size, consumer, 1);
    report.add(fmt::format("hard {}x{}", size.width, size.height), hard.name,
               {{"pixel_ms", milliseconds(with_double.pixels)},
                {"reference_ms", milliseconds(with_double.reference)},
                {"float_only_pixel_ms", milliseconds(float_only.pixels)}});
  }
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

void run_looks(Backend& backend, Report& report) {
  const Size size = size_for(backend, {1920, 1080});
  StillRenderer renderer(backend, {});
  for (const char* name : {"classic", "overview", "seahorse", "spiral", "deep-5e113", "deep-1e1086"}) {
    const auto time_of = [&](const char* colouring) {
      Scene scene = named_preset(name).scene;
      testing::colour_as(scene.look, colouring);
      double time = 0;
      picture_of(renderer, scene, {size}, time);
      return time;
    };
    const double smooth = time_of("smooth");
    report.add(fmt::format("looks {}x{}, over smooth", size.width, size.height), name,
               {{"smooth_ms", smooth},
                {"distance", time_of("distance") / smooth},
                {"relief", time_of("relief") / smooth},
                {"stripes", time_of("stripes") / smooth},
                {"trap", time_of("trap") / smooth}});
  }
}

void run_samples(Backend& backend, Report& report) {
  const Size size = size_for(backend, {3840, 2160});
  StillRenderer adaptive(backend, {});
  StillRenderer every(backend, {.sampling = Sampling::every});
  for (const char* name : {"spirals", "overview", "dendrite", "seahorse", "spiral", "deep-5e113", "deep-1e1086"}) {
    const Scene& scene = named_preset(name).scene;
    double one = 0;
    double some = 0;
    double all = 0;
    picture_of(adaptive, scene, {size, 1}, one);
    const std::vector<std::uint8_t> found = picture_of(adaptive, scene, {size, 16}, some);
    const std::vector<std::uint8_t> expected = picture_of(every, scene, {size, 16}, all);
    double difference = 0;
    for (std::size_t i = 0; i < found.size(); ++i) difference += std::abs(found[i] - expected[i]);
    difference /= static_cast<double>(found.size());
    report.require(difference < 1, fmt::format("{} looks as it does with every sample", name));
    report.add(fmt::format("16 samples {}x{}, over 1", size.width, size.height), name,
               {{"one_ms", one}, {"adaptive", some / one}, {"every", all / one}, {"difference_of_255", difference}});
  }
}

}  // namespace escapade::bench
