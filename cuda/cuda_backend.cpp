#include "cuda/cuda_backend.h"

#include <fmt/format.h>

#include <algorithm>

#include "cuda/gpu.h"

namespace escapade {
namespace {

/// Far under any display watchdog, and within the 32 bits of a multiprocessor's clock.
constexpr Seconds longest_launch{0.1};

int attribute(cudaDeviceAttr which, int device) {
  int value = 0;
  check(cudaDeviceGetAttribute(&value, which, device), "query the device");
  return value;
}

int count_devices() {
  int driver = 0;
  cudaDriverGetVersion(&driver);
  if (driver == 0) throw DeviceError("no NVIDIA driver is installed");
  int count = 0;
  const cudaError_t error = cudaGetDeviceCount(&count);
  if (error == cudaErrorInsufficientDriver) {
    throw DeviceError(fmt::format("the NVIDIA driver supports CUDA {}, but this build needs {}; update the driver",
                                  driver / 1000, CUDART_VERSION / 1000));
  }
  check(error, "find a device");
  return count;
}

}  // namespace

CudaBackend::CudaBackend(int device) : device_(device) {
  check(cudaSetDevice(device), "start the device");
  cudaDeviceProp properties{};
  check(cudaGetDeviceProperties(&properties, device), "query the device");
  check(load_walk_kernels(resident_blocks_), fmt::format("load its kernels on the {}", properties.name).c_str());
  check(load_pixel_kernels(), "load its kernels");
  multiprocessors_ = properties.multiProcessorCount;
  cycles_per_second_ = 1e3 * attribute(cudaDevAttrClockRate, device);
  // A float pair takes about ten float instructions for each double one.
  info_ = {"cuda", properties.name, attribute(cudaDevAttrSingleToDoublePrecisionPerfRatio, device) <= 8};
  stream_ = make_stream();
  started_ = make_event();
  ended_ = make_event();
  queue_ = allocate(sizeof(QueueState));
  host_queue_ = allocate_host(sizeof(QueueState));
}

cudaStream_t CudaBackend::enter() const {
  check(cudaSetDevice(device_), "select the device");
  return stream_.get();
}

Memory CudaBackend::allocate(std::size_t bytes) {
  static_cast<void>(enter());
  void* address = nullptr;
  check(cudaMalloc(&address, bytes), "allocate device memory");
  return {address, bytes, [](void* block) { CudaDeleter<cudaFree>()(block); }};
}

Memory CudaBackend::allocate_host(std::size_t bytes) {
  static_cast<void>(enter());
  void* address = nullptr;
  check(cudaMallocHost(&address, bytes), "allocate pinned memory");
  return {address, bytes, [](void* block) { CudaDeleter<cudaFreeHost>()(block); }};
}

void CudaBackend::copy(void* to, const void* from, std::size_t bytes) {
  check(cudaMemcpyAsync(to, from, bytes, cudaMemcpyDefault, enter()), "copy memory");
  finish();
}

Sweep CudaBackend::iterate(const AnyWalker& walker, const Pass& pass, Sweep sweep, Seconds budget) {
  cudaStream_t stream = enter();
  const auto cycles =
      static_cast<std::uint32_t>(std::clamp(budget, Seconds{}, longest_launch).count() * cycles_per_second_);
  const int blocks = multiprocessors_ * resident_blocks_.at(walker.index());
  WalkShape shape{};
  check(cudaMemsetAsync(queue_.as<void>(), 0, sizeof(QueueState), stream), "reset the queue");
  check(cudaEventRecord(started_.get(), stream), "record an event");
  check(launch_walk(walker, pass, {queue_.as<QueueState>(), sweep.next_tile, cycles, blocks, stream}, shape),
        "launch a kernel");
  check(cudaEventRecord(ended_.get(), stream), "record an event");
  copy(host_queue_.as<void>(), queue_.as<void>(), sizeof(QueueState));
  float milliseconds = 0;
  check(cudaEventElapsedTime(&milliseconds, started_.get(), ended_.get()), "time a kernel");
  const QueueState queue = *host_queue_.as<QueueState>();
  return {std::min(shape.tiles, sweep.next_tile + shape.warps + queue.drawn), shape.tiles,
          sweep.left_work || queue.left_work != 0, Seconds(milliseconds / 1e3)};
}

void CudaBackend::run(const AnyPixelJob& job) { check(launch_pixel_job(job, enter()), "launch a kernel"); }

void CudaBackend::finish() { check(cudaStreamSynchronize(enter()), "finish its work"); }

std::unique_ptr<Backend> make_cuda_backend() {
  const int count = count_devices();
  for (int device = 0; device + 1 < count; ++device) {
    try {
      return std::make_unique<CudaBackend>(device);
    } catch (const DeviceError&) {
      continue;  // The last device's reason is the one reported.
    }
  }
  return std::make_unique<CudaBackend>(count - 1);
}

}  // namespace escapade
