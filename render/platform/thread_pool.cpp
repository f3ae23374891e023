#include "render/platform/thread_pool.h"

#include "render/platform/watcher.h"

namespace escapade {
namespace {

/// Waking a thread takes longer than some jobs do, so one stays awake for a moment. False if that was in vain.
bool happens_soon(const auto& condition) {
  constexpr Seconds moment{100e-6};
  for (const Stopwatch clock; !condition();) {
    if (clock.elapsed() > moment) return false;
  }
  return true;
}

}  // namespace

ThreadPool::ThreadPool(unsigned threads, Priority priority) {
  priority = std::max(priority, inherited_priority());
  for (unsigned i = 1; i < threads; ++i) {
    workers_.emplace_back([this, priority](const std::stop_token& stop) {
      take_priority(priority);
      serve(stop);
    });
  }
}

void ThreadPool::run(const std::function<void()>& work) {
  {
    const std::scoped_lock lock(mutex_);
    work_ = &work;
    running_ = workers_.size();
    ++round_;
  }
  started_.notify_all();
  work();
  const auto all_have_finished = [this] { return running_ == 0; };
  if (happens_soon(all_have_finished)) return;
  std::unique_lock lock(mutex_);
  finished_.wait(lock, all_have_finished);
}

void ThreadPool::serve(const std::stop_token& stop) {
  for (std::uint64_t served = 0;; ++served) {
    const auto has_work = [&] { return round_ != served; };
    if (!happens_soon([&] { return has_work() || stop.stop_requested(); }) || !has_work()) {
      std::unique_lock lock(mutex_);
      if (!started_.wait(lock, stop, has_work)) return;
    }
    (*work_)();
    if (--running_ > 0) continue;
    const std::scoped_lock lock(mutex_);
    finished_.notify_one();
  }
}

void share_out(std::size_t count, std::size_t part, const std::function<void(std::size_t, std::size_t)>& work) {
  std::atomic<std::size_t> next = 0;
  std::once_flag has_failed;
  std::exception_ptr failure;
  const std::size_t threads = std::clamp<std::size_t>(count / part, 1, ThreadPool::available_cores());
  ThreadPool(static_cast<unsigned>(threads)).run([&] {
    try {
      for (std::size_t first = next.fetch_add(part); first < count; first = next.fetch_add(part))
        work(first, std::min(first + part, count));
    } catch (...) {
      std::call_once(has_failed, [&failure] { failure = std::current_exception(); });
    }
  });
  if (failure) std::rethrow_exception(failure);
}

}  // namespace escapade
