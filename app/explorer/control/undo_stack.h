// Undo and redo of any value, one step a gesture.
#pragma once

#include <deque>
#include <utility>

namespace escapade {

template <class State>
class UndoStack {
 public:
  explicit UndoStack(State start) : settled_(std::move(start)) {}

  /// Call as a gesture begins: what has changed since the last one becomes a step.
  void checkpoint(const State& now) {
    if (now == settled_) return;
    past_.push_back(std::exchange(settled_, now));
    if (past_.size() > most_steps) past_.pop_front();
    future_.clear();
  }

  void undo(State& now) { travel(now, past_, future_); }
  void redo(State& now) { travel(now, future_, past_); }
  [[nodiscard]] bool can_undo(const State& now) const { return !past_.empty() || now != settled_; }
  [[nodiscard]] bool can_redo(const State& now) const { return !future_.empty() && now == settled_; }

 private:
  static constexpr std::size_t most_steps = 1000;

  void travel(State& now, std::deque<State>& from, std::deque<State>& to) {
    checkpoint(now);
    if (from.empty()) return;
    to.push_back(std::exchange(settled_, std::move(from.back())));
    from.pop_back();
    now = settled_;
  }

  State settled_;
  std::deque<State> past_;
  std::deque<State> future_;
};

}  // namespace escapade
