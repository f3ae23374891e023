#include "render/reference/reference_cache.h"
#include "tests/support/fixtures.h"
#include "tests/support/viewer.h"

namespace escapade::testing {
namespace {

constexpr Size size{64, 36};

ReferenceNeed need_of(const Scene& scene) {
  return {.set = scene.set,
          .centre = scene.view.centre,
          .c = scene.c,
          .bailout = scene.bailout,
          .scale = Scale(scene.view, size),
          .iterations = scene.iterations.value_or(1),
          .precision = Precision::float64};
}

/// Its orbit never ends by itself, so it is as long as the limit.
ReferenceNeed endless(const char* re, std::int64_t iterations) {
  return need_of(mandelbrot(point(re, "0"), "1e30", iterations));
}

TEST(MemoryBudget, CountsLeasesAndRefusesWhatDoesNotFit) {
  MemoryBudget budget(100);
  {
    const MemoryBudget::Lease lease = budget.take(60);
    EXPECT_THROW(static_cast<void>(budget.take(41)), BudgetError);
    EXPECT_EQ(budget.used(), 60);
  }
  EXPECT_EQ(budget.used(), 0);
}

TEST(MemoryBudget, FollowsTheMachineAndTheCardUnlessItIsGivenALimit) {
  constexpr std::size_t gibibyte = std::size_t{1} << 30;
  MemoryBudget budget(MemoryBudget::automatic);
  EXPECT_EQ(budget.limit(), physical_memory() / 2);
  budget.allow_for_card(8 * gibibyte);
  EXPECT_EQ(budget.limit(), std::min(physical_memory() / 2, 6 * gibibyte));
  budget.set_limit(100 * gibibyte);
  EXPECT_EQ(budget.limit(), 100 * gibibyte);
}

TEST(ReferenceCache, ABuildSaysHowFarItsOrbitHasGot) {
  Milestone milestone;
  const ReferenceNeed need = need_of(mandelbrot(point("0", "1"), "1e1000", 26'000));
  ReferenceCache().build(need, {}, nullptr, {}, &milestone);
  // At i, the derivative gains 1.25 bits a step, and the last report is at step 2559.
  EXPECT_NEAR(milestone.of_limit, 0.098, 0.002);
  EXPECT_NEAR(milestone.octaves, 3200, 5);
}

TEST(ReferenceCache, TheWindowsFirstOrbitIsNoLongerThanARenders) {
  const std::unique_ptr<Backend> cpu = make_cpu_backend();
  const Scene scene = plain_preset("nested-6e50");
  const auto steps_with = [&](double surplus_octaves) {
    Planner planner(*cpu, {}, surplus_octaves);
    planner.plan(scene, size, scene.iterations.value_or(0), {});
    return power_reference(planner.references().reference()).orbits().critical->steps();
  };
  EXPECT_EQ(steps_with(8), steps_with(0));
}

TEST(ReferenceCache, ExtendingAnOrbitSharesItsPoints) {
  ReferenceCache cache;
  const auto first = cache.build(endless("0.25", 50'000), {}, nullptr, {});
  const std::size_t before = cache.budget().used();
  const auto second = cache.build(endless("0.25", 51'000), {}, first, {});
  const OrbitPoints& short_orbit = power_reference(first).orbits().critical->points();
  const OrbitPoints& long_orbit = power_reference(second).orbits().critical->points();
  EXPECT_EQ(short_orbit.size(), 50'002);
  EXPECT_EQ(long_orbit.size(), 51'002);
  EXPECT_EQ(short_orbit.back().mantissa.re, OrbitPoints::Reader(long_orbit)[50'001].mantissa.re);
  EXPECT_LT(cache.budget().used() - before, power_reference(second).table().bytes() + 100'000);
}

TEST(ReferenceCache, IdleReferencesMakeRoomAndHeldOnesAreNamed) {
  ReferenceCache cache(10 << 20);
  auto held = cache.build(endless("0.25", 100'000), {}, nullptr, {});
  const std::size_t held_bytes = cache.budget().used();
  EXPECT_TRUE(mentions(message_of<BudgetError>([&] { cache.build(endless("-0.75", 100'000), {}, nullptr, {}); }),
                       "budget of 10 MiB, of which other views and exports hold " + std::to_string(held_bytes >> 20)));
  held.reset();
  EXPECT_NE(cache.find(endless("0.25", 100'000)), nullptr);
  cache.build(endless("-0.75", 100'000), {}, nullptr, {});
  EXPECT_EQ(cache.find(endless("0.25", 100'000)), nullptr);
  EXPECT_LE(cache.budget().used(), cache.budget().limit());
}

TEST(ReferenceCache, TheLiveViewAndAnExportShareOneReferenceButAFilmTakesNone) {
  const std::unique_ptr<Backend> cpu = make_cpu_backend();
  const EngineOptions options;
  const Scene scene = plain_preset("deep-5e113");
  Viewer viewer(*cpu, options);
  viewer.settle({scene, size});
  const std::size_t used = options.references->budget().used();
  StillRenderer poster(*cpu, options);
  poster.render(scene, {{128, 72}}, {});
  EXPECT_EQ(options.references->budget().used(), used);
  StillRenderer film(*cpu, options, Reuse::own);
  film.render(scene, {size}, {});
  EXPECT_NE(film.planner().references().reference(), poster.planner().references().reference());
  EXPECT_GT(options.references->budget().used(), used);
}

TEST(Reference, AMovedCFitsRoughlyWhileItIsSmallBesideTheViewsImage) {
  Scene scene = plain_preset("flake-julia");
  const auto reference = ReferenceCache().build(need_of(scene), {}, nullptr, {});
  const Wide<double> image = scene.view.height() * scene.view.height();
  EXPECT_EQ(reference->fit(need_of(scene)), Fit::exact);
  scene.c = scene.c.moved(image, 170);
  EXPECT_EQ(reference->fit(need_of(scene)), Fit::rough);
  scene.c = scene.c.moved(image * wide(1e12), 170);
  EXPECT_EQ(reference->fit(need_of(scene)), Fit::none);
}

TEST(Reference, BuildingStopsAtTheNextReportOnceCancelled) {
  std::stop_source source;
  int reports = 0;
  const Watcher watcher{source.get_token(), [&](double) {
                          if (++reports == 3) source.request_stop();
                        }};
  ReferenceCache cache;
  EXPECT_THROW(cache.build(endless("0.25", 10'000'000), {}, nullptr, watcher), Cancelled);
  EXPECT_EQ(reports, 3);
  EXPECT_EQ(cache.budget().used(), 0);
}

}  // namespace
}  // namespace escapade::testing
