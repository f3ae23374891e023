// Changes c, taking a zoomed Julia view along. At great depth that takes longer than a frame, so it runs in the
// background and skips to the latest c asked for.
#pragma once

#include <utility>

#include "render/platform/task.h"
#include "render/reference/follow.h"

namespace escapade {

class CMover {
 public:
  void aim(const Point& c) { goal_ = c; }
  /// Where c will be.
  [[nodiscard]] const Point& goal(const Scene& scene) const { return goal_ ? *goal_ : scene.c; }
  [[nodiscard]] bool is_moving() const { return goal_.has_value(); }

  void stop() {
    goal_.reset();
    task_.reset();
  }

  /// Throws LostStructure.
  void tick(Scene& scene, Following following) {
    if (!goal_) return;
    if (following == Following::off || !can_follow(scene)) scene.c = *goal_;
    // A result for a view that has since been left is of no use.
    if (task_ && (start_.view != scene.view || start_.c != scene.c)) task_.reset();
    if (!task_ && scene.c != *goal_) {
      start_ = scene;
      task_.emplace([scene, c = *goal_](const Watcher& watcher) { return follow_c(scene, c, watcher); });
    }
    if (task_ && task_->ready(patience)) {
      Task<Scene> task = std::move(*task_);
      // If the structure is lost, c stays where it is.
      const std::optional<Point> goal = std::exchange(goal_, std::nullopt);
      task_.reset();
      const Scene followed = task.take();
      goal_ = goal;
      scene.view = followed.view;
      scene.c = followed.c;
    }
    if (scene.c == goal_) stop();
  }

 private:
  static constexpr Seconds patience{0.004};

  std::optional<Point> goal_;
  Scene start_;
  std::optional<Task<Scene>> task_;
};

}  // namespace escapade
