// How far an orbit that is being computed has got, for the threads that wait for it.
#pragma once

#include <atomic>

namespace escapade {

struct Milestone {
  /// The share of the way to the iteration limit. No orbit goes further, but most end sooner.
  std::atomic<double> of_limit = 0;
  /// A view that is so many octaves deep could be drawn from what there is.
  std::atomic<double> octaves = 0;
};

}  // namespace escapade
