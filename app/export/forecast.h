// Puts a job's progress into words, with the time left.
#pragma once

#include <string>

#include "render/engine/plan/reference_keeper.h"

namespace escapade {

/// A job reports 0 while it prepares. A deep reference can take minutes, and says nothing about the rest.
class Forecast {
 public:
  /// Such as "40%  1 min 20 s left". The time is left out while it is too early to say.
  std::string describe(double done, Seconds elapsed);

 private:
  Seconds prepared_{};
  double done_ = 0;
  Seconds advanced_at_{};  ///< When that last grew.
};

/// Such as "Perhaps 20 s left, at most 3 min 5 s".
std::string time_left(const ReferenceWait& wait);

}  // namespace escapade
