// Turns input into Scenes. It knows nothing of GLFW, ImGui or rendering.
#pragma once

#include <variant>
#include "app/explorer/control/autopilot.h"
#include "app/explorer/control/c_mover.h"
#include "app/explorer/control/endless_zoom.h"
#include "app/explorer/control/layout.h"
#include "app/explorer/control/navigator.h"
#include "app/explorer/control/place.h"
#include "app/explorer/control/undo_stack.h"
#include "render/engine/live/status.h"

namespace escapade {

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
  [[nodiscard]] const Layout& layout() const { return layout_; }
  [[nodiscard]] std::vector<SetKind> shown_sets() const {
    return layout_.is_split() ? std::vector{SetKind::mandelbrot, SetKind::julia} : std::vector{scene().set};
  }
  [[nodiscard]] const Pane& pane() const { return layout_.pane(scene().set); }
  [[nodiscard]] const Navigator& navigator() const { return navigators_[static_cast<std::size_t>(scene().set)]; }

  // The pointer. These are in pointer.cpp.

  /// The set under the cursor, or else the one that commands act on.
  [[nodiscard]] SetKind pointed_set() const;
  /// The point of that set under the cursor, if that is on a picture.
  [[nodiscard]] std::optional<Point> pointed_at() const;
  [[nodiscard]] bool has_cursor() const { return cursor_.has_value(); }
  /// Where the user is probably looking: at the cursor, or else at the centre.
  [[nodiscard]] ScreenOffset focus(SetKind set) const;
  /// Where the ring of c is drawn on the Mandelbrot set, if it is.
  [[nodiscard]] std::optional<Cursor> ring() const;
  [[nodiscard]] bool is_over_ring() const;

  /// That of an empty window is ignored.
  void set_layout(const Layout& layout);
  /// Side by side, lets commands act on the set under the cursor.
  void turn_to_cursor();
  void press(Button button, Cursor cursor, Modifiers modifiers);
  void move(Cursor cursor, Modifiers modifiers);
  void release(Button button);
  /// The cursor is over a panel or outside the window.
  void leave() { cursor_.reset(); }
  void wheel(double notches, Modifiers modifiers);
  [[nodiscard]] bool is_dragging() const { return press_.has_value(); }

  // Commands.

  /// Moves the view by a step to the right and up.
  void nudge(int right, int up);
  void zoom_step(double notches);
  /// Keeps zooming at the cursor: in for 1, out for -1, not at all for 0.
  void hold_zoom(int direction);
  /// How the picture stands, by which zooms are steered.
  /// A zoom that has gone deeper than its formula can be drawn is stopped, and taken back to where it could.
  void see(const RenderStatus& status);
  /// A fixed limit is left to the picture meanwhile. Afterwards it is fixed again, and higher only if it has to be.
  void start_autopilot(unsigned seed);
  [[nodiscard]] bool is_on_autopilot() const { return std::holds_alternative<Dive>(motion_); }
  /// Throws InputError.
  void zoom_for_ever(const SelfSimilarity& similarity);
  [[nodiscard]] bool is_zooming_for_ever() const { return std::holds_alternative<EndlessZoom>(motion_); }
  void set_endless_speed(double octaves_per_second) { endless_speed_ = octaves_per_second; }
  /// Grows each time that an endless zoom leaps back.
  [[nodiscard]] std::int64_t lap() const { return lap_; }
  /// What the user should be told about their last gesture, once. Empty if nothing.
  std::string take_remark() { return std::exchange(remark_, ""); }
  /// Stops whatever moves by itself.
  void halt();
  void go_home();
  /// Shows the whole of the present set for another formula, with a c that suits it.
  void choose_formula(const Formula& formula);
  /// Changes its parameters, its start or its tests, and keeps the view.
  void adjust_formula(const Formula& formula, double bailout);
  void swap_sets();
  /// Opens the Julia set where it mirrors the Mandelbrot view: near 0, at the root of its scale.
  void dive_to_zero();

  /// Starts an undo step. Gestures on the picture do that themselves.
  void begin_gesture();
  /// A small change from a widget, as part of the gesture under way.
  void edit(const Scene& scene);
  /// The same from a text field. A new c takes the view along, unless that has just been typed too.
  void type(const Scene& scene);
  void edit_look(const Look& look) { place_.scene.look = look; }
  void go_to(const Scene& scene, Arrival arrival);
  [[nodiscard]] bool is_travelling() const { return std::holds_alternative<Travel>(motion_); }
  /// Lets undo lead back to a place from before the start.
  void remember(const Place& earlier) { undo_ = UndoStack(earlier); }
  void undo();
  void redo();
  [[nodiscard]] bool can_undo() const { return undo_.can_undo(place_); }
  [[nodiscard]] bool can_redo() const { return undo_.can_redo(place_); }

  void set_c(const Point& c, CChange change = CChange::gradual);
  /// By a distance on screen, at a rate that suits the zoom.
  void drag_c(ScreenOffset move);
  [[nodiscard]] const Point& c_goal() const { return c_mover_.goal(scene()); }
  [[nodiscard]] Following following() const { return following_; }
  void set_following(Following following) { following_ = following; }
  void play(const CPathSpec& path, double turns_per_second);
  void pause() { c_mover_.pause(); }
  [[nodiscard]] bool is_playing() const { return c_mover_.is_playing(); }
  void set_cycling(double turns_per_second) { cycling_ = turns_per_second; }

  Navigator& inset_navigator() { return inset_navigator_; }
  View& inset_view() { return place_.other; }

  void tick(Seconds elapsed);
  /// Whether ticks will change anything.
  [[nodiscard]] bool is_animating() const { return is_moving_view() || cycling_ != 0 || inset_navigator_.is_zooming(); }
  /// Or c.
  [[nodiscard]] bool is_moving_view() const;

 private:
  /// The view moves only as the pointer and the keys move it.
  struct ByHand {};

  struct Dive {
    Autopilot pilot;
    std::optional<std::int64_t> fixed_limit;
  };

  struct Travel {
    Flight flight;
    Seconds duration;
    Seconds gone{};
  };

  struct HeldZoom {
    int direction;
    Seconds held_for{};
    Steering steering;
  };

  struct Click {
    Cursor cursor;
    Stopwatch age;
  };

  /// What the pressed button does.
  enum class Grip : std::uint8_t { view, c_by_distance, ring, zoom };

  struct Press {
    Button button;
    Modifiers modifiers;
    Grip grip = Grip::view;
    Cursor ring_from_cursor{};
    std::optional<Cursor> click;  ///< Where it began, for as long as it may yet be a click.
  };

  [[nodiscard]] bool grips(Grip grip) const { return press_ && press_->grip == grip; }

  Navigator& own_navigator() { return navigators_[static_cast<std::size_t>(scene().set)]; }
  [[nodiscard]] std::shared_ptr<const Sketch> usable_sketch() const;
  [[nodiscard]] Point julia_c_on_offer() const;
  [[nodiscard]] View embedded_view(const View& mandelbrot) const;
  void stop_motion();
  void take_over();
  void fly(const Scene& goal, Seconds duration);
  void end_travel();
  void click(Cursor cursor, Modifiers modifiers);
  void advance(Travel travel, Seconds elapsed);
  void advance(EndlessZoom& zoom, Seconds elapsed);
  void keep_zooming(HeldZoom& held, Seconds elapsed);
  void move_c(Seconds elapsed);
  void keep_other_view(const Scene& next);
  void adopt(const Scene& scene);
  void zoom_at(double octaves, ScreenOffset anchor);

  Place place_;
  UndoStack<Place> undo_;
  Layout layout_;
  std::array<Navigator, 2> navigators_;  ///< By SetKind.
  Navigator inset_navigator_;
  std::variant<ByHand, Travel, Dive, EndlessZoom, HeldZoom> motion_;
  double endless_speed_ = 1;
  std::int64_t lap_ = 0;
  std::string remark_;
  CMover c_mover_;
  Following following_ = Following::on;
  std::optional<Cursor> cursor_;
  std::optional<Press> press_;
  std::optional<Click> clicked_;  ///< It may be the first of two.
  std::optional<View> typed_view_;
  RenderStatus seen_;
  /// The Mandelbrot view just after a swap, until the cursor moves: swapping straight back must not change c.
  std::optional<View> swapped_to_;
  double cycling_ = 0;
  std::optional<Stopwatch> since_zoom_step_;
};

}  // namespace escapade
