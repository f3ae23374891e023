// A live picture, by the best route that works: CUDA with interop, CUDA with a copy, or the CPU.
#pragma once

#include "app/explorer/display/feed.h"
#include "app/export/backends.h"

namespace escapade {

enum class Route : std::uint8_t { interop, copy, cpu };

class Canvas {
 public:
  /// Throws DeviceError if CUDA is asked for by name and cannot start.
  Canvas(BackendChoice choice, EngineOptions options, GpuAccess gpu, std::function<void()> wake);

  /// Falls back to a plainer route if the present one fails.
  void refresh(const Request& request, Seconds budget);
  void set_options(EngineOptions options);

  [[nodiscard]] const Picture& picture() const { return picture_; }
  [[nodiscard]] Route route() const { return route_; }
  /// Such as "CUDA interop".
  [[nodiscard]] const char* route_name() const;
  [[nodiscard]] const std::string& device() const { return device_; }
  /// Why a better route is not in use; empty if there is none, or it was not wanted.
  [[nodiscard]] const std::string& fallback_reason() const { return reason_; }
  /// Whether the work happens within `refresh`, which then has to be called again without waiting for an event.
  [[nodiscard]] bool needs_frames() const { return route_ == Route::interop && picture_.status.is_busy(); }

 private:
  void take(Route route);
  void fall_back(Route route, const std::string& reason);

  EngineOptions options_;
  GpuAccess gpu_;
  std::function<void()> wake_;
  Route route_ = Route::cpu;
  std::string device_;
  std::string reason_;
  Picture picture_;
  std::unique_ptr<Feed> feed_;
};

}  // namespace escapade
