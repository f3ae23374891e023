#include "cuda/cuda_backend.h"
#include "cuda/linker.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <bit>
#include <numeric>
#include <utility>

namespace escapade {
namespace {

/// Far under any display watchdog, and within the range of the kernel's clocks.
constexpr Seconds longest_launch{0.1};
/// Waking a thread takes long enough to matter only for shorter waits.
constexpr Seconds longest_spin{0.003};
/// Smaller blocks come out of what the driver has reserved already.
constexpr std::size_t large_block = std::size_t{16} << 20;

/// What a launch was made of, to tell from the QueueState how far it got.
struct WalkShape {
  std::uint32_t tiles;
  std::uint32_t warps;  ///< Each takes one tile without drawing it.
};

struct WalkLaunch {
  WalkKernel kernel;
  QueueState* queue;
  std::uint32_t first_tile;
  std::uint32_t allowance;
  CUstream stream;
};

CUdeviceptr on_device(const void* address) { return std::bit_cast<CUdeviceptr>(address); }

unsigned parts(int whole, int part) { return static_cast<unsigned>((whole + part - 1) / part); }

WalkShape launch_walk(const WalkJob& job, const Pass& pass, const WalkLaunch& settings) {
  const Tuning tuned = tuning_for(job.key);
  const std::uint32_t across = parts(pass.columns(), patch_width * tuned.tile_patches);
  const std::uint32_t bands = parts(pass.rows(), patch_height);
  const std::uint32_t tiles = pass.blocks.corners != nullptr ? pass.blocks.count * patches_per_block : across * bands;
  const auto blocks = std::min<std::uint32_t>(settings.kernel.blocks, tiles - settings.first_tile);
  const std::uint32_t warps = blocks * tuned.warps;
  const WalkParams params{pass,
                          settings.queue,
                          settings.first_tile,
                          settings.first_tile + warps,
                          tiles,
                          across,
                          static_cast<int>(bands),
                          pass.columns(),
                          pass.rows(),
                          settings.allowance};
  launch(settings.kernel.function, {blocks}, {static_cast<unsigned>(tuned.warps * warp_size)},
         {job.parameters, &params}, settings.stream);
  return {tiles, warps};
}

}  // namespace

CudaBackend::CudaBackend(int device, std::vector<std::string> passed_over)
    : card_(Card::started(device)), info_(card_.info) {
  info_.passed_over = std::move(passed_over);
  card_.enter();
  stream_ = make_stream();
  started_ = make_event();
  ended_ = make_event();
  wake_up_ = make_event(CU_EVENT_BLOCKING_SYNC | CU_EVENT_DISABLE_TIMING);
  queue_ = allocate(sizeof(QueueState));
  host_queue_ = allocate_host(sizeof(QueueState));
}

CUstream CudaBackend::enter() const {
  card_.enter();
  return stream_.get();
}

Memory CudaBackend::allocate(std::size_t bytes) {
  card_.enter();
  if (bytes >= large_block) {
    // On Windows a full card does not fail, but spills into system memory and crawls.
    DeviceMemory memory;
    check(driver().cuMemGetInfo(&memory.free, &memory.total), "query the device's memory");
    if (bytes > memory.free) fail(CUDA_ERROR_OUT_OF_MEMORY, "allocate device memory");
  }
  CUdeviceptr address = 0;
  if (bytes > 0) check(driver().cuMemAlloc(&address, bytes), "allocate device memory");
  // Any thread may let go of it.
  return {std::bit_cast<void*>(address), bytes, [context = card_.context](void* block) {
            driver().cuCtxSetCurrent(context);
            driver().cuMemFree(on_device(block));
          }};
}

Memory CudaBackend::allocate_host(std::size_t bytes) {
  card_.enter();
  void* address = nullptr;
  if (bytes > 0) check(driver().cuMemAllocHost(&address, bytes), "allocate pinned memory");
  return {address, bytes, [context = card_.context](void* block) {
            driver().cuCtxSetCurrent(context);
            driver().cuMemFreeHost(block);
          }};
}

void CudaBackend::copy(void* to, const void* from, std::size_t bytes) {
  check(driver().cuMemcpyAsync(on_device(to), on_device(from), bytes, enter()), "copy memory");
  finish();
}

bool CudaBackend::prepare(const WalkJob& job, Seconds patience) {
  if (!job.loops) return true;
  if (std::exchange(loops_, job.loops) != job.loops) linking_ = link_kernel(card_, job.key, *job.loops);
  return linking_.wait_for(patience) == std::future_status::ready;
}

Sweep CudaBackend::iterate(const WalkJob& job, const Pass& pass, Sweep sweep, Seconds budget) {
  prepare(job, {});
  const WalkLaunch settings{job.loops ? linking_.get()->kernel : card_.walk_kernel(job.key), queue_.as<QueueState>(),
                            sweep.next_tile, launch_allowance(std::clamp(budget, Seconds{}, longest_launch).count()),
                            enter()};
  check(driver().cuMemsetD8Async(on_device(settings.queue), 0, sizeof(QueueState), settings.stream), "reset the queue");
  check(driver().cuEventRecord(started_.get(), settings.stream), "record an event");
  const WalkShape shape = launch_walk(job, pass, settings);
  check(driver().cuEventRecord(ended_.get(), settings.stream), "record an event");
  copy(host_queue_.as<void>(), queue_.as<void>(), sizeof(QueueState));
  float milliseconds = 0;
  check(driver().cuEventElapsedTime(&milliseconds, started_.get(), ended_.get()), "time a kernel");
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

void CudaBackend::run(const AnyPixelJob& job) {
  std::visit(
      [&](const auto& any) {
        launch(card_.pixel_jobs.at(job.index()),
               {parts(any.columns(), pixel_block_width), parts(any.rows(), pixel_block_height)},
               {pixel_block_width, pixel_block_height}, {&any}, enter());
      },
      job);
}

void CudaBackend::finish() {
  CUstream stream = enter();
  CUresult state = driver().cuStreamQuery(stream);
  for (const Stopwatch spin; state == CUDA_ERROR_NOT_READY && spin.elapsed() < longest_spin;)
    state = driver().cuStreamQuery(stream);
  if (state == CUDA_ERROR_NOT_READY) {
    check(driver().cuEventRecord(wake_up_.get(), stream), "record an event");
    state = driver().cuEventSynchronize(wake_up_.get());
  }
  check(state, "finish its work");
}

std::unique_ptr<Backend> start_first_usable(int preferred) {
  std::vector<int> order(static_cast<std::size_t>(count_cards()));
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
