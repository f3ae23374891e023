// All that the rest of the program sees of CUDA. In a build without it, each function throws DeviceError.
#pragma once

#include "render/backend/backend.h"

namespace escapade {

/// There is no card, no driver, or no CUDA in this build, as opposed to one that fails.
struct NoDevice : DeviceError {
  using DeviceError::DeviceError;
};

/// The card works, but cannot write OpenGL's buffer. Copying frames through the host still can.
struct SharingError : DeviceError {
  using DeviceError::DeviceError;
};

/// Starts the first usable device. Throws DeviceError with the reason if there is none.
std::unique_ptr<Backend> make_cuda_backend();

/// The same, but prefers the device that drives the current OpenGL context.
std::unique_ptr<Backend> make_cuda_backend_for_display();

/// Indented lines on the build, the driver and each card, with the remedy for whatever is wrong. It does not throw.
std::string describe_cuda();

struct DeviceMemory {
  std::size_t free = 0;
  std::size_t total = 0;
};

/// In bytes, whatever program uses them.
DeviceMemory memory_of_card(int device = 0);

/// Summed over the cards that can be started.
std::size_t free_card_memory();

/// An OpenGL pixel buffer that a backend's kernels can write.
class SharedBuffer {
 public:
  SharedBuffer() = default;
  SharedBuffer(const SharedBuffer&) = delete;
  SharedBuffer& operator=(const SharedBuffer&) = delete;
  virtual ~SharedBuffer() = default;

  /// Maps the buffer, has `paint` queue work that overwrites all of it, and unmaps it.
  virtual void write(const std::function<void(ScreenPixel*)>& paint) = 0;
};

/// Registers a pixel buffer of `bytes` with a CUDA backend. The buffer must not be resized or deleted meanwhile.
std::unique_ptr<SharedBuffer> share_buffer(Backend& backend, unsigned buffer, std::size_t bytes);

}  // namespace escapade
