// How a live picture spends a frame's time.
#include "render/engine/live/schedule.h"
#include "render/engine/sampling/block_order.h"
#include "tests/support/fixtures.h"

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
  Chore step(double frames, Motion motion, const std::vector<DraftFacts>& drafts = {},
             const Filling& pixels = {}) const {
    constexpr auto area = 1.0 * screen.width * screen.height;
    Pace pace(64);
    pace.record({frames * budget, area});
    return next_chore({motion, screen, pixels, area, drafts, budget, left}, pace);
  }

  Seconds budget{0.008};
  Seconds left = budget;
};

TEST_F(Scheduling, AQuickPictureNeedsNoDraft) {
  EXPECT_EQ(step(0.9, Motion::drifting).kind, Chore::Kind::all_pixels);
  EXPECT_EQ(step(0.9, Motion::drifting, {}, filled(Fill::complete)).kind, Chore::Kind::none);
}

TEST_F(Scheduling, OneThatOnlySeemedQuickGetsADraftBeforeMoreRows) {
  EXPECT_EQ(step(0.5, Motion::resting, {}, filled(Fill::patchy)).kind, Chore::Kind::new_draft);
}

TEST_F(Scheduling, ASlowOneGoesFromCoarseToFine) {
  const Chore first = step(10, Motion::drifting);
  EXPECT_EQ(first.kind, Chore::Kind::new_draft);
  EXPECT_EQ(first.spacing, 8);
  EXPECT_EQ(step(10, Motion::drifting, {{1, 8, filled(Fill::complete), true}}).spacing, 4);
  EXPECT_EQ(
      step(10, Motion::drifting, {{1, 4, filled(Fill::patchy), true}, {2, 8, filled(Fill::complete), true}}).index, 1);
  EXPECT_EQ(step(10, Motion::drifting, {{1, 1.1, filled(Fill::complete), false}}).kind, Chore::Kind::none);
  EXPECT_EQ(step(10, Motion::resting, {{1, 4, filled(Fill::complete), true}}).kind, Chore::Kind::pixels_by_focus);
}

TEST_F(Scheduling, WhileCMovesOneDraftTakesTheWholeFrame) {
  const Chore only = step(10, Motion::replacing);
  EXPECT_NEAR(only.spacing, 3.7, 0.4);
  EXPECT_EQ(step(10, Motion::replacing, {{1, only.spacing, filled(Fill::complete), true}}).kind, Chore::Kind::none);
}

TEST_F(Scheduling, ADraftThatNeverFinishesGivesWay) {
  EXPECT_EQ(step(100, Motion::resting, {{1, 16, filled(Fill::started, 1), true}}).kind, Chore::Kind::draft);
  EXPECT_EQ(step(100, Motion::resting, {{1, 16, filled(Fill::started, 4), true}}).spacing, 8);
}

TEST_F(Scheduling, OnlyABareScreenGetsOvertime) {
  left = -budget;
  EXPECT_EQ(step(10, Motion::resting).kind, Chore::Kind::new_draft);
  EXPECT_EQ(step(10, Motion::resting, {{1, 8, filled(Fill::complete), true}}).kind, Chore::Kind::none);
}

TEST(BlockOrder, CoversTheBoxOnceFromTheFocusOutwards) {
  std::vector<PixelAddress> blocks = blocks_around({300, 10}, box_of(screen));
  ASSERT_EQ(blocks.size(), 10 * 7);
  EXPECT_EQ(std::pair(blocks.front().x, blocks.front().y), (std::pair<std::uint16_t, std::uint16_t>(288, 0)));
  EXPECT_EQ(std::pair(blocks.back().x, blocks.back().y), (std::pair<std::uint16_t, std::uint16_t>(0, 192)));
  EXPECT_TRUE(drop_blocks_outside({0, 0, 64, 33}, blocks, 2));
  EXPECT_EQ(blocks.size(), 2 + 4);
}

}  // namespace
}  // namespace escapade::testing
