// Searches and orbits for typed formulas.
#include "render/navigate/follow.h"
#include "render/navigate/minibrot.h"
#include "render/navigate/misiurewicz.h"
#include "render/navigate/point_orbit.h"
#include "render/navigate/unskew.h"
#include "tests/support/fixtures.h"
#include "tests/support/oracle.h"
#include "tests/support/typed_scenes.h"

namespace escapade::testing {
namespace {

TEST(TypedNavigation, AMinibrotIsTheOneThatTheTunedSearchFinds) {
  for (const char* preset : {"seahorse", "deep-1e14"}) {
    Scene scene = plain_preset(preset);
    const Minibrot tuned = find_minibrot(scene, {4, 3});
    scene.formula = Formula(FormulaSpec{"z^2 + c + 0 p"});
    const Minibrot typed = find_minibrot(scene, {4, 3});
    EXPECT_EQ(typed.period, tuned.period);
    EXPECT_LT(log2_abs(typed.nucleus.offset_from(tuned.nucleus)), log2_abs(tuned.size) - 20);
    EXPECT_LT(log2_abs(typed.size - tuned.size), log2_abs(tuned.size) - 4);
  }
}

TEST(TypedNavigation, AMinibrotHasACycleOfItsPeriod) {
  const std::unique_ptr<Backend> cpu = make_cpu_backend();
  for (const char* formula : {"nova", "mcmullen", "lambda", "z^3 + c z + 1", "square-and-cube"}) {
    std::optional<Scene> start;
    for (unsigned seed = 1; seed < 9 && !start; ++seed)
      start = dived(*cpu, typed_scene(formula, {{"set", "mandelbrot"}}), 18, seed);
    ASSERT_TRUE(start) << formula;
    const Minibrot minibrot = find_minibrot(start.value_or(Scene{}), {4, 3});
    const PointOrbit orbit =
        trace_point(framing(start.value_or(Scene{}), minibrot), minibrot.nucleus, 100 * minibrot.period + 1000);
    EXPECT_EQ(std::tuple(orbit.fate, orbit.number), std::tuple(PointOrbit::Fate::cycles, minibrot.period)) << formula;
  }
  // Its start is the image of a critical point, which makes each nucleus a double root.
  const Scene magnet = typed_scene("magnet-1", {{"set", "mandelbrot"}, {"re", "1.6"}, {"im", "2"}, {"zoom", "30"}});
  const Minibrot found = find_minibrot(magnet, {4, 3});
  for (const auto& [place, is_inside] : {std::pair(0.2, true), {-1.0, true}, {0.4, false}}) {
    const Point c = found.nucleus.moved(found.size * wide(place), 30);
    EXPECT_EQ(trace_point(magnet, c, 5000).fate == PointOrbit::Fate::cycles, is_inside) << place;
  }
  EXPECT_TRUE(mentions(message_of<std::runtime_error>(
                           [] { find_minibrot(typed_scene("exponential", {{"set", "mandelbrot"}}), {4, 3}); }),
                       "critical point"));
  EXPECT_TRUE(mentions(message_of([] { find_misiurewicz(typed_scene("nova"), {4, 3}); }), "z^n + c"));
}

TEST(TypedNavigation, AViewFollowsItsPatternAsCMoves) {
  const std::unique_ptr<Backend> cpu = make_cpu_backend();
  for (const char* formula : {"lambda", "sine", "z^2 + c; z^3 + 0.1 conj(z) + c"}) {
    const Scene scene = dived(*cpu, typed_scene(formula), 45, 3).value_or(Scene{});
    ASSERT_TRUE(can_follow(scene)) << formula;
    const Scene followed = follow_c(scene, scene.c.moved(wide(1e-7, 1e-7), 12));
    const std::vector<std::int64_t> before = render_counts(*cpu, scene, {48, 32}).values;
    EXPECT_GT(std::set(before.begin(), before.end()).size(), 4) << formula;
    EXPECT_GT(smooth_agreement(before, render_counts(*cpu, followed, {48, 32}).values), 0.9) << formula;
    EXPECT_GT(norm(scene.view.locate(followed.view.centre)), 1e6) << formula;
  }
}

TEST(TypedNavigation, TheSkewIsThatOfTheTunedSearch) {
  Scene scene = plain_preset("rigging-1e55");
  const Stretch tuned = unskewed(scene).stretch;
  scene.formula = Formula(FormulaSpec{scene.formula.spec().text + " + 0 p"});
  EXPECT_NEAR(unskewed(scene).stretch.octaves, tuned.octaves, 0.7);
}

TEST(TypedNavigation, AnOrbitConvergesAtItsCount) {
  const Scene scene = typed_scene("newton", {{"set", "julia"}, {"re", "2"}, {"im", "1"}, {"iterations", "100"}});
  const PointOrbit orbit = trace_point(scene, scene.view.centre, 100);
  EXPECT_EQ(std::tuple(orbit.fate, orbit.number),
            std::tuple(PointOrbit::Fate::converges, true_count(scene, {1, 1}, 0, 0)));
  EXPECT_LT(norm(orbit.first_points.back() - Complex<double>{1, 0}), 1e-12);
}

}  // namespace
}  // namespace escapade::testing
