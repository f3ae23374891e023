#include "render/platform/thread_pool.h"

#include <sched.h>

namespace escapade {

ThreadPool::ThreadPool(unsigned threads, Priority priority) {
  for (unsigned i = 1; i < threads; ++i) {
    workers_.emplace_back([this, priority](const std::stop_token& stop) {
      take_priority(priority);
      serve(stop);
    });
  }
}

unsigned ThreadPool::available_cores() {
  cpu_set_t cores;
  if (sched_getaffinity(0, sizeof cores, &cores) == 0) return static_cast<unsigned>(CPU_COUNT(&cores));
  return std::max(1U, std::thread::hardware_concurrency());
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
  std::unique_lock lock(mutex_);
  finished_.wait(lock, [this] { return running_ == 0; });
}

void ThreadPool::serve(const std::stop_token& stop) {
  std::uint64_t served = 0;
  std::unique_lock lock(mutex_);
  while (started_.wait(lock, stop, [&] { return round_ != served; })) {
    served = round_;
    lock.unlock();
    (*work_)();
    lock.lock();
    if (--running_ == 0) finished_.notify_one();
  }
}

}  // namespace escapade
