// The CUDA backend: one stream on one device.
#pragma once

#include "cuda/handles.h"
#include "cuda/kernels.h"
#include "render/engine/backend.h"

namespace escapade {

class CudaBackend final : public Backend {
 public:
  CudaBackend(int device, std::vector<std::string> passed_over);

  [[nodiscard]] BackendInfo info() const override { return info_; }
  Memory allocate(std::size_t bytes) override;
  Memory allocate_host(std::size_t bytes) override;
  void copy(void* to, const void* from, std::size_t bytes) override;
  Sweep iterate(const AnyWalker& walker, const Pass& pass, Sweep sweep, Seconds budget) override;
  void run(const AnyPixelJob& job) override;
  void finish() override;

  /// Makes the device current on the calling thread, and gives the stream.
  [[nodiscard]] cudaStream_t enter() const;

 private:
  int device_;
  int multiprocessors_ = 0;
  ResidentBlocks resident_blocks_{};
  double cycles_per_second_ = 0;
  BackendInfo info_;
  Stream stream_;
  Event started_;
  Event ended_;
  Memory queue_;
  Memory host_queue_;
};

/// Tries `preferred`, and then the other devices in their order. Throws DeviceError with the reason for each.
std::unique_ptr<Backend> start_first_usable(int preferred);

}  // namespace escapade
