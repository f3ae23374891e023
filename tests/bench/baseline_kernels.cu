#include "tests/bench/baselines.h"

namespace escapade::bench {

template <class Real>
__device__ void per_pixel(const BaselineJob<Real>& job) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x;
  const int y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x < job.width && y < job.height) job.counts[y * job.width + x] = job.count(x, y);
}

template <class Real>
__device__ void tile_queue(const BaselineJob<Real>& job) {
  __shared__ int next;
  if (threadIdx.x == 0) next = 0;
  __syncthreads();
  for (int i = atomicAdd(&next, 1); i < tile * tile; i = atomicAdd(&next, 1)) {
    const int x = blockIdx.x * tile + i % tile;
    const int y = blockIdx.y * tile + i / tile;
    if (x < job.width && y < job.height) job.counts[y * job.width + x] = job.count(x, y);
  }
}

template <class Real>
__device__ void multiply_add(const PeakJob<Real>& job) {
  Real values[chains];
  for (int i = 0; i < chains; ++i) values[i] = static_cast<Real>(threadIdx.x + i);
#pragma unroll 32
  for (int step = 0; step < peak_steps; ++step) {
    for (Real& value : values) value = fma(value, job.factor, Real(0.25));
  }
  Real sum = 0;
  for (const Real value : values) sum += value;
  if (sum < 0) *job.never_written = sum;
}

#define KERNELS(name, Job)                                                     \
  extern "C" __global__ void name##_float(const Job<float> job) { name(job); } \
  extern "C" __global__ void name##_double(const Job<double> job) { name(job); }

KERNELS(per_pixel, BaselineJob)
KERNELS(tile_queue, BaselineJob)
KERNELS(multiply_add, PeakJob)

}  // namespace escapade::bench
