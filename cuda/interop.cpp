// Lets kernels write an OpenGL pixel buffer, so that no pixel crosses to the host.
#include <glad/gl.h>
// GLAD has to come first: this includes the system's GL header.
#include <cuda_gl_interop.h>

#include "cuda/cuda_backend.h"
#include "cuda/gpu.h"

namespace escapade {
namespace {

class RegisteredBuffer final : public SharedBuffer {
 public:
  RegisteredBuffer(CudaBackend& backend, unsigned buffer, std::size_t bytes) : backend_(backend), bytes_(bytes) {
    static_cast<void>(backend.enter());
    cudaGraphicsResource_t resource = nullptr;
    check(cudaGraphicsGLRegisterBuffer(&resource, buffer, cudaGraphicsRegisterFlagsWriteDiscard),
          "share the pixel buffer with OpenGL");
    resource_.reset(resource);
  }

  void write(const std::function<void(ScreenPixel*)>& paint) override {
    cudaStream_t stream = backend_.enter();
    cudaGraphicsResource_t resource = resource_.get();
    check(cudaGraphicsMapResources(1, &resource, stream), "map the pixel buffer");
    try {
      void* pixels = nullptr;
      std::size_t bytes = 0;
      check(cudaGraphicsResourceGetMappedPointer(&pixels, &bytes, resource), "map the pixel buffer");
      if (bytes < bytes_) throw DeviceError("CUDA mapped less than the whole pixel buffer");
      paint(static_cast<ScreenPixel*>(pixels));
    } catch (...) {
      cudaGraphicsUnmapResources(1, &resource, stream);
      throw;
    }
    check(cudaGraphicsUnmapResources(1, &resource, stream), "unmap the pixel buffer");
  }

 private:
  CudaBackend& backend_;
  std::size_t bytes_;
  GraphicsResource resource_;
};

}  // namespace

std::unique_ptr<Backend> make_cuda_backend_for_display() {
  unsigned count = 0;
  int device = 0;
  // The query can fail, or find nothing, where sharing still works. Only registration decides that.
  if (cudaGLGetDevices(&count, &device, 1, cudaGLDeviceListAll) == cudaSuccess && count > 0)
    return start_first_usable(device);
  cudaGetLastError();
  return make_cuda_backend();
}

std::unique_ptr<SharedBuffer> share_buffer(Backend& backend, unsigned buffer, std::size_t bytes) {
  return std::make_unique<RegisteredBuffer>(dynamic_cast<CudaBackend&>(backend), buffer, bytes);
}

}  // namespace escapade
