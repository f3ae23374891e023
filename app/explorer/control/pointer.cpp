// The Controller's gestures with the mouse.
#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include "app/explorer/control/controller.h"
#include "render/scene/limits.h"

namespace escapade {
namespace {

constexpr double octaves_per_notch = 0.5;
constexpr double double_click_octaves = 1.5;
/// Wheel steps closer together than this are one gesture.
constexpr Seconds gesture_gap{0.6};
constexpr Seconds double_click_gap{0.4};
constexpr double fine_drag = 0.1;

// In the window's units.
constexpr double click_slack = 4;
constexpr double ring_reach = 12;

}  // namespace

SetKind Controller::pointed_set() const {
  return layout_.is_split() && cursor_ && !press_ ? layout_.set_at(*cursor_) : scene().set;
}

std::optional<Point> Controller::pointed_at() const {
  return cursor_ ? std::optional(place_.view_of(pointed_set()).point_at(focus(pointed_set()))) : std::nullopt;
}

ScreenOffset Controller::focus(SetKind set) const {
  return cursor_ && set == pointed_set() ? layout_.pane(set).surface.offset_of(*cursor_) : ScreenOffset{};
}

std::optional<Cursor> Controller::ring() const {
  if (!layout_.is_split() && (scene().set == SetKind::julia || !layout_.has_panels())) return std::nullopt;
  const Pane& map = layout_.pane(SetKind::mandelbrot);
  const Cursor place = map.surface.cursor_at(place_.view_of(SetKind::mandelbrot).locate(c_goal()));
  // Side by side, a c that is off the map waits at its edge, to be fetched.
  const Cursor nearest = glm::min(glm::max(place, map.top_left() + ring_reach), map.bottom_right() - ring_reach);
  const bool is_on_map = place == glm::clamp(place, map.top_left(), map.bottom_right());
  if (is_on_map) return place;
  return layout_.is_split() ? std::optional(nearest) : std::nullopt;
}

bool Controller::is_over_ring() const {
  const std::optional<Cursor> place = ring();
  return place && cursor_ && glm::distance(*place, *cursor_) < ring_reach;
}

void Controller::set_layout(const Layout& layout) {
  if (layout.pane(SetKind::julia).surface.empty()) return;
  for (const SetKind set : {SetKind::julia, SetKind::mandelbrot}) {
    // A whole set stays whole when its pane changes shape.
    if (layout.pane(set).half_width() == layout_.pane(set).half_width() ||
        (set != scene().set && !layout.is_split() && !layout_.is_split()))
      continue;
    View& view = place_.view_of(set);
    for (const Point& c : {Point{}, scene().c}) {
      if (view != layout_.home(set, scene().formula, c) && view != upright_home(set, scene().formula)) continue;
      const bool is_all_undone = !can_undo() && !can_redo();
      view = layout.home(set, scene().formula, scene().c);
      if (is_all_undone) remember(place_);
      break;
    }
  }
  layout_ = layout;
  for (const SetKind set : {SetKind::julia, SetKind::mandelbrot})
    navigators_[static_cast<std::size_t>(set)].set_surface(layout.pane(set).surface);
}

void Controller::turn_to_cursor() {
  if (pointed_set() == scene().set) return;
  take_over();
  place_.turn_over();
}

void Controller::press(Button button, Cursor cursor, Modifiers modifiers) {
  if (press_) return;
  cursor_ = cursor;
  take_over();
  begin_gesture();
  turn_to_cursor();
  own_navigator().stop();
  Press begun{button, modifiers};
  if (button == Button::right) {
    begun.grip = Grip::c_by_distance;
  } else if (button == Button::middle) {
    begun.grip = Grip::zoom;
    hold_zoom(modifiers.shift ? -1 : 1);
  } else if (modifiers == Modifiers{} && is_over_ring()) {
    begun.grip = Grip::ring;
    begun.ring_from_cursor = ring().value_or(cursor) - cursor;
  } else {
    own_navigator().press(modifiers.shift ? Drag::box : modifiers.control ? Drag::turn : Drag::pan, cursor);
  }
  if (button == Button::left) begun.click = cursor;
  press_ = begun;
}

void Controller::move(Cursor cursor, Modifiers modifiers) {
  if (cursor_ == cursor) return;
  const Surface& surface = pane().surface;
  if (grips(Grip::c_by_distance) && cursor_)
    drag_c(scaled(surface.offset_of(cursor) - surface.offset_of(*cursor_), modifiers.shift ? fine_drag : 1));
  if (press_ && grips(Grip::ring)) set_c(scene().view.point_at(surface.offset_of(cursor + press_->ring_from_cursor)));
  if (press_ && glm::distance(cursor, press_->click.value_or(cursor)) > click_slack) press_->click.reset();
  own_navigator().move(cursor, place_.scene.view);
  cursor_ = cursor;
  swapped_to_.reset();
}

void Controller::release(Button button) {
  if (!press_ || press_->button != button) return;
  const Press ended = *press_;
  press_.reset();
  if (ended.grip == Grip::zoom) hold_zoom(0);
  if (const std::optional<View> boxed = own_navigator().release(scene().view)) {
    Scene goal = scene();
    goal.view = *boxed;
    fly(goal, Seconds(0.35));
  }
  // The keyboard may have swapped the sets meanwhile.
  for (Navigator& navigator : navigators_) navigator.release(scene().view);
  if (ended.click) {
    click(*ended.click, ended.modifiers);
  } else {
    clicked_.reset();
  }
}

void Controller::click(Cursor cursor, Modifiers modifiers) {
  const std::optional<Click> first = std::exchange(clicked_, Click{cursor, {}});
  if (!first || first->age.elapsed() > double_click_gap || glm::distance(first->cursor, cursor) > click_slack) return;
  clicked_.reset();
  zoom_at(modifiers.shift ? -double_click_octaves : double_click_octaves, focus(scene().set));
}

void Controller::zoom_at(double octaves, ScreenOffset anchor) {
  take_over();
  if (!press_ && (!since_zoom_step_ || since_zoom_step_->elapsed() > gesture_gap)) begin_gesture();
  since_zoom_step_.emplace();
  const View goal = scene().view.zoomed(octaves);
  if (std::abs(goal.log2_zoom() - scene().view.log2_zoom() - octaves) > 1e-3 * std::abs(octaves) + 1e-6)
    remark_ = std::string("The zoom goes no further than ") + (octaves > 0 ? limits::most_zoom : limits::least_zoom);
  own_navigator().zoom(octaves, anchor, scene().view);
}

void Controller::wheel(double notches, Modifiers modifiers) {
  // A touchpad also reports moves that are wholly sideways.
  if (notches == 0) return;
  turn_to_cursor();
  const double rate = modifiers.control ? 8 : modifiers.shift ? 0.25 : 1;
  zoom_at(notches * rate * octaves_per_notch, focus(scene().set));
}

void Controller::zoom_step(double notches) { zoom_at(notches * octaves_per_notch, {}); }

void Controller::hold_zoom(int direction) {
  const auto* const held = std::get_if<HeldZoom>(&motion_);
  if (direction == (held == nullptr ? 0 : held->direction)) return;
  stop_motion();
  if (direction != 0) motion_ = HeldZoom{direction};
}

void Controller::keep_zooming(HeldZoom& held, Seconds elapsed) {
  // It gathers speed, in octaves a second, so that great depths are within reach.
  held.held_for += elapsed;
  double speed = std::min(1.5 + 0.5 * held.held_for.count() * held.held_for.count(), 30.0);
  ScreenOffset anchor = focus(scene().set);
  // With the cursor elsewhere, the user means the very centre.
  if (const auto sketch = usable_sketch(); sketch && held.direction > 0 && cursor_) {
    anchor = held.steering.anchor(anchor, scene().view, sketch, speed * elapsed / 1.5);
    speed *= pace_allowed(*sketch, scene().view);
  }
  zoom_at(held.direction * speed * elapsed.count(), anchor);
}

}  // namespace escapade
