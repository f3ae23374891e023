// The three main gestures, at the first start.
#pragma once

#include "app/explorer/control/session.h"

namespace escapade::ui {

class Hint {
 public:
  void draw(Session& session);

 private:
  std::optional<Scene> before_;  ///< Set while it shows.
  std::array<bool, 3> is_done_{};
  Stopwatch age_;
};

}  // namespace escapade::ui
