#include "app/explorer/control/controller.h"

#include <algorithm>

#include "render/scene/limits.h"

namespace escapade {
namespace {

constexpr double octaves_per_notch = 0.5;
/// Wheel steps closer together than this are one gesture.
constexpr Seconds gesture_gap{0.6};
constexpr double fine_drag = 0.1;
constexpr std::int64_t preview_iterations = 1000;

}  // namespace

Place::Place(Scene start) : scene(std::move(start)), other(upright_home(opposite(scene.set), scene.formula)) {}

View upright_home(SetKind set, const Formula& formula) {
  View view = Scene::home_view(set, formula);
  view.mirror = set == SetKind::mandelbrot && is_drawn_mirrored(formula);
  return view;
}

std::optional<Point> Controller::pointed_at() const {
  return cursor_ ? std::optional(scene().view.point_at(navigator_.surface().offset_of(*cursor_))) : std::nullopt;
}

Point Controller::julia_c_on_offer() const {
  if (swapped_to_ == scene().view || button_ == Button::right) return scene().c;
  if (const std::optional<Point> point = pointed_at()) return *point;
  return norm(scene().view.locate(scene().c)) < 1 ? scene().c : scene().view.centre;
}

Scene Controller::inset_scene() const {
  Scene inset{.set = opposite(scene().set),
              .view = place_.other,
              .c = {},
              .look = {.palette = scene().look.palette},
              .formula = scene().formula};
  if (inset.set == SetKind::mandelbrot) return inset;
  inset.c = julia_c_on_offer();
  if (inset.view.log2_zoom() < 8) inset.iterations = preview_iterations;
  return inset;
}

void Controller::begin_gesture() {
  since_zoom_step_.reset();
  undo_.checkpoint(place_);
}

void Controller::halt() {
  travel_.reset();
  animation_.reset();
  navigator_.stop();
  inset_navigator_.stop();
  c_mover_.stop();
}

void Controller::press(Button button, Cursor cursor, Modifiers modifiers) {
  if (button_) return;
  travel_.reset();
  navigator_.stop();
  begin_gesture();
  button_ = button;
  cursor_ = cursor;
  if (button == Button::left)
    navigator_.press(modifiers.shift ? Drag::box : modifiers.control ? Drag::turn : Drag::pan, cursor);
  if (button == Button::middle) hold_zoom(modifiers.shift ? -1 : 1);
}

void Controller::move(Cursor cursor, Modifiers modifiers) {
  if (cursor_ == cursor) return;
  if (button_ == Button::right && cursor_) {
    const Surface& surface = navigator_.surface();
    drag_c(scaled(surface.offset_of(cursor) - surface.offset_of(*cursor_), modifiers.shift ? fine_drag : 1));
  }
  navigator_.move(cursor, place_.scene.view);
  cursor_ = cursor;
  swapped_to_.reset();
}

void Controller::release(Button button) {
  if (button_ != button) return;
  button_.reset();
  if (button == Button::middle) hold_zoom(0);
  if (const std::optional<View> boxed = navigator_.release(scene().view)) {
    Scene goal = scene();
    goal.view = *boxed;
    travel_ = Travel{Flight(scene(), goal), Seconds(0.35)};
  }
}

void Controller::zoom_at(double octaves, ScreenOffset anchor) {
  travel_.reset();
  if (!button_ && (!since_zoom_step_ || since_zoom_step_->elapsed() > gesture_gap)) begin_gesture();
  since_zoom_step_.emplace();
  navigator_.zoom(octaves, anchor, scene().view);
}

void Controller::wheel(double notches, Modifiers modifiers) {
  const double rate = modifiers.control ? 8 : modifiers.shift ? 0.25 : 1;
  zoom_at(notches * rate * octaves_per_notch, focus());
}

void Controller::zoom_step(double notches) { zoom_at(notches * octaves_per_notch, {}); }

void Controller::hold_zoom(int direction) {
  if (direction != held_zoom_) held_for_ = {};
  held_zoom_ = direction;
}

void Controller::nudge(int right, int up) {
  travel_.reset();
  const Surface& surface = navigator_.surface();
  const double pixels = std::ceil(surface.framebuffer.height / 24.0);
  place_.scene.view = scene().view.dragged(surface.move_of({-right * pixels, up * pixels}));
}

void Controller::go_home() {
  Scene home = scene();
  home.view = upright_home(home.set, home.formula);
  home.look.levels.reset();
  go_to(home, Arrival::jump);
}

void Controller::choose_formula(const Formula& formula) {
  Scene next = scene();
  next.formula = formula;
  next.view = upright_home(next.set, formula);
  next.c = formula.is_quadratic() ? Scene().c : inviting_c(formula);
  next.iterations.reset();
  next.look.levels.reset();
  halt();
  adopt(next);
}

void Controller::swap_sets() {
  Scene next = scene();
  if (next.set == SetKind::mandelbrot) next.c = julia_c_on_offer();
  next.set = opposite(next.set);
  next.view = place_.other;
  next.look.levels.reset();
  go_to(next, Arrival::jump);
  swapped_to_ = next.view;
}

void Controller::dive_to_zero() {
  if (scene().set == SetKind::mandelbrot) swap_sets();
  Scene next = scene();
  next.view = {{}, zoom_from(wide_exp2(std::max(0.6, place_.other.log2_zoom() / next.formula.power)))};
  go_to(next, Arrival::fly);
}

void Controller::keep_other_view(const Scene& next) {
  if (next.formula != scene().formula) {
    place_.other = upright_home(opposite(next.set), next.formula);
  } else if (next.set != scene().set) {
    place_.other = scene().view;
  }
}

void Controller::adopt(const Scene& scene) {
  keep_other_view(scene);
  place_.scene = scene;
}

void Controller::edit(const Scene& scene) {
  if (scene.c != place_.scene.c || scene.view != place_.scene.view) halt();
  travel_.reset();
  adopt(scene);
}

void Controller::go_to(const Scene& scene, Arrival arrival) {
  halt();
  begin_gesture();
  if (arrival == Arrival::jump || scene == place_.scene) {
    adopt(scene);
    return;
  }
  // The set that is left keeps the view that it had before the flight.
  keep_other_view(scene);
  Flight flight(place_.scene, scene);
  const Seconds duration(std::min(0.5 + 0.3 * std::sqrt(flight.length()), 8.0));
  travel_ = Travel{std::move(flight), duration};
}

void Controller::undo() {
  halt();
  since_zoom_step_.reset();
  undo_.undo(place_);
}

void Controller::redo() {
  halt();
  since_zoom_step_.reset();
  undo_.redo(place_);
}

void Controller::set_c(const Point& c) {
  const Complex<double> rough = c.to_complex();
  if (std::max(std::abs(rough.re), std::abs(rough.im)) >= limits::coordinate) return;
  travel_.reset();
  animation_.reset();
  c_mover_.aim(c);
}

void Controller::drag_c(ScreenOffset move) {
  const Wide<double> scale = c_drag_scale(scene(), following_);
  set_c(c_goal().moved(scale * normalised(move), places_for_moves_of(scale)));
}

void Controller::play(CPathKind kind, double turns_per_second) {
  if (scene().set == SetKind::mandelbrot) swap_sets();
  travel_.reset();
  animation_ = Animation{c_path_for(scene(), kind, following_), turns_per_second};
}

void Controller::tick(Seconds elapsed) {
  Scene& scene = place_.scene;
  if (travel_) {
    travel_->gone += elapsed;
    const double share = travel_->gone / travel_->duration;
    scene = travel_->flight.at(smoothstep(std::min(share, 1.0)));
    if (share >= 1) travel_.reset();
  }
  if (held_zoom_ != 0) {
    // It gathers speed, in octaves a second, so that great depths are within reach.
    held_for_ += elapsed;
    const double speed = std::min(1.5 + 0.5 * held_for_.count() * held_for_.count(), 30.0);
    wheel(held_zoom_ * speed * elapsed.count() / octaves_per_notch, {});
  }
  if (animation_) {
    animation_->turns += animation_->turns_per_second * elapsed.count();
    c_mover_.aim(animation_->path.at(animation_->turns));
  }
  if (cycling_ != 0) {
    scene.look.offset += cycling_ * elapsed.count();
    scene.look.offset -= std::floor(scene.look.offset);
  }
  navigator_.tick(elapsed, scene.view);
  inset_navigator_.tick(elapsed, place_.other);
  c_mover_.tick(scene, following_);
}

bool Controller::is_animating() const {
  return travel_ || animation_ || held_zoom_ != 0 || cycling_ != 0 || navigator_.is_zooming() ||
         inset_navigator_.is_zooming() || c_mover_.is_moving();
}

}  // namespace escapade
