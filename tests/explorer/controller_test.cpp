#include <clocale>

#include "app/explorer/control/actions.h"
#include "app/explorer/control/fields.h"
#include "app/explorer/services/bookmarks.h"
#include "app/explorer/services/state_store.h"
#include "render/engine/plan/frame.h"
#include "render/io/text/text.h"
#include "render/platform/atomic_file.h"
#include "tests/explorer/user.h"
#include "tests/support/fixtures.h"

namespace escapade::testing {
namespace {

TEST(Controller, TheZoomStaysOnTheCursorWhateverTheFramebuffer) {
  for (const Size framebuffer : {Size{800, 600}, Size{1600, 1200}, Size{801, 599}, Size{1599, 1201}}) {
    User user(default_scene(), {{800, 600}, framebuffer});
    // The window's corner is the picture's corner.
    EXPECT_NEAR(user.navigator().surface().offset_of({800, 0}).re, 0.5 * framebuffer.width / framebuffer.height, 1e-12);
    EXPECT_NEAR(user.navigator().surface().offset_of({800, 0}).im, 0.5, 1e-12);
    const ScreenOffset place = user.navigator().surface().offset_of({610, 125});
    const Point under = user.scene().view.point_at(place);
    user.scroll({610, 125}, 20);
    EXPECT_NEAR(user.scene().view.zoom.to_double(), 1.5 * 1024, 1e-6);
    EXPECT_LT(norm(user.scene().view.locate(under) - place), 1e-14);
  }
}

TEST(Controller, FiftyStepsInAndOutReturnToTheSameView) {
  for (const Scene& start : {default_scene(), named_preset("deep-1e1086").scene}) {
    User user(start);
    user.scroll({123, 456}, 50);
    EXPECT_NEAR(user.scene().view.log2_zoom(), start.view.log2_zoom() + 25, 1e-6);
    user.scroll({123, 456}, -50);
    EXPECT_EQ(user.scene(), start);
  }
}

TEST(Controller, AnEmptyWindowChangesNothing) {
  User user;
  for (const Size size : {Size{0, 0}, Size{1, 1}, Size{800, 600}}) {
    user.set_layout(Surface{size, size});
    user.move({0, 0}, {});
    user.tick(Seconds(1));
  }
  EXPECT_EQ(user.scene(), default_scene());
}

TEST(Controller, APanMovesByWholePixelsAtAnyDepth) {
  const Scene start = named_preset("deep-4e533").scene;
  User user(start, {{800, 600}, {1600, 1200}});
  user.drag(Button::left, {100, 100}, {130.2, 80});
  const PixelShift shift =
      whole_pixel_shift({start.view, {1600, 1200}}, {user.scene().view, {1600, 1200}}).value_or(PixelShift{});
  EXPECT_EQ(std::pair(shift.right, shift.down), std::pair(60, -40));
}

TEST(Controller, BoxAndTurn) {
  User user;
  const Point middle = user.scene().view.point_at(plain.offset_of({200, 150}));
  user.drag(Button::left, {100, 120}, {300, 180}, {.shift = true});
  EXPECT_EQ(user.scene().view.zoom, Decimal(6));
  EXPECT_LT(norm(user.scene().view.locate(middle)), 1e-16);
  const Point above = user.scene().view.point_at({0, 0.25});
  user.drag(Button::left, {400, 150}, {550, 300}, {.control = true});
  EXPECT_NEAR(user.scene().view.locate(above).re, 0.25, 1e-9);
}

TEST(Controller, RightAndUpIncreaseCAndShiftIsFiner) {
  User user;
  user.drag(Button::right, {400, 300}, {460, 270});
  EXPECT_EQ(user.scene().c, point("-0.76", "0.176"));
  user.drag(Button::right, {400, 300}, {460, 270}, {.shift = true});
  EXPECT_EQ(user.scene().c, point("-0.756", "0.178"));
  EXPECT_EQ(user.scene().view, default_scene().view);
}

TEST(Controller, ADeepViewFollowsCUnlessThatIsOff) {
  const Point c = point("-0.8", "0.156");
  const Scene start = julia(c, on_julia_set(c, 100), "1e100", {});
  User user(start);
  user.drag(Button::right, {400, 300}, {460, 270});
  EXPECT_EQ(user.scene().view, follow_c(start, user.scene().c).view);
  EXPECT_NE(user.scene().view, start.view);
  user.undo();
  user.set_following(Following::off);
  user.drag(Button::right, {400, 300}, {460, 270});
  EXPECT_EQ(user.scene().view, start.view);
  EXPECT_NEAR(log2_abs(user.scene().c.offset_from(c)), -332, 4);
}

TEST(Controller, InAnEmbeddedJuliaSetADragOrAnAnimationKeepsThePattern) {
  for (const double off_centre : {0.0, 3.0}) {
    Scene start = named_preset("flake-julia").scene;
    start.view = start.view.dragged({off_centre, 0});
    const Wide<double> image = start.view.height() * start.view.height() * wide(1 + 4 * off_centre);
    const auto moved_by = [&](const Controller& now) {
      return std::sqrt(norm(narrowed(now.scene().c.offset_from(start.c) / image)));
    };
    User user(start);
    user.drag(Button::right, {0, 300}, {800, 300});
    EXPECT_EQ(user.scene().view, start.view);
    EXPECT_NEAR(moved_by(user), 0.07, 0.02);

    User animated(start);
    animated.play({CPathKind::cardioid}, 1);
    animated.tick(Seconds(0.5));
    EXPECT_NEAR(moved_by(animated), 0.04, 0.01);
    animated.tick(Seconds(0.5));
    EXPECT_EQ(animated.scene(), start);
  }
}

TEST(Controller, SpaceOpensExactlyTheCUnderTheCursorAndEachSetKeepsItsView) {
  const Scene start = named_preset("deep-5e227").scene;
  User user(start);
  user.move({500, 200}, {});
  const Point c = start.view.point_at(plain.offset_of({500, 200}));
  EXPECT_EQ(user.inset_scene().c, c);
  user.swap_sets();
  EXPECT_EQ(user.scene().c, c);
  user.scroll({100, 100}, 3);
  const Scene julia_scene = user.scene();
  user.swap_sets();
  EXPECT_EQ(user.scene().view, start.view);
  user.swap_sets();
  EXPECT_EQ(user.scene(), julia_scene);
}

TEST(Controller, UndoTakesOneStepAGesture) {
  User user;
  std::vector<Scene> steps{user.scene()};
  for (const auto& gesture : std::vector<std::function<void()>>{
           [&] { user.drag(Button::left, {1, 1}, {90, 90}); }, [&] { user.scroll({50, 50}, 3); },
           [&] { user.drag(Button::right, {1, 1}, {9, 9}); },
           [&] { user.go_to(named_preset("flake").scene, Arrival::fly); }, [&] { user.go_home(); }}) {
    gesture();
    user.rest();
    steps.push_back(user.scene());
  }
  EXPECT_EQ(steps[4], named_preset("flake").scene);
  for (std::size_t i = steps.size() - 1; i-- > 0;) {
    user.undo();
    EXPECT_EQ(user.scene(), steps[i]) << i;
  }
  EXPECT_FALSE(user.can_undo());
  user.redo();
  EXPECT_EQ(user.scene(), steps[1]);
  user.go_home();
  EXPECT_FALSE(user.can_redo());
}

TEST(Actions, TheTableIsInOrderAndNoKeyIsBoundTwice) {
  for (std::size_t i = 0; i < bindings.size(); ++i)
    EXPECT_EQ(action_for(bindings[i].key, {.control = bindings[i].chord == Chord::control}), static_cast<Action>(i));
}

TEST(Fields, BadTextIsRefusedAndUnchangedTextLosesNothing) {
  // Where this locale is installed, the C library would read a comma as the decimal mark.
  std::setlocale(LC_ALL, "de_DE.UTF-8");  // NOLINT(concurrency-mt-unsafe)
  Scene scene = named_preset("deep-1e1086").scene;
  scene.c = scene.view.centre;
  for (const Field field :
       {Field::re, Field::im, Field::zoom, Field::c_re, Field::c_im, Field::iterations, Field::bailout}) {
    for (const char* text : {"-", "", "1e", "nan", "1,500", "1e9999999"})
      EXPECT_NE(message_of([&] { with_field(scene, field, text); }), "") << text;
    EXPECT_EQ(with_field(scene, field, field_text(scene, field)), scene);
  }
  EXPECT_EQ(with_field(scene, Field::re, "0.5").view.centre.re.to_double(), 0.5);
  std::setlocale(LC_ALL, "C");  // NOLINT(concurrency-mt-unsafe)
}

class Storage : public ::testing::Test {
 protected:
  TempFolder folder;
  Folders folders{folder / "config", folder / "state", folder / "data", folder / "pictures"};
  std::string said;
  Notices notices{[this](const std::string& line) { said += line; }};
};

TEST_F(Storage, TheStateComesBack) {
  StoredState state{Place(named_preset("flake").scene),
                    {{640, 480}, false, 3, 1.25, 99, false, false, false, CPathKind::circle, 7, 8, 0.5}};
  state.place.other.zoom = Decimal(7);
  StateStore(folders, notices).flush(state);
  EXPECT_EQ(StateStore(folders, notices).load(), state);
  EXPECT_EQ(said, "");
}

/// Settings of format 1 are in users' hands.
TEST_F(Storage, SettingsOfFormat1StayReadable) {
  std::vector<std::string> complaints;
  EXPECT_EQ(read_settings("format = 1\nwidth = 640\nheight = 480\nsamples = 3\nui_scale = 1.25\nreference_memory = "
                          "99\nfollow_c = false\nshow_inset = false\nfly = false\n"
                          "path = \"circle\"\npath_seconds = 7\ncycle_seconds = 8\nminibrot_share = 0.5\n",
                          complaints),
            (Settings{{640, 480}, false, 3, 1.25, 99, false, false, false, CPathKind::circle, 7, 8, 0.5}));
}

TEST_F(Storage, AReleasedDefaultBudgetBecomesAutomaticButAChosenOneStays) {
  std::vector<std::string> complaints;
  const std::string released = "format = 1\nreference_memory = 4096\n";
  const Settings before = read_settings(released, complaints);
  EXPECT_EQ(before.reference_mebibytes, 0);
  const std::string chosen = updated_settings(released, before, {.reference_mebibytes = 4096});
  EXPECT_EQ(read_settings(chosen, complaints).reference_mebibytes, 4096);
}

TEST_F(Storage, ADamagedFileIsSetAside) {
  make_folder(folders.state);
  write_file(folders.state / "last.escapade", "re = \"1");
  EXPECT_EQ(StateStore(folders, notices).load().place.scene, default_scene());
  EXPECT_TRUE(mentions(said, "set aside"));
  EXPECT_EQ(read_file(folders.state / "last.escapade.damaged"), "re = \"1");
}

TEST_F(Storage, TwoWindowsKeepEachOthersBookmarks) {
  const auto add_some = [this](const char* preset) {
    Notices own([](const std::string&) {});
    Bookmarks bookmarks(folders.data, own);
    for (int i = 0; i < 10; ++i) bookmarks.add(named_preset(preset).scene);
  };
  {
    const std::jthread other(add_some, "rabbit");
    add_some("flake");
  }
  write_file(folders.data / "broken.escapade", "[");
  Bookmarks bookmarks(folders.data, notices);
  bookmarks.reload();
  ASSERT_EQ(bookmarks.all().size(), 20);
  EXPECT_TRUE(mentions(said, "broken.escapade"));
  bookmarks.rename(std::filesystem::path(bookmarks.all()[0].path), "../%s ünï");
  EXPECT_EQ(bookmarks.all()[0].document.name, "../%s ünï");
  bookmarks.remove(std::filesystem::path(bookmarks.all()[0].path));
  EXPECT_EQ(bookmarks.all().size(), 19);
}

}  // namespace
}  // namespace escapade::testing
