// Runs one function on every core at once.
#pragma once

#include <atomic>
#include <condition_variable>
#include <cstdint>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

#include "render/platform/system.h"

namespace escapade {

class ThreadPool {
 public:
  /// The calling thread counts as one.
  explicit ThreadPool(unsigned threads, Priority priority = Priority::normal);

  /// The cores that this process may use.
  static unsigned available_cores();

  [[nodiscard]] unsigned size() const { return static_cast<unsigned>(workers_.size()) + 1; }
  /// Returns when all have finished. `work` shares the job out itself, and must not throw.
  void run(const std::function<void()>& work);

 private:
  void serve(const std::stop_token& stop);

  std::mutex mutex_;
  std::condition_variable_any started_;
  std::condition_variable finished_;
  const std::function<void()>* work_ = nullptr;
  std::atomic<std::uint64_t> round_ = 0;
  std::atomic<std::size_t> running_ = 0;
  std::vector<std::jthread> workers_;
};

/// Calls `work(first, end)` for the numbers below `count`, at most `part` at a time, on as many cores as are worth
/// starting. Throws what `work` threw.
void share_out(std::size_t count, std::size_t part, const std::function<void(std::size_t, std::size_t)>& work);

}  // namespace escapade
