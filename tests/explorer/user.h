// A Controller with a hand on it.
#pragma once

#include "app/explorer/control/controller.h"
#include "render/io/native/library.h"

namespace escapade::testing {

constexpr Surface plain{{800, 600}, {800, 600}};

struct User : Controller {
  explicit User(const Scene& start = default_scene(), Surface surface = plain) : Controller(Place(start)) {
    set_layout(surface);
  }

  void rest() {
    while (is_animating()) tick(Seconds(1.0 / 60));
  }

  void drag(Button button, Cursor from, Cursor to, Modifiers modifiers = {}) {
    press(button, from, modifiers);
    move((from + to) / 2.0, modifiers);
    move(to, modifiers);
    release(button);
    rest();
  }

  void scroll(Cursor at, int notches) {
    move(at, {});
    for (int i = 0; i < std::abs(notches); ++i) {
      wheel(notches > 0 ? 1 : -1, {});
      tick(Seconds(0.01));
    }
    rest();
  }
};

}  // namespace escapade::testing
