// Anti-aliasing: further samples of the pixels that need them, summed in linear light, a little at a time.
#pragma once

#include "render/engine/sampling/sample_raster.h"

namespace escapade {

class Supersampler {
 public:
  /// It iterates about `band_pixels` at a time.
  Supersampler(MemoryPool& pool, Sampling sampling, std::size_t band_pixels)
      : pool_(pool), sampling_(sampling), band_pixels_(band_pixels) {}

  /// Starts the sums from `centres`: the finished rows of `picture` from `first_row` down. That is a multiple of
  /// cell_side.
  void start(const Raster& centres, const ColourMap& colours, Size picture, int first_row, int samples);
  void stop();
  /// Works for about `budget`, and says whether the sums changed.
  bool work(const Plan& plan, const ColourMap& colours, const Channels& channels, Seconds budget);

  [[nodiscard]] bool is_started() const { return samples_ > 0; }
  [[nodiscard]] bool is_done() const { return sample_ >= samples_; }
  [[nodiscard]] double progress() const;
  /// Null unless started.
  [[nodiscard]] const Light* sums() const { return is_started() ? sums_.as<Light>() : nullptr; }

 private:
  void accumulate(const Raster& raster, const ColourMap& colours);
  [[nodiscard]] Cell* band_cells() const;

  MemoryPool& pool_;
  Sampling sampling_;
  std::size_t band_pixels_;
  /// A band of rows at a time, to bound the memory for samples that are summed and thrown away.
  std::optional<SampleRaster> band_;
  Memory sums_;
  Memory cells_;
  Size picture_;
  int first_row_ = 0;
  int rows_ = 0;
  int samples_ = 0;
  int sample_ = 0;
  int row_ = 0;
};

}  // namespace escapade
