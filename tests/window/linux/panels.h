// The panels, driven with real X events. Controls are found by name. No frame is drawn while a command runs, so each
// arrives as it would in one slow frame.
#pragma once

#include <fmt/format.h>

#include "tests/window/in_process.h"
#include "tests/window/linux/xdotool.h"

namespace escapade::testing {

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
    // A window that fits its contents finds its place a frame after it appears.
    for (int i = 0; i < 2; ++i) live();
    const Cursor place = Gui::place_of(control).value_or(Cursor{}) + offset;
    return fmt::format("mousemove {:.0f} {:.0f} ", place.x, place.y);
  }

  void click(std::string_view control) { act(to(control) + "click 1"); }

  void type_into(std::string_view control, const std::string& text) {
    click(control);
    act("type " + text);
    act("key Return");
  }

  std::filesystem::path saved_file() {
    EXPECT_TRUE(comes_true([&] { return !names_in(folder / "pictures").empty() && space().jobs.running().empty(); }));
    return folder / "pictures" / names_in(folder / "pictures").at(0);
  }

  bool comes_true(const std::function<bool()>& check) {
    return eventually([&] {
      live();
      return check();
    });
  }

  const Scene& scene() { return space().controller.scene(); }
};

}  // namespace escapade::testing
