// What typed formulas give besides counts.
#include "render/engine/live/live_renderer.h"
#include "render/math/samples/host_raster.h"
#include "tests/support/fixtures.h"
#include "tests/support/oracle.h"
#include "tests/support/typed_scenes.h"

namespace escapade::testing {
namespace {

class TypedLooks : public OnEachBackend {
 protected:
  /// The same orbits through the typed engine: a parameter keeps a power from being recognised.
  static Scene as_typed(Scene scene) {
    FormulaSpec spec = scene.formula.spec();
    spec.text += " + 0 p";
    scene.formula = Formula(spec);
    return scene;
  }

  /// The share of the pixels for which `counts` holds at which the two have the same value in a plane.
  template <class Counted>
  static double share_alike(const HostRaster& a, const HostRaster& b, Plane plane, double slack,
                            const Counted& counts) {
    int alike = 0;
    int all = 0;
    for (std::size_t i = 0; i < a.samples.size(); ++i) {
      if (!counts(i)) continue;
      ++all;
      const double gap = a[plane][i] - b[plane][i];
      alike += std::abs(plane == Plane::direction ? std::remainder(gap, 2 * std::numbers::pi) : gap) < slack ? 1 : 0;
    }
    EXPECT_GT(all, 100);
    return 1.0 * alike / all;
  }
};

TEST_P(TypedLooks, ChannelsAreThoseOfTheTunedPaths) {
  for (const char* preset : {"overview", "spirals", "ship", "deep-cubic", "julia-1e100", "rigging-1e55"}) {
    Scene scene = plain_preset(preset);
    scene.iterations = render_counts(backend(), scene, {32, 24}).stats.calibration.limit;
    set_key(scene.look, "layers", "distance; phase; stripes; trap shape=ring");
    const HostRaster tuned = render_planes(backend(), scene, {64, 48}, options());
    const HostRaster typed = render_planes(backend(), as_typed(scene), {64, 48}, options());
    // Where a pixel's neighbourhood is calm.
    const auto is_calm = [&](std::size_t i) {
      return tuned.samples[i].has_escaped() && tuned.samples[i].count() == typed.samples[i].count() &&
             tuned[Plane::distance][i] > -12;
    };
    for (const Plane plane : {Plane::distance, Plane::direction, Plane::first_pattern, Plane::second_pattern})
      EXPECT_GT(share_alike(tuned, typed, plane, 0.05, is_calm), 0.95)
          << preset << ", plane " << static_cast<int>(plane);
  }
}

TEST_P(TypedLooks, CyclesAreThoseOfTheTunedPaths) {
  for (const char* preset : {"overview", "deep-cubic"}) {
    Scene scene = plain_preset(preset);
    scene.iterations = 4 * render_counts(backend(), scene, {32, 24}).stats.calibration.limit;
    set_key(scene.look, "inside_layers", "multiplier; distance");
    const HostRaster tuned = render_planes(backend(), scene, {96, 72}, options());
    const HostRaster typed = render_planes(backend(), as_typed(scene), {96, 72}, options());
    const auto is_inside = [&](std::size_t i) {
      return tuned.samples[i].is_interior() && tuned[Plane::multiplier][i] < 0.8 && tuned[Plane::distance][i] > -8;
    };
    for (const auto& [plane, slack] :
         {std::pair(Plane::period, 0.5), {Plane::multiplier, 0.02}, {Plane::distance, 0.6}})
      EXPECT_GT(share_alike(tuned, typed, plane, slack, is_inside), 0.9)
          << preset << ", plane " << static_cast<int>(plane);
  }
}

TEST_P(TypedLooks, TheSmoothCountHasNoSeams) {
  // Along a line that crosses several bands and no edge of the set.
  for (const auto& [formula, re, im] :
       {std::tuple("0.1 z^2 + c", "50", "9"), {"newton", "2.2", "0.4"}, {"magnet-1", "30", "9"}}) {
    const Scene scene = typed_scene(formula, {{"set", "julia"},
                                              {"re", re},
                                              {"im", im},
                                              {"zoom", formula[0] == 'n' ? "1000" : "100"},
                                              {"iterations", "100"}});
    const std::vector<Sample> samples = render_planes(backend(), scene, {500, 1}, options()).samples;
    const auto smooth = [&](std::size_t i) {
      return static_cast<float>(samples[i].count()) +
             samples[i].fraction(static_cast<float>(2 * std::log2(scene.bailout)));
    };
    for (std::size_t i = 1; i < samples.size(); ++i)
      ASSERT_NEAR(smooth(i), smooth(i - 1), 0.03) << formula << ", " << i;
    EXPECT_NE(samples.front().count(), samples.back().count()) << formula;
  }
}

TEST_P(TypedLooks, EachRootHasItsOwnColour) {
  const Scene scene = typed_scene("newton", {{"iterations", "60"}});
  std::map<long, int> by_root;
  for (const Sample sample : render_planes(backend(), scene, {64, 64}, options()).samples)
    ++by_root[sample.has_converged() ? std::lround(12 * sample.root()) % 12 : -1];
  std::erase_if(by_root, [](const auto& root) { return root.second < 20; });
  EXPECT_EQ(by_root.size(), 3);
  EXPECT_FALSE(by_root.contains(-1));

  // Two points that a third of a turn takes to each other have one count, and two roots.
  Scene near = typed_scene("newton", {{"set", "julia"}, {"re", "1.5"}, {"zoom", "1e3"}});
  near.look.levels = Levels{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16};
  Scene turned = near;
  turned.view.centre = point("-0.75", "1.2990381");
  EXPECT_NE(render_image(backend(), near, {{1, 1}}).rgb, render_image(backend(), turned, {{1, 1}}).rgb);
}

TEST_P(TypedLooks, AParameterIsNoPartOfTheLoops) {
  Scene scene = typed_scene("z^2 + c + a z^3", {{"param", "a=0.25"}});
  Planner planner(backend(), options(), 0);
  const auto loops = planner.plan(scene, {64, 48}, 100, {}).job.loops;
  scene.formula = scene.formula.with_parameters({{"a", point("0", "0.5")}});
  EXPECT_EQ(planner.plan(scene, {64, 48}, 100, {}).job.loops, loops);
  scene.iterations = 100;
  EXPECT_TRUE(score(sample_truth(scene, {64, 48}, 300), render_counts(backend(), scene, {64, 48}, options())).passes());
}

TEST_P(TypedLooks, TheWindowSettlesOnWhatAnExportHas) {
  const Scene scene = hard_typed_places()[0].scene;
  LiveRenderer renderer(backend(), options());
  for (renderer.show({scene, {64, 48}}); renderer.status().is_busy();) renderer.work(Seconds(0.01));
  ASSERT_EQ(renderer.status().failure, "");
  EXPECT_GT(smooth_agreement(counts_of(backend(), renderer.pixels().raster(), 1792).values,
                             render_counts(backend(), scene, {64, 48}, options()).values),
            0.98);
}

ESCAPADE_ON_EACH_BACKEND(TypedLooks);

}  // namespace
}  // namespace escapade::testing
