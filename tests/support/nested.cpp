#include "tests/support/nested.h"

#include <fmt/format.h>

#include <random>

#include "render/cpu/cpu_backend.h"
#include "tests/support/scenes.h"

namespace escapade::testing {
namespace {

constexpr Size nested_size{32, 18};

std::vector<Truth> plain_truth(Backend& backend, const Scene& scene) {
  const EngineOptions options{.references = std::make_shared<ReferenceCache>(std::size_t{4} << 30, no_shortcuts)};
  constexpr double nudge = 1.0 / 64 / nested_size.height;
  std::vector<Truth> truth;
  // Many of these pixels are chaotic, so the nudges go round the pixel several times, ever finer.
  for (int turn = 0; turn < 16; ++turn) {
    const std::complex<double> move = std::polar(turn == 0 ? 0 : nudge / (1 << (turn - 1) / 4), radians(90.0 * turn));
    Scene nudged = scene;
    nudged.view = scene.view.dragged({move.real(), move.imag()});
    const Counts counts = render_counts(backend, nudged, nested_size, options);
    for (int i = 0; std::cmp_less(i, counts.values.size()); ++i) {
      const std::int64_t count = counts.values[i];
      if (std::cmp_equal(i, truth.size()))
        truth.push_back({i % nested_size.width, i / nested_size.width, true, count, count});
      truth[i].low = std::min(truth[i].low, count);
      truth[i].high = std::max(truth[i].high, count);
    }
  }
  for (Truth& pixel : truth) {
    const std::int64_t width = pixel.high - pixel.low;
    pixel = {pixel.x, pixel.y, pixel.high == -1 || (pixel.low >= 0 && width <= pixel.low / 1000), pixel.low - width,
             pixel.high + width};
  }
  return truth;
}

}  // namespace

Minibrot minibrot_near_i(std::string_view zoom) {
  return find_minibrot(mandelbrot(point("0", "1"), zoom, {}), {192, 108});
}

Scene within(const Minibrot& minibrot, Complex<double> place, double zoom, std::int64_t periods) {
  const long places = std::max(minibrot.nucleus.re.places(), minibrot.nucleus.im.places());
  return mandelbrot(minibrot.nucleus.moved(minibrot.size * normalised(place), places),
                    zoom_from(wide_exp2(std::log2(zoom) - log2_abs(minibrot.size))).text(), periods * minibrot.period);
}

Scene nested_scene(unsigned seed) {
  std::mt19937 random(seed);
  const auto between = [&random](double low, double high) {
    return low + (high - low) * static_cast<double>(random()) * 0x1p-32;
  };
  // Near these, the set has minibrots of low period. They are in the copies too.
  constexpr std::array<Complex<double>, 5> tips{{{0, 1}, {-0.1011, 0.9563}, {-1.5437, 0}, {-0.2282, 1.1151}, {-2, 0}}};
  Minibrot minibrot = minibrot_near_i(fmt::format("1e{}", 20 + random() % 60));
  for (unsigned level = 0; level < 1 + seed % 3; ++level) {
    Scene around = within(minibrot, tips.at(random() % tips.size()), std::exp2(between(3, 7)), 100);
    // Off centre and far down, the next minibrot lies among the decorations of this one, not in its copy.
    if (random() % 3 == 0) around.view = around.view.dragged({between(-0.1, 0.1), between(-0.1, 0.1)}).zoomed(-8);
    minibrot = find_minibrot(around, nested_size);
  }
  // Towards the slowest pixel that escapes, where the reference goes round many times before it leaves.
  Scene scene = within(minibrot, {between(-0.8, 0), between(0.2, 0.8)}, 3, 150);
  const std::unique_ptr<Backend> cpu = make_cpu_backend();
  for (int step = 0; step < 3; ++step) {
    const std::vector<std::int64_t> counts = render_counts(*cpu, scene, nested_size).values;
    const auto [row, column] =
        std::div(static_cast<int>(std::ranges::max_element(counts) - counts.begin()), nested_size.width);
    const Complex<double> centre = middle(nested_size);
    scene.view = scene.view.dragged(scaled(ScreenOffset{centre.re - column, row - centre.im}, 1.0 / nested_size.height))
                     .zoomed(2);
  }
  // Close to that pixel, enough of its neighbours are stable.
  scene.view = scene.view.zoomed(6);
  scene.iterations = 300 * minibrot.period;
  return scene;
}

NestedResult try_shortcuts(Backend& backend, const Scene& scene) {
  const std::vector<Truth> truth = plain_truth(backend, scene);
  NestedResult result;
  for (std::size_t i = 0; i < shortcut_trials.size(); ++i) {
    const auto references = std::make_shared<ReferenceCache>(std::size_t{4} << 30, shortcut_trials[i].shortcuts);
    Planner planner(backend, {.references = references}, 0);
    const Plan plan = planner.plan(scene, nested_size, scene.iterations.value_or(0), {});
    result.scores[i] = score(truth, render_part(backend, plan, nested_size, box_of(nested_size)));
    result.has_jumped =
        result.has_jumped || !power_reference(planner.references().reference()).orbits().critical->gaps().empty();
  }
  return result;
}

}  // namespace escapade::testing
