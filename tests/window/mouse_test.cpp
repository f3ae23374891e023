// The built program, driven with real X events. What it shows is read from the state that it keeps on disk.
#include "render/io/open.h"
#include "tests/support/fixtures.h"
#include "tests/window/display.h"

namespace escapade::testing {
namespace {

using Check = std::function<bool(const Scene&)>;

class RealWindow : public ::testing::Test {
 protected:
  void start(const std::vector<std::string>& flags = {}) {
    program.reset();
    std::vector<std::string> words{"env",
                                   "HOME=" + folder.path().string(),
                                   "XDG_CONFIG_HOME=",
                                   "XDG_STATE_HOME=",
                                   "XDG_DATA_HOME=",
                                   program_path(),
                                   "--size",
                                   "1024x600",
                                   "--ui-scale",
                                   "1",
                                   "--samples",
                                   "1",
                                   "--screenshot-dir",
                                   folder / "shots"};
    words.insert(words.end(), flags.begin(), flags.end());
    program = std::make_unique<Process>(words, Process::Keep::errors);
    ASSERT_TRUE(shows([](const Scene&) { return true; })) << program->kept_text();
    act("search --sync --onlyvisible --name ^Escapade$ windowmove 0 0 windowfocus mousemove 600 300");
  }

  /// Pauses between the commands, which are separated by semicolons, so that each falls in a frame of its own.
  static void act(const std::string& script) {
    for (const std::string_view command : split(script, ';')) {
      std::vector<std::string> line{"xdotool"};
      for (const std::string_view word : words(command)) line.emplace_back(word);
      ASSERT_EQ(run_program(line).status, 0) << command;
      std::this_thread::sleep_for(Seconds(0.2));
    }
  }

  static void click(const std::string& place) { act("mousemove " + place + "; mousedown 1; mouseup 1"); }

  ::testing::AssertionResult shows(const Check& check) {
    const bool seen = eventually([&] {
      return message_of([&] { scene = open_file(folder / ".local/state/escapade/last.escapade", {}).scene; }).empty() &&
             check(scene);
    });
    return seen ? ::testing::AssertionSuccess()
                : ::testing::AssertionFailure() << write_scene(scene).substr(0, 600) << program->kept_text();
  }

  ::testing::AssertionResult shows(const Scene& expected) {
    return shows([expected](const Scene& now) { return now == expected; });
  }

  VirtualDisplay display;
  TempFolder folder;
  std::unique_ptr<Process> program;
  Scene scene;
};

TEST_F(RealWindow, PanZoomDragCAndScreenshot) {
  start();
  act("mousedown 1; mousemove 660 270; mouseup 1");
  ASSERT_TRUE(shows([](const Scene& s) {
    return std::abs(s.view.centre.re.to_double() + 0.8 / 3) + std::abs(s.view.centre.im.to_double() + 0.4 / 3) < 1e-9;
  }));
  const ScreenOffset cursor{148.0 / 600, 30.0 / 600};
  const Point under = scene.view.point_at(cursor);
  act("click --repeat 4 4");
  ASSERT_TRUE(shows([](const Scene& s) { return s.view.zoom == Decimal(6); }));
  EXPECT_LT(norm(scene.view.locate(under) - cursor), 1e-12);
  act("mousedown 3; mousemove 720 240; mouseup 3");
  ASSERT_TRUE(shows([](const Scene& s) { return s.c == point("-0.76", "0.176"); }));
  act("key F12");
  ASSERT_TRUE(eventually(
      [&] { return names_in(folder / "shots").size() == 1 && !names_in(folder / "shots")[0].starts_with('.'); }));
  const std::filesystem::path shot = folder / "shots" / names_in(folder / "shots")[0];
  EXPECT_EQ(open_file(shot, {}).scene, scene);
  EXPECT_LT(mean_difference(read_png(shot), render_image(*make_cpu_backend(), scene, {{1024, 600}})), 1);
  act("key ctrl+q");
  ASSERT_TRUE(eventually([&] { return program->poll().has_value(); }));
  EXPECT_EQ(program->poll(), 0);
}

TEST_F(RealWindow, BoxTurnKeysAndUndo) {
  start();
  act("keydown shift; mousedown 1; mousemove 856 400; mouseup 1; keyup shift");
  ASSERT_TRUE(shows([](const Scene& s) { return s.view.zoom == Decimal(6); }));
  const Scene boxed = scene;
  act("mousemove 512 100; keydown ctrl; mousedown 1; mousemove 712 300; mouseup 1; keyup ctrl");
  ASSERT_TRUE(shows([](const Scene& s) { return std::abs(s.view.rotate - 90) < 1e-9; }));
  act("key ctrl+z");
  ASSERT_TRUE(shows(boxed));
  act("key ctrl+z");
  ASSERT_TRUE(shows(default_scene()));
  act("key ctrl+y; key minus; key minus");
  ASSERT_TRUE(shows([](const Scene& s) { return std::abs(s.view.zoom.to_double() - 3) < 1e-6; }));
  act("key Home; keydown Right");
  ASSERT_TRUE(shows([](const Scene& s) { return s.view.centre.re.to_double() > 0.5; }));
  act("keyup Right; keydown z");
  ASSERT_TRUE(shows([](const Scene& s) { return s.view.log2_zoom() > 3; }));
  act("keyup z; key Home");
  EXPECT_TRUE(shows(default_scene()));
}

TEST_F(RealWindow, InputOverAPanelDoesNotMoveTheView) {
  start();
  act("mousemove 40 62 click 4 click 4; mousedown 1 mousemove 600 400; mousemove 640 420; mouseup 1; mousemove 40 62 "
      "mousedown 3 mousemove 500 200 mouseup 3");
  click("80 150");
  ASSERT_TRUE(shows([](const Scene& s) { return s.look.palette == named_palette("ember"); }));
  EXPECT_EQ(scene.view, default_scene().view);
  EXPECT_EQ(scene.c, default_scene().c);
}

TEST_F(RealWindow, FieldsKeepTheirValueUnlessGivenAGoodOne) {
  const Scene deep = named_preset("flake").scene;
  start({"--preset", "flake"});
  click("100 302");
  for (const char* text : {"key Return", "type nan; key Return", "type 0,5; key Return", "key BackSpace; key Return"}) {
    click("200 333");
    act(text);
  }
  click("200 393");
  act("type 1e150; key Return");
  ASSERT_TRUE(shows([](const Scene& s) { return s.view.zoom.text() == "1e150"; }));
  EXPECT_EQ(scene.view.centre, deep.view.centre);
  EXPECT_EQ(scene.look, deep.look);
  EXPECT_TRUE(mentions(program->kept_text(), "full stop"));
}

TEST_F(RealWindow, TheInsetSetsCZoomsByItselfAndSwaps) {
  start();
  // The middle of the map is -0.6.
  act("mousemove 889 441; click --repeat 2 4");
  click("889 441");
  ASSERT_TRUE(shows([](const Scene& s) { return norm(s.c.to_complex() - Complex<double>{-0.6, 0}) < 1e-3; }));
  act("mousedown 1; mousemove 920 410");
  ASSERT_TRUE(shows([](const Scene& s) { return s.c.im.to_double() > 0.2; }));
  EXPECT_EQ(scene.view, default_scene().view);
  act("mouseup 1; key space");
  EXPECT_TRUE(shows(
      [](const Scene& s) { return s.set == SetKind::mandelbrot && std::abs(s.view.zoom.to_double() - 2.8) < 1e-6; }));
}

TEST_F(RealWindow, BookmarksClipboardMinibrotAndACrash) {
  start({"--set", "mandelbrot", "--re", "-1.76", "--zoom", "20"});
  const Scene first = scene;
  act("key b; key ctrl+c; key m");
  ASSERT_TRUE(shows([](const Scene& s) {
    return s.view.centre.re.text().starts_with("-1.754877666246") && s.view.zoom.to_double() > 47;
  }));
  act("key ctrl+v");
  ASSERT_TRUE(shows(first));
  act("key space; key a");
  ASSERT_TRUE(shows([](const Scene& s) { return s.set == SetKind::julia && s.c.re.to_double() > -1; }));
  act("key a; key p; key c; key l");
  ASSERT_TRUE(shows([](const Scene& s) { return s.look.colouring == Colouring::histogram && s.look.levels; }));
  Scene expected = scene;
  expected.iterations = 77;
  start({"--iterations", "77"});
  ASSERT_TRUE(shows(expected));
  act("key g");
  click("120 120");
  EXPECT_TRUE(shows(first));
}

}  // namespace
}  // namespace escapade::testing
