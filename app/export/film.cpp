#include "app/export/film.h"

#include <fmt/format.h>
#include <zlib.h>

#include <algorithm>

#include "render/io/native/scene_file.h"
#include "render/scene/limits.h"

namespace escapade {
namespace {

constexpr int most_frames = 1'000'000;
/// The share of a flight spent gathering speed, and again losing it.
constexpr double ramp = 0.12;

double eased(Easing easing, double t) {
  if (easing == Easing::linear) return t;
  const double near_end = std::min(t, 1 - t);
  const double gone = (near_end < ramp ? near_end * near_end / (2 * ramp) : near_end - ramp / 2) / (1 - ramp);
  return t < 0.5 ? gone : 1 - gone;
}

/// The line just outside the main body crosses its bulbs, which at a film's pace would flash. Inside, the set changes
/// smoothly, provided that c moves in a frame by no more than about its distance from the edge.
double steady_multiplier(double frames_per_turn) {
  return std::exp(-std::clamp(0.8 * radians(360) / frames_per_turn, 0.004, 0.3));
}

/// Whether colours can be blended from one to the other.
bool can_blend(const Look& a, const Look& b) {
  return a.driver == b.driver && a.shading == b.shading && a.interior == b.interior && a.channels() == b.channels() &&
         a.cycle_scale == b.cycle_scale;
}

Look with_parts_of(Look look, const Look& other) {
  const auto parts = [](auto& of) {
    return std::tie(of.driver, of.shading, of.interior, of.stripe_frequency, of.trap, of.cycle_scale, of.cycle_length,
                    of.cycle_start);
  };
  parts(look) = parts(other);
  return look;
}

}  // namespace

void FilmSpec::set_keys(const Storyboard& keys) {
  if (keys.size() < 2) throw InputError("a film needs at least two key frames");
  kind = FilmKind::keys;
  scenes.clear();
  times.clear();
  for (const Key& key : keys) {
    scenes.push_back(key.scene);
    times.push_back(key.time);
  }
  seconds = times.back();
}

Film::Film(FilmSpec spec) : spec_(std::move(spec)) {
  require_within(spec_.frames_per_second, 0.1, 1000, "fps");
  require_within(std::round(spec_.seconds * spec_.frames_per_second), 1, most_frames,
                 "the number of frames (seconds times fps)");
  require_within(spec_.samples, 1, limits::samples, "samples");
  validate(spec_.size);
  frames_ = static_cast<int>(std::lround(spec_.seconds * spec_.frames_per_second));
  if (spec_.scenes.size() < (spec_.kind == FilmKind::tour ? 2 : 1))
    throw InputError("a tour needs at least two scenes");
  if (spec_.kind == FilmKind::keys && spec_.times.empty())
    throw InputError("key frames come from a file whose name ends in .film");
  spec_.kind == FilmKind::circle || spec_.kind == FilmKind::cardioid ? plan_loop() : plan_legs();
}

void Film::plan_loop() {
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
  if (frame == frames_ - 1) return {legs_.size() - 1, 1};
  const double gone = legs_.back().end * frame / (frames_ - 1);
  const auto leg = std::ranges::lower_bound(legs_, gone, {}, &Leg::end);
  // A film rests on its first key frame until the time of that.
  const double start = leg != legs_.begin() ? leg[-1].end : spec_.times.empty() ? 0 : spec_.times[0];
  return {static_cast<std::size_t>(leg - legs_.begin()),
          eased(spec_.easing, std::clamp((gone - start) / (leg->end - start), 0.0, 1.0))};
}

Scene Film::loop_scene(int frame) const {
  // The last frame stops short of the first, so that the video loops.
  const auto c_at = [this](std::size_t number) {
    return path_->at(spec_.turns * eased(spec_.easing, static_cast<double>(number) / frames_));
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
  if (path_) return loop_scene(frame);
  const Moment moment = locate(frame);
  return std::visit([&](const auto& way) { return way.at(moment.share); }, legs_[moment.leg].way);
} catch (const LostStructure&) {
  throw InputError(
      fmt::format("by frame {}, the formula's folds leave nothing of this pattern to follow; move c less far", frame));
}

std::optional<Fade> Film::fade(int frame) const {
  if (spec_.kind != FilmKind::keys) return std::nullopt;
  const auto [leg, share] = locate(frame);
  const Look& from = spec_.scenes[leg].look;
  const Look& to = spec_.scenes[leg + 1].look;
  if (share <= 0 || share >= 1 || can_blend(from, to)) return std::nullopt;
  Fade fade{scene(frame), std::min(share, 1 - share)};
  fade.scene.look = with_parts_of(fade.scene.look, share < 0.5 ? to : from);
  return fade;
}

const Scene* Film::anchor(int frame) const {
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
  return fmt::format("{} #{:08x}", outline(),
                     crc32_z(0, reinterpret_cast<const Bytef*>(meaning.data()), meaning.size()));
}

}  // namespace escapade
