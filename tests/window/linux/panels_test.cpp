#include "tests/window/linux/panels.h"

namespace escapade::testing {
namespace {

TEST_F(Panels, InputOverAPanelDoesNotMoveTheView) {
  open();
  const std::string label = to("c real", {-140, 0});
  act(label + "click 4 click 4 mousedown 1 mousemove 600 400 mousemove 640 420 mouseup 1");
  act(label + "mousedown 3 mousemove 500 200 mouseup 3");
  click("Look");
  click("Palette");
  click("ember");
  ASSERT_TRUE(comes_true([&] { return scene().look.palette == named_palette("ember"); }));
  EXPECT_EQ(scene().view, default_scene().view);
  EXPECT_EQ(scene().c, default_scene().c);
}

TEST_F(Panels, ASliderTakesADragThatFallsWithinOneFrame) {
  open();
  act(to("c real") + "mousedown 1 " + to("c real", {400, 0}) + "mouseup 1");
  EXPECT_TRUE(comes_true([&] { return scene().c.re.sign() == 0; }));
}

TEST_F(Panels, FieldsKeepTheirValueUnlessGivenAGoodOne) {
  const Scene deep = named_preset("flake").scene;
  open({"--preset", "flake"});
  click("Place");
  for (const char* text : {"key End", "type nan", "type 1,500", "key BackSpace"}) {
    click("Real");
    act(text);
    act("key Return");
  }
  type_into("Zoom", "1e150");
  ASSERT_TRUE(comes_true([&] { return scene().view.zoom.text() == "1e150"; }));
  EXPECT_EQ(scene().view.centre, deep.view.centre);
  EXPECT_EQ(scene().look, deep.look);
  EXPECT_TRUE(mentions(said, "can be read two ways"));
}

TEST_F(Panels, AFormulaIsOneClickAndTheShipStandsUpright) {
  open();
  click("Mandelbrot");
  act("key f");
  click("Burning Ship");
  ASSERT_TRUE(comes_true([&] { return scene().formula == FoldedPower{2, fold_x | fold_y}; }));
  EXPECT_TRUE(scene().view.mirror);
  EXPECT_EQ(scene().c, inviting_c(scene().formula.power()));
  act("key ctrl+z");
  EXPECT_TRUE(comes_true([&] { return scene().formula.is_quadratic(); }));
}

TEST_F(Panels, TheInsetSetsCZoomsByItselfAndSwaps) {
  open();
  act(to("inset") + "click --repeat 2 4");
  ASSERT_TRUE(comes_true([&] { return !space().controller.is_animating(); }));
  click("inset");
  // The middle of the map is -0.6.
  ASSERT_TRUE(comes_true([&] { return norm(scene().c.to_complex() - Complex<double>{-0.6, 0}) < 1e-3; }));
  act("mousedown 1 " + to("inset", {31, -31}) + "mouseup 1");
  ASSERT_TRUE(comes_true([&] { return scene().c.im.to_double() > 0.2; }));
  EXPECT_EQ(scene().view, default_scene().view);
  act("key space");
  ASSERT_TRUE(comes_true([&] { return scene().set == SetKind::mandelbrot; }));
  EXPECT_NEAR(scene().view.zoom.to_double(), 2.8, 1e-6);
}

TEST_F(Panels, BookmarksClipboardMinibrotAndAnimation) {
  open({"--set", "mandelbrot", "--re", "-1.76", "--zoom", "20"});
  const Scene first = scene();
  act("mousemove 680 300 key b key ctrl+c key m");
  ASSERT_TRUE(comes_true([&] {
    return scene().view.centre.re.text().starts_with("-1.754877666246") && scene().view.zoom.to_double() > 47;
  }));
  act("key ctrl+v");
  ASSERT_TRUE(comes_true([&] { return scene() == first; }));
  act("key space key a");
  ASSERT_TRUE(comes_true([&] { return scene().set == SetKind::julia && scene().c.re.to_double() > -1; }));
  act("key a key g");
  click(space().bookmarks.all().at(0).document.name);
  EXPECT_TRUE(comes_true([&] { return scene() == first; }));
}

}  // namespace
}  // namespace escapade::testing
