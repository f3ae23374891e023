// Lets kernels write an OpenGL pixel buffer, so that no pixel crosses to the host.
#include <bit>

#include "cuda/cuda_backend.h"

namespace escapade {
namespace {

class RegisteredBuffer final : public SharedBuffer {
 public:
  RegisteredBuffer(CudaBackend& backend, unsigned buffer, std::size_t bytes) : backend_(backend), bytes_(bytes) {
    static_cast<void>(backend.enter());
    CUgraphicsResource resource = nullptr;
    check_sharing(driver().cuGraphicsGLRegisterBuffer(&resource, buffer, CU_GRAPHICS_REGISTER_FLAGS_WRITE_DISCARD),
                  "share the pixel buffer with OpenGL");
    resource_.reset(resource);
  }

  void write(const std::function<void(ScreenPixel*)>& paint) override {
    CUstream stream = backend_.enter();
    CUgraphicsResource resource = resource_.get();
    check_sharing(driver().cuGraphicsMapResources(1, &resource, stream), "map the pixel buffer");
    try {
      CUdeviceptr pixels = 0;
      std::size_t bytes = 0;
      check_sharing(driver().cuGraphicsResourceGetMappedPointer(&pixels, &bytes, resource), "map the pixel buffer");
      if (bytes < bytes_) throw SharingError("CUDA mapped less than the whole pixel buffer");
      paint(std::bit_cast<ScreenPixel*>(pixels));
    } catch (...) {
      driver().cuGraphicsUnmapResources(1, &resource, stream);
      throw;
    }
    check_sharing(driver().cuGraphicsUnmapResources(1, &resource, stream), "unmap the pixel buffer");
  }

 private:
  CudaBackend& backend_;
  std::size_t bytes_;
  GraphicsResource resource_;
};

}  // namespace

std::unique_ptr<Backend> make_cuda_backend_for_display() {
  constexpr int all_devices = 1;
  count_cards();
  unsigned count = 0;
  CUdevice device = 0;
  // The query can fail, or find nothing, where sharing still works. Only registration decides that.
  const bool is_known = driver().cuGLGetDevices(&count, &device, 1, all_devices) == CUDA_SUCCESS && count > 0;
  return start_first_usable(is_known ? device : 0);
}

std::unique_ptr<SharedBuffer> share_buffer(Backend& backend, unsigned buffer, std::size_t bytes) {
  return std::make_unique<RegisteredBuffer>(dynamic_cast<CudaBackend&>(backend), buffer, bytes);
}

}  // namespace escapade
