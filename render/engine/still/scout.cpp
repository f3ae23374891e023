#include "render/engine/still/scout.h"

namespace escapade {
namespace {

constexpr int sketch_rows = 48;
constexpr double closing_octaves = 2;

}  // namespace

Sketch sketch_of(StillRenderer& renderer, const Scene& scene, Size picture, const Watcher& watcher) {
  const Size cells{std::clamp(sketch_rows * picture.width / picture.height, 3, 4 * sketch_rows), sketch_rows};
  Scene plain = scene;
  plain.look = {};
  std::vector<Sample> samples;
  const auto keep = [&samples](std::span<const Sample> rows, std::int64_t /*limit*/) {
    samples.assign(rows.begin(), rows.end());
  };
  const std::int64_t limit = renderer.render(plain, {cells}, {{}, keep}, watcher).calibration.limit;
  return {scene, 1.0 * cells.width / cells.height, cells, samples, limit};
}

bool escapes_later(StillRenderer& renderer, Scene scene, Size picture, const Watcher& watcher) {
  scene.iterations.reset();
  const Flatness flatness = sketch_of(renderer, scene, picture, watcher).flatness();
  return flatness == Flatness::none || flatness == Flatness::outside;
}

View nearest_detail(StillRenderer& renderer, const Scene& scene, Size picture, const Watcher& watcher) {
  const auto look_from = [&](double octaves) -> std::optional<View> {
    Scene wider = scene;
    wider.view = scene.view.zoomed(-octaves);
    const std::optional<ScreenOffset> place =
        nearest_landmark(sketch_of(renderer, wider, picture, {watcher.stop, {}}), {});
    if (!place) return std::nullopt;
    return wider.view.dragged(-*place).zoomed(std::min(closing_octaves, octaves));
  };
  // Ever longer steps out, and then halving back to where the detail first shows.
  double blank = 0;
  double seen = 1;
  std::optional<View> found = look_from(seen);
  for (; !found; found = look_from(seen)) {
    if (seen > scene.view.log2_zoom() + 10)
      throw std::runtime_error("no detail can be found from here; Home shows the whole set");
    blank = std::exchange(seen, std::min(2 * seen + 1, std::max(scene.view.log2_zoom(), seen + 2)));
    watcher.report(0.5 * seen / (scene.view.log2_zoom() + 12));
  }
  while (seen - blank > 1.5) {
    const double between = (seen + blank) / 2;
    const std::optional<View> nearer = look_from(between);
    (nearer ? seen : blank) = between;
    if (nearer) found = nearer;
  }
  return *found;
}

}  // namespace escapade
