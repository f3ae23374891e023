#include "cuda/cuda_backend.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <numeric>

#include "cuda/gpu.h"

namespace escapade {
namespace {

/// Far under any display watchdog, and within the 32 bits of a multiprocessor's clock.
constexpr Seconds longest_launch{0.1};
constexpr int lanes_per_multiprocessor = 1024;

int attribute(cudaDeviceAttr which, int device) {
  int value = 0;
  check(cudaDeviceGetAttribute(&value, which, device), "query the device");
  return value;
}

int count_devices() {
  int driver = 0;
  cudaDriverGetVersion(&driver);
  if (driver == 0) throw NoDevice("no NVIDIA driver is installed");
  int count = 0;
  const cudaError_t error = cudaGetDeviceCount(&count);
  if (error == cudaErrorInsufficientDriver) {
    throw DeviceError(fmt::format("the NVIDIA driver supports CUDA {}, but this build needs {}; update the driver",
                                  driver / 1000, CUDART_VERSION / 1000));
  }
  if (error == cudaErrorNoDevice) throw NoDevice("the NVIDIA driver finds no card");
  check(error, "find a device");
  return count;
}

}  // namespace

CudaBackend::CudaBackend(int device, std::vector<std::string> passed_over) : device_(device) {
  check(cudaSetDevice(device), "start the device");
  cudaDeviceProp properties{};
  check(cudaGetDeviceProperties(&properties, device), "query the device");
  check(load_walk_kernels(resident_blocks_), fmt::format("load its kernels on the {}", properties.name).c_str());
  check(load_pixel_kernels(), "load its kernels");
  multiprocessors_ = properties.multiProcessorCount;
  cycles_per_second_ = 1e3 * attribute(cudaDevAttrClockRate, device);
  info_ = {.kind = BackendKind::cuda,
           .device = properties.name,
           // A float pair takes about ten float instructions for each double one.
           .fast_double = attribute(cudaDevAttrSingleToDoublePrecisionPerfRatio, device) <= 8,
           .lanes = multiprocessors_ * lanes_per_multiprocessor,
           .passed_over = std::move(passed_over)};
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
  const Seconds busy(milliseconds / 1e3);
  std::uint32_t taken = std::min(shape.tiles - sweep.next_tile, shape.warps + queue.drawn);
  const auto opened = pass.contents == Contents::valid
                          ? queue.opened
                          : static_cast<std::uint32_t>(1.0 * pass.rows() * pass.columns() * taken / shape.tiles);
  // The tiles under way when the time ran out are half done. Left for the next sweep, they would show as rings.
  if (pass.blocks.corners != nullptr && sweep.next_tile + taken < shape.tiles)
    taken -= std::min(2 * shape.warps, taken / 2);
  return {sweep.next_tile + taken, shape.tiles, sweep.left_work || queue.left_work != 0, busy, opened};
}

void CudaBackend::run(const AnyPixelJob& job) { check(launch_pixel_job(job, enter()), "launch a kernel"); }

void CudaBackend::finish() { check(cudaStreamSynchronize(enter()), "finish its work"); }

std::unique_ptr<Backend> start_first_usable(int preferred) {
  std::vector<int> order(static_cast<std::size_t>(count_devices()));
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_partition(order, [preferred](int device) { return device == preferred; });
  std::vector<std::string> passed_over;
  for (const int device : order) {
    try {
      return std::make_unique<CudaBackend>(device, passed_over);
    } catch (const DeviceError& error) {
      if (order.size() == 1) throw;
      passed_over.push_back(fmt::format("device {} is passed over: {}", device, error.what()));
    }
  }
  throw DeviceError(fmt::format("{}", fmt::join(passed_over, "; ")));
}

std::unique_ptr<Backend> make_cuda_backend() { return start_first_usable(0); }

}  // namespace escapade
