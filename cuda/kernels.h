// Launches the kernels. Each returns the launch's error code and does not wait.
#pragma once

#include <cuda_runtime_api.h>

#include <array>

#include "render/math/jobs.h"

namespace escapade {

/// In device memory, and zero before each launch.
struct QueueState {
  std::uint32_t drawn;      ///< Tiles drawn from the queue.
  std::uint32_t left_work;  ///< Nonzero if a pixel needs another pass.
  std::uint32_t opened;     ///< Pixels that needed work. Not counted in garbage, where all do.
};

struct WalkLaunch {
  QueueState* queue;
  std::uint32_t first_tile;
  std::uint32_t cycles;  ///< The time allowed, on a multiprocessor's clock.
  int blocks;            ///< As many as the device runs at once.
  cudaStream_t stream;
};

/// What a launch was made of, to tell from the QueueState how far it got.
struct WalkShape {
  std::uint32_t tiles;
  std::uint32_t warps;  ///< Each takes one tile without drawing it.
};

/// How many blocks a multiprocessor runs at once, for each kind of walker.
using ResidentBlocks = std::array<int, std::variant_size_v<AnyWalker>>;

cudaError_t launch_walk(const AnyWalker& walker, const Pass& pass, const WalkLaunch& launch, WalkShape& shape);
cudaError_t launch_pixel_job(const AnyPixelJob& job, cudaStream_t stream);

/// Loads the kernels now and not at their first launch. Fails if the build has no code for this device.
cudaError_t load_walk_kernels(ResidentBlocks& blocks);
cudaError_t load_pixel_kernels();

}  // namespace escapade
