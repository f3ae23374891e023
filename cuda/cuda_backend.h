// The CUDA backend: one stream on one device.
#pragma once

#include "cuda/card.h"

namespace escapade {

class CudaBackend final : public Backend {
 public:
  CudaBackend(int device, std::vector<std::string> passed_over);

  [[nodiscard]] BackendInfo info() const override { return info_; }
  Memory allocate(std::size_t bytes) override;
  Memory allocate_host(std::size_t bytes) override;
  void copy(void* to, const void* from, std::size_t bytes) override;
  bool prepare(const WalkJob& job, Seconds patience) override;
  Sweep iterate(const WalkJob& job, const Pass& pass, Sweep sweep, Seconds budget) override;
  void run(const AnyPixelJob& job) override;
  void finish() override;

  /// Makes the device current on the calling thread, and gives the stream.
  [[nodiscard]] CUstream enter() const;

 private:
  const Card& card_;
  BackendInfo info_;
  Stream stream_;
  Event started_;
  Event ended_;
  Event wake_up_;
  Memory queue_;
  Memory host_queue_;
  std::shared_ptr<const LoopProgram> loops_;  ///< Of the latest typed job.
  Linking linking_;
};

/// Tries `preferred`, and then the other devices in their order. Throws DeviceError with the reason for each.
std::unique_ptr<Backend> start_first_usable(int preferred);

}  // namespace escapade
