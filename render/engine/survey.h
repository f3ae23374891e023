// Statistics of a view, from a few thousand of its samples: the automatic iteration limit, and the levels of its
// colours.
#pragma once

#include <span>

#include "render/engine/backend.h"
#include "render/scene/scene.h"

namespace escapade {

constexpr std::int64_t first_automatic_limit = 1024;

class Survey {
 public:
  explicit Survey(Backend& backend) : backend_(backend) {}

  /// A pass of this stride, or any finer one, computes all the samples that a survey reads.
  static int stride_for(Size size);

  void take(const Layer& layer);
  /// The share of the samples that need no more work at this limit.
  [[nodiscard]] double share_final(std::int64_t limit) const;
  /// The lowest limit that leaves no false black, if that is at most `limit`; else the next one to try. It depends
  /// only on the picture, not on the limits tried before. All samples must be final.
  [[nodiscard]] std::int64_t automatic_limit(const Scene& scene, std::int64_t limit) const;
  /// None if nothing has escaped.
  [[nodiscard]] std::optional<Levels> levels(const Scene& scene, std::int64_t limit) const;

 private:
  Backend& backend_;
  Memory gathered_;
  Memory fetched_;
  std::span<const Sample> samples_;  ///< In `fetched_`.
};

}  // namespace escapade
