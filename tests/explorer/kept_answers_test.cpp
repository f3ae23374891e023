#include <gtest/gtest.h>

#include "app/explorer/control/place.h"
#include "app/explorer/services/jobs.h"

namespace escapade::testing {
namespace {

const int* ask_square(Inquiry<int, int>& inquiry, int number) {
  return inquiry.ask(number, [number](const Watcher& /*watcher*/) { return number * number; });
}

int wait_for_square(Inquiry<int, int>& inquiry, int number) {
  const int* answer = ask_square(inquiry, number);
  while (inquiry.is_pending()) answer = ask_square(inquiry, number);
  return *answer;
}

TEST(Inquiry, TheLastQuestionIsAnsweredInTheEnd) {
  for (const Seconds interval : {Seconds{}, Seconds(0.01)}) {
    Inquiry<int, int> inquiry(interval);
    for (int number = 0; number < 9; ++number) ask_square(inquiry, number);
    EXPECT_EQ(wait_for_square(inquiry, 9), 81);
  }
}

TEST(Inquiry, WithinItsIntervalTheLastAnswerStands) {
  Inquiry<int, int> inquiry(std::chrono::hours(1));
  EXPECT_EQ(wait_for_square(inquiry, 2), 4);
  EXPECT_EQ(*ask_square(inquiry, 3), 4);
  EXPECT_TRUE(inquiry.is_pending());
  inquiry.drop();
  EXPECT_EQ(wait_for_square(inquiry, 3), 9);
  EXPECT_EQ(*ask_square(inquiry, 4), 9);
}

TEST(KeptHome, FollowsTheSetAndTheFormula) {
  KeptHome home;
  for (const FoldedPower formula : {FoldedPower{}, FoldedPower{2, fold_x | fold_y}, FoldedPower{3, fold_x | fold_y}}) {
    for (const SetKind set : {SetKind::mandelbrot, SetKind::julia, SetKind::mandelbrot})
      EXPECT_EQ(home.of(set, formula), upright_home(set, formula));
  }
}

}  // namespace
}  // namespace escapade::testing
