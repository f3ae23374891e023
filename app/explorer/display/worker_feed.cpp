#include <algorithm>
#include <condition_variable>
#include <mutex>
#include <utility>

#include "app/explorer/display/feed.h"
#include "render/platform/system.h"

namespace escapade {
namespace {

constexpr Seconds shortest_slice{0.014};
constexpr Seconds rest_slice{0.012};
/// While there is only the progress of a reference to show, more frames would just take its cores.
constexpr Seconds waiting_slice{0.2};

class WorkerFeed final : public Feed {
 public:
  WorkerFeed(std::unique_ptr<Backend> backend, const EngineOptions& options, std::function<void()> wake)
      : backend_(std::move(backend)),
        renderer_(*backend_, options),
        wake_(std::move(wake)),
        thread_([this](const std::stop_token& stop) { serve(stop); }) {}

  void refresh(const Request& request, ScreenOffset focus, Seconds /*budget*/, Picture& picture) override {
    const std::scoped_lock lock(mutex_);
    if (failure_) std::rethrow_exception(failure_);
    focus_ = focus;
    if (request != request_) {
      request_ = request;
      is_new_ = true;
      asked_.notify_one();
    }
    if (ready_request_) {
      picture.texture.upload(ready_request_->size.width, ready_request_->size.height, gl::Layout::rgba,
                             ready_.as<void>());
      picture.shown = std::exchange(ready_request_, std::nullopt);
    }
    picture.status = status_;
    if (!status_.is_busy() && (is_new_ || is_working_)) picture.status.stage = Stage::sampling;
  }

  void retry() override {
    const std::scoped_lock lock(mutex_);
    is_new_ = status_.stage == Stage::failed || is_new_;
    asked_.notify_one();
  }

 private:
  void serve(const std::stop_token& stop) {
    take_priority(Priority::behind_window);
    try {
      while (wait_for_work(stop)) work();
    } catch (const std::exception&) {
      const std::scoped_lock lock(mutex_);
      failure_ = std::current_exception();
      wake_();
    }
  }

  bool wait_for_work(const std::stop_token& stop) {
    std::unique_lock lock(mutex_);
    const auto is_asked = [this] { return is_new_; };
    if (!status_.is_busy()) asked_.wait(lock, stop, is_asked);
    if (status_.stage == Stage::resting) asked_.wait_for(lock, stop, rest_slice, is_asked);
    if (stop.stop_requested()) return false;
    is_moving_ = std::exchange(is_new_, false);
    is_working_ = true;
    current_ = request_;
    renderer_.look_at(focus_);
    if (is_moving_) renderer_.retry();
    return true;
  }

  void work() {
    renderer_.show(current_);
    // Painting must not crowd out iterating, least of all when nobody is waiting for the next frame.
    renderer_.work(std::max(shortest_slice, paint_time_ * (is_moving_ ? 1 : 3)));
    const bool paints = renderer_.needs_paint();
    if (paints) paint();
    const std::scoped_lock lock(mutex_);
    if (paints) {
      std::swap(back_, ready_);
      ready_request_ = renderer_.shown();
    }
    const Stage before = std::exchange(status_, renderer_.status()).stage;
    is_working_ = false;
    const bool only_waits = !paints && before == Stage::reference && status_.stage == Stage::reference;
    if (only_waits && since_wake_.elapsed() < waiting_slice) return;
    since_wake_ = {};
    wake_();
  }

  void paint() {
    const std::size_t bytes = renderer_.shown().size.area() * sizeof(ScreenPixel);
    if (back_.bytes() != bytes) back_ = backend_->allocate_host(bytes);
    const Stopwatch clock;
    if (backend_->info().shares_host_memory) {
      renderer_.paint(back_.as<ScreenPixel>());
    } else {
      backend_->fit(screen_, bytes);
      renderer_.paint(screen_.as<ScreenPixel>());
      backend_->copy(back_.as<void>(), screen_.as<void>(), bytes);
    }
    paint_time_ = clock.elapsed();
  }

  // The worker's own.
  std::unique_ptr<Backend> backend_;
  LiveRenderer renderer_;
  std::function<void()> wake_;
  Request current_;
  Memory screen_;
  Memory back_;
  Seconds paint_time_{};
  Stopwatch since_wake_;
  bool is_moving_ = false;

  // Under the mutex.
  std::mutex mutex_;
  std::condition_variable_any asked_;
  Request request_;
  ScreenOffset focus_{};
  bool is_new_ = false;
  bool is_working_ = false;
  Memory ready_;
  std::optional<Request> ready_request_;
  RenderStatus status_{Stage::settled};
  std::exception_ptr failure_;

  std::jthread thread_;
};

}  // namespace

std::unique_ptr<Feed> make_worker_feed(std::unique_ptr<Backend> backend, const EngineOptions& options,
                                       std::function<void()> wake) {
  return std::make_unique<WorkerFeed>(std::move(backend), options, std::move(wake));
}

}  // namespace escapade
