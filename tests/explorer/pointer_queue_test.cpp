#include "app/explorer/display/pointer_queue.h"

#include <gtest/gtest.h>

namespace escapade::testing {
namespace {

TEST(PointerQueue, ADragWithinOneFrameIsSpreadOverSeveral) {
  PointerQueue queue;
  queue.add({{MoveEvent{{5, 5}}},
             {ButtonEvent{Button::left, Stroke::press, {5, 5}}},
             {MoveEvent{{20, 5}}},
             {KeyEvent{"A", Stroke::press}},
             {MoveEvent{{40, 5}}},
             {ButtonEvent{Button::left, Stroke::release, {40, 5}}},
             {LeaveEvent{}}});
  std::vector<std::pair<double, bool>> seen;
  while (!queue.empty()) {
    const PointerState& state = queue.next();
    seen.emplace_back(state.cursor ? state.cursor->x : -1, state.is_down[0]);
  }
  EXPECT_EQ(seen, (std::vector<std::pair<double, bool>>{{5, false}, {5, true}, {40, true}, {40, false}, {-1, false}}));
}

TEST(PointerQueue, TheWheelActsWhereItWasTurned) {
  PointerQueue queue;
  queue.add({{WheelEvent{1, {5, 5}}}, {WheelEvent{1, {5, 5}}}, {MoveEvent{{90, 5}}}});
  const PointerState first = queue.next();
  EXPECT_EQ(first.cursor, Cursor(5, 5));
  EXPECT_EQ(first.notches, 2);
  EXPECT_EQ(queue.next().notches, 0);
}

}  // namespace
}  // namespace escapade::testing
