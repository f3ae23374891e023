// A point round which the picture repeats as the zoom deepens, and the loop that this gives.
#pragma once

#include "render/scene/scene.h"

namespace escapade {

/// The picture is the same again after this much zoom and turn, with every count higher by `counts`.
struct Repeat {
  double octaves = 0;
  double turn = 0;  ///< Degrees.
  std::int64_t counts = 0;
};

/// The orbit of `point` has z(preperiod + period) = z(preperiod), on a cycle that repels.
struct SelfSimilarity {
  Point point;
  std::int64_t preperiod = 0;
  std::int64_t period = 0;
  Repeat round;                ///< Once round the cycle.
  Stretch stretch;             ///< In which the picture is not skewed.
  double least_log2_zoom = 0;  ///< From here on, the eye cannot tell one round from the next.
};

/// A zoom whose end looks like its start.
class ZoomLoop {
 public:
  /// It starts at the scene's own depth if the picture repeats there. Throws InputError if it would pass the deepest
  /// zoom.
  ZoomLoop(const SelfSimilarity& similarity, const Scene& scene);

  /// As many rounds as make a lap of a good length, with a slow turn.
  [[nodiscard]] const Repeat& lap() const { return lap_; }
  [[nodiscard]] const Scene& start() const { return start_; }
  /// That many laps on, or back. A fixed limit and fixed colours go along with the counts.
  [[nodiscard]] Scene at(double laps) const { return advanced(start_, laps); }
  /// The same from a copy of `start` with another look or limit.
  [[nodiscard]] Scene advanced(Scene scene, double laps) const;

 private:
  Repeat lap_;
  Scene start_;
};

}  // namespace escapade
