// Fills in the walker that iterates a scene of a typed formula, and keeps its code and its loops ready.
#pragma once

#include "render/backend/backend.h"
#include "render/engine/loops/loop_writer.h"
#include "render/engine/plan/walkers.h"

namespace escapade {

class TypedReference;

/// The view cannot be drawn rightly. It carries a sentence for the user.
struct BeyondReach : std::runtime_error {
  using std::runtime_error::runtime_error;
};

class TypedJobs {
 public:
  explicit TypedJobs(Backend& backend) : backend_(backend) {}

  // A job holds until the next is made.

  WalkJob direct(const Scene& scene, Size size, std::int64_t limit, Precision precision);
  /// `table` is the backend's copy of the reference's block. Throws BeyondReach.
  WalkJob perturbed(const Scene& scene, Size size, const ReferenceNeed& need, const Reference& reference,
                    const std::byte* table, Skipping skipping);

  /// The job of a screen, made to sample a sheet that lies over it.
  static WalkJob for_sheet(const WalkJob& job, Size screen, Size sheet, const PictureMap<double>& to_screen);

 private:
  template <class Walker>
  WalkJob completed(Walker walker, const Scene& scene);

  Backend& backend_;
  std::vector<std::byte> code_bytes_;
  Memory code_;
  std::optional<std::pair<std::string, LoopWishes>> written_for_;
  std::shared_ptr<const LoopProgram> loops_;
};

}  // namespace escapade
