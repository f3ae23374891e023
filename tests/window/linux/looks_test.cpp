// The Look page.
#include "tests/window/linux/panels.h"

namespace escapade::testing {
namespace {

class LookPanels : public Panels {
 protected:
  const Look& look() { return scene().look; }
};

TEST_F(LookPanels, ALookIsOneClickAndCanBeVariedKeptAndCarriedElsewhere) {
  open();
  click("Look");
  click("silk");
  ASSERT_EQ(look(), named_look("silk"));
  click("Vary this");
  click("Variation 2");
  const Look chosen = look();
  EXPECT_NE(chosen, named_look("silk"));
  click("Keep");
  ASSERT_EQ(space().looks.all().size(), 1);
  EXPECT_EQ(space().looks.all()[0].item, chosen);

  act("key ctrl+l key space key c");
  ASSERT_NE(look(), chosen);
  act("key ctrl+v");
  EXPECT_TRUE(comes_true([&] { return look() == chosen && scene().set == SetKind::mandelbrot; }));
}

TEST_F(LookPanels, CStepsThroughTheLooksAndGoesOnFromAChangedOne) {
  open();
  act("key c");
  EXPECT_EQ(look(), built_in_looks()[1].look);
  act("key p key c");
  EXPECT_EQ(look(), built_in_looks()[2].look);
}

TEST_F(LookPanels, HandlesMoveSizeAndTurnATrapAndLeaveTheView) {
  open({"--trap", "ring"});
  click("Look");
  click("Layers");
  act(to("Trap centre") + "mousedown 1");
  act(to("Trap centre", {60, 0}));
  act("mouseup 1");
  EXPECT_NEAR(look().layers[0].trap_re, 0.27, 0.05);
  act(to("Trap rim") + "mousedown 1");
  act(to("Trap centre", {0, -60}));
  act("mouseup 1");
  EXPECT_NEAR(look().layers[0].trap_angle, 90, 3);
  EXPECT_NEAR(look().layers[0].trap_size, 2 * look().layers[0].trap_re, 0.03);
  EXPECT_TRUE(scene().view.centre.is_zero());
}

TEST_F(LookPanels, ALampIsDraggedOnItsSphereAndLayersAreAddedAndRemoved) {
  open({"--relief"});
  click("Look");
  click("Light");
  act(to("Lamp sphere") + "mousedown 1");
  act(to("Lamp sphere", {0, 30}));
  act("mouseup 1");
  EXPECT_NEAR(look().lamps[0].angle, 270, 3);
  click("Layers");
  click("+");
  ASSERT_EQ(look().layers.size(), 2);
  click("<");
  EXPECT_EQ(look().layers[1], Layer{});
  click("×");
  EXPECT_EQ(look().layers, Look().layers);
}

}  // namespace
}  // namespace escapade::testing
