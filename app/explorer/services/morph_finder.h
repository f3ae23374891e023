// Finds the real places of a morphing's steps in the background, one after another.
#pragma once

#include <fmt/format.h>

#include "app/explorer/control/session.h"
#include "render/platform/task.h"

namespace escapade {

class MorphFinder {
 public:
  /// Call in each frame. Throws std::runtime_error, once, for a step that has no real place.
  void serve(Session& session) {
    MorphStudio* const studio = session.morphing();
    if (studio == nullptr || studio->questions_asked() != question_number_) task_.reset();
    if (studio == nullptr) return;
    if (task_ && task_->ready()) {
      Task<MorphStep> done = std::move(*task_);
      task_.reset();
      try {
        studio->answer(done.take());
      } catch (const std::exception& error) {
        studio->give_up();
        session.morph_state = Morphing::choosing;
        throw std::runtime_error(fmt::format("step {} is dropped: {}", studio->steps().size() + 1, error.what()));
      }
    }
    const std::optional<MorphStudio::Question> question = task_ ? std::nullopt : studio->question();
    if (!question) return;
    question_number_ = studio->questions_asked();
    task_.emplace(
        [asked = *question](const Watcher& watcher) { return find_morph_step(asked.scene, asked.click, watcher); },
        Priority::background);
  }

  [[nodiscard]] bool is_busy() const { return task_.has_value(); }

 private:
  std::optional<Task<MorphStep>> task_;
  int question_number_ = 0;
};

}  // namespace escapade
