#include "app/explorer/display/canvas.h"

#include <utility>

#include "render/cpu/cpu_backend.h"

namespace escapade {

Canvas::Canvas(BackendChoice choice, EngineOptions options, GpuAccess gpu, std::function<void()> wake)
    : options_(options), gpu_(std::move(gpu)), wake_(std::move(wake)) {
  try {
    take(choice == BackendChoice::cpu ? Route::cpu : Route::interop);
  } catch (const DeviceError& error) {
    if (choice == BackendChoice::cuda) throw DeviceError("the CUDA backend cannot run: " + explain_no_cuda(error));
    fall_back(Route::cpu, explain_no_cuda(error));
  }
}

void Canvas::take(Route route) {
  feed_.reset();
  std::unique_ptr<Backend> backend =
      route == Route::cpu ? make_cpu_backend(Priority::behind_window) : gpu_.make_backend();
  device_ = backend->info().device;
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

void Canvas::refresh(const Request& request, Seconds budget) {
  for (;;) {
    try {
      feed_->refresh(request, budget, picture_);
      return;
    } catch (const SharingError& error) {
      fall_back(Route::copy, error.what());
    } catch (const DeviceError& error) {
      fall_back(Route::cpu, error.what());
    }
  }
}

void Canvas::set_options(EngineOptions options) {
  if (std::exchange(options_, options) != options) fall_back(route_, std::string(reason_));
}

const char* Canvas::route_name() const {
  return route_ == Route::interop ? "CUDA interop" : route_ == Route::copy ? "CUDA copy" : "CPU";
}

}  // namespace escapade
