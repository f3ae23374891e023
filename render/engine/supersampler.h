// Anti-aliasing: further samples of each pixel, summed in linear light, a little at a time.
#pragma once

#include "render/engine/layer_store.h"

namespace escapade {

/// Runs of a walker before a pixel gives way to others.
constexpr std::uint32_t run_quota = 2048;

class Supersampler {
 public:
  explicit Supersampler(Backend& backend) : backend_(backend), band_(backend) {}

  /// Starts the sums from `centres`: the finished rows of `picture` from `first_row` down.
  void start(const Layer& centres, const ColourMap& colours, Size picture, int first_row, int samples);
  void stop() { samples_ = 0; }
  /// Works for about `budget`, and says whether the sums changed.
  bool work(const AnyWalker& walker, const ColourMap& colours, DetailKind detail, Seconds budget);

  [[nodiscard]] bool is_started() const { return samples_ > 0; }
  [[nodiscard]] bool is_done() const { return sample_ >= samples_; }
  [[nodiscard]] double progress() const;
  /// Null unless started.
  [[nodiscard]] const Light* sums() const { return is_started() ? sums_.as<Light>() : nullptr; }

 private:
  Backend& backend_;
  /// A band of rows at a time, to bound the memory for samples that are summed and thrown away.
  LayerStore band_;
  Memory sums_;
  Size picture_;
  int first_row_ = 0;
  int rows_ = 0;
  int samples_ = 0;
  int sample_ = 0;
  int row_ = 0;
  Contents contents_ = Contents::garbage;
  Sweep sweep_;
};

}  // namespace escapade
