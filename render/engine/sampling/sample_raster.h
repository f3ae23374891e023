// A Raster with the memory behind it, filled a slice of time at a time. Every picture, live or still, is made of these.
#pragma once

#include <array>
#include "render/backend/memory_pool.h"
#include "render/engine/plan/planner.h"
#include "render/engine/sampling/filling.h"

namespace escapade {

/// Runs of a walker before a pixel gives way to others.
constexpr std::uint32_t run_quota = 2048;

class SampleRaster {
 public:
  explicit SampleRaster(MemoryPool& pool) : pool_(pool) {}

  /// It becomes blank.
  void reshape(Size size, const Channels& channels);
  /// Every sample becomes pending.
  void clear();
  /// What was at (x, y) is now at (x + right, y + down), and what that exposes is pending.
  void shift(int right, int down);
  /// Gives up the memory in which pixels pause. Those that have will start again.
  void release_states();

  /// Makes room for the plan's paused pixels, and lets those of other plans start again. `advance` does it if need be.
  void prepare_for(const Plan& plan);
  /// Carries the sweep on for about `budget`. The raster and its contents are filled into `pass`.
  Sweep advance(const Plan& plan, Pass pass, Seconds budget);

  [[nodiscard]] const Raster& raster() const { return raster_; }
  [[nodiscard]] const Filling& filling() const { return filling_; }
  Filling& filling() { return filling_; }
  [[nodiscard]] bool is_complete() const { return filling_.state() == Fill::complete; }

 private:
  const PixelOffset* warped_places(const Warping& warping, PixelOffset corner);

  MemoryPool& pool_;
  Memory samples_;
  std::array<Memory, plane_count> planes_;
  Memory states_;
  Memory places_;  ///< Empty until a warped plan needs them.
  Raster raster_;
  Filling filling_;
  std::optional<std::uint64_t> epoch_;  ///< Of the plan that paused pixels may have come from.
};

/// Where the top left pixel is sampled in a band that starts at `first_row`. Sample 0 is the pixel's centre; later
/// ones spread evenly over the pixel.
PixelOffset corner_offset(Size picture, int first_row, int sample);

}  // namespace escapade
