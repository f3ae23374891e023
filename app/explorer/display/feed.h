// The ways that a rendered picture gets into a texture.
#pragma once

#include "cuda/gpu.h"
#include "render/engine/live/live_renderer.h"
#include "render/gl/texture.h"

namespace escapade {

/// Where the window gets CUDA from, so that tests can make it fail.
struct GpuAccess {
  BackendFactory make_backend = make_cuda_backend_for_display;
  std::function<std::unique_ptr<SharedBuffer>(Backend&, unsigned, std::size_t)> share = share_buffer;
  std::function<std::size_t()> free_bytes = free_card_memory;
};

struct Picture {
  gl::Texture texture;
  std::optional<Request> shown;  ///< What the texture holds.
  RenderStatus status;
};

class Feed {
 public:
  Feed() = default;
  Feed(const Feed&) = delete;
  Feed& operator=(const Feed&) = delete;
  virtual ~Feed() = default;

  /// Brings the picture nearer to the request, taking at most about `budget`. Throws DeviceError or std::bad_alloc.
  virtual void refresh(const Request& request, ScreenOffset focus, Seconds budget, Picture& picture) = 0;
  /// Tries a failed picture again.
  virtual void retry() = 0;
};

/// Renders on the calling thread, and paints into a mapped pixel buffer. Throws SharingError from `refresh`.
std::unique_ptr<Feed> make_interop_feed(std::unique_ptr<Backend> backend, const EngineOptions& options,
                                        const GpuAccess& gpu);

/// Renders on a thread of its own into host memory, and calls `wake` from there when it has news.
std::unique_ptr<Feed> make_worker_feed(std::unique_ptr<Backend> backend, const EngineOptions& options,
                                       std::function<void()> wake);

}  // namespace escapade
