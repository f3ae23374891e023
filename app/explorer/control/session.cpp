#include "app/explorer/control/session.h"

namespace escapade {

std::optional<Wide<double>> Session::circle_radius() const {
  if (circle_scale == 1) return std::nullopt;
  return usual_circle_radius(controller.place().scene_of(SetKind::julia), controller.following()) * wide(circle_scale);
}

void Session::tick(Seconds elapsed) {
  controller.set_following(settings.follow_c ? Following::on : Following::off);
  controller.set_cycling(flows_colours ? 1 / settings.cycle_seconds : 0);
  controller.set_endless_speed(settings.endless_speed);
  controller.tick(elapsed);
  tick_timeline(elapsed);
  tick_morphing();
}

void Session::seek(double time) {
  timeline.seek(time);
  played_view_.reset();
  if (!timeline.keys().empty()) controller.edit(timeline.scene());
}

void Session::tick_timeline(Seconds elapsed) {
  const std::optional<View> played = std::exchange(played_view_, std::nullopt);
  const bool is_taken_over = played && (played != controller.scene().view || controller.is_moving_view());
  if (is_taken_over) timeline.pause();
  if (!timeline.is_playing()) return;
  timeline.tick(elapsed);
  try {
    controller.edit(timeline.scene());
  } catch (const std::exception&) {
    timeline.pause();
    throw;
  }
  played_view_ = controller.scene().view;
}

void Session::turn_to(Page page) {
  page_ = page;
  is_framing_ = page == Page::exporting || (is_framing_ && (page == Page::look || page == Page::place));
}

std::optional<Size> Session::frame() const {
  if (!shows_panels) return std::nullopt;
  if (is_framing_) return exports.frame();
  return shows_timeline ? std::optional(exports.video.film.size) : std::nullopt;
}

MorphStudio& Session::start_morphing() {
  // One that cannot start must not cost the last one.
  MorphStudio& studio =
      morph && morph->starts_at(controller.scene()) ? *morph : morph.emplace(MorphStudio(controller.scene()));
  controller.halt();
  timeline.pause();
  morph_state = Morphing::choosing;
  turn_to(Page::studio);
  return studio;
}

std::optional<ScreenOffset> Session::morph_cursor() const {
  if (morph_state != Morphing::choosing || controller.pointed_set() != SetKind::mandelbrot || !controller.has_cursor())
    return std::nullopt;
  return controller.focus(SetKind::mandelbrot);
}

void Session::keep_morph_step() {
  const std::optional<ScreenOffset> cursor = morph_cursor();
  if (!morph || !cursor) return;
  morph->keep(*cursor);
  morph_click_ = cursor;
}

void Session::tick_morphing() {
  constexpr double click_reach = 0.015;
  if (const auto cursor = morph_cursor();
      !cursor || norm(*cursor - morph_click_.value_or(*cursor)) > click_reach * click_reach)
    morph_click_.reset();
  const MorphStudio* const studio = morphing();
  if (studio == nullptr) return;
  if (!studio->starts_at(controller.scene())) {
    morph_state = Morphing::off;
  } else if (morph_state == Morphing::leaving && !studio->question()) {
    morph_state = Morphing::off;
    // The rings round the real place have far lower counts, and colours fitted to those would wash the pattern out.
    Scene start = controller.scene();
    if (!start.look.reads(Source::cycle)) start.look.levels = as_seen().look.levels;
    visit(studio->real_place(start));
  }
}

const Minibrot* Session::morph_minibrot() const {
  if (!morph || morph->steps().empty()) return nullptr;
  const std::optional<MorphStep>& last = morph->steps().back().found;
  const Scene& scene = controller.scene();
  return last && scene.set == SetKind::mandelbrot && scene.view == last->view ? &last->minibrot : nullptr;
}

Lesson Session::lesson() const {
  return {settings.side_by_side ? Arrangement::side_by_side : Arrangement::single, controller.place().other, overlays};
}

void Session::teach(const Lesson& lesson) {
  settings.side_by_side = lesson.panes == Arrangement::side_by_side;
  if (lesson.other_view) controller.inset_view() = *lesson.other_view;
  overlays = lesson.overlays;
}

Request Session::request(SetKind set) const {
  Request request{controller.place().scene_of(set), controller.layout().pane(set).surface.framebuffer,
                  settings.samples == 0 ? usual_samples_ : settings.samples};
  if (set == controller.scene().set) request.lap = controller.lap();
  if (morph && morph_state != Morphing::off && set == SetKind::mandelbrot)
    request.warp = morph->warp(morph_click_ ? std::nullopt : morph_cursor());
  return request;
}

void Session::report(SetKind set, const std::optional<Request>& shown, RenderStatus status) {
  // A slow backend may still be telling of an earlier request.
  if (set == controller.scene().set && shown) progress_.follow(*shown, status);
  statuses_[static_cast<std::size_t>(set)] = std::move(status);
}

Scene Session::as_seen() const {
  Scene scene = controller.scene();
  scene.iterations = status().limit;
  if (!scene.look.levels) scene.look.levels = status().levels;
  return scene;
}

}  // namespace escapade
