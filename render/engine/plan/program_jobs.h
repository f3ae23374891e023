// Fills in the walker that iterates a scene of a program, and keeps its loop ready.
#pragma once

#include "render/backend/backend.h"
#include "render/engine/plan/walkers.h"

namespace escapade {

class ProgramJobs {
 public:
  explicit ProgramJobs(Backend& backend) : backend_(backend) {}

  /// The same picture by a formula that is no program, where there is one and the view needs it or loses nothing by it.
  std::optional<Scene> stand_in(const Scene& scene, Size size);

  /// It holds until the next is made. Throws BeyondReach.
  WalkJob direct(const Scene& scene, Size size, std::int64_t limit);

 private:
  struct Written {
    Scene scene;
    std::shared_ptr<const LoopProgram> loops;
    std::optional<double> radius;
  };

  struct StandIn {
    Scene scene;
    std::optional<Scene> plain;  ///< None if there is none about that scene's centre.
  };

  Backend& backend_;
  std::optional<Written> written_;
  std::optional<StandIn> stand_in_;
  Memory constants_;
};

}  // namespace escapade
