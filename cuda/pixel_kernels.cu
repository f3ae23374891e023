// One thread a pixel, for the jobs of AnyPixelJob.
#include "cuda/kernels.h"

namespace escapade {

template <class Job>
__device__ __forceinline__ void run(const Job& job) {
  const auto x = static_cast<int>(blockIdx.x * pixel_block_width + threadIdx.x);
  const auto y = static_cast<int>(blockIdx.y * pixel_block_height + threadIdx.y);
  if (x < job.columns() && y < job.rows()) job(x, y);
}

#define KERNEL(index)                                                                             \
  extern "C" __global__ void __launch_bounds__(pixel_block_width* pixel_block_height)             \
      pixel_##index(const __grid_constant__ std::variant_alternative_t<index, AnyPixelJob> job) { \
    run(job);                                                                                     \
  }

// clang-format off
KERNEL(0) KERNEL(1) KERNEL(2) KERNEL(3) KERNEL(4) KERNEL(5) KERNEL(6)
KERNEL(7) KERNEL(8) KERNEL(9) KERNEL(10) KERNEL(11) KERNEL(12) KERNEL(13)
static_assert(std::variant_size_v<AnyPixelJob> == 14);
// clang-format on

}  // namespace escapade
