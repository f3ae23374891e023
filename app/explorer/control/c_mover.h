// Changes c, taking a zoomed Julia view along. At great depth that takes longer than a frame, so it runs in the
// background and skips to the latest c asked for.
#pragma once

#include "render/navigate/follow.h"
#include "render/platform/task.h"

namespace escapade {

enum class CChange : std::uint8_t {
  gradual,  ///< If the structure is lost, c stops there.
  jump,     ///< c gets there in any case, if need be with a view of the whole set.
};

class CMover {
 public:
  void aim(const Point& c, CChange change);
  /// Where c will be.
  [[nodiscard]] const Point& goal(const Scene& scene) const { return goal_ ? *goal_ : scene.c; }
  [[nodiscard]] bool is_moving() const { return goal_.has_value(); }
  void stop();

  /// For a Julia scene. Throws LostStructure.
  void tick(Scene& scene, Following following);

 private:
  void follow(Scene& scene, const Point& goal);

  std::optional<Point> goal_;
  CChange change_ = CChange::gradual;
  Scene start_;
  std::optional<Task<Scene>> task_;
};

}  // namespace escapade
