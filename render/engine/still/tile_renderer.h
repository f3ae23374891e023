// The unit of work of every finished picture, be it a band of a poster or a key frame of a video.
#pragma once

#include "render/engine/plan/frame.h"
#include "render/engine/plan/planner.h"
#include "render/engine/sampling/sample_raster.h"

namespace escapade {

/// Which points of a picture a raster samples.
struct TilePlace {
  Size picture;  ///< Its pixels decide the arithmetic.
  int first_row = 0;
  /// For a raster that is not whole rows of pixels: where its samples lie in the picture.
  std::optional<PictureMap<double>> to_picture;
  int stride = 1;                       ///< Only every so many samples of every so many rows are wanted.
  const PixelOffset* places = nullptr;  ///< In backend memory, for samples that lie on no grid.
};

struct TileTimes {
  Seconds reference{};  ///< Orbits and tables.
  Seconds pixels{};     ///< Iterating.
  Seconds kernels{};    ///< Of that, by the device's clock.
};

class TileRenderer {
 public:
  TileRenderer(Backend& backend, const EngineOptions& options, Reuse reuse)
      : planner_(backend, options, 0, reuse), slice_(options.slice), right_of_way_(options.right_of_way) {}

  /// Waits for an exact reference.
  Plan plan(const Scene& scene, Size picture, std::int64_t limit, const Watcher& watcher);
  /// Finishes the wanted samples of the raster, in short launches that give way to the window. Gives the plan.
  Plan render(const Scene& scene, std::int64_t limit, const TilePlace& place, SampleRaster& raster,
              const Watcher& watcher);

  [[nodiscard]] Seconds next_slice() const { return right_of_way_->wait_for_turn(slice_); }
  /// Since they were last taken.
  TileTimes take_times() { return std::exchange(times_, {}); }
  Planner& planner() { return planner_; }

 private:
  Planner planner_;
  Seconds slice_;
  std::shared_ptr<RightOfWay> right_of_way_;
  TileTimes times_;
};

}  // namespace escapade
