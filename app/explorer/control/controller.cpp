#include "app/explorer/control/controller.h"

#include <algorithm>

#include "render/scene/limits.h"

namespace escapade {
namespace {

constexpr std::int64_t preview_iterations = 1000;
/// From this log2 of the zoom on, all the points in view have the same Julia set to the eye.
constexpr double deep_octaves = 10;

}  // namespace

Point Controller::julia_c_on_offer() const {
  if (swapped_to_ == scene().view || grips(Grip::c_by_distance) || grips(Grip::ring)) return scene().c;
  if (const std::optional<Point> point = pointed_at(); point && pointed_set() == SetKind::mandelbrot) return *point;
  return layout_.is_split() || norm(scene().view.locate(scene().c)) < 1 ? scene().c : scene().view.centre;
}

View Controller::embedded_view(const View& mandelbrot) const {
  return {{}, zoom_from(wide_exp2(std::max(0.6, mandelbrot.log2_zoom() / scene().formula.degree())))};
}

Scene Controller::inset_scene() const {
  Scene inset{.set = opposite(scene().set),
              .view = place_.other,
              .c = {},
              .bailout = scene().formula.is_power() ? Scene().bailout : scene().bailout,
              .look = {.palette = scene().look.palette},
              .formula = scene().formula};
  if (inset.set == SetKind::mandelbrot) return inset;
  const Point offered = julia_c_on_offer();
  inset.c = scene().c;
  if (scene().view.log2_zoom() > deep_octaves) {
    inset.view = embedded_view(scene().view);
  } else if (!survives_move(inset, offered)) {
    inset.view = upright_home(SetKind::julia, inset.formula);
  }
  inset.c = offered;
  if (inset.view.log2_zoom() < deep_octaves / 2) inset.iterations = preview_iterations;
  return inset;
}

void Controller::begin_gesture() {
  since_zoom_step_.reset();
  undo_.checkpoint(place_);
}

/// Gives the scene back what a motion has borrowed of it.
void Controller::stop_motion() {
  Scene& scene = place_.scene;
  if (const auto* const dive = std::get_if<Dive>(&motion_); dive != nullptr && dive->fixed_limit && !scene.iterations)
    scene.iterations =
        seen_.limit > first_automatic_limit ? std::max(*dive->fixed_limit, seen_.limit) : dive->fixed_limit;
  if (const auto* const zoom = std::get_if<EndlessZoom>(&motion_)) zoom->end(scene);
  motion_ = ByHand{};
}

/// The user moves the view, so nothing else does. A held zoom is the user's own.
void Controller::take_over() {
  if (!std::holds_alternative<HeldZoom>(motion_)) stop_motion();
}

void Controller::end_travel() {
  if (is_travelling()) motion_ = ByHand{};
}

void Controller::halt() {
  take_over();
  for (Navigator& navigator : navigators_) navigator.stop();
  inset_navigator_.stop();
  c_mover_.stop();
}

std::shared_ptr<const Sketch> Controller::usable_sketch() const {
  return seen_.sketch && seen_.sketch->maps(scene()) ? seen_.sketch : nullptr;
}

void Controller::see(const RenderStatus& status) {
  constexpr double retreat_octaves = 4;
  const bool is_news = status.fault == Fault::too_deep && status.failure != seen_.failure;
  seen_ = status;
  // A place that was opened, and not zoomed into, stays as it is.
  if (!is_news || !status.sketch || !status.sketch->maps(scene())) return;
  halt();
  place_.scene.view = scene().view.zoomed(-retreat_octaves);
}

void Controller::start_autopilot(unsigned seed) {
  halt();
  // Neither would suit the depths to come.
  place_.scene.look.levels.reset();
  motion_ = Dive{Autopilot(seed), std::exchange(place_.scene.iterations, std::nullopt)};
}

void Controller::zoom_for_ever(const SelfSimilarity& similarity) {
  halt();
  begin_gesture();
  motion_ = EndlessZoom(similarity, scene());
}

void Controller::nudge(int right, int up) {
  take_over();
  const Surface& surface = pane().surface;
  const double pixels = std::ceil(surface.framebuffer.height / 24.0);
  place_.scene.view = scene().view.dragged(surface.move_of({-right * pixels, up * pixels}));
}

void Controller::go_home() {
  halt();
  Scene home = scene();
  home.view = layout_.home(home.set, home.formula, home.c);
  home.look.levels.reset();
  go_to(home, Arrival::jump);
  if (home.set == SetKind::julia && !layout_.is_split()) place_.other = upright_home(SetKind::mandelbrot, home.formula);
}

void Controller::choose_formula(const Formula& formula) {
  if (formula == scene().formula) return;
  halt();
  Scene next = scene();
  if (!formula.is_power() || !next.formula.is_power()) next.bailout = home_bailout(formula);
  next.formula = formula;
  next.view = layout_.home(next.set, formula);
  next.c = home_c(formula);
  next.iterations.reset();
  next.look.levels.reset();
  adopt(next);
}

void Controller::adjust_formula(const Formula& formula, double bailout) {
  Scene next = scene();
  next.formula = formula;
  next.bailout = bailout;
  validate(next);
  end_travel();
  place_.scene = next;
}

void Controller::swap_sets() {
  const Point c = scene().set == SetKind::mandelbrot ? julia_c_on_offer() : c_goal();
  halt();
  begin_gesture();
  place_.turn_over();
  place_.scene.look.levels.reset();
  swapped_to_ = scene().view;
  set_c(c, CChange::jump);
  move_c({});
}

void Controller::dive_to_zero() {
  Scene next = scene();
  if (next.set == SetKind::mandelbrot) {
    next.c = julia_c_on_offer();
    next.set = SetKind::julia;
    next.view = layout_.home(next.set, next.formula);
    next.look.levels.reset();
    go_to(next, Arrival::jump);
  }
  next.view = embedded_view(place_.other);
  go_to(next, Arrival::fly);
}

void Controller::keep_other_view(const Scene& next) {
  if (!next.formula.has_steps_of(scene().formula)) {
    place_.other = layout_.home(opposite(next.set), next.formula);
    place_.other_levels.reset();
    return;
  }
  if (next.set != scene().set) {
    place_.other = scene().view;
    place_.other_levels = scene().look.levels;
  }
  // A map tells nothing about a c that is far off it.
  if (next.set == SetKind::julia && !next.same_iteration(scene()) && norm(place_.other.locate(next.c)) > 1)
    place_.other = upright_home(SetKind::mandelbrot, next.formula);
  // A Julia view that is left behind by its c would be blank.
  if (next.set == SetKind::mandelbrot && next.c != scene().c && !survives_move(place_.scene_of(SetKind::julia), next.c))
    place_.other = layout_.home(SetKind::julia, next.formula);
}

void Controller::adopt(const Scene& scene) {
  keep_other_view(scene);
  place_.scene = scene;
}

void Controller::edit(const Scene& scene) {
  if (scene.c != place_.scene.c || scene.view != place_.scene.view) halt();
  end_travel();
  adopt(scene);
}

void Controller::type(const Scene& scene) {
  if (scene.view != place_.scene.view) typed_view_ = scene.view;
  if (scene.c != place_.scene.c && typed_view_ != scene.view) {
    set_c(scene.c, CChange::jump);
  } else {
    edit(scene);
  }
}

void Controller::fly(const Scene& goal, Seconds duration) {
  stop_motion();
  motion_ = Travel{Flight(scene(), goal), duration};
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
  fly(scene, Seconds(std::min(0.5 + 0.3 * std::sqrt(Flight(place_.scene, scene).length()), 8.0)));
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

void Controller::set_c(const Point& c, CChange change) {
  const Complex<double> rough = c.to_complex();
  if (std::max(std::abs(rough.re), std::abs(rough.im)) >= limits::coordinate) return;
  end_travel();
  c_mover_.aim(c, change);
}

void Controller::drag_c(ScreenOffset move) {
  const Wide<double> scale = c_drag_scale(scene(), following_);
  set_c(c_goal().moved(scale * normalised(move), places_for_moves_of(scale)));
}

void Controller::play(const CPathSpec& path, double turns_per_second) {
  if (scene().set == SetKind::mandelbrot && !layout_.is_split()) swap_sets();
  end_travel();
  Scene julia = place_.scene_of(SetKind::julia);
  julia.c = c_goal();
  c_mover_.play(c_path_for(julia, path, following_), turns_per_second, julia.c);
}

void Controller::move_c(Seconds elapsed) {
  if (!c_mover_.is_moving()) return;
  Scene julia = place_.scene_of(SetKind::julia);
  const View before = julia.view;
  c_mover_.tick(julia, following_, elapsed);
  if (julia.view != before && julia.view == upright_home(SetKind::julia, julia.formula))
    julia.view = layout_.home(SetKind::julia, julia.formula);
  place_.scene.c = julia.c;
  place_.view_of(SetKind::julia) = julia.view;
}

void Controller::advance(Travel travel, Seconds elapsed) {
  // It is taken out first, so that a way which fails is not tried again.
  motion_ = ByHand{};
  travel.gone += elapsed;
  const Scene next = travel.flight.at(smoothstep(std::min(travel.gone / travel.duration, 1.0)));
  if (!next.formula.has_steps_of(scene().formula)) keep_other_view(next);
  place_.scene = next;
  if (travel.gone < travel.duration) motion_ = std::move(travel);
}

void Controller::advance(EndlessZoom& zoom, Seconds elapsed) {
  if (!zoom.suits(scene())) {
    stop_motion();
    return;
  }
  const std::shared_ptr<const Sketch> sketch = usable_sketch();
  const std::int64_t lap = zoom.lap();
  zoom.advance(place_.scene, endless_speed_ * elapsed.count() * (sketch ? pace_allowed(*sketch, scene().view) : 1),
               seen_.levels);
  lap_ += zoom.lap() - lap;
}

void Controller::tick(Seconds elapsed) {
  Scene& scene = place_.scene;
  if (auto* const travel = std::get_if<Travel>(&motion_)) {
    advance(std::move(*travel), elapsed);
  } else if (auto* const zoom = std::get_if<EndlessZoom>(&motion_)) {
    advance(*zoom, elapsed);
  } else if (auto* const dive = std::get_if<Dive>(&motion_)) {
    scene.view = dive->pilot.steer(scene.view, usable_sketch(), elapsed);
  } else if (auto* const held = std::get_if<HeldZoom>(&motion_)) {
    keep_zooming(*held, elapsed);
  }
  if (cycling_ != 0) {
    scene.look.offset += cycling_ * elapsed.count();
    scene.look.offset -= std::floor(scene.look.offset);
  }
  for (const SetKind set : {SetKind::julia, SetKind::mandelbrot})
    navigators_[static_cast<std::size_t>(set)].tick(elapsed, place_.view_of(set));
  inset_navigator_.tick(elapsed, place_.other);
  move_c(elapsed);
}

bool Controller::is_moving_view() const {
  return !std::holds_alternative<ByHand>(motion_) || std::ranges::any_of(navigators_, &Navigator::is_zooming) ||
         c_mover_.is_moving();
}

}  // namespace escapade
