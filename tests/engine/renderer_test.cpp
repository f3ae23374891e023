#include <set>

#include "render/io/text/names.h"
#include "render/navigate/minibrot.h"
#include "tests/support/fixtures.h"
#include "tests/support/flaws.h"
#include "tests/support/oracle.h"
#include "tests/support/scenes.h"
#include "tests/support/viewer.h"

namespace escapade::testing {
namespace {

constexpr Size size{160, 96};

Scene panned(Scene scene, int right, int up) {
  scene.view = scene.view.dragged({1.0 * right / size.height, 1.0 * up / size.height});
  return scene;
}

using Live = OnEachBackend;
ESCAPADE_ON_EACH_BACKEND(Live);

TEST_P(Live, SettlesToWhatAnExportGives) {
  for (const char* name : {"spirals", "seahorse", "classic"}) {
    const Scene scene = plain_preset(name);
    EXPECT_EQ(Viewer(backend(), options()).settle({scene, size, 3}),
              render_image(backend(), scene, {size, 3}, options()))
        << name;
  }
}

TEST_P(Live, AfterAPanInMidRefinementEqualsAFreshRender) {
  for (const char* name : {"spirals", "seahorse"}) {
    Viewer viewer(backend(), options());
    Scene scene = plain_preset(name);
    for (int step = 0; step < 6; ++step) {
      viewer.renderer.show({scene, size, 2});
      for (int slice = 0; slice <= step; ++slice) viewer.renderer.work({});
      viewer.paint();
      scene = panned(scene, 7, -3);
    }
    EXPECT_EQ(viewer.settle({scene, size, 2}), Viewer(backend(), options()).settle({scene, size, 2})) << name;
  }
}

TEST_P(Live, APanKeepsAllButWhatItExposes) {
  Viewer viewer(backend(), options());
  const Scene scene = plain_preset("deep-5e113");
  viewer.settle({scene, size});
  const Counts before = viewer.counts();
  const Request moved{panned(scene, 10, -4), size};
  viewer.renderer.show(moved);
  EXPECT_EQ(std::ranges::count_if(viewer.samples(), &Sample::is_pending), 160 * 96 - 150 * 92);
  viewer.settle(moved);
  EXPECT_EQ(viewer.counts().at(80, 50), before.at(70, 46));
  EXPECT_GT(agreement(viewer.counts().values, render_counts(backend(), moved.scene, size, options()).values, 2), 0.97);
}

TEST_P(Live, ARaisedLimitGoesOnWhereItStopped) {
  const Point c = point("-0.8", "0.156");
  for (Scene scene :
       {plain_preset("seahorse"), mandelbrot(point("0", "1"), "1e40", 0), julia(c, on_julia_set(c, 30), "1e30", 0)}) {
    scene.iterations = 5000;
    const std::vector<Truth> truth = sample_truth(scene, size, 300);
    Scene low = scene;
    low.iterations = true_count(scene, size, 20, 20) - 1;
    Viewer viewer(backend(), options());
    viewer.settle({low, size});
    viewer.renderer.show({scene, size});
    EXPECT_TRUE(viewer.samples()[20 * 160 + 20].is_paused());
    EXPECT_EQ(viewer.samples()[20 * 160 + 20].count(), low.iterations);
    viewer.settle({scene, size});
    EXPECT_TRUE(score(truth, viewer.counts()).passes());
  }
}

TEST_P(Live, TheLimitsOnTheWayChangeNoDirectCount) {
  for (const char* preset : {"elephants", "ship"}) {
    Scene scene = named_preset(preset).scene;
    Viewer viewer(backend(), options());
    for (const std::int64_t limit : {101, 333, 1024, 5000}) {
      scene.iterations = limit;
      viewer.settle({scene, size});
    }
    Viewer fresh(backend(), options());
    fresh.settle({scene, size});
    if (fresh.renderer.status().arithmetic.method != Method::direct) continue;
    EXPECT_EQ(viewer.counts().values, fresh.counts().values) << preset;
  }
}

TEST_P(Live, AChangeOfLookOnlyRecolours) {
  Viewer viewer(backend(), options());
  Scene scene = plain_preset("deep-1e14");
  const Image before = viewer.settle({scene, size});
  const int passes = viewer.spy.passes;
  scene.look.palette = named_palette("ember");
  colour_as(scene.look, "histogram");
  EXPECT_GT(mean_difference(viewer.settle({scene, size}), before), 20);
  EXPECT_EQ(viewer.spy.passes, passes);
}

TEST_P(Live, DoesNothingOnceSettled) {
  Viewer viewer(backend(), options());
  viewer.settle({default_scene(), size, 2});
  const int launches = viewer.spy.passes + viewer.spy.jobs;
  viewer.renderer.show({default_scene(), size, 2});
  viewer.renderer.work(Seconds(0.01));
  EXPECT_EQ(viewer.spy.passes + viewer.spy.jobs, launches);
  EXPECT_FALSE(viewer.renderer.needs_paint());
}

TEST_P(Live, ShowsTheLastPictureReprojectedUntilSamplesArrive) {
  Viewer viewer(backend(), options());
  Scene scene = mandelbrot(point("-0.5", "0.2"), "1", 50);
  scene.look.levels = StillRenderer(backend(), options()).calibrate(scene, size).levels;
  const Image before = viewer.settle({scene, size});
  scene.view = scene.view.zoomed(0.6, {0.2, 0.1}).turned(20);
  viewer.renderer.show({scene, size});
  const Image interim = viewer.paint();
  const Image after = viewer.settle({scene, size});
  EXPECT_LT(mean_difference(interim, after), mean_difference(before, after) / 5);
}

TEST_P(Live, StaysRightAlongAZoomThatReusesReferences) {
  Viewer viewer(backend(), options());
  Scene scene = mandelbrot(point("0", "1"), "1e10", {});
  for (int step = 0; step < 60; ++step) {
    scene.view = scene.view.zoomed(step < 45 ? 2.5 : -1.5, scene.view.locate(point("0", "1")))
                     .dragged({step % 2 == 0 ? 0.2 : -0.19, 0});
    viewer.renderer.show({scene, size});
    viewer.renderer.work(Seconds(0.002));
    viewer.paint();
    if (step % 12 != 11) continue;
    viewer.settle({scene, size});
    Scene fixed = scene;
    fixed.iterations = viewer.renderer.status().limit;
    EXPECT_TRUE(score(sample_truth(fixed, size, 300), viewer.counts()).passes()) << step;
  }
}

TEST_P(Live, DraftsFilledInSlicesShowTheView) {
  // With no time, each launch gets through little, so the picture goes the whole way through its drafts.
  for (const char* name : {"seahorse", "deep-1e14", "brocade"}) {
    constexpr Size large{1280, 720};
    Scene scene = plain_preset(name);
    // The reference is made beforehand and the clock counts launches, so that other work on the machine changes
    // nothing.
    const EngineOptions shared = options();
    scene.look.levels = StillRenderer(backend(), shared).calibrate(scene, large).levels;
    std::unique_ptr<Viewer> owner;
    owner =
        std::make_unique<Viewer>(backend(), shared, [&owner] { return Seconds(owner ? 1e-3 * owner->spy.passes : 0); });
    Viewer& viewer = *owner;
    viewer.spy.forced_budget = Seconds{};
    viewer.spy.time_per_sample = Seconds(1e-6);
    scene.view = scene.view.turned(-3).zoomed(-0.1);
    for (int step = 0; step < 2 || !viewer.renderer.status().spacing; ++step) {
      if (step < 2) scene.view = scene.view.turned(1.5).zoomed(0.05);
      viewer.renderer.show({scene, large});
      viewer.renderer.work(Seconds(0.002));
    }
    ASSERT_NE(viewer.renderer.pixels().filling().state(), Fill::complete) << name;
    const Image draft = viewer.paint();
    viewer.spy.forced_budget.reset();
    const Image settled = viewer.settle({scene, large});
    EXPECT_LT(flaws_of(draft, settled).flash, 40) << name;
    EXPECT_LT(mean_difference(settled, render_image(backend(), scene, {large}, options())), 1) << name;
  }
}

TEST_P(Live, AHugeLimitComesBackAfterEverySlice) {
  Viewer viewer(backend(), options());
  viewer.renderer.show({julia(siegel_c(), point("0.1", "0"), "1e5", 1'000'000'000'000), size});
  for (int slice = 0; slice < 5; ++slice) viewer.renderer.work({});
  EXPECT_EQ(viewer.renderer.status().stage, Stage::sampling);
  EXPECT_GE(viewer.spy.passes, 5);
  EXPECT_EQ(viewer.paint().at(80, 48), Colour{});
}

TEST_P(Live, AReferencePastItsBudgetKeepsTheView) {
  const EngineOptions small = options();
  small.references->budget().set_limit(1 << 20);
  Viewer viewer(backend(), small);
  viewer.settle({plain_preset("deep-1e14"), size});
  const Request deep{plain_preset("deep-1e50"), size};
  viewer.settle(deep);
  EXPECT_TRUE(mentions(viewer.renderer.status().failure, "memory budget of 1 MiB"));
  EXPECT_EQ(viewer.renderer.shown(), deep);
  viewer.settle({default_scene(), size});
  EXPECT_EQ(viewer.renderer.status().stage, Stage::settled);
}

TEST_P(Live, TheAutomaticLimitFollowsThePictureUpAndDown) {
  Viewer viewer(backend(), options());
  for (const char* name : {"spirals", "deep-5e113", "overview", "spirals"}) {
    Scene scene = plain_preset(name);
    scene.iterations.reset();
    viewer.settle({scene, size});
    EXPECT_EQ(viewer.renderer.status().limit, render_counts(backend(), scene, size, options()).stats.calibration.limit)
        << name;
  }
}

using Still = OnEachBackend;
ESCAPADE_ON_EACH_BACKEND(Still);

TEST_P(Still, SlicingTheWorkChangesNothing) {
  for (const Scene& scene :
       {plain_preset("seahorse"), plain_preset("deep-1e14"), julia(point("0.2500000003", "0"), {}, "0.1", 200000)}) {
    SpyBackend hurried(backend());
    hurried.forced_budget = Seconds{};
    EXPECT_EQ(render_counts(hurried, scene, {320, 200}, options()).values,
              render_counts(backend(), scene, {320, 200}, options()).values);
    EXPECT_GT(hurried.passes, 1);
  }
}

TEST_P(Still, BandsLeaveNoSeams) {
  for (const char* name : {"spirals", "brocade", "deep-1e14"}) {
    Scene scene = plain_preset(name);
    const Calibration calibration = StillRenderer(backend(), options()).calibrate(scene, size);
    scene.iterations = calibration.limit;
    scene.look.levels = calibration.levels;
    EXPECT_EQ(render_image(backend(), scene, {size, 2, BitDepth::eight, 160UL * 20}, options()),
              render_image(backend(), scene, {size, 2}, options()))
        << name;
  }
}

TEST_P(Still, TheAutomaticLimitLeavesNoFalseBlack) {
  Scene deep = plain_preset("deep-1e50");
  deep.iterations.reset();
  for (const Scene& scene : {deep, julia(point("0.25000001", "0"), {}, "1.5", {}), default_scene()}) {
    EXPECT_LE(std::ranges::count(render_counts(backend(), scene, {64, 36}, options()).values, -1), 2);
  }
}

TEST_P(Still, TheAutomaticLimitWaitsOutTheGateOfADust) {
  // The orbit of 0 escapes at step 314,160, so this set has no interior.
  const Counts counts = render_counts(backend(), julia(point("-0.75", "0.00001"), {}, "1.5", {}), {16, 9}, options());
  EXPECT_EQ(std::ranges::count(counts.values, -1), 0);
  EXPECT_GT(std::ranges::max(counts.values), 300'000);
}

TEST_P(Still, TheAutomaticLimitClimbsThroughTheGateBesideACuspOrAsksForALimit) {
  const Scene scene = mandelbrot(point("0.2500000000001", "0"), "1e19", {});
  const Counts counts = render_counts(backend(), scene, {5, 3}, options());
  EXPECT_NEAR(static_cast<double>(counts.at(2, 1)), 9'934'589, 2);
  EngineOptions impatient = options();
  impatient.gate_patience = Seconds{};
  EXPECT_TRUE(mentions(message_of<std::runtime_error>([&] { render_counts(backend(), scene, {5, 3}, impatient); }),
                       "--iterations"));
}

TEST_P(Still, TheAutomaticLimitSoonGivesUpOnADeepParabolicView) {
  for (const Scene& scene : {mandelbrot(point("0.25", "0"), "1e100", {}), mandelbrot(point("-0.75", "0"), "1e60", {}),
                             julia(point("0.25", "0"), point("0.1", "0.1"), "1e100", {})}) {
    const EngineOptions modest = options();
    modest.references->budget().set_limit(400 << 20);
    const Counts counts = render_counts(backend(), scene, {8, 5}, modest);
    EXPECT_EQ(std::ranges::count(counts.values, -1), 40);
    EXPECT_EQ(counts.stats.calibration.limit, 1 << 20);
  }
}

TEST_P(Still, CancellingStopsTheWorkAtOnce) {
  SpyBackend spy(backend());
  spy.forced_budget = Seconds{};
  std::stop_source source;
  const Watcher watcher{source.get_token(), [&](double) {
                          if (spy.passes == 3) source.request_stop();
                        }};
  const Scene endless = julia(siegel_c(), point("0.1", "0"), "1e5", 1'000'000'000'000);
  EXPECT_THROW(StillRenderer(spy, options()).render(endless, {size}, {}, watcher), Cancelled);
  EXPECT_EQ(spy.passes, 4);
}

TEST_P(Still, DeepInteriorsAreDetectedLongBeforeTheLimit) {
  const Scene start = mandelbrot(point("0", "1"), "1e50", 1'000'000'000'000);
  const Point c = point("-0.123", "0.745");
  for (Scene scene :
       {framing(start, find_minibrot(start, size)), julia(c, on_julia_set(c, 50), "1e50", start.iterations)}) {
    scene.view = scene.view.dragged({0.0013, 0.0007});
    const std::vector<std::int64_t> counts = render_counts(backend(), scene, {64, 36}, options()).values;
    EXPECT_GT(std::ranges::count(counts, -1), 30);
    EXPECT_GT(std::ranges::max(counts), 0);
  }
}

TEST_P(Still, ImaginaryGrowsUp) {
  // For c = i the point -1 + i is in the set, and -1 - i is not. Both are pixel centres here.
  const Counts counts = render_counts(backend(), julia(point("0", "1"), {}, "0.8", 20), {5, 5}, options());
  EXPECT_EQ(counts.at(1, 1), -1);
  EXPECT_GT(counts.at(1, 3), 0);
}

TEST_P(Still, EveryModeGivesItsOwnPictureAtEveryDepth) {
  for (Scene scene : {default_scene(), mandelbrot(point("0", "1"), "1e400", {})}) {
    std::vector<Image> images;
    for (const char* colouring :
         {"smooth", "histogram", "distance", "relief", "stripes", "trap", "bands", "two-tone"}) {
      colour_as(scene.look, colouring);
      const Image image = render_image(backend(), scene, {{64, 40}}, options());
      for (const Image& other : images) EXPECT_GT(mean_difference(image, other), 2) << colouring;
      if (scene.look.is_two_tone()) {
        const Counts counts = render_counts(backend(), scene, {64, 40}, options());
        for (int i = 0; i < 64 * 40; ++i)
          ASSERT_EQ(image.at(i % 64, i / 64), counts.values[i] < 0 ? scene.look.inside : scene.look.outside);
      } else {
        EXPECT_GE(std::set(image.rgb.begin(), image.rgb.end()).size(), 40) << colouring;
      }
      images.push_back(image);
    }
  }
}

TEST_P(Still, SkippingDoesNotChangeDistanceOrRelief) {
  for (const char* colouring : {"distance", "relief"}) {
    Scene scene = mandelbrot(point("0", "1"), "1e60", 1000);
    colour_as(scene.look, colouring);
    EngineOptions plain = options();
    plain.skipping = Skipping::off;
    EXPECT_LT(mean_difference(render_image(backend(), scene, {size}, options()),
                              render_image(backend(), scene, {size}, plain)),
              0.1);
  }
}

TEST_P(Still, TheInteriorCanBeShadedByItsCycle) {
  Scene scene = mandelbrot(point("-0.2", "0"), "8", 1000);
  const Colour flat = render_image(backend(), scene, {size}, options()).at(20, 20);
  set_key(scene.look, "interior", "cycle");
  const Image shaded = render_image(backend(), scene, {size}, options());
  EXPECT_EQ(flat, Colour{});
  EXPECT_NE(shaded.at(20, 20), shaded.at(110, 48));
}

TEST_P(Still, AntiAliasingAveragesInLinearLight) {
  // For c = 0 the set is the unit disc, and this one pixel is half inside it.
  Scene scene = julia({}, point("1", "0"), "1000", 100);
  colour_as(scene.look, "two-tone");
  EXPECT_NEAR(render_image(backend(), scene, {{1, 1}, 256}, options()).at(0, 0).red, 188, 4);
}

TEST(ColourMapper, CountsThatCrowdAtTheTopStillGetTheirOwnColours) {
  const std::unique_ptr<Backend> cpu = make_cpu_backend();
  ColourMapper mapper(*cpu);
  Levels levels{};
  for (std::size_t i = 0; i < levels.size(); ++i) levels[i] = static_cast<double>(i < 6 ? 1000 * i : 6000 + i);
  const ColourMap colours = mapper.colours_for(default_scene(), 10000, levels, {1}).map;
  const Light median = colours.shade(Sample::escaped(6008, 1e6F));
  const Light high = colours.shade(Sample::escaped(6014, 1e6F));
  EXPECT_GT(std::abs(median.green - high.green) + std::abs(median.blue - high.blue), 0.2);
}

}  // namespace
}  // namespace escapade::testing
