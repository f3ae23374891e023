#include "tests/support/hard_scenes.h"

#include <fmt/format.h>

#include <random>

#include "render/io/native/library.h"
#include "render/platform/thread_pool.h"
#include "tests/support/files.h"
#include "tests/support/scenes.h"

namespace escapade::testing {
namespace {

/// With its neighbours, so that SIMD lanes have their usual work.
std::int64_t count_at(Backend& backend, const Plan& plan, int x, int y) {
  return render_part(backend, plan, hard_size, {x, y, x + 4, y + 4}).at(0, 0);
}

Scene limited(const HardScene& hard) {
  Scene scene = hard.scene;
  scene.iterations = hard.most_steps;
  return scene;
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

}  // namespace

Scene stored_scene(std::string_view name) {
  return read_scene(embedded(fmt::format("{}.escapade", name), test_data())).scene;
}

std::vector<HardScene> hard_scenes() {
  return {{"2e114", stored_scene("2e114"), 4, 400'000'000},
          {"5e6516", stored_scene("5e6516"), 3, 4'000'000},
          {"8e4406", plain_preset("deep-8e4406"), 8, 3'000'000},
          {"6e50", plain_preset("nested-6e50"), 30, 8'000'000},
          {"1e19", stored_scene("1e19"), 100, 8'000'000}};
}

Scene thrice_nested_scene() { return stored_scene("2e261"); }

void print_hard_counts() {
  std::vector<std::pair<HardScene, Truth>> rows;
  for (const HardScene& hard : hard_scenes()) {
    std::mt19937 random(11);
    for (int i = 0; i < hard.pixels; ++i)
      rows.push_back(
          {hard, {static_cast<int>(random() % hard_size.width), static_cast<int>(random() % hard_size.height)}});
  }
  std::atomic<std::size_t> next = 0;
  ThreadPool(ThreadPool::available_cores()).run([&] {
    for (std::size_t i = next++; i < rows.size(); i = next++) {
      const auto& [hard, at] = rows[i];
      const Truth pixel = truth_at(limited(hard), hard_size, at.x, at.y, Rule::long_orbit);
      if (pixel.stable)
        fmt::print("{{\"{}\", {{{}, {}, true, {}, {}}}}},\n", hard.name, at.x, at.y, pixel.low, pixel.high);
      std::fflush(stdout);
    }
  });
}

Score score_hard(Backend& backend, const HardScene& hard, const EngineOptions& options) {
  Planner planner(backend, options, 0);
  Counts counts{hard_size, std::vector<std::int64_t>(hard_size.area()), {}};
  const std::vector<Truth> truth = stored_truth(hard);
  for (const Truth& pixel : truth) {
    std::int64_t& count = counts.values[Size{hard_size.width, pixel.y}.area() + pixel.x];
    // Five counts can agree by chance round a pixel that is chaotic at a ten-millionth of its width. MPFR takes too
    // long to show that here, so a count may also come from a point that is nearer than a skip's error.
    for (const double nudge : {0.0, 0x1p-16, -0x1p-16}) {
      Scene scene = hard.scene;
      if (nudge != 0) scene.view = scene.view.dragged({nudge / hard_size.height, 0});
      count = count_at(backend, planner.plan(scene, hard_size, scene.iterations.value_or(1), {}), pixel.x, pixel.y);
      if (count > hard.most_steps) count = -1;
      if (count >= pixel.low && count <= pixel.high) break;
    }
  }
  return score(truth, counts);
}

}  // namespace escapade::testing
