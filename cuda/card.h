// One card, started, with the kernels loaded.
#pragma once

#include <array>

#include "cuda/driver.h"
#include "cuda/kernels.h"

namespace escapade {

struct WalkKernel {
  KernelKey key;
  CUfunction function;
  int blocks;  ///< As many as the card runs at once.
};

struct Card {
  /// The same one for every backend, until the program ends, since starting takes long. Throws DeviceError.
  static const Card& started(CUdevice device);

  /// Makes it current on the calling thread.
  void enter() const { check(driver().cuCtxSetCurrent(context), "select the device"); }

  [[nodiscard]] const WalkKernel& walk_kernel(KernelKey key) const;

  CUcontext context = nullptr;
  BackendInfo info;
  std::vector<WalkKernel> walks;
  std::vector<CUfunction> pixel_jobs;  ///< In the order of AnyPixelJob.
};

/// Starts the driver. Throws NoDevice or DeviceError.
int count_cards();
std::string name_of_card(CUdevice device);
int attribute(CUdevice_attribute which, CUdevice device);
/// Such as 86 for compute capability 8.6.
int generation_of(CUdevice device);

}  // namespace escapade
