// Typing a formula in the real window.
#include "tests/window/linux/panels.h"

namespace escapade::testing {
namespace {

using FormulaPanel = Panels;

TEST_F(FormulaPanel, ATypedFormulaShowsAtOnceAndAMistakeKeepsIt) {
  open();
  act("key f");
  click("Formula text");
  act("key ctrl+a");
  act("type z^3+az+c");
  ASSERT_TRUE(comes_true([&] { return scene().formula.spec().text == "z^3+az+c"; }));
  EXPECT_EQ(scene().formula.spec().start, "sqrt(-a/3)");
  act("type +(");
  EXPECT_TRUE(comes_true([&] { return Gui::place_of("Mistake").has_value(); }));
  EXPECT_EQ(scene().formula.spec().text, "z^3+az+c");
  EXPECT_TRUE(comes_true([&] { return space().status().stage == Stage::settled; }));

  const View view = scene().view;
  act(to("Parameter a") + "mousedown 1 " + to("Parameter a", {0, -60}) + "sleep 0.1");
  act("mouseup 1");
  EXPECT_GT(scene().formula.spec().parameters.at("a").im.to_double(), 0.3);
  type_into("Converge", "1e-5");
  EXPECT_EQ(scene().formula.spec().converge, 1e-5);
  EXPECT_EQ(scene().view, view);
}

}  // namespace
}  // namespace escapade::testing
