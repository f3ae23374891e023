// The panels, driven with real X events. Controls are found by name. No frame is drawn while a command runs, so each
// arrives as it would in one slow frame.
#include <fmt/format.h>

#include "tests/window/in_process.h"

namespace escapade::testing {
namespace {

class Panels : public InProcess {
 protected:
  void open(std::vector<std::string> words = {}) {
    words.insert(words.begin(), {"--size", "1024x600", "--ui-scale", "1", "--samples", "1"});
    launch(words);
    act("search --sync --onlyvisible --name ^Escapade$ windowmove 0 0 windowfocus mousemove 600 300");
  }

  void live() {
    explorer->draw(space().window.wait(Seconds(0.005)));
    space().window.present();
  }

  /// Enough frames follow for the panels to take in every event.
  void act(const std::string& command) {
    xdotool(command);
    for (int i = 0; i < 12; ++i) live();
  }

  /// The command that moves the cursor to a control, or that far from its middle.
  std::string to(std::string_view control, Cursor offset = {}) {
    EXPECT_TRUE(comes_true([&] { return Gui::place_of(control).has_value(); })) << control;
    const Cursor place = Gui::place_of(control).value_or(Cursor{}) + offset;
    return fmt::format("mousemove {:.0f} {:.0f} ", place.x, place.y);
  }

  void click(std::string_view control) { act(to(control) + "click 1"); }

  bool comes_true(const std::function<bool()>& check) {
    return eventually([&] {
      live();
      return check();
    });
  }

  const Scene& scene() { return space().controller.scene(); }
};

TEST_F(Panels, InputOverAPanelDoesNotMoveTheView) {
  open();
  const std::string label = to("c real", {-140, 0});
  act(label + "click 4 click 4 mousedown 1 mousemove 600 400 mousemove 640 420 mouseup 1");
  act(label + "mousedown 3 mousemove 500 200 mouseup 3");
  click("ember");
  ASSERT_TRUE(comes_true([&] { return scene().look.palette == named_palette("ember"); }));
  EXPECT_EQ(scene().view, default_scene().view);
  EXPECT_EQ(scene().c, default_scene().c);
}

TEST_F(Panels, ASliderTakesADragThatFallsWithinOneFrame) {
  open();
  act(to("c real") + "mousedown 1 " + to("c real", {400, 0}) + "mouseup 1");
  EXPECT_TRUE(comes_true([&] { return scene().c.re == Decimal(2); }));
}

TEST_F(Panels, FieldsKeepTheirValueUnlessGivenAGoodOne) {
  const Scene deep = named_preset("flake").scene;
  open({"--preset", "flake"});
  click("Position");
  for (const char* text : {"key End", "type nan", "type 1,500", "key BackSpace"}) {
    click("Real field");
    act(text);
    act("key Return");
  }
  click("Zoom field");
  act("type 1e150");
  act("key Return");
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
  ASSERT_TRUE(comes_true([&] { return scene().formula == Formula{2, fold_x | fold_y}; }));
  EXPECT_TRUE(scene().view.mirror);
  EXPECT_EQ(scene().c, inviting_c(scene().formula));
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
  act("key b key ctrl+c key m");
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
