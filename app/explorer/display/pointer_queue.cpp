#include "app/explorer/display/pointer_queue.h"

#include <algorithm>

namespace escapade {

void PointerQueue::add(const std::vector<InputEvent>& events) {
  const auto add_one = [this]<class Event>(const Event& event) {
    if constexpr (std::is_constructible_v<decltype(events_)::value_type, Event>) events_.emplace_back(event);
  };
  for (const InputEvent& event : events) std::visit(add_one, event.what);
}

const PointerState& PointerQueue::next() {
  const std::optional<Cursor> start = state_.cursor;
  const bool is_dragging = std::ranges::any_of(state_.is_down, std::identity());
  state_.notches = 0;
  for (; !events_.empty(); events_.pop_front()) {
    const auto& event = events_.front();
    if (const auto* const wheel = std::get_if<WheelEvent>(&event)) {
      state_.cursor = wheel->cursor;
      state_.notches += wheel->notches;
    } else if (state_.notches != 0) {
      break;
    } else if (const auto* const move = std::get_if<MoveEvent>(&event)) {
      state_.cursor = move->cursor;
    } else if (const auto* const button = std::get_if<ButtonEvent>(&event)) {
      // The cursor first gets a frame at the place: to hover there, or to end its drag there.
      state_.cursor = button->cursor;
      if (state_.cursor != start) break;
      state_.is_down.at(static_cast<std::size_t>(button->button)) = button->stroke != Stroke::release;
      events_.pop_front();
      break;
    } else if (!is_dragging) {
      state_.cursor.reset();
    }
  }
  return state_;
}

}  // namespace escapade
