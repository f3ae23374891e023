#include "app/explorer/explorer.h"

namespace escapade {
namespace {

struct Router {
  Workspace& space;
  Modifiers modifiers;

  /// Says whether the picture has the cursor.
  [[nodiscard]] bool point(Cursor cursor) const {
    const bool on_picture = space.controller.is_dragging() || (!Gui::covers(cursor) && !Gui::is_dragging());
    on_picture ? space.controller.move(cursor, modifiers) : space.controller.leave();
    return on_picture;
  }

  void operator()(const MoveEvent& event) const { static_cast<void>(point(event.cursor)); }

  void operator()(const LeaveEvent& /*event*/) const {
    if (!space.controller.is_dragging()) space.controller.leave();
  }

  void operator()(const ButtonEvent& event) const {
    if (event.stroke == Stroke::release) {
      space.controller.release(event.button);
    } else if (point(event.cursor)) {
      if (!space.morph_cursor()) {
        space.controller.press(event.button, event.cursor, modifiers);
      } else if (event.button == Button::left) {
        space.attempt([this] { space.keep_morph_step(); });
      } else if (event.button == Button::right) {
        space.perform(Action::drop_morph_step);
      }
    } else if (!space.controller.is_moving_view()) {
      // In mid-move it would end a step there, and Back would go no further than that.
      space.controller.begin_gesture();
    }
  }

  void operator()(const WheelEvent& event) const {
    if (!point(event.cursor)) return;
    if (MorphStudio* const studio = space.morphing(); studio != nullptr && space.morph_cursor()) {
      studio->set_reach(reach_range.rounded(reach_range.dragged(studio->reach(), -20 * event.notches)));
    } else {
      space.controller.wheel(event.notches, modifiers);
    }
  }

  void operator()(const KeyEvent& event) const {
    if (event.stroke == Stroke::release) {
      const std::optional<Action> action = action_for(event.key, {});
      if (action == Action::hold_in || action == Action::hold_out) space.controller.hold_zoom(0);
      return;
    }
    const std::optional<Action> action = action_for(event.key, modifiers);
    const bool is_function_key = event.key.size() > 1 && event.key[0] == 'F';
    if (!action || (Gui::is_typing() && !is_function_key)) return;
    if (action == Action::cancel && Gui::close_popups()) return;
    if (event.stroke == Stroke::repeat && !repeats(*action)) return;
    if (event.stroke == Stroke::press && changes_scene(*action)) space.controller.begin_gesture();
    if (action != Action::undo && action != Action::redo && action != Action::cancel) space.controller.turn_to_cursor();
    space.perform(*action);
  }

  void operator()(const DropEvent& event) const { space.open_path(event.path); }
};

}  // namespace

void route(const InputEvent& event, Workspace& space) { std::visit(Router{space, event.modifiers}, event.what); }

}  // namespace escapade
