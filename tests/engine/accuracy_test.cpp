// Every backend and arithmetic against plain MPFR iteration, under the accuracy rule.
#include <fmt/format.h>

#include <random>
#include <set>

#include "render/navigate/minibrot.h"
#include "render/scene/flight.h"
#include "tests/support/delicate.h"
#include "tests/support/fixtures.h"
#include "tests/support/oracle.h"
#include "tests/support/scenes.h"

namespace escapade::testing {
namespace {

constexpr Size usual_size{192, 108};

enum class Picture : std::uint8_t {
  rich,   ///< The check must see enough structure to count.
  plain,  ///< It has few counts on purpose, and a rich one beside it vouches for the arithmetic.
};

class Accuracy : public OnEachBackend {
 protected:
  void check(const Scene& scene, Size size = usual_size, int pixels = 600, Picture picture = Picture::rich) {
    const std::vector<Truth> truth = sample_truth(scene, size, pixels);
    for (const auto& [device, family] : arithmetics()) {
      const Counts counts = render_counts(*device, scene, size, {family});
      const Score result = score(truth, counts);
      EXPECT_TRUE(picture == Picture::rich ? result.passes() : result.is_accurate())
          << result << " in " << counts.stats.arithmetic.name() << '\n'
          << write_scene(scene).substr(0, 500);
      used.insert(counts.stats.arithmetic.name());
      telling_checks += result.is_telling() ? 1 : 0;
    }
  }

  /// Just before and just after each change of arithmetic, in either family.
  void check_every_change(Scene scene) {
    const auto choices = [](const Scene& at) {
      return std::pair(choose_arithmetic(at, usual_size, Family::with_double, probe_critical_orbit(at)),
                       choose_arithmetic(at, usual_size, Family::float_only, probe_critical_orbit(at)));
    };
    for (int step = 0; step < 200; ++step) {
      Scene next = scene;
      next.view = scene.view.zoomed(0.25);
      if (choices(next) != choices(scene)) {
        check(scene);
        check(next);
      }
      scene = next;
    }
    EXPECT_EQ(used, (std::set<std::string>{"float", "float-pair", "double", "perturbed float", "perturbed double"}));
  }

  /// Zooms again and again towards a seeded choice among the slowest pixels that escape.
  void descend(Scene scene, unsigned seed) {
    std::mt19937 random(seed);
    constexpr Size size{32, 18};
    for (int level = 1; level <= 24; ++level) {
      const Counts counts = render_counts(backend(), scene, size, {Family::with_double});
      std::vector<std::int64_t> sorted = counts.values;
      std::ranges::sort(sorted, std::greater());
      const auto pixel =
          static_cast<int>(std::ranges::find(counts.values, sorted[random() % 40]) - counts.values.begin());
      const int row = pixel / size.width;
      scene.view = scene.view.dragged({(15.5 - pixel % size.width) / size.height, (row - 8.5) / size.height})
                       .zoomed(3)
                       .turned(25);
      scene.iterations = std::min<std::int64_t>(4 * sorted[288] + 500, 12000);
      if (level % 4 == 0) check(scene, usual_size, 300);
    }
  }

  std::set<std::string> used;
  int telling_checks = 0;
};

INSTANTIATE_TEST_SUITE_P(On, Accuracy, ::testing::Values("cpu", "cuda"), [](const auto& each) { return each.param; });

TEST_P(Accuracy, ShallowPresets) {
  for (const char* name : {"classic", "seahorse"}) check(plain_preset(name));
  check(plain_preset("spiral"), usual_size, 300);
  check(julia(point("-0.123", "0.745"), {}, "1.3", 2000));
  check(mandelbrot(point("-0.5", "0"), "1.3", 2000));
}

TEST_P(Accuracy, AnySizeToTheLastRowAndColumn) {
  for (const Size size : {Size{333, 77}, Size{7918, 3}, Size{1, 1}, Size{3, 1001}, Size{65536, 1}}) {
    for (const Scene& scene : {julia(point("-0.8", "0.156"), {}, "1500", 30), mandelbrot(point("-0.5", "0"), "2", 30),
                               mandelbrot(point("3e-20", "1"), "1e20", 90)}) {
      check(scene, size, 200, size.width == 333 && scene.set == SetKind::mandelbrot ? Picture::rich : Picture::plain);
      EXPECT_EQ(render_counts(backend(), scene, size).at(size.width - 1, size.height - 1),
                true_count(scene, size, size.width - 1, size.height - 1));
    }
  }
}

TEST_P(Accuracy, CountsAtTheEdgesOfTheirDefinition) {
  for (const std::int64_t limit : {1, 2, 15, 16, 17, 33}) {
    check(mandelbrot(point("0.3", "0.1"), "0.003", limit), usual_size, 600, Picture::plain);
    check(julia(point("0.3", "0.1"), point("0.1", "0"), "0.003", limit), usual_size, 600, Picture::plain);
    check(mandelbrot(point("-0.7", "0.3"), "2", limit), usual_size, 600, limit > 2 ? Picture::rich : Picture::plain);
  }
  // With so large a c, orbits leave a small bailout and come back.
  Scene returning = julia(point("-6", "0"), point("2.2", "0"), "3", 50);
  returning.bailout = 2.5;
  check(returning, {200, 3});
  Scene wide_bailout = mandelbrot(point("0", "1"), "1e30", 500);
  wide_bailout.bailout = 1e9;
  check(wide_bailout);
}

TEST_P(Accuracy, EachSideOfEveryChangeInTheMandelbrotSet) {
  check_every_change(mandelbrot(plain_preset("deep-1e14").view.centre, "1", 3000));
}

TEST_P(Accuracy, EachSideOfEveryChangeInAJuliaSet) {
  const Point c = point("-0.8", "0.156");
  check_every_change(julia(c, on_julia_set(c, 30), "1", 3000));
}

TEST_P(Accuracy, EachSideOfTheRangesOfFloatAndDouble) {
  for (const char* zoom : {"1e17", "1e22", "1e36", "1e46", "1e150", "1e162", "1e300", "1e310", "1e330", "1e1200"}) {
    check(mandelbrot(point("0", "1"), zoom, 4000), usual_size, 100);
    check(julia(point("0", "1"), point("-1", "1"), zoom, 4000), usual_size, 100);
  }
}

TEST_P(Accuracy, DeepPresets) {
  check(plain_preset("deep-1e14"), {1920, 1080}, 1500);
  check(plain_preset("deep-5e113"), usual_size, 120);
  check(plain_preset("deep-1e50"), usual_size, 64);
}

TEST_P(Accuracy, FlakeAndItsJuliaSet) {
  check(plain_preset("flake"), usual_size, 120);
  check(plain_preset("flake-julia"), usual_size, 120);
}

TEST_P(Accuracy, AReferenceThatEscapesEarly) {
  Scene scene = mandelbrot(point("-2.00000000000000000000000003", "0"), "3e25", 1000);
  check(scene, {191, 107});
  scene = plain_preset("deep-1e14");
  scene.view = scene.view.zoomed(3).dragged({4, 1});
  check(scene);
}

TEST_P(Accuracy, CentresOnAnAxis) {
  check(mandelbrot(point("-1.543689012692076361570855971801747986525203297650983935240804", "0"), "1e40", 3000),
        {191, 107});
  check(julia(point("-1", "0"), point("1.618033988749894848204586834365638117720309179805762862135449", "0"), "1e40",
              3000),
        {191, 107});
}

TEST_P(Accuracy, ChaoticOrbitsOnTheRealAxisStayOnIt) {
  for (const char* zoom : {"1e2", "1e8", "1e30"}) {
    const Counts counts = render_counts(backend(), mandelbrot(point("-1.9", "0"), zoom, 20000), {9, 9}, options());
    for (int x = 0; x < 9; ++x) EXPECT_EQ(counts.at(x, 4), -1) << zoom;
  }
}

TEST_P(Accuracy, DeepMinibrotsAndTheirJuliaSets) {
  for (const char* zoom : {"1e12", "1e200"}) {
    const Scene start = mandelbrot(point("0", "1"), zoom, {});
    const Minibrot found = find_minibrot(start, usual_size);
    Scene scene = framing(start, found);
    scene.iterations = 40 * found.period;
    check(scene, usual_size, 150);
    // Inside the minibrot's period-2 disc, so that the Julia set has an interior at 0.
    const Point c = found.nucleus.moved(found.size * wide(-0.9, 0.1), scene.view.places());
    check(julia(c, {}, zoom_from(wide_exp2(scene.view.log2_zoom() / 2)).text(), scene.iterations), usual_size, 150);
  }
}

TEST_P(Accuracy, JuliaSetsOffCentreAtZeroAndAtAPreimageOfZero) {
  // c inside the Mandelbrot set, on its edge, and outside it.
  for (const Point& c : {point("-0.123", "0.745"), point("0", "1"), point("-0.8", "0.156")}) {
    BigComplex preimage(1500);
    for (int step = 0; step < 5; ++step) (preimage -= c.to_big(1500)).take_root();
    for (const char* zoom : {"1e3", "1e9", "1e25", "1e170"}) {
      check(julia(c, on_julia_set(c, 170), zoom, 4000), usual_size, 100);
      const Picture around_zero = c == point("0", "1") ? Picture::rich : Picture::plain;
      check(julia(c, {}, zoom, 1500), usual_size, 100, around_zero);
      check(julia(c, Point::rounded(preimage, 400), zoom, 1500), usual_size, 100, around_zero);
    }
  }
}

TEST_P(Accuracy, SlowPassagesAreNotTakenForTheInterior) {
  for (const char* colouring : {"smooth", "relief"}) {
    for (Scene scene :
         {julia(point("0.2500001", "0"), point("0.1", "0.1"), "2", 20000),
          julia(point("-0.75", "0.001"), {}, "1.5", 8000), mandelbrot(point("0.250002", "0"), "1e8", 8000),
          mandelbrot(point("-0.75", "0.002"), "5e5", 8000)}) {
      colour_as(scene.look, colouring);
      check(scene, usual_size, 120);
    }
  }
}

TEST_P(Accuracy, JuliaSetsWhoseCountsHangOnTheLastDigitsOfC) {
  const Point near_minibrot = point("-1.7685518518518519", "0.0005703703703704");
  check(julia(near_minibrot, {}, "16", 10000), {240, 1080}, 1500);
  check(julia(near_minibrot, {}, "34", 10000), {160, 90}, 1500);
}

TEST_P(Accuracy, JuliaSetsJustPastACusp) {
  check(julia(point("0.2500000001", "0"), {}, "4", 400'000), {24, 14}, 40);
  check(julia(point("-1.7499999999", "0"), {}, "60", 200'000), {24, 14}, 80);
  check(julia(point("-1.749999999999", "0"), {}, "60", 1'500'000), {12, 7}, 36);
}

TEST_P(Accuracy, SeededPlacesNearCuspsNecksAndMinibrots) {
  for (unsigned seed = 0; seed < 9; ++seed) {
    const auto [scene, size] = delicate_scene(seed);
    check(scene, size, 150, Picture::plain);
  }
  EXPECT_GE(telling_checks, 12);
}

TEST_P(Accuracy, GatesOfAMinibrotAndGatesThatAreCrossedTwice) {
  check(julia(point("-1.74999997920783478356", "-2.5825688e-13"), {}, "18", 20000), {12, 1080}, 100, Picture::plain);
  check(julia(point("0.25000003461312011006", "-1.084837324e-11"), {}, "8.356", 40000), {96, 54}, 100, Picture::plain);
}

TEST_P(Accuracy, OrbitsThatGrazeTheBailout) {
  for (const char* zoom : {"1e5", "1e9", "1e15", "1e40", "1e320"}) {
    for (Scene scene : {mandelbrot(point("-2", "0"), zoom, 1000), julia(point("-2", "0"), point("2", "0"), zoom, 1000),
                        julia(point("-2", "0"), {}, zoom, 2000)}) {
      scene.bailout = 2;
      check(scene, {160, 90}, 150);
    }
    // The edge of a band: on one side |z1| is past the bailout, and on the other it is not.
    Scene edge = mandelbrot(point("1.2", "1.6"), zoom, 10);
    edge.bailout = 2;
    check(edge, {160, 90}, 100, Picture::plain);
  }
}

TEST_P(Accuracy, AReferenceDrawsAMovedC) {
  for (const Family family : {Family::with_double, Family::float_only}) {
    Scene scene = plain_preset("flake-julia");
    colour_as(scene.look, family == Family::with_double ? "smooth" : "relief");
    Planner planner(backend(), {family}, 0);
    planner.plan(scene, usual_size, scene.iterations.value_or(0), {});
    const std::shared_ptr<const Reference> reference = planner.references().reference();
    const Counts before = render_counts(backend(), scene, usual_size, {family});
    scene.c = scene.c.moved(scene.view.height() * scene.view.height() * wide(0.03, -0.01), 170);
    const Plan plan = planner.try_plan(scene, usual_size, scene.iterations.value_or(0), {}).value_or(Plan{});
    ASSERT_TRUE(plan.fit == Fit::rough && planner.references().reference() == reference);

    MemoryPool pool(backend());
    SampleRaster raster(pool);
    raster.reshape(usual_size, scene.look.channels());
    while (!raster.is_complete()) raster.advance(plan, {.corner = corner_offset(usual_size, 0, 0)}, Seconds(1));
    const std::vector<Truth> truth = sample_truth(scene, usual_size, 100);
    const Score result = score(truth, counts_of(backend(), raster.raster(), scene.iterations.value_or(0)));
    EXPECT_TRUE(result.passes()) << result;
    EXPECT_FALSE(score(truth, before).is_accurate());
  }
}

TEST(Score, FailsOnAFewWrongPixelsAndOnAFlatPicture) {
  Counts counts{{200, 1}, std::vector<std::int64_t>(200, -1), {}};
  std::vector<Truth> truth;
  truth.reserve(200);
  for (int x = 0; x < 200; ++x) truth.push_back({x, 0, true, -1, -1});
  EXPECT_FALSE(score(truth, counts).passes());
  for (int x = 0; x < 100; ++x) truth[x].low = truth[x].high = counts.values[x] = x;
  EXPECT_TRUE(score(truth, counts).passes());
  EXPECT_FALSE(score({truth[1]}, counts).passes());
  counts.values[1] = counts.values[2] = counts.values[3] = 50;
  EXPECT_FALSE(score(truth, counts).passes());
}

TEST_P(Accuracy, EveryColouringKeepsTheCounts) {
  for (const char* colouring : {"distance", "stripes", "trap"}) {
    for (Scene scene : {mandelbrot(point("-0.5", "0"), "1", 300), julia(point("-0.123", "0.745"), {}, "1.3", 300),
                        mandelbrot(point("0", "1"), "1e320", 2000)}) {
      colour_as(scene.look, colouring);
      check(scene, usual_size, 150);
    }
  }
}

TEST_P(Accuracy, RandomShallowJuliaSets) {
  std::mt19937 random(5);
  std::uniform_real_distribution<double> any(0, 1);
  for (unsigned i = 0; i < 24; ++i) {
    const Point c = Point{}
                        .moved(normalised(main_body_point({}, radians(360) * any(random), outside_multiplier)), 12)
                        .moved(wide(0.02 * any(random), 0.02 * any(random)), 6);
    Scene scene = julia(c, on_julia_set(c, 12, i), fmt::format("{:.3g}", std::exp2(9 * any(random))), 1000);
    scene.view.rotate = 360 * any(random);
    scene.view.mirror = i % 2 == 0;
    check(scene, usual_size, 300);
  }
}

TEST_P(Accuracy, RandomDescentsAlongTheBoundary) {
  for (unsigned seed = 1; seed <= 2; ++seed) {
    descend(mandelbrot(point("-0.5", "0.2"), "1", 500), seed);
    descend(julia(seed == 1 ? point("-0.4", "0.6") : point("0.28", "0.53"), point("0.1", "0"), "1", 500), seed);
  }
}

}  // namespace
}  // namespace escapade::testing
