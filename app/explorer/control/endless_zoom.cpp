#include "app/explorer/control/endless_zoom.h"

#include "render/scene/flight.h"

namespace escapade {
namespace {

constexpr double centring_octaves = 3;

}  // namespace

EndlessZoom::EndlessZoom(const SelfSimilarity& similarity, const Scene& scene)
    : loop_(similarity, scene),
      start_(loop_.start()),
      shown_(scene),
      laps_((scene.view.log2_zoom() - start_.view.log2_zoom()) / loop_.lap().octaves),
      first_place_(scene.view.locate(similarity.point)),
      first_stretch_(scene.view.stretch) {
  start_.view.rotate = scene.view.rotate - laps_ * loop_.lap().turn;
}

void EndlessZoom::advance(Scene& scene, double octaves, const Levels& fitted) {
  // Colours that went on fitting themselves to the view would jump at each leap.
  if (laps_ >= 0 && !scene.look.levels) {
    scene.look.levels = fitted;
    has_locked_levels_ = true;
  }
  if (scene.look != shown_.look) start_.look = loop_.advanced(scene, -laps_).look;
  if (scene.iterations != shown_.iterations) start_.iterations = loop_.advanced(scene, -laps_).iterations;

  octaves_gone_ += octaves;
  laps_ += octaves / loop_.lap().octaves;
  if (laps_ >= 1 && scene.look.levels) {
    laps_ -= std::floor(laps_);
    ++lap_;
  }
  scene = loop_.advanced(start_, laps_);
  if (const double left = 1 - smoothstep(std::min(octaves_gone_ / centring_octaves, 1.0)); left > 0) {
    scene.view.stretch = blend(first_stretch_, left, scene.view.stretch, 1 - left);
    scene.view = scene.view.dragged(scaled(first_place_, left));
  }
  shown_ = scene;
}

void EndlessZoom::end(Scene& scene) const {
  if (has_locked_levels_) scene.look.levels.reset();
}

}  // namespace escapade
