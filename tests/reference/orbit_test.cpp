#include <random>

#include "render/math/formula/quadratic.h"
#include "render/navigate/minibrot.h"
#include "render/reference/orbit/orbit.h"
#include "render/reference/skips/skip_plan.h"
#include "tests/support/fixtures.h"
#include "tests/support/hard_scenes.h"

namespace escapade::testing {
namespace {

TEST(OrbitPoints, CompressedOnesComeBackToTwelveDigitsInAFractionOfTheMemory) {
  const Point c = siegel_c();
  MemoryBudget budget(1 << 30);
  OrbitPoints points(c.to_complex(), 0);
  std::vector<Wide<double>> expected;
  const FixedComplex constant(c, 100);
  for (FixedComplex z = constant; expected.size() < 100'000; z.step(constant)) {
    // Some are too small for a double.
    expected.push_back(expected.size() % 5000 == 77 ? z.to_wide() * wide_exp2(-3000) : z.to_wide());
    points.push_back(expected.back(), budget);
  }
  OrbitPoints::Reader reader(points);
  for (std::size_t i = 0; i < expected.size(); ++i)
    ASSERT_LT((reader[i] - expected[i]).exponent, expected[i].exponent - 38) << i;
  EXPECT_LT(budget.used(), expected.size() * sizeof(Wide<double>) / 10);
}

TEST(Orbit, JumpsOverPeriodsLandWhereStepsDo) {
  const Minibrot minibrot = find_minibrot(mandelbrot(point("0", "1"), "1e52", {}), {64, 36});
  // Just outside the neck, an orbit goes round some 600 times.
  const Point c = minibrot.nucleus.moved(minibrot.size * wide(-0.75, 0.005), 200);
  const double resolution = log2_abs(minibrot.size) - 100;
  MemoryBudget budget(1 << 30);
  Orbit orbit({OrbitKind::mandelbrot, {}, c, 256, resolution}, budget);
  orbit.extend({1'000'000, resolution, 1'000'000}, budget, {});
  EXPECT_TRUE(orbit.has_escaped());
  EXPECT_LT(std::ssize(orbit.points()), orbit.steps() / 10);

  const BigComplex constant = c.to_big(1000);
  BigComplex z(1000);
  std::int64_t steps = 0;
  std::int32_t worst = zero_exponent;
  orbit.for_each_step(static_cast<std::uint32_t>(orbit.points().size()), [&](Wide<double> point) {
    (z *= BigComplex(z)) += constant;
    worst = std::max(worst, (point - z.to_wide()).exponent - z.to_wide().exponent);
    ++steps;
  });
  EXPECT_EQ(steps, orbit.steps());
  EXPECT_LT(worst, -44);
}

TEST(Orbit, AJumpFromTheDeepDipOfALongerPeriodLosesNoDigit) {
  // It first jumps a period of 60,306 from a dip of one of 823,674. The depth of the next return is from plain steps.
  constexpr double resolution = -2225;
  MemoryBudget budget(MemoryBudget::automatic);
  Orbit orbit({OrbitKind::mandelbrot, {}, stored_scene("3e668").view.centre, 16, resolution}, budget);
  orbit.extend({4'182'632, resolution, 5'000'000}, budget, {});
  EXPECT_FALSE(orbit.gaps().empty());
  EXPECT_EQ(orbit.returns().back().steps, 4'182'632);
  EXPECT_EQ(orbit.returns().back().exponent, -1091);
}

TEST(SkipPlan, LeavesCoverEveryPointAndEndAtEveryDeepDip) {
  std::mt19937 random(6);
  std::vector<Depth> depths(5000);
  for (Depth& depth : depths) depth = static_cast<Depth>(random() % 50 == 0 ? random() % 200 : random() % 4);
  depths.front() = depths.back() = barrier;
  std::uint32_t next = 0;
  for (const Leaf& leaf : plan_leaves(depths)) {
    ASSERT_EQ(leaf.first, next);
    for (; next < leaf.first + leaf.length; ++next) ASSERT_LT(depths[next], certain_dip);
    next += leaf.ends_in_dip ? 1 : 0;
  }
  EXPECT_EQ(next, depths.size());
}

}  // namespace
}  // namespace escapade::testing
