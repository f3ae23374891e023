// The small types that a live picture is made of, each on its own.
#include <random>

#include "render/engine/live/eased_levels.h"
#include "render/engine/live/sheet_stack.h"
#include "render/engine/sampling/block_order.h"
#include "tests/support/fixtures.h"
#include "tests/support/spy_backend.h"

namespace escapade::testing {
namespace {

constexpr Size screen{320, 200};

Filling filled(Fill state, int sweeps = 1) {
  Filling filling;
  if (state == Fill::patchy) filling.record({.next_tile = 1, .tiles = 2});
  for (int i = 0; i < sweeps && (state == Fill::started || state == Fill::complete); ++i)
    filling.record({.next_tile = 2, .tiles = 2, .left_work = state == Fill::started});
  return filling;
}

TEST(Filling, GoesFromBlankToCompleteAndBack) {
  Filling filling;
  EXPECT_EQ(filling.state(), Fill::blank);
  filling.record({.next_tile = 3, .tiles = 10, .left_work = true});
  EXPECT_EQ(filling.state(), Fill::patchy);
  EXPECT_EQ(filling.sweep().next_tile, 3);
  filling.record({.next_tile = 10, .tiles = 10, .left_work = true});
  EXPECT_EQ(filling.state(), Fill::started);
  EXPECT_FALSE(filling.sweep().left_work);
  filling.record({.next_tile = 10, .tiles = 10});
  EXPECT_EQ(filling.state(), Fill::complete);
  EXPECT_EQ(filling.sweeps(), 2);
  filling.reopen();
  EXPECT_EQ(filling.state(), Fill::started);
  filling.open_gaps();
  EXPECT_EQ(filling.state(), Fill::patchy);
}

TEST(MemoryPool, ReusesWhatWasLetGoUntilItIsTrimmed) {
  const std::unique_ptr<Backend> cpu = make_cpu_backend();
  SpyBackend spy(*cpu);
  MemoryPool pool(spy);
  for (std::size_t i = 0; i < 50; ++i) {
    const Memory first = pool.borrow(100'000 - i);
    const Memory second = pool.borrow(100'000 - i);
    EXPECT_NE(first.as<void>(), second.as<void>());
    EXPECT_GE(first.bytes(), 100'000 - i);
  }
  EXPECT_LT(spy.allocated_bytes, 220'000);
  pool.trim();
  EXPECT_GE(pool.borrow(100'000).bytes(), 100'000);
  EXPECT_GT(spy.allocated_bytes, 300'000);
}

TEST(Pace, GoesByTheLatestFrameAndChargesForIdleLanes) {
  Pace pace(1000);
  pace.record({Seconds(1), 10'000});
  pace.begin_frame();
  EXPECT_DOUBLE_EQ(pace.time_for(1e4).count(), 1);
  pace.record({Seconds(5), 3});
  EXPECT_DOUBLE_EQ(pace.time_for(1e4).count(), 1);
  pace.record({Seconds(2), 500});
  EXPECT_DOUBLE_EQ(pace.time_for(1000).count(), 2);
}

class Scheduling : public ::testing::Test {
 protected:
  /// When the whole picture takes that many frames.
  Step step(double frames, Motion motion, const std::vector<DraftFacts>& drafts = {},
            const Filling& pixels = {}) const {
    constexpr auto area = 1.0 * screen.width * screen.height;
    Pace pace(64);
    pace.record({frames * budget, area});
    return next_step({motion, screen, pixels, area, drafts, budget, left}, pace);
  }

  Seconds budget{0.008};
  Seconds left = budget;
};

TEST_F(Scheduling, AQuickPictureNeedsNoDraft) {
  EXPECT_EQ(step(0.9, Motion::drifting).kind, Step::Kind::all_pixels);
  EXPECT_EQ(step(0.9, Motion::drifting, {}, filled(Fill::complete)).kind, Step::Kind::none);
}

TEST_F(Scheduling, ASlowOneGoesFromCoarseToFine) {
  const Step first = step(10, Motion::drifting);
  EXPECT_EQ(first.kind, Step::Kind::new_draft);
  EXPECT_EQ(first.spacing, 8);
  EXPECT_EQ(step(10, Motion::drifting, {{1, 8, filled(Fill::complete), true}}).spacing, 4);
  EXPECT_EQ(
      step(10, Motion::drifting, {{1, 4, filled(Fill::patchy), true}, {2, 8, filled(Fill::complete), true}}).index, 1);
  EXPECT_EQ(step(10, Motion::drifting, {{1, 1.1, filled(Fill::complete), false}}).kind, Step::Kind::none);
  EXPECT_EQ(step(10, Motion::resting, {{1, 4, filled(Fill::complete), true}}).kind, Step::Kind::pixels_by_focus);
}

TEST_F(Scheduling, WhileCMovesOneDraftTakesTheWholeFrame) {
  const Step only = step(10, Motion::replacing);
  EXPECT_NEAR(only.spacing, 3.7, 0.4);
  EXPECT_EQ(step(10, Motion::replacing, {{1, only.spacing, filled(Fill::complete), true}}).kind, Step::Kind::none);
}

TEST_F(Scheduling, ADraftThatNeverFinishesGivesWay) {
  EXPECT_EQ(step(100, Motion::resting, {{1, 16, filled(Fill::started, 1), true}}).kind, Step::Kind::draft);
  EXPECT_EQ(step(100, Motion::resting, {{1, 16, filled(Fill::started, 4), true}}).spacing, 8);
}

TEST_F(Scheduling, OnlyABareScreenGetsOvertime) {
  left = -budget;
  EXPECT_EQ(step(10, Motion::resting).kind, Step::Kind::new_draft);
  EXPECT_EQ(step(10, Motion::resting, {{1, 8, filled(Fill::complete), true}}).kind, Step::Kind::none);
}

TEST(BlockOrder, CoversTheBoxOnceFromTheFocusOutwards) {
  std::vector<PixelAddress> blocks = blocks_around({300, 10}, box_of(screen));
  ASSERT_EQ(blocks.size(), 10 * 7);
  EXPECT_EQ(std::pair(blocks.front().x, blocks.front().y), (std::pair<std::uint16_t, std::uint16_t>(288, 0)));
  EXPECT_EQ(std::pair(blocks.back().x, blocks.back().y), (std::pair<std::uint16_t, std::uint16_t>(0, 192)));
  EXPECT_TRUE(drop_blocks_outside({0, 0, 64, 33}, blocks, 2));
  EXPECT_EQ(blocks.size(), 2 + 4);
}

TEST(SheetPlace, CoversWhatItIsLaidOverAndKeepsItsGridWhenMoved) {
  std::mt19937 random(3);
  std::uniform_real_distribution<double> any(-1, 1);
  for (int i = 0; i < 200; ++i) {
    SheetPlace place = SheetPlace::over(box_of(screen), std::exp2(2.5 + 2.5 * any(random)));
    ASSERT_TRUE(place.covers(screen));
    const Complex<double> turn{1 + 0.3 * any(random), 0.3 * any(random)};
    place.to_screen = place.to_screen.then({{90 * any(random), 90 * any(random)}, turn, {-turn.im, turn.re}});
    const SheetPlace moved = place.moved_over(box_of(screen));
    ASSERT_TRUE(moved.covers(screen));
    EXPECT_TRUE(SheetPlace(moved.size, moved.to_screen.then(place.to_screen.inverse())).lies_on_pixels());
  }
}

TEST(MotionTracker, TellsWhereAZoomIsHeadingAndWhatWillComeIntoView) {
  MotionTracker tracker;
  const auto zoom = [&tracker](double octaves, Seconds now) {
    tracker.view_moved(picture_map({View().zoomed(octaves, {0.25, 0.1}), screen}, {{}, screen}), screen, now);
  };
  zoom(0.1, Seconds(1));
  zoom(0.1, Seconds(1.02));
  EXPECT_EQ(tracker.motion(), Motion::drifting);
  EXPECT_NEAR(tracker.heading().octaves_per_second, 5, 1e-6);
  EXPECT_LT(norm(tracker.heading().target - ScreenOffset{0.25, 0.1}), 1e-12);
  EXPECT_EQ(tracker.outlook(screen).later, box_of(screen));
  zoom(2, Seconds(1.04));
  EXPECT_EQ(tracker.motion(), Motion::replacing);
  tracker.panned({2, 0});
  EXPECT_EQ(tracker.outlook(screen).soon, (PixelBox{-6, 0, 320, 200}));
  tracker.end_frame();
  EXPECT_EQ(tracker.motion(), Motion::resting);
}

TEST(SheetStack, OldPixelsStandInUntilTheNewOnesHideThem) {
  const std::unique_ptr<Backend> cpu = make_cpu_backend();
  MemoryPool pool(*cpu);
  SheetStack sheets(pool);
  const Plan plan = Planner(*cpu, {}, 0).plan(default_scene(), screen, 100, {});
  const auto fill = [&](Sheet& sheet) {
    const Effort effort = sheet.fill(plan, screen, Symmetry::none, {}, Seconds(60));
    sheets.prune(box_of(screen));
    return effort.new_samples;
  };
  sheets.move({}, screen);
  fill(sheets.pixels());
  sheets.move({{80, 50}, {0.5, 0}, {0, 0.5}}, screen);
  EXPECT_EQ(sheets.at(1).role(), Sheet::Role::retired);
  EXPECT_EQ(sheets.best_cover(), nullptr);

  // The draft computes only what the old pixels, now a quarter of the screen, do not know.
  Sheet& draft = sheets.at(sheets.add_draft(2, {box_of(screen), box_of(screen)}));
  EXPECT_NEAR(fill(draft), draft.place().window.area() - 80 * 50, 150);
  EXPECT_EQ(sheets.best_cover(), &draft);
  EXPECT_EQ(sheets.size(), 3);
  fill(sheets.pixels());
  EXPECT_EQ(sheets.size(), 1);
}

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

TEST(EasedLevels, GlideOverSmallChangesAndKeepUpWithLargeOnes) {
  const auto from = [](double lowest) {
    Levels levels{};
    for (std::size_t i = 0; i < levels.size(); ++i) levels[i] = lowest + 100.0 * static_cast<double>(i);
    return levels;
  };
  EasedLevels levels;
  Seconds now{};
  levels.aim(from(1000));
  while (levels.are_moving()) levels.ease(now += Seconds(0.016));
  levels.aim(from(1100));
  levels.ease(now += Seconds(0.016));
  EXPECT_NEAR(levels.value()[0], 1020, 2);
  levels.aim(from(1e6));
  levels.ease(now + Seconds(0.016));
  EXPECT_NEAR(levels.value()[0], 1e6, 1.01 * spread(from(0)));
}

TEST(RightOfWay, SlowsBackgroundWorkOnlyWhileTheLiveViewIsBusy) {
  RightOfWay way;
  const Seconds slice(0.05);
  way.claim(Seconds(10));
  const RightOfWay::Turn busy = way.turn(Seconds(10.01), slice);
  EXPECT_GT(busy.slice, Seconds{});
  EXPECT_GT(busy.wait, 4 * busy.slice);
  EXPECT_EQ(way.turn(Seconds(11), slice).wait, Seconds{});
  EXPECT_EQ(way.turn(Seconds(11), slice).slice, slice);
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
