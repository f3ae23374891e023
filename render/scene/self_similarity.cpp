#include "render/scene/self_similarity.h"

#include "render/scene/limits.h"

namespace escapade {
namespace {

constexpr double shortest_lap_octaves = 2;
constexpr double longest_lap_octaves = 14;
constexpr double calm_degrees_per_octave = 15;
/// Stripes and traps remember about this many steps, all of which must be on the cycle.
constexpr double pattern_memory = 80;

Repeat lap_for(Repeat round, const Look& look) {
  const auto spin = [](Repeat lap) { return std::abs(lap.turn) / lap.octaves; };
  std::optional<Repeat> best;
  for (auto rounds = static_cast<std::int64_t>(std::ceil(shortest_lap_octaves / round.octaves - 1e-9));; ++rounds) {
    const auto times = static_cast<double>(rounds);
    const Repeat lap{times * round.octaves, std::remainder(times * round.turn, 360), rounds * round.counts};
    if (best && (spin(*best) <= calm_degrees_per_octave || lap.octaves > longest_lap_octaves)) return *best;
    // Odd and even counts have different shades.
    if (look.reads(Source::bands) && lap.counts % 2 != 0) continue;
    if (!best || spin(lap) < spin(*best)) best = lap;
  }
}

}  // namespace

ZoomLoop::ZoomLoop(const SelfSimilarity& similarity, const Scene& scene)
    : lap_(lap_for(similarity.round, scene.look)), start_(scene) {
  const double octaves_per_count = lap_.octaves / static_cast<double>(lap_.counts);
  const double forgetting = !scene.look.patterns().empty() ? pattern_memory * octaves_per_count : 0;
  const double least = similarity.least_log2_zoom + std::abs(similarity.stretch.octaves) + forgetting;
  const double log2_zoom = std::max(least, scene.view.log2_zoom());
  require_within((log2_zoom + lap_.octaves) * std::log10(2), 0, limits::most_zoom_digits,
                 "the digits of the loop's zoom");
  start_.view.centre = similarity.point;
  start_.view.stretch = similarity.stretch;
  const double laps = (log2_zoom - scene.view.log2_zoom()) / lap_.octaves;
  start_ = advanced(start_, laps);
  start_.view.rotate = scene.view.rotate;
  validate(start_);
}

Scene ZoomLoop::advanced(Scene scene, double laps) const {
  const double counts = laps * static_cast<double>(lap_.counts);
  scene.view.zoom = zoom_from(scene.view.zoom.to_wide() * wide_exp2(laps * lap_.octaves));
  scene.view.rotate = std::remainder(scene.view.rotate + laps * lap_.turn, 360);
  if (scene.iterations)
    scene.iterations = std::clamp<std::int64_t>(*scene.iterations + std::llround(counts), 1, limits::iterations);
  shift_counts(scene.look, counts);
  return scene;
}

}  // namespace escapade
