// A few thousand samples of a view, fetched for its statistics: the automatic limit, and the levels of its colours.
#pragma once

#include <span>

#include "render/backend/backend.h"
#include "render/scene/scene.h"

namespace escapade {

/// None if nothing escapes.
std::optional<Levels> levels_of(std::span<const Sample> samples, const Scene& scene, std::int64_t limit);

class Survey {
 public:
  explicit Survey(Backend& backend) : backend_(backend) {}

  /// A pass of this stride, or any finer one, computes all the samples that a survey reads.
  static int stride_for(Size size);

  void take(const Raster& raster, PixelBox box);
  [[nodiscard]] Size cells() const { return cells_; }
  [[nodiscard]] std::span<const Sample> samples() const { return samples_; }
  /// None if nothing has escaped.
  [[nodiscard]] std::optional<Levels> levels(const Scene& scene, std::int64_t limit) const;

 private:
  Backend& backend_;
  Memory gathered_;
  Memory fetched_;
  Size cells_;
  std::span<const Sample> samples_;  ///< In `fetched_`.
};

}  // namespace escapade
