// A live picture, by the best route that works: CUDA with interop, CUDA with a copy, or the CPU.
#pragma once

#include "app/devices/backends.h"
#include "app/explorer/display/feed.h"

namespace escapade {

enum class Route : std::uint8_t { interop, copy, cpu };

class Canvas {
 public:
  /// Throws DeviceError if CUDA is asked for by name and cannot start.
  Canvas(BackendChoice choice, EngineOptions options, GpuAccess gpu, std::function<void()> wake);

  /// Falls back to a plainer route if the present one fails. If the host's memory runs out, the last picture stays,
  /// with a failure in its status.
  void refresh(const Request& request, ScreenOffset focus, Seconds budget);
  /// Tries a failed picture again.
  void retry();

  [[nodiscard]] const Picture& picture() const { return picture_; }
  [[nodiscard]] Route route() const { return route_; }
  /// Such as "CUDA interop".
  [[nodiscard]] const char* route_name() const;
  [[nodiscard]] const BackendInfo& backend() const { return backend_; }
  /// Why a better route is not in use; empty if there is none, or it was not wanted.
  [[nodiscard]] const std::string& fallback_reason() const { return reason_; }
  /// Whether the work happens within `refresh`, which then has to be called again without waiting for an event.
  [[nodiscard]] bool needs_frames() const { return route_ == Route::interop && picture_.status.is_busy(); }

 private:
  /// How things stood when the card's memory ran out.
  struct Shortage {
    std::size_t free_bytes;
    std::size_t pixels;
    Stopwatch since_look;
  };

  void take(Route route);
  void fall_back(Route route, const std::string& reason);
  void refresh_by_any_route(const Request& request, ScreenOffset focus, Seconds budget);
  void return_to_card(const Request& request);
  void give_up(const Request& request, const std::exception& error);

  EngineOptions options_;
  GpuAccess gpu_;
  std::function<void()> wake_;
  Route route_ = Route::cpu;
  BackendInfo backend_;
  std::string reason_;
  Picture picture_;
  std::optional<Shortage> shortage_;
  std::optional<Request> given_up_;  ///< For lack of memory.
  std::unique_ptr<Feed> feed_;       ///< Null after giving up, which frees all that it held.
};

}  // namespace escapade
