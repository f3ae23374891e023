#include "app/explorer/control/c_mover.h"

namespace escapade {
namespace {

constexpr Seconds patience{0.004};

void show_whole_set(Scene& scene, const Point& c) {
  scene.view = Scene::home_view(SetKind::julia, scene.formula);
  scene.c = c;
}

}  // namespace

void CMover::pause() {
  if (is_playing()) motion_ = Aimed(aimed());
}

void CMover::stop() {
  motion_ = AtRest{};
  task_.reset();
}

void CMover::tick(Scene& scene, Following following, Seconds elapsed) {
  if (!is_moving()) return;
  if (auto* const on_path = std::get_if<OnPath>(&motion_)) {
    on_path->turns += on_path->turns_per_second * elapsed.count();
    on_path->c = on_path->path.at(on_path->turns);
  }
  const Aimed goal = aimed();
  // With following off, the user wants the view to stay while c is dragged.
  const bool must_stay = following == Following::off && goal.change == CChange::gradual;
  if (following == Following::on && can_follow(scene)) {
    follow(scene, goal);
  } else if (must_stay || survives_move(scene, goal.c)) {
    scene.c = goal.c;
  } else {
    show_whole_set(scene, goal.c);
  }
  if (scene.c == goal.c && !is_playing()) stop();
}

void CMover::follow(Scene& scene, const Aimed& goal) {
  // A result for a view that has since been left is of no use.
  if (task_ && (start_.view != scene.view || start_.c != scene.c)) task_.reset();
  if (!task_ && scene.c != goal.c) {
    start_ = scene;
    task_.emplace([scene, goal](const Watcher& watcher) { return follow_c(scene, goal.c, watcher); });
  }
  if (!task_ || !task_->ready(patience)) return;
  Task<Scene> task = std::move(*task_);
  task_.reset();
  try {
    const Scene followed = task.take();
    scene.view = followed.view;
    scene.c = followed.c;
  } catch (const LostStructure&) {
    if (goal.change == CChange::gradual) {
      stop();
      throw;
    }
    show_whole_set(scene, goal.c);
  }
}

}  // namespace escapade
