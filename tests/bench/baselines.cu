#include "cuda/handles.h"
#include "tests/bench/baselines.h"

namespace escapade::bench {
namespace {

constexpr int tile = 32;

template <class Launch>
double timed(Launch launch) {
  const Event start = make_event();
  const Event end = make_event();
  check(cudaEventRecord(start.get()), "record an event");
  launch();
  check(cudaEventRecord(end.get()), "run a baseline");
  check(cudaEventSynchronize(end.get()), "run a baseline");
  float milliseconds = 0;
  check(cudaEventElapsedTime(&milliseconds, start.get(), end.get()), "time a baseline");
  return milliseconds;
}

template <class Real>
__global__ void per_pixel(const BaselineJob<Real> job) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x;
  const int y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x < job.width && y < job.height) job.counts[y * job.width + x] = job.count(x, y);
}

template <class Real>
__global__ void tile_queue(const BaselineJob<Real> job) {
  __shared__ int next;
  if (threadIdx.x == 0) next = 0;
  __syncthreads();
  for (int i = atomicAdd(&next, 1); i < tile * tile; i = atomicAdd(&next, 1)) {
    const int x = blockIdx.x * tile + i % tile;
    const int y = blockIdx.y * tile + i / tile;
    if (x < job.width && y < job.height) job.counts[y * job.width + x] = job.count(x, y);
  }
}

constexpr int chains = 8;
constexpr int peak_steps = 8192;

template <class Real>
__global__ void multiply_add(Real factor, Real* never_written) {
  Real values[chains];
  for (int i = 0; i < chains; ++i) values[i] = static_cast<Real>(threadIdx.x + i);
#pragma unroll 32
  for (int step = 0; step < peak_steps; ++step) {
    for (Real& value : values) value = fma(value, factor, Real(0.25));
  }
  Real sum = 0;
  for (const Real value : values) sum += value;
  if (sum < 0) *never_written = sum;
}

}  // namespace

template <class Real>
double time_per_pixel(const BaselineJob<Real>& job) {
  return timed([&] { per_pixel<<<dim3((job.width + 15) / 16, (job.height + 15) / 16), dim3(16, 16)>>>(job); });
}

template <class Real>
double time_tile_queue(const BaselineJob<Real>& job) {
  return timed([&] { tile_queue<<<dim3((job.width + tile - 1) / tile, (job.height + tile - 1) / tile), tile>>>(job); });
}

template <class Real>
double measure_peak() {
  constexpr int blocks = 16384;
  constexpr int threads = 256;
  return 1e3 * blocks * threads * chains * peak_steps /
         timed([] { multiply_add<Real><<<blocks, threads>>>(Real(0.5), nullptr); });
}

template double time_per_pixel(const BaselineJob<float>&);
template double time_per_pixel(const BaselineJob<double>&);
template double time_tile_queue(const BaselineJob<float>&);
template double time_tile_queue(const BaselineJob<double>&);
template double measure_peak<float>();
template double measure_peak<double>();

}  // namespace escapade::bench
