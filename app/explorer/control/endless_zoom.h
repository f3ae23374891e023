// Zooms for ever at a point where the picture repeats. After each lap the view leaps back, so the cost stays the same.
#pragma once

#include "render/platform/watcher.h"
#include "render/scene/self_similarity.h"

namespace escapade {

class EndlessZoom {
 public:
  /// It sets out from the view of `scene`, and comes to the loop without a break. Throws InputError.
  EndlessZoom(const SelfSimilarity& similarity, const Scene& scene);

  /// Takes the scene on by that many doublings. Any change that was made to its look or its limit stays. `fitted` are
  /// the levels that its picture has now.
  void advance(Scene& scene, double octaves, const Levels& fitted);
  /// Lets the colours fit the view again, unless the user had locked them.
  void end(Scene& scene) const;

  [[nodiscard]] bool suits(const Scene& scene) const { return scene.same_iteration(start_); }
  /// How often it has leapt back.
  [[nodiscard]] std::int64_t lap() const { return lap_; }

 private:
  ZoomLoop loop_;
  Scene start_;  ///< Of the loop.
  Scene shown_;
  double laps_;  ///< From the start of the loop: negative on the way there, and then below 1.
  std::int64_t lap_ = 0;
  bool has_locked_levels_ = false;
  // At first the point is off centre, and the view may have another stretch.
  ScreenOffset first_place_;
  Stretch first_stretch_;
  double octaves_gone_ = 0;
};

}  // namespace escapade
