// One thread a pixel, for the jobs of AnyPixelJob.
#include "cuda/kernels.h"

namespace escapade {
namespace {

constexpr int block_width = 64;
constexpr int block_height = 4;

template <class Job>
__global__ void __launch_bounds__(block_width* block_height) pixel_kernel(const __grid_constant__ Job job) {
  const auto x = static_cast<int>(blockIdx.x * block_width + threadIdx.x);
  const auto y = static_cast<int>(blockIdx.y * block_height + threadIdx.y);
  if (x < job.columns() && y < job.rows()) job(x, y);
}

template <class... Jobs>
cudaError_t load(const std::variant<Jobs...>* /*unused*/) {
  cudaFuncAttributes attributes{};
  cudaError_t error = cudaSuccess;
  static_cast<void>((((error = cudaFuncGetAttributes(&attributes, pixel_kernel<Jobs>)) == cudaSuccess) && ...));
  return error;
}

}  // namespace

cudaError_t launch_pixel_job(const AnyPixelJob& any, cudaStream_t stream) {
  std::visit(
      [stream](const auto& job) {
        const dim3 grid((job.columns() + block_width - 1) / block_width,
                        (job.rows() + block_height - 1) / block_height);
        pixel_kernel<<<grid, dim3(block_width, block_height), 0, stream>>>(job);
      },
      any);
  return cudaGetLastError();
}

cudaError_t load_pixel_kernels() { return load(static_cast<const AnyPixelJob*>(nullptr)); }

}  // namespace escapade
