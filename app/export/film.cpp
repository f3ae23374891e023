#include "app/export/film.h"

#include <fmt/format.h>
#include <zlib.h>

#include <algorithm>

#include "render/io/scene_file.h"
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

}  // namespace

Film::Film(FilmSpec spec) : spec_(std::move(spec)) {
  require_within(spec_.frames_per_second, 0.1, 1000, "fps");
  require_within(std::round(spec_.seconds * spec_.frames_per_second), 1, most_frames,
                 "the number of frames (seconds times fps)");
  require_within(spec_.samples, 1, limits::samples, "samples");
  validate(spec_.size);
  frames_ = static_cast<int>(std::lround(spec_.seconds * spec_.frames_per_second));
  if (spec_.scenes.size() < (spec_.kind == FilmKind::tour ? 2 : 1))
    throw InputError("a tour needs at least two scenes");
  if (spec_.kind == FilmKind::circle || spec_.kind == FilmKind::cardioid) {
    if (spec_.scenes[0].set != SetKind::julia) throw InputError("a path of c needs a Julia scene");
    return;
  }
  std::vector<Scene> stops = spec_.scenes;
  for (Scene& stop : stops) stop.look.levels.reset();
  if (spec_.kind == FilmKind::zoom) {
    const View home = Scene::home_view(stops[0].set, stops[0].formula);
    stops = {stops[0], stops[0]};
    stops[0].view.centre = home.centre;
    stops[0].view.stretch = {};
    stops[0].view.zoom = std::min(home.zoom, stops[0].view.zoom);
  }
  for (std::size_t i = 1; i < stops.size(); ++i) length_ += flights_.emplace_back(stops[i - 1], stops[i]).length();
}

std::pair<const Flight*, double> Film::locate(int frame) const {
  if (frame == frames_ - 1) return {&flights_.back(), 1};
  double gone = length_ * frame / (frames_ - 1);
  const Flight* flight = flights_.data();
  for (; gone > flight->length() && flight != &flights_.back(); ++flight) gone -= flight->length();
  return {flight, eased(spec_.easing, std::min(1.0, gone / flight->length()))};
}

Scene Film::scene(int frame) const {
  if (!flights_.empty()) {
    const auto [flight, share] = locate(frame);
    return flight->at(share);
  }
  // The last frame stops short of the first, so that the video loops.
  Scene scene = spec_.scenes[0];
  scene.c = CPath(spec_.kind == FilmKind::circle ? CPathKind::circle : CPathKind::cardioid, scene.c, scene.formula)
                .at(eased(spec_.easing, 1.0 * frame / frames_));
  return scene;
}

const Scene* Film::anchor(int frame) const {
  if (flights_.empty()) return nullptr;
  const auto [flight, share] = locate(frame);
  return &flight->nearer_end(share);
}

std::string Film::fingerprint() const {
  std::string scenes;
  for (const Scene& scene : spec_.scenes) scenes += write_scene(scene);
  return fmt::format("{} {} frames {} {}x{} {} samples {:08x}", film_kind_names[static_cast<std::size_t>(spec_.kind)],
                     frames_, easing_names[static_cast<std::size_t>(spec_.easing)], spec_.size.width, spec_.size.height,
                     spec_.samples, crc32_z(0, reinterpret_cast<const Bytef*>(scenes.data()), scenes.size()));
}

}  // namespace escapade
