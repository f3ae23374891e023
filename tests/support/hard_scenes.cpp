#include "tests/support/hard_scenes.h"

#include <fmt/format.h>

#include <random>

#include "assets/embedded.h"
#include "render/io/native/library.h"

namespace escapade::testing {
namespace {

Scene embedded_scene(std::string_view name) {
  const auto has_name = [&](const Asset& asset) { return asset.path.ends_with(fmt::format("{}.escapade", name)); };
  return read_scene(std::ranges::find_if(embedded_assets(), has_name)->bytes).scene;
}

/// With its neighbours, so that SIMD lanes have their usual work.
std::int64_t count_at(Backend& backend, const Plan& plan, int x, int y) {
  return render_part(backend, plan, hard_size, {x, y, x + 4, y + 4}).at(0, 0);
}

}  // namespace

std::vector<HardScene> hard_scenes() {
  std::vector<HardScene> scenes;
  for (const auto& [name, pixels] : {std::pair("6e50", 20), {"1e19", 20}, {"8e4406", 3}, {"2e114", 3}, {"5e6516", 3}})
    scenes.push_back({name, embedded_scene(name), pixels});
  return scenes;
}

std::vector<Truth> stored_truth(const HardScene& hard) {
  const std::vector<std::pair<std::string_view, Truth>> rows{
#include "tests/support/hard_counts.inc"
  };
  std::vector<Truth> truth;
  for (const auto& [name, pixel] : rows) {
    if (name == hard.name) truth.push_back(pixel);
  }
  return truth;
}

void print_truth(Backend& backend, const HardScene& hard) {
  Planner planner(backend, {}, 0);
  const Plan plan = planner.plan(hard.scene, hard_size, hard.scene.iterations.value_or(1), {});
  Scene scene = hard.scene;
  scene.iterations = 4 * count_at(backend, plan, 0, 0);
  std::mt19937 random(11);
  for (int found = 0; found < hard.checked_pixels;) {
    const auto x = static_cast<int>(random() % hard_size.width);
    const auto y = static_cast<int>(random() % hard_size.height);
    const std::int64_t guess = count_at(backend, plan, x, y);
    if (guess < 0 || guess > scene.iterations) continue;
    const Truth pixel = truth_at(scene, hard_size, x, y, Rule::long_orbit);
    if (!pixel.stable || pixel.low < 0) continue;
    fmt::print("{{\"{}\", {{{}, {}, true, {}, {}}}}},\n", hard.name, x, y, pixel.low, pixel.high);
    std::fflush(stdout);
    ++found;
  }
}

Score score_hard(Backend& backend, const HardScene& hard, const EngineOptions& options) {
  Planner planner(backend, options, 0);
  const Plan plan = planner.plan(hard.scene, hard_size, hard.scene.iterations.value_or(1), {});
  Counts counts{hard_size, std::vector<std::int64_t>(hard_size.area()), {}};
  const std::vector<Truth> truth = stored_truth(hard);
  for (const Truth& pixel : truth)
    counts.values[Size{hard_size.width, pixel.y}.area() + pixel.x] = count_at(backend, plan, pixel.x, pixel.y);
  return score(truth, counts);
}

}  // namespace escapade::testing
