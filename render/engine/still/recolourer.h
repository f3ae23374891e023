// Colours samples that come from the host, without iterating.
#pragma once

#include "render/engine/sampling/colour_mapper.h"
#include "render/engine/sampling/sample_raster.h"
#include "render/math/samples/host_raster.h"

namespace escapade {

/// Copies whole rows of a raster that has not been shifted.
void fetch_rows(Backend& backend, const Raster& raster, int first_row, int count, const Channels& channels,
                HostRaster& rows);

class Recolourer {
 public:
  explicit Recolourer(Backend& backend) : backend_(backend), pool_(backend), samples_(pool_), mapper_(backend) {}

  /// Each pixel becomes the mean of a square of `shrink` by `shrink` samples. The scene has the channels of the rows,
  /// and fixes its limit and levels. `view_rows` of the pixels make the view's height.
  void colour(const HostRaster& rows, const Scene& scene, int shrink, int view_rows);

  // The pixels that it has made. Each is valid until the next call.
  std::span<const Light> lights();
  std::span<const std::uint8_t> rgb(int first_row, BitDepth depth);

 private:
  [[nodiscard]] DevelopJob job() const;

  Backend& backend_;
  MemoryPool pool_;
  SampleRaster samples_;
  ColourMapper mapper_;
  Colours colours_{};
  Size size_;
  Memory fine_;
  Memory sums_;
  Memory output_;
  std::vector<Light> lights_;
  std::vector<std::uint8_t> rgb_;
};

}  // namespace escapade
