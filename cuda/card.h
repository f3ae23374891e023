// One card, started, with the kernels loaded.
#pragma once

#include <array>
#include <future>
#include <list>
#include <mutex>

#include "cuda/driver.h"
#include "cuda/kernels.h"

namespace escapade {

struct WalkKernel {
  KernelKey key;
  CUfunction function;
  int blocks;  ///< As many as the card runs at once.
};

/// One that has been given its formula's loops.
struct LinkedKernel {
  Module module;
  WalkKernel kernel;
};

using Linking = std::shared_future<std::shared_ptr<const LinkedKernel>>;

struct Card {
  struct Linked {
    struct Entry {
      std::string ptx;
      Linking linking;
    };

    std::mutex mutex;
    std::list<Entry> kernels;  ///< The most recently wanted first.
  };

  /// The same one for every backend, until the program ends, since starting takes long. Throws DeviceError.
  static const Card& started(CUdevice device);

  /// Makes it current on the calling thread.
  void enter() const { check(driver().cuCtxSetCurrent(context), "select the device"); }

  [[nodiscard]] const WalkKernel& walk_kernel(KernelKey key) const;

  /// With as many blocks as the card runs at once.
  [[nodiscard]] WalkKernel sized_to_fill(KernelKey key, CUfunction function) const;

  CUcontext context = nullptr;
  int multiprocessors = 0;
  BackendInfo info;
  std::vector<WalkKernel> walks;
  std::vector<CUfunction> pixel_jobs;  ///< In the order of AnyPixelJob.
  std::unique_ptr<Linked> linked = std::make_unique<Linked>();
};

/// Starts the driver. Throws NoDevice or DeviceError.
int count_cards();
std::string name_of_card(CUdevice device);
int attribute(CUdevice_attribute which, CUdevice device);
/// Such as 86 for compute capability 8.6.
int generation_of(CUdevice device);

}  // namespace escapade
