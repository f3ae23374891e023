// The automatic limit, and the probe that it goes by.
#include "render/engine/plan/critical_probe.h"
#include "render/engine/plan/iteration_limit.h"
#include "tests/support/fixtures.h"

namespace escapade::testing {
namespace {

class Limiting : public ::testing::Test {
 protected:
  /// Searches a picture in which a tenth of the pixels escape at `slow`, and the rest at once.
  static std::int64_t limit_for(std::int64_t slow, const Prospects& prospects, const char* zoom = "1") {
    const Scene scene = mandelbrot({}, zoom, {});
    IterationLimit limit;
    while (limit.state() == IterationLimit::State::searching)
      limit.review(picture(slow, limit.value()), Evidence::picture, scene.view, prospects);
    return limit.value();
  }

  static std::vector<Sample> picture(std::int64_t slow, std::int64_t reached) {
    std::vector<Sample> samples(1000, Sample::escaped(5, 1e5F));
    std::fill_n(samples.begin(), 100, slow <= reached ? Sample::escaped(slow, 1e5F) : Sample::paused(reached));
    return samples;
  }
};

TEST_F(Limiting, ClimbsUntilNothingIsLeftOrThereIsNoHope) {
  EXPECT_EQ(limit_for(3000, {}), 4096);
  EXPECT_EQ(limit_for(3'000'000, {}), 1 << 18);
  EXPECT_EQ(limit_for(3'000'000, {.all_escape = true}), 1 << 22);
  EXPECT_EQ(limit_for(3'000'000, {}, "1e100"), 1 << 22);
  EXPECT_EQ(limit_for(3'000'000, {.stalls_at = 1 << 20}, "1e100"), 1 << 20);
}

TEST_F(Limiting, ComesDownWithoutWaitingForPixelsThatNeverEnd) {
  IterationLimit limit;
  limit.review(picture(1LL << 30, 1024), Evidence::draft, {}, {});
  EXPECT_EQ(limit.value(), 4096);
  while (limit.value() < 1 << 28)
    limit.review(picture(1LL << 30, limit.value()), Evidence::draft, {}, {.all_escape = true});
  limit.review(picture(1LL << 30, 300'000), Evidence::draft, {}, {});
  EXPECT_EQ(limit.value(), 1 << 20);
  EXPECT_EQ(limit.state(), IterationLimit::State::searching);
  limit.follow(mandelbrot({}, "1", 77));
  EXPECT_EQ(limit.state(), IterationLimit::State::fixed);
  EXPECT_EQ(limit.value(), 77);
}

TEST(CriticalProbe, TellsTheKindsOfJuliaSetApart) {
  using Fate = CriticalProbe::Fate;
  const auto probe = [](const Point& c) { return probe_critical_orbit(julia(c, {}, "1", {})); };
  EXPECT_EQ(probe(point("-0.123", "0.745")).fate, Fate::attracted);
  EXPECT_EQ(probe(point("-1.9", "0")).fate, Fate::chaotic);
  EXPECT_EQ(probe(siegel_c()).fate, Fate::undecided);
  EXPECT_EQ(probe(point("-0.75", "0.00001")).fate, Fate::escapes);
  EXPECT_LT(probe(point("-0.8", "0.156")).bits_for_c, 24);
  EXPECT_GT(probe(point("0.2500000001", "0")).bits_for_c, 53);
}

}  // namespace
}  // namespace escapade::testing
