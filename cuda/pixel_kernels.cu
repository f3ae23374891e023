// One thread a pixel, for the jobs of AnyPixelJob.
#include "cuda/kernels.h"

namespace escapade {

template <class Job>
__device__ __forceinline__ void run(const Job& job) {
  const auto x = static_cast<int>(blockIdx.x * pixel_block_width + threadIdx.x);
  const auto y = static_cast<int>(blockIdx.y * pixel_block_height + threadIdx.y);
  if (x < job.columns() && y < job.rows()) job(x, y);
}

#define KERNEL(Job)                                                                   \
  extern "C" __global__ void __launch_bounds__(pixel_block_width* pixel_block_height) \
      pixel_##Job(const __grid_constant__ Job job) {                                  \
    run(job);                                                                         \
  }
ESCAPADE_PIXEL_JOBS(KERNEL)

}  // namespace escapade
