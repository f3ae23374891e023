#include "app/explorer/control/c_mover.h"

namespace escapade {
namespace {

constexpr Seconds patience{0.004};

void show_whole_set(Scene& scene, const Point& c) {
  scene.view = Scene::home_view(SetKind::julia, scene.formula);
  scene.c = c;
}

}  // namespace

void CMover::aim(const Point& c, CChange change) {
  goal_ = c;
  change_ = change;
}

void CMover::stop() {
  goal_.reset();
  task_.reset();
}

void CMover::tick(Scene& scene, Following following) {
  if (!goal_) return;
  const Point goal = *goal_;
  // With following off, the user wants the view to stay while c is dragged.
  const bool must_stay = following == Following::off && change_ == CChange::gradual;
  if (following == Following::on && can_follow(scene)) {
    follow(scene, goal);
  } else if (must_stay || survives_move(scene, goal)) {
    scene.c = goal;
  } else {
    show_whole_set(scene, goal);
  }
  if (scene.c == goal) stop();
}

void CMover::follow(Scene& scene, const Point& goal) {
  // A result for a view that has since been left is of no use.
  if (task_ && (start_.view != scene.view || start_.c != scene.c)) task_.reset();
  if (!task_ && scene.c != goal) {
    start_ = scene;
    task_.emplace([scene, goal](const Watcher& watcher) { return follow_c(scene, goal, watcher); });
  }
  if (!task_ || !task_->ready(patience)) return;
  Task<Scene> task = std::move(*task_);
  stop();
  try {
    const Scene followed = task.take();
    scene.view = followed.view;
    scene.c = followed.c;
    goal_ = goal;
  } catch (const LostStructure&) {
    if (change_ == CChange::gradual) throw;
    show_whole_set(scene, goal);
  }
}

}  // namespace escapade
