// Hands the mouse to the panels at a pace that they can follow. They see one state a frame, so a whole drag that fell
// within one slow frame would otherwise be lost.
#pragma once

#include <array>
#include <deque>

#include "app/explorer/display/window.h"

namespace escapade {

struct PointerState {
  std::optional<Cursor> cursor;   ///< None while it is outside the window.
  std::array<bool, 3> is_down{};  ///< By Button.
  double notches = 0;
};

class PointerQueue {
 public:
  /// Takes the mouse's events, and ignores the rest.
  void add(const std::vector<InputEvent>& events);
  /// The state for one frame: as many events as can be merged without hiding where a button or the wheel acted.
  const PointerState& next();
  [[nodiscard]] bool empty() const { return events_.empty(); }

 private:
  std::deque<std::variant<MoveEvent, LeaveEvent, ButtonEvent, WheelEvent>> events_;
  PointerState state_;
};

}  // namespace escapade
