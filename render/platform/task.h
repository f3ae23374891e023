// Long work on a thread of its own, with progress and cancellation.
#pragma once

#include <algorithm>
#include <atomic>
#include <chrono>
#include <functional>
#include <future>
#include <memory>
#include <thread>

#include "render/platform/system.h"
#include "render/platform/watcher.h"

namespace escapade {

/// Destroying a task cancels it and waits for it.
template <class Result>
class Task {
 public:
  explicit Task(std::function<Result(const Watcher&)> work, Priority priority = Priority::normal) {
    std::packaged_task<Result(const Watcher&)> packaged(std::move(work));
    result_ = packaged.get_future();
    priority = std::max(priority, inherited_priority());
    thread_ =
        std::jthread([packaged = std::move(packaged), progress = progress_, priority](std::stop_token stop) mutable {
          take_priority(priority);
          packaged(Watcher{std::move(stop), [progress](double done) { *progress = done; }});
        });
  }

  /// Waits for at most `patience`.
  [[nodiscard]] bool ready(Seconds patience = {}) const {
    return result_.wait_for(patience) == std::future_status::ready;
  }
  /// Waits, then returns the result or throws what the work threw. Call once.
  Result take() { return result_.get(); }
  void cancel() { thread_.request_stop(); }
  [[nodiscard]] double progress() const { return *progress_; }
  [[nodiscard]] Seconds age() const { return started_.elapsed(); }

 private:
  Stopwatch started_;
  std::shared_ptr<std::atomic<double>> progress_ = std::make_shared<std::atomic<double>>(0);
  std::future<Result> result_;
  std::jthread thread_;
};

}  // namespace escapade
