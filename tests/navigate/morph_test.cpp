// The real place of a morphing against its preview, and the preview against MPFR.
#include "render/navigate/morph.h"

#include <set>
#include "app/explorer/control/morph_studio.h"
#include "render/engine/sampling/sample_raster.h"
#include "render/navigate/unskew.h"
#include "tests/support/fixtures.h"
#include "tests/support/oracle.h"

namespace escapade::testing {
namespace {

constexpr Size size{96, 64};

Scene plain_start() { return mandelbrot(point("-1.768778833", "-0.001738996"), "1.7e6", 4000); }

ScreenOffset offset_of(int x, int y) {
  return {(x + 0.5 - 0.5 * size.width) / size.height, 0.5 - (y + 0.5) / size.height};
}

class Morphs : public OnEachBackend {
 protected:
  Counts preview(const Scene& scene, const Warp& warp) {
    const std::int64_t limit = scene.iterations.value_or(0);
    Planner planner(backend(), options(), 0);
    const Plan plan = planner.plan(scene, size, limit, {}, warp);
    MemoryPool pool(backend());
    SampleRaster raster(pool);
    raster.reshape(size, {});
    while (!raster.is_complete()) raster.advance(plan, {.corner = corner_offset(size, 0, 0)}, Seconds(0.05));
    return counts_of(backend(), raster.raster(), limit);
  }

  /// Of the pixels that show the first picture's pattern, the share whose real count is the preview's plus the periods.
  double likeness(const Scene& start, const MorphStudio& studio) {
    const Scene real = studio.real_place(start);
    const std::int64_t added = real.iterations.value_or(0) - start.iterations.value_or(0);
    const Warp warp = studio.warp();
    const Counts expected = preview(start, warp);
    const Counts found = render_counts(backend(), real, size, options());
    std::set<std::int64_t> counts;
    double compared = 0;
    double alike = 0;
    for (int y = 0; y < size.height; ++y) {
      for (int x = 0; x + 1 < size.width; ++x) {
        // Neighbours far apart mean chaos, in which any rounding shows.
        if (norm(warp(complex_from<float>(offset_of(x, y)))) > 4 ||
            std::abs(expected.at(x, y) - expected.at(x + 1, y)) > 20)
          continue;
        counts.insert(expected.at(x, y));
        ++compared;
        alike += std::abs(found.at(x, y) - added - expected.at(x, y)) <= 2 ? 1 : 0;
      }
    }
    EXPECT_GT(compared, 150);
    EXPECT_GT(counts.size(), 8);
    return alike / compared;
  }

  static void find_all(MorphStudio& studio) {
    while (const auto question = studio.question()) studio.answer(find_morph_step(question->scene, question->click));
  }
};

ESCAPADE_ON_EACH_BACKEND(Morphs);

TEST_P(Morphs, ThePreviewIsThePlaneAtItsWarpedPlaces) {
  for (const Scene& scene : {plain_start(), mandelbrot(point("-0.75", "0.11"), "300", 3000)}) {
    const Warp warp = warp_of({}, {expected_map({}, {{0.2, -0.1}}), expected_map({}, {{-0.1, 0.3}})});
    std::vector<Truth> truth;
    for (int i = 0; i < 300; ++i) {
      const int x = i * 37 % size.width;
      const int y = i * 11 % size.height;
      const Complex<float> place = warp(complex_from<float>(offset_of(x, y)));
      Scene there = scene;
      there.view.centre = scene.view.point_at({place.re, place.im});
      Truth pixel = truth_at(there, {1, size.height - 1}, 0, size.height / 2 - 1, Rule::usual);
      std::tie(pixel.x, pixel.y) = std::pair(x, y);
      truth.push_back(pixel);
    }
    const Score result = score(truth, preview(scene, warp));
    EXPECT_TRUE(result.passes()) << result;
  }
}

TEST_P(Morphs, TheRealPictureIsThePreviewOverTenSteps) {
  const Scene start = plain_start();
  MorphStudio studio(start);
  for (int step = 0; step < 10; ++step) {
    studio.follow(morph_recipes[step < 7 ? 0 : 2], 1);
    find_all(studio);
    if (step % 3 == 0) {
      EXPECT_GT(likeness(start, studio), 0.95) << "step " << step + 1;
    }
  }
  EXPECT_GT(studio.real_place(start).view.log2_zoom(), 700);
}

TEST_P(Morphs, TurnedViewsAndOtherFormulas) {
  Scene turned = plain_start();
  turned.view = turned.view.turned(70);
  turned.view.mirror = true;
  std::vector scenes{turned};
  // Beside a minibrot of each.
  for (const auto& [preset, octaves] : {std::pair("deep-cubic", -30), {"rigging-1e55", -100}}) {
    Scene& scene = scenes.emplace_back(plain_preset(preset));
    scene.view =
        unskewed(Scene{scene.set, scene.view.zoomed(octaves).dragged({0.1, 0.2}), {}, 4000, 256, {}, scene.formula});
    scene.iterations = 4000;
  }
  for (const Scene& start : scenes) {
    MorphStudio studio(start);
    for (const ScreenOffset at : {ScreenOffset{0.25, 0.1}, {-0.1, 0.2}}) {
      studio.keep(at);
      find_all(studio);
    }
    EXPECT_GT(likeness(start, studio), 0.9) << title_of(start.formula);
    // A plain power's preview was right before the search, but for its origin.
    const MorphStudio::Step& last = studio.steps().back();
    if (has_exact_preview(start.formula.power())) {
      const MorphMap expected = expected_map(start.formula.power(), last.click);
      EXPECT_LT(norm(last.map.column - expected.column) + norm(last.map.row - expected.row), 1e-9);
    }
  }
}

TEST(Morphing, SaysWhyItCannot) {
  EXPECT_TRUE(mentions(message_of([] { MorphStudio studio(default_scene()); }), "Julia set"));
  const auto fails = [](const Scene& scene) {
    return message_of<std::runtime_error>([&] { find_morph_step(scene, {}); });
  };
  EXPECT_TRUE(mentions(fails(mandelbrot(point("1", "1"), "1e5", 100)), "no minibrot"));
  EXPECT_TRUE(mentions(fails(mandelbrot(point("-0.1", "0"), "100", 100)), "minibrot"));
}

}  // namespace
}  // namespace escapade::testing
