#include "render/engine/still/tile_renderer.h"

namespace escapade {

Plan TileRenderer::plan(const Scene& scene, Size picture, std::int64_t limit, const Watcher& watcher) {
  const Stopwatch clock;
  const Plan made = planner_.plan(scene, picture, limit, watcher.part(0, 0));
  times_.reference += clock.elapsed();
  return made;
}

Plan TileRenderer::render(const Scene& scene, std::int64_t limit, const TilePlace& place, SampleRaster& raster,
                          const Watcher& watcher) {
  Plan made = plan(scene, place.picture, limit, watcher);
  const Size size{raster.raster().width, raster.raster().height};
  Pass pass{.corner = corner_offset(place.to_picture ? size : place.picture, place.first_row, 0),
            .stride = place.stride,
            .run_quota = 16 * run_quota,
            .places = place.places};
  if (place.to_picture) {
    made = made.for_raster(place.picture, size, *place.to_picture);
  } else if (size == place.picture && place.stride == 1 && place.places == nullptr) {
    pass.symmetry = exact_symmetry(scene, made.arithmetic);
  }
  raster.prepare_for(made);
  const Stopwatch clock;
  for (double done = 0; !raster.is_complete(); watcher.report(done)) {
    const Sweep sweep = raster.advance(made, pass, next_slice());
    times_.kernels += sweep.busy;
    done = std::max(done, 0.98 * sweep.progress());
  }
  times_.pixels += clock.elapsed();
  return made;
}

}  // namespace escapade
