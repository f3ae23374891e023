// A lesson, a print and a film, made in the window.
#include "render/io/native/film_file.h"
#include "render/io/open.h"
#include "tests/window/linux/panels.h"

namespace escapade::testing {
namespace {

class Tasks : public Panels {
 protected:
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
  act("mousemove 664 286 click --repeat 2 --delay 30 1");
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
  EXPECT_TRUE(scene().look.has_lines);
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
  drag_ring({0, 20});
  ASSERT_TRUE(comes_true([&] { return std::abs(scene().c.im.to_double() - 0.056) < 1e-3; }));
  EXPECT_EQ(scene().view, Scene::home_view(SetKind::mandelbrot));
  act("key s key r");
  click("Lesson");
  click("Famous c");
  click("The basilica");
  ASSERT_TRUE(comes_true([&] { return scene().c == point("-1", "0"); }));
  act("mousemove 844 300 key i key period key period key period key comma");
  EXPECT_TRUE(space().overlays.is_pinned());
  EXPECT_EQ(space().overlays.last_step, 1);
  click("Overlays in screenshots");
  click("##screenshot");
  const Image shot = read_png(saved_file());
  ASSERT_EQ(shot.size, (Size{720, 572}));
  // The imaginary axis crosses the basilica's black middle.
  EXPECT_GT(shot.at(540, 270).green, 50);
  EXPECT_LT(shot.at(520, 270).green, 30);
}

TEST_F(Tasks, APrint) {
  open({"--iterations", "10"});
  act("key ctrl+e");
  const Cursor button = Gui::place_of("Save poster").value_or(Cursor{});
  click("JPEG");
  type_into("Quality", "1");
  click("Paper");
  act(to("Paper", {0, 52}) + "click 1");
  type_into("DPI", "72");
  click("Portrait");
  EXPECT_EQ(Gui::place_of("Save poster"), button);
  click("Look");
  EXPECT_NEAR(2 * space().controller.pane().half_width(), std::sqrt(0.5), 0.01);
  click("Export");
  click("Save poster");
  const std::filesystem::path poster = saved_file();
  EXPECT_EQ(poster.filename(), "poster.jpg");
  EXPECT_EQ(open_file(poster, {}).scene.view, scene().view);
}

TEST_F(Tasks, AnImportedPaletteJoinsTheLibrary) {
  write_file(folder / "mine.map", "255 0 0\n0 0 255\n");
  open();
  space().open_path(folder / "mine.map");
  const Palette palette = scene().look.palette;
  open();
  click("Look");
  click("Palette");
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
