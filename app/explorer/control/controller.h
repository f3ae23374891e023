// Turns input into Scenes. It knows nothing of GLFW, ImGui or rendering.
#pragma once

#include "app/explorer/control/c_mover.h"
#include "app/explorer/control/navigator.h"
#include "app/explorer/control/undo_stack.h"
#include "render/scene/flight.h"

namespace escapade {

/// What undo restores: the scene, and the view that the other set keeps meanwhile.
struct Place {
  Scene scene;
  View other;

  explicit Place(Scene start);
  bool operator==(const Place&) const = default;
};

/// Of the whole set, the way up that people know it.
View upright_home(SetKind set, const Formula& formula);

enum class Button : std::uint8_t { left, right, middle };

struct Modifiers {
  bool shift = false;
  bool control = false;

  bool operator==(const Modifiers&) const = default;
};

enum class Arrival : std::uint8_t { jump, fly };

class Controller {
 public:
  explicit Controller(const Place& start) : place_(start), undo_(start) {}

  [[nodiscard]] const Place& place() const { return place_; }
  [[nodiscard]] const Scene& scene() const { return place_.scene; }
  /// The map of c beside a Julia set, or the Julia set of the point under the cursor.
  [[nodiscard]] Scene inset_scene() const;
  [[nodiscard]] const Navigator& navigator() const { return navigator_; }
  /// The point under the cursor, if that is on the picture.
  [[nodiscard]] std::optional<Point> pointed_at() const;

  /// Where the user is probably looking: at the cursor, or else at the centre.
  [[nodiscard]] ScreenOffset focus() const {
    return cursor_ ? navigator_.surface().offset_of(*cursor_) : ScreenOffset{};
  }

  void set_surface(Surface surface) { navigator_.set_surface(surface); }
  void press(Button button, Cursor cursor, Modifiers modifiers);
  void move(Cursor cursor, Modifiers modifiers);
  void release(Button button);
  /// The cursor is over a panel or outside the window.
  void leave() { cursor_.reset(); }
  void wheel(double notches, Modifiers modifiers);
  [[nodiscard]] bool is_dragging() const { return button_.has_value(); }

  /// Moves the view by a step to the right and up.
  void nudge(int right, int up);
  void zoom_step(double notches);
  /// Keeps zooming at the cursor: in for 1, out for -1, not at all for 0.
  void hold_zoom(int direction);
  void go_home();
  /// Shows the whole of the present set for another formula, with a c that suits it.
  void choose_formula(const Formula& formula);
  void swap_sets();
  /// Opens the Julia set where it mirrors the Mandelbrot view: near 0, at the root of its scale.
  void dive_to_zero();

  /// Starts an undo step. Gestures on the picture do that themselves.
  void begin_gesture();
  /// A small change from a widget, as part of the gesture under way.
  void edit(const Scene& scene);
  void edit_look(const Look& look) { place_.scene.look = look; }
  void go_to(const Scene& scene, Arrival arrival);
  void undo();
  void redo();
  [[nodiscard]] bool can_undo() const { return undo_.can_undo(place_); }
  [[nodiscard]] bool can_redo() const { return undo_.can_redo(place_); }

  void set_c(const Point& c);
  /// By a distance on screen, at a rate that suits the zoom.
  void drag_c(ScreenOffset move);
  [[nodiscard]] const Point& c_goal() const { return c_mover_.goal(scene()); }
  void set_following(Following following) { following_ = following; }
  void play(CPathKind kind, double turns_per_second);
  void pause() { animation_.reset(); }
  [[nodiscard]] bool is_playing() const { return animation_.has_value(); }
  void set_cycling(double turns_per_second) { cycling_ = turns_per_second; }

  Navigator& inset_navigator() { return inset_navigator_; }
  View& inset_view() { return place_.other; }

  void tick(Seconds elapsed);
  /// Whether ticks will change anything.
  [[nodiscard]] bool is_animating() const;

 private:
  struct Travel {
    Flight flight;
    Seconds duration;
    Seconds gone{};
  };

  struct Animation {
    CPath path;
    double turns_per_second;
    double turns = 0;
  };

  [[nodiscard]] Point julia_c_on_offer() const;
  void keep_other_view(const Scene& next);
  void adopt(const Scene& scene);
  void halt();
  void zoom_at(double octaves, ScreenOffset anchor);

  Place place_;
  UndoStack<Place> undo_;
  Navigator navigator_;
  Navigator inset_navigator_;
  CMover c_mover_;
  Following following_ = Following::on;
  std::optional<Cursor> cursor_;
  std::optional<Button> button_;
  /// The Mandelbrot view just after a swap, until the cursor moves: swapping straight back must not change c.
  std::optional<View> swapped_to_;
  std::optional<Travel> travel_;
  std::optional<Animation> animation_;
  double cycling_ = 0;
  int held_zoom_ = 0;
  Seconds held_for_{};
  std::optional<Stopwatch> since_zoom_step_;
};

}  // namespace escapade
