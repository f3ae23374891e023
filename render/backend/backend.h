// The seam between the engine and the hardware. A backend only holds memory and runs the jobs of render/math.
#pragma once

#include <functional>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "render/math/jobs/jobs.h"
#include "render/platform/watcher.h"

namespace escapade {

/// A backend cannot start or has failed. Work can go on with another one.
struct DeviceError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// The card has no memory left. That does it no harm, so it can be tried again.
struct DeviceFull : DeviceError {
  using DeviceError::DeviceError;
};

/// Owns a block of memory, of the backend or of the host.
class Memory {
 public:
  Memory() = default;
  Memory(void* address, std::size_t bytes, std::function<void(void*)> release)
      : address_(address, std::move(release)), bytes_(bytes) {}

  template <class T>
  [[nodiscard]] T* as() const {
    return static_cast<T*>(address_.get());
  }
  [[nodiscard]] std::size_t bytes() const { return address_ ? bytes_ : 0; }

 private:
  std::unique_ptr<void, std::function<void(void*)>> address_;
  std::size_t bytes_ = 0;
};

/// How far a pass has got. A pass is over when it has been through its queue of tiles once.
struct Sweep {
  std::uint32_t next_tile = 0;
  std::uint32_t tiles = 0;
  bool left_work = false;    ///< Some pixel so far needs another pass.
  Seconds busy{};            ///< In the latest call alone, by the device's own clock.
  std::uint32_t opened = 0;  ///< The pixels that needed work, in the latest call alone.

  [[nodiscard]] bool is_over() const { return tiles != 0 && next_tile >= tiles; }
  [[nodiscard]] double progress() const { return tiles == 0 ? 0 : 1.0 * next_tile / tiles; }
};

struct BackendInfo {
  std::string name;    ///< As --backend has it.
  std::string device;  ///< For people.
  /// If so, its jobs can read and write any memory, and nothing has to be copied.
  bool shares_host_memory = true;
  bool fast_double = true;
  int lanes = 1;               ///< How many pixels it iterates at once. Fewer than that take about as long.
  std::size_t own_memory = 0;  ///< In bytes, unless it shares the host's.
  /// For each device that would have been preferred, a sentence on why it is not used.
  std::vector<std::string> passed_over;
};

/// Any call may throw DeviceError or std::bad_alloc. One thread at a time uses a backend; jobs run in the order given.
class Backend {
 public:
  Backend() = default;
  Backend(const Backend&) = delete;
  Backend& operator=(const Backend&) = delete;
  virtual ~Backend() = default;

  [[nodiscard]] virtual BackendInfo info() const = 0;
  /// Uninitialised.
  virtual Memory allocate(std::size_t bytes) = 0;
  /// Host memory that `copy` reaches quickly.
  virtual Memory allocate_host(std::size_t bytes) = 0;
  /// In either direction, after all earlier jobs.
  virtual void copy(void* to, const void* from, std::size_t bytes) = 0;
  /// Whether `iterate` would start at once. If the job's kernel must first be made, that is begun, and waited for at
  /// most `patience`.
  virtual bool prepare(const WalkJob& /*job*/, Seconds /*patience*/) { return true; }

  /// Carries a pass on for about `budget`, and waits for it.
  virtual Sweep iterate(const WalkJob& job, const Pass& pass, Sweep sweep, Seconds budget) = 0;
  /// May return before the job has run.
  virtual void run(const AnyPixelJob& job) = 0;
  /// Waits for all earlier jobs.
  virtual void finish() = 0;

  /// Makes `memory` hold at least `bytes`, and not far more. If it has to change, its contents are lost.
  void fit(Memory& memory, std::size_t bytes) {
    if (memory.bytes() >= bytes && memory.bytes() <= 2 * bytes) return;
    finish();
    memory = {};
    if (bytes > 0) memory = allocate(bytes);
  }
};

using BackendFactory = std::function<std::unique_ptr<Backend>()>;

}  // namespace escapade
