// The built program, driven with real X events. Places are on the picture, whose size is given; what it shows is read
// from the state that it keeps on disk.
#include "render/io/open.h"
#include "tests/support/fixtures.h"
#include "tests/window/linux/xdotool.h"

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
                                   "1104x628",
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

  /// Pauses between the commands, which are separated by semicolons, so that modifiers change in frames of their own.
  static void act(const std::string& script) {
    for (const std::string_view command : split(script, ';')) {
      xdotool(command);
      std::this_thread::sleep_for(Seconds(0.2));
    }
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
  // The picture's middle is beside the sidebar, at 704.
  const ScreenOffset cursor{-44.0 / 600, 30.0 / 600};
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
  EXPECT_LT(mean_difference(read_png(shot), render_image(*make_cpu_backend(), scene, {{800, 600}})), 1);
  act("key ctrl+q");
  ASSERT_TRUE(eventually([&] { return program->poll().has_value(); }));
  EXPECT_EQ(program->poll(), 0);
}

TEST_F(RealWindow, BoxTurnKeysAndUndo) {
  start();
  act("keydown shift; mousedown 1; mousemove 800 400; mouseup 1; keyup shift");
  ASSERT_TRUE(shows([](const Scene& s) { return s.view.zoom == Decimal(6); }));
  const Scene boxed = scene;
  act("mousemove 704 180; keydown ctrl; mousedown 1; mousemove 824 300; mouseup 1; keyup ctrl");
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

TEST_F(RealWindow, TheViewOutlivesACrash) {
  start({"--preset", "rabbit"});
  act("key c; key p; key l");
  ASSERT_TRUE(shows([](const Scene& s) { return s.look.levels.has_value(); }));
  Scene expected = scene;
  expected.iterations = 77;
  start({"--iterations", "77"});
  EXPECT_TRUE(shows(expected));
}

}  // namespace
}  // namespace escapade::testing
