// Each tool of the studio, in the real window.
#include "render/io/native/film_file.h"
#include "tests/window/linux/panels.h"

namespace escapade::testing {
namespace {

using Studio = Panels;

TEST_F(Studio, ANumberIsDraggedTypedAndReset) {
  open({"--size", "1100x700"});
  click("Look");
  click("Palette");
  const Cursor place = Gui::place_of("Filter").value_or(Cursor{});
  act(to("Offset") + "mousedown 1 " + to("Offset", {100, 0}) + "mouseup 1");
  EXPECT_EQ(scene().look.offset, 0.25);
  act("keydown shift " + to("Offset") + "mousedown 1 " + to("Offset", {100, 0}) + "mouseup 1 keyup shift");
  EXPECT_EQ(scene().look.offset, 0.275);
  type_into("Density", "2,5");
  type_into("Density", "1e9");
  EXPECT_EQ(scene().look.density, 2.5);
  EXPECT_TRUE(mentions(said, "Density"));
  act(to("Density") + "click 3");
  EXPECT_EQ(scene().look.density, 1);

  for (int i = 0; i < 8; ++i) {
    act("key c");
    EXPECT_EQ(Gui::place_of("Filter"), place);
  }
  click("Inside");
  ASSERT_GT(Gui::place_of("picker").value_or(Cursor{}).x, 400);
  act("key Escape");
  EXPECT_FALSE(Gui::place_of("picker"));
}

TEST_F(Studio, EveryPageFitsASmallWindow) {
  open({"--set", "mandelbrot", "--size", "1100x700"});
  const auto fits = [this](const char* last) {
    return comes_true([&] { return Gui::place_of(last).has_value(); }) &&
           Gui::place_of(last).value_or(Cursor{}).y < 650;
  };
  for (const auto& [page, last] : {std::pair("Explore", "Paste"),
                                   {"Place", "Follow the structure"},
                                   {"Look", "Looks"},
                                   {"Palette", "Filter"},
                                   {"Light", "Line width"},
                                   {"Studio", "Timeline"},
                                   {"Lesson", "Save the lesson"},
                                   {"Export", "Save poster"},
                                   {"Video", "Render video"}}) {
    click(page);
    EXPECT_TRUE(fits(last)) << page;
  }
}

TEST_F(Studio, AMorphingIsPreviewedKeptAndFlownTo) {
  open({"--centre", "-1.768778833-0.001738996i", "--zoom", "1.7e6"});
  space().settings.fly = false;
  const View start = scene().view;
  act("key j mousemove 760 250");
  EXPECT_TRUE(comes_true([&] { return space().canvas.picture().shown.value_or(Request{}).warp.count == 1; }));
  act("click 1 mousemove 640 130 click 1 mousemove 700 300 click 1 click 3 " + to("Reach"));
  ASSERT_EQ(space().morphing()->steps().size(), 2);
  ASSERT_TRUE(comes_true([&] { return !space().morph_finder.is_busy() && !space().status().is_busy(); }));
  EXPECT_EQ(scene().view, start);
  const Image preview{space().request().size, space().canvas.picture().texture.download()};
  act("key Return");
  ASSERT_TRUE(comes_true([&] { return space().morph_minibrot() != nullptr && !space().status().is_busy(); }));
  const Image real{space().request().size, space().canvas.picture().texture.download()};
  EXPECT_LT(mean_difference(preview, real), 25);
  const Minibrot minibrot = *space().morph_minibrot();
  act("key Return");
  EXPECT_NEAR(scene().view.log2_zoom(), -log2_abs(minibrot.size), 1);
}

TEST_F(Studio, AnEndlessZoomLeapsBackUntilItIsStopped) {
  open({"--centre", "i", "--zoom", "50"});
  space().settings.endless_speed = 20;
  act("mousemove 664 286 key e");
  ASSERT_TRUE(comes_true([&] { return space().controller.lap() >= 2; }));
  EXPECT_EQ(scene().view.centre, point("0", "1"));
  EXPECT_LT(scene().view.log2_zoom(), 50);
  act("key Escape");
  EXPECT_FALSE(space().is_animating());
}

TEST_F(Studio, AFilmIsScrubbedRetimedAndPlayed) {
  open({"--size", "1100x700", "--zoom", "2"});
  const Scene first = scene();
  act("key k key plus key plus");
  ASSERT_TRUE(comes_true([&] { return scene().view.zoom == Decimal(4); }));
  act("key k");
  const Timeline& timeline = space().timeline;
  act(to("key 2") + "mousedown 1 " + to("key 2", {68, 0}) + "mouseup 1");
  EXPECT_EQ(timeline.length(), 4);
  act(to("key 1", {204, -44}) + "click 1");
  EXPECT_NEAR(scene().view.zoom.to_double(), 2.965, 0.05);
  click("key 2");
  click("Ease");
  type_into("Key time", "0.5");
  click("key 1");
  EXPECT_EQ(scene(), first);
  click("Play");
  ASSERT_TRUE(comes_true([&] { return scene().view.zoom == Decimal(4) && !timeline.is_playing(); }));
  click("Save");
  const Storyboard keys = open_film(saved_file());
  ASSERT_EQ(keys.size(), 2);
  EXPECT_EQ(keys[1], (Key{scene(), 0.5, Easing::linear}));
  click("Clear");
  space().open_path(saved_file());
  EXPECT_EQ(timeline.keys(), keys);
}

TEST_F(Studio, APupilOpensTheLesson) {
  open();
  act("key s key n key q key period");
  click("Lesson");
  type_into("Caption", "Where-does-0-go?");
  click("Save the lesson");
  const Lesson lesson = space().lesson();
  EXPECT_EQ(lesson.overlays, (Overlays{false, true, OrbitOf::c, {}, 0, "Where-does-0-go?"}));
  open({"--fresh", saved_file().string()});
  EXPECT_EQ(space().lesson(), lesson);
}

TEST_F(Studio, AScreenshotIsWhatWasInSightAndJoinsTheGallery) {
  open({"--preset", "rabbit"});
  space().settings.fly = false;
  const Scene rabbit = scene();
  act("key F12");
  EXPECT_EQ(read_png(saved_file()).size, (Size{720, 572}));
  EXPECT_TRUE(comes_true([] { return Gui::place_of("Show folder").has_value(); }));
  act("key ctrl+Home");
  EXPECT_EQ(scene().c, default_scene().c);
  act("key g");
  click(space().screenshots.at(0).document.name);
  EXPECT_EQ(scene(), rabbit);
}

}  // namespace
}  // namespace escapade::testing
