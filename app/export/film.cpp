#include "app/export/film.h"

#include <fmt/format.h>

#include <algorithm>

#include "render/io/native/scene_file.h"
#include "render/platform/checksum.h"
#include "render/scene/limits.h"
#include "render/scene/look/blending.h"

namespace escapade {
namespace {

constexpr int most_frames = 1'000'000;
/// The share of a flight spent gathering speed, and again losing it.
constexpr double ramp = 0.12;

/// The share of the way that is gone after the share `t` of the time.
double eased(Easing start, Easing end, double t) {
  const double gathering = start == Easing::smooth ? ramp : 0;
  const double losing = end == Easing::smooth ? ramp : 0;
  const auto gone = [whole = 1 - (gathering + losing) / 2](double time, double own_ramp) {
    return (time < own_ramp ? time * time / (2 * own_ramp) : time - own_ramp / 2) / whole;
  };
  return t < 0.5 ? gone(t, gathering) : 1 - gone(1 - t, losing);
}

/// Such as "Zoom 4.20e113", in which every digit keeps its place.
std::string depth_text(const View& view) {
  const double digits = view.log2_zoom() * std::log10(2);
  if (digits < 3) return fmt::format("Zoom {:.1f}", view.zoom.to_double());
  const double exponent = std::floor(digits - std::log10(0.9995));
  return fmt::format("Zoom {:.2f}e{:.0f}", std::pow(10, digits - exponent), exponent);
}

/// The line just outside the main body crosses its bulbs, which at a film's pace would flash. Inside, the set changes
/// smoothly, provided that c moves in a frame by no more than about its distance from the edge.
double steady_multiplier(double frames_per_turn) {
  return std::exp(-std::clamp(0.8 * radians(360) / frames_per_turn, 0.004, 0.3));
}

}  // namespace

void FilmSpec::set_keys(const Storyboard& keys) {
  if (keys.size() < 2) throw InputError("a film needs at least two key frames");
  kind = FilmKind::keys;
  scenes.clear();
  times.clear();
  key_easings.clear();
  for (const Key& key : keys) {
    scenes.push_back(key.scene);
    times.push_back(key.time);
    key_easings.push_back(key.easing);
  }
  seconds = times.back();
}

Film::Film(FilmSpec spec) : spec_(std::move(spec)) {
  require_within(spec_.frames_per_second, 0.1, 1000, "fps");
  require_within(spec_.samples, 1, limits::samples, "samples");
  require_within(spec_.shutter, 0, 1, "the shutter");
  require_within(spec_.zoom.hold, 0, longest_film, "the hold");
  require_within(spec_.zoom.spin, -3600, 3600, "the spin");
  require_within(spec_.zoom.drift, -100, 100, "the drift");
  if (spec_.speed) require_within(*spec_.speed, 1e-3, 1e4, "the speed");
  validate(spec_.size);
  if (spec_.scenes.size() < (spec_.kind == FilmKind::tour ? 2 : 1))
    throw InputError("a tour needs at least two scenes");
  if (spec_.kind == FilmKind::keys && spec_.times.empty())
    throw InputError("key frames come from a file whose name ends in .film");
  if (spec_.kind == FilmKind::circle || spec_.kind == FilmKind::cardioid) {
    count_frames();
    plan_path_of_c();
    return;
  }
  if (spec_.kind != FilmKind::loop) {
    plan_legs();
  } else if (spec_.similarity) {
    length_ = zoom_loop_.emplace(*spec_.similarity, spec_.scenes[0]).lap().octaves;
  } else {
    throw InputError("a loop needs a point to zoom at; start an endless zoom first");
  }
  if (spec_.speed) spec_.seconds = length_ / *spec_.speed;
  count_frames();
}

void Film::count_frames() {
  const double moving = std::round(spec_.seconds * spec_.frames_per_second);
  const double held = std::round(spec_.zoom.hold * spec_.frames_per_second);
  for (const double count : {moving, moving + held})
    require_within(count, 1, most_frames, "the number of frames (seconds times fps)");
  moving_frames_ = static_cast<int>(moving);
  frames_ = static_cast<int>(moving + held);
}

void Film::plan_path_of_c() {
  const Scene& start = spec_.scenes[0];
  if (start.set != SetKind::julia) throw InputError("a path of c needs a Julia scene");
  require_within(std::abs(spec_.turns), 1e-6, 1e3, "turns");
  if (spec_.radius && (spec_.radius->sign() <= 0 || Decimal(4) < *spec_.radius))
    throw InputError(fmt::format("the radius must be above 0 and at most 4, not {}", spec_.radius->brief()));
  const CPathSpec path{spec_.kind == FilmKind::circle ? CPathKind::circle : CPathKind::cardioid,
                       spec_.radius ? std::optional(spec_.radius->to_wide()) : std::nullopt,
                       steady_multiplier(frames_ / std::abs(spec_.turns))};
  path_ = c_path_for(start, path, Following::on);
  if (!keeps_up(start, Following::on) && path.kind == CPathKind::cardioid)
    warnings_.emplace_back(
        "this view is about the last digits of c, so c goes round a small circle and not the cardioid");
  if (!can_follow(start) && !survives_move(start, path_->at(0.5)))
    warnings_.emplace_back(
        "this view cannot follow c round so large a circle, and is likely to be blank for most of it");
  followed_ = {start.view};
}

void Film::rehearse(const std::stop_token& stop) {
  const Scene& start = spec_.scenes[0];
  if (!path_ || start.formula.is_conformal() || !can_follow(start)) return;
  constexpr int most_halvings = 24;
  const bool may_shrink = !spec_.radius && spec_.kind == FilmKind::circle;
  for (int halvings = 1;; ++halvings) {
    try {
      for (int frame = 0; frame < frames_; ++frame) {
        throw_if_cancelled(stop);
        static_cast<void>(scene(frame));
      }
      return;
    } catch (const InputError&) {
      if (!may_shrink || halvings > most_halvings) throw;
      path_ = CPath::loop(start.c, usual_circle_radius(start, Following::on) * wide_exp2(-halvings));
      followed_ = {start.view};
    }
  }
}

void Film::plan_legs() {
  std::vector<Scene> stops = spec_.scenes;
  // Levels that are locked at only some stops would make the colours jump there.
  if (!std::ranges::all_of(stops, [&](const Scene& stop) { return stop.look.levels == stops[0].look.levels; })) {
    for (Scene& stop : stops) stop.look.levels.reset();
  }
  if (spec_.kind == FilmKind::zoom) {
    const View home = Scene::home_view(stops[0].set, stops[0].formula);
    stops = {stops[0], stops[0]};
    stops[0].view.centre = home.centre;
    stops[0].view.stretch = {};
    // A view of the whole set is approached from further out, or the film would be a still.
    const bool is_whole_set = stops[1].view.log2_zoom() < home.log2_zoom() + 0.3;
    stops[0].view.zoom = is_whole_set ? stops[1].view.zoomed(-2).zoom : home.zoom;
    if (const std::optional<Decimal>& start = spec_.zoom.start) {
      if (!(*start < stops[1].view.zoom))
        throw InputError(fmt::format("the start zoom, {}, must be less than the scene's, {}", start->brief(),
                                     stops[1].view.zoom.brief()));
      stops[0].view.centre = stops[1].view.centre;
      stops[0].view.zoom = *start;
      validate(stops[0]);
    }
  }
  for (std::size_t i = 1; i < stops.size(); ++i) {
    if (spec_.kind == FilmKind::keys) {
      legs_.push_back({Passage(stops[i - 1], stops[i]), spec_.times[i]});
      length_ += std::get<Passage>(legs_.back().way).length();
    } else {
      const Flight flight(stops[i - 1], stops[i]);
      legs_.push_back({flight, length_ += flight.length()});
    }
  }
}

Film::Moment Film::locate(int frame) const {
  if (frame >= moving_frames_ - 1) return {legs_.size() - 1, 1};
  const double gone = legs_.back().end * frame / (moving_frames_ - 1);
  const auto leg = std::ranges::lower_bound(legs_, gone, {}, &Leg::end);
  // A film rests on its first key frame until the time of that.
  const double start = leg != legs_.begin() ? leg[-1].end : spec_.times.empty() ? 0 : spec_.times[0];
  const auto index = static_cast<std::size_t>(leg - legs_.begin());
  const auto easing_at = [this](std::size_t stop) {
    return spec_.key_easings.empty() ? spec_.easing : spec_.key_easings[stop];
  };
  return {index,
          eased(easing_at(index), easing_at(index + 1), std::clamp((gone - start) / (leg->end - start), 0.0, 1.0))};
}

Scene Film::scene_on_path_of_c(int frame) const {
  // The last frame stops short of the first, so that the video loops.
  const auto c_at = [this](std::size_t number) {
    return path_->at(spec_.turns * eased(spec_.easing, spec_.easing, static_cast<double>(number) / frames_));
  };
  const auto wanted = static_cast<std::size_t>(frame);
  Scene scene = spec_.scenes[0];
  if (can_follow(scene)) {
    for (std::size_t last = followed_.size() - 1; last < wanted; ++last) {
      scene.view = followed_[last];
      scene.c = c_at(last);
      followed_.push_back(follow_c(scene, c_at(last + 1)).view);
    }
    scene.view = followed_[wanted];
  }
  scene.c = c_at(wanted);
  return scene;
}

Scene Film::scene(int frame) const try {
  if (path_) return scene_on_path_of_c(frame);
  // The last frame stops short of the first, so that the video loops.
  if (zoom_loop_) return zoom_loop_->at(1.0 * frame / frames_);
  const Moment moment = locate(frame);
  Scene scene = std::visit([&](const auto& way) { return way.at(moment.share); }, legs_[moment.leg].way);
  const ZoomStyle& style = spec_.zoom;
  if (style.spin != 0)
    scene.view.rotate = std::remainder(scene.view.rotate - style.spin * spec_.seconds * (1 - moment.share), 360);
  if (style.drift != 0)
    scene.look.offset =
        std::remainder(scene.look.offset - style.drift * (frames_ - 1 - frame) / spec_.frames_per_second, 1);
  return scene;
} catch (const LostStructure&) {
  throw InputError(
      fmt::format("by frame {}, the formula leaves nothing of this pattern to follow; move c less far", frame));
}

std::optional<Fade> Film::fade(int frame) const {
  if (spec_.kind != FilmKind::keys && spec_.kind != FilmKind::tour) return std::nullopt;
  const auto [leg, share] = locate(frame);
  std::optional<Fade> crossing = std::visit([gone = share](const auto& way) { return way.fade(gone); }, legs_[leg].way);
  const Look& from = spec_.scenes[leg].look;
  const Look& to = spec_.scenes[leg + 1].look;
  if (share <= 0 || share >= 1 || can_blend(from, to)) return crossing;
  Fade fade = crossing.value_or(Fade{scene(frame), std::min(share, 1 - share)});
  put_on(fade.scene.look, share < 0.5 ? moved_towards(to, from, 1 - share) : moved_towards(from, to, share));
  return fade;
}

std::optional<Exposure> Film::exposure(int frame) const {
  if (spec_.shutter == 0) return std::nullopt;
  const Scene now = scene(frame);
  // A view that moves with c follows the picture, which stays where it is.
  const auto view_at = [&](int other) {
    if (!zoom_loop_ && (other < 0 || other >= frames_)) return now.view;
    const Scene then = scene(other);
    return then.same_iteration(now) ? then.view : now.view;
  };
  return Exposure{view_at(frame - 1), now.view, view_at(frame + 1), spec_.shutter};
}

std::string Film::caption(int frame) const { return spec_.zoom.has_depth_caption ? depth_text(scene(frame).view) : ""; }

const Scene* Film::anchor(int frame) const {
  if (zoom_loop_) return &zoom_loop_->start();
  if (path_) return nullptr;
  const auto [leg, share] = locate(frame);
  const auto* const flight = std::get_if<Flight>(&legs_[leg].way);
  return flight != nullptr ? &flight->nearer_end(share) : std::get<Passage>(legs_[leg].way).anchor(share);
}

std::string Film::outline() const {
  return fmt::format("{} {} frames {} {}x{} {} samples", film_kind_names[static_cast<std::size_t>(spec_.kind)], frames_,
                     easing_names[static_cast<std::size_t>(spec_.easing)], spec_.size.width, spec_.size.height,
                     spec_.samples);
}

std::string Film::fingerprint() const {
  std::string meaning =
      fmt::format("{} {} {}\n", fmt::join(spec_.times, ","), spec_.turns, spec_.radius ? spec_.radius->text() : "");
  for (const Scene& scene : spec_.scenes) meaning += meaning_of(scene) + "\n";
  if (const ZoomStyle& style = spec_.zoom; style != ZoomStyle{}) {
    meaning += fmt::format("{} {} {} {} {}\n", style.start.value_or(Decimal()).text(), style.hold,
                           style.spin * spec_.seconds, style.drift / spec_.frames_per_second, style.has_depth_caption);
  }
  for (std::size_t key = 0; key < spec_.key_easings.size(); ++key) {
    if (spec_.key_easings[key] != spec_.easing) meaning += fmt::format("easing {}\n", key);
  }
  if (spec_.shutter != 0) meaning += fmt::format("shutter {}\n", spec_.shutter);
  if (zoom_loop_) meaning += meaning_of(zoom_loop_->start());
  return fmt::format("{} #{:08x}", outline(), checksum_of(meaning));
}

}  // namespace escapade
