// A lesson, a print and a film, made in the window.
#include "render/io/native/film_file.h"
#include "render/io/open.h"
#include "tests/window/linux/panels.h"

namespace escapade::testing {
namespace {

class Tasks : public Panels {
 protected:
  std::filesystem::path saved_file() {
    EXPECT_TRUE(comes_true([&] { return !names_in(folder / "pictures").empty() && space().jobs.running().empty(); }));
    return folder / "pictures" / names_in(folder / "pictures").at(0);
  }

  void drag_ring(Cursor by) {
    const Cursor ring = space().controller.ring().value_or(Cursor{});
    act(fmt::format("mousemove {:.0f} {:.0f} mousedown 1 mousemove {:.0f} {:.0f} mouseup 1", ring.x, ring.y,
                    ring.x + by.x, ring.y + by.y));
  }
};

TEST_F(Tasks, TheHintShowsAtTheFirstStartOnly) {
  open();
  click("Got it");
  space().quit();
  explorer->run();
  open();
  EXPECT_FALSE(Gui::place_of("Got it"));
}

TEST_F(Tasks, ADoubleClickZoomsAndTheToolbarGoesBack) {
  open();
  act("mousemove 664 300 click --repeat 2 --delay 30 1");
  ASSERT_TRUE(comes_true([&] { return scene().view.zoom.to_double() > 4.2; }));
  EXPECT_TRUE(scene().view.centre.is_zero());
  click("##back");
  EXPECT_EQ(scene(), default_scene());
  click("##autopilot");
  ASSERT_TRUE(comes_true([&] { return scene().view.log2_zoom() > 3; }));
  click("##home");
  EXPECT_EQ(scene(), default_scene());
}

TEST_F(Tasks, AFlatViewOffersTheWayOut) {
  open({"--set", "mandelbrot", "--centre", "0.5+0.5i", "--zoom", "1e9"});
  space().settings.fly = false;
  click("Nearest detail");
  EXPECT_TRUE(comes_true([&] { return scene().view.log2_zoom() < 8 && !Gui::place_of("Nearest detail"); }));
  open({"--preset", "deep-1e14", "--iterations", "20"});
  click("Raise the limit");
  EXPECT_FALSE(scene().iterations);
  open({"--colouring", "two-tone", "--c", "0.4+0.5i"});
  click("Draw its filaments");
  EXPECT_EQ(scene().look.shading, Shading::filaments);
}

TEST_F(Tasks, AStrandedMapFindsItsWayHome) {
  open();
  act(to("inset", {60, 60}) + "click --repeat 12 --delay 1 4");
  ASSERT_TRUE(comes_true([&] { return !space().controller.is_animating(); }));
  click("Find c");
  EXPECT_EQ(space().controller.place().other.centre, scene().c);
  click("Whole map");
  EXPECT_EQ(space().controller.place().other, Scene::home_view(SetKind::mandelbrot));
}

TEST_F(Tasks, ALesson) {
  open({"--set", "mandelbrot"});
  drag_ring({0, 21});
  ASSERT_TRUE(comes_true([&] { return std::abs(scene().c.im.to_double() - 0.056) < 1e-3; }));
  EXPECT_EQ(scene().view, Scene::home_view(SetKind::mandelbrot));
  act("key s key r");
  click("Teach");
  click("Famous c");
  click("The basilica");
  ASSERT_TRUE(comes_true([&] { return scene().c == point("-1", "0"); }));
  act("mousemove 844 300 key i key period key period key period key comma");
  ASSERT_TRUE(space().pinned_orbit.has_value());
  EXPECT_EQ(space().pinned_orbit.value_or(PinnedOrbit{}).step, 1);
  click("Overlays in screenshots");
  click("##screenshot");
  const Image shot = read_png(saved_file());
  ASSERT_EQ(shot.size, (Size{720, 600}));
  // The imaginary axis crosses the basilica's black middle.
  EXPECT_GT(shot.at(540, 310).green, 50);
  EXPECT_LT(shot.at(560, 310).green, 30);
}

TEST_F(Tasks, APrint) {
  open({"--iterations", "10"});
  act("key ctrl+e");
  const Cursor button = Gui::place_of("Save poster").value_or(Cursor{});
  click("JPEG");
  act(to("Samples") + "mousedown 1 " + to("Samples", {-150, 0}) + "mouseup 1");
  click("Paper");
  act(to("Paper", {0, 52}) + "click 1");
  click("DPI");
  act(to("DPI", {0, 30}) + "click 1");
  click("Portrait");
  EXPECT_EQ(Gui::place_of("Save poster"), button);
  click("Save poster");
  const std::filesystem::path poster = saved_file();
  EXPECT_EQ(poster.filename(), "poster.jpg");
  EXPECT_EQ(open_file(poster, {}).scene.view, scene().view);
}

TEST_F(Tasks, AFilm) {
  open();
  act("key k key plus key plus");
  ASSERT_TRUE(comes_true([&] { return scene().view.zoom == Decimal(3); }));
  act("key k");
  click("key 2 time");
  act("type 0.5");
  act("key Return");
  click("key 1 >");
  click("Preview###preview");
  ASSERT_TRUE(comes_true([&] { return scene() == default_scene(); }));
  click("Save");
  const Storyboard keys = open_film(saved_file());
  ASSERT_EQ(keys.size(), 2);
  EXPECT_EQ(keys[1], (Key{default_scene(), 0.5}));
  click("Clear");
  space().open_path(saved_file());
  EXPECT_EQ(space().keys, keys);
}

TEST_F(Tasks, AnImportedPaletteJoinsTheLibrary) {
  write_file(folder / "mine.map", "255 0 0\n0 0 255\n");
  open();
  space().open_path(folder / "mine.map");
  const Palette palette = scene().look.palette;
  open();
  click("ember");
  click("mine");
  EXPECT_EQ(scene().look.palette, palette);
  act("click 3");
  EXPECT_TRUE(space().palettes.all().empty());
  click("+");
  EXPECT_EQ(space().palettes.all().size(), 1);
}

TEST_F(Tasks, TheFirstWindowFitsTheScreen) {
  make_folder(folder / "config");
  write_file(folder / "config/settings.toml", "format = 1\nwidth = 9000\nheight = 9000\n");
  launch({"--no-ui", "--samples", "1"});
  EXPECT_LT(space().window.surface().window.height, 4000);
}

}  // namespace
}  // namespace escapade::testing
