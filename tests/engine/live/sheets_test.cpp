// The sheets of a live picture, as the view and the colours move.
#include <random>
#include "render/engine/live/eased_levels.h"
#include "render/engine/live/sheet_stack.h"
#include "tests/support/fixtures.h"
#include "tests/support/spy_backend.h"

namespace escapade::testing {
namespace {

constexpr Size screen{320, 200};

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

}  // namespace
}  // namespace escapade::testing
