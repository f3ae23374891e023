#include "app/explorer/display/canvas.h"

#include <utility>

#include "render/cpu/cpu_backend.h"
#include "render/platform/system.h"

namespace escapade {
namespace {

constexpr Seconds look_interval{1};
constexpr std::size_t worthwhile_bytes = std::size_t{64} << 20;

}  // namespace

Canvas::Canvas(BackendChoice choice, EngineOptions options, GpuAccess gpu, std::function<void()> wake)
    : options_(std::move(options)), gpu_(std::move(gpu)), wake_(std::move(wake)) {
  try {
    take(choice == BackendChoice::cpu ? Route::cpu : Route::interop);
  } catch (const DeviceError& error) {
    fall_back(Route::cpu, reason_to_fall_back(choice, error));
    if (dynamic_cast<const DeviceFull*>(&error) != nullptr) shortage_ = {0, 0, {}};
  }
}

void Canvas::take(Route route) {
  feed_.reset();
  std::unique_ptr<Backend> backend =
      route == Route::cpu ? make_cpu_backend(Priority::behind_window) : gpu_.make_backend();
  backend_ = backend->info();
  feed_ = route == Route::interop ? make_interop_feed(std::move(backend), options_, gpu_)
                                  : make_worker_feed(std::move(backend), options_, wake_);
  route_ = route;
}

void Canvas::fall_back(Route route, const std::string& reason) {
  reason_ = reason;
  try {
    take(route);
  } catch (const DeviceError& error) {
    reason_ = error.what();
    take(Route::cpu);
  }
}

void Canvas::refresh(const Request& request, ScreenOffset focus, Seconds budget) {
  if (given_up_ == request) return;
  given_up_.reset();
  try {
    return_to_card(request);
    refresh_by_any_route(request, focus, budget);
  } catch (const std::bad_alloc& error) {
    give_up(request, error);
  } catch (const std::system_error& error) {
    // A thread that cannot get its stack.
    give_up(request, error);
  }
}

void Canvas::refresh_by_any_route(const Request& request, ScreenOffset focus, Seconds budget) {
  for (;;) {
    try {
      if (!feed_) take(route_);
      feed_->refresh(request, focus, budget, picture_);
      return;
    } catch (const SharingError& error) {
      fall_back(Route::copy, error.what());
    } catch (const DeviceFull& error) {
      fall_back(Route::cpu, error.what() + std::string("; the card is used again once it has room"));
      shortage_ = {gpu_.free_bytes(), request.size.area(), {}};
    } catch (const DeviceError& error) {
      fall_back(Route::cpu, error.what());
    }
  }
}

void Canvas::return_to_card(const Request& request) {
  if (!shortage_) return;
  const bool is_smaller = 5 * request.size.area() < 4 * shortage_->pixels;
  if (!is_smaller) {
    if (shortage_->since_look.elapsed() < look_interval) return;
    shortage_->since_look = {};
    if (gpu_.free_bytes() < shortage_->free_bytes + worthwhile_bytes) return;
  }
  shortage_.reset();
  reason_.clear();
  feed_.reset();
  route_ = Route::interop;
}

void Canvas::give_up(const Request& request, const std::exception& error) {
  feed_.reset();
  given_up_ = request;
  picture_.status.stage = Stage::failed;
  picture_.status.failure = "the picture cannot be drawn: " + explain(error);
}

void Canvas::retry() {
  given_up_.reset();
  if (feed_) feed_->retry();
}

const char* Canvas::route_name() const {
  return route_ == Route::interop ? "CUDA interop" : route_ == Route::copy ? "CUDA copy" : "CPU";
}

}  // namespace escapade
