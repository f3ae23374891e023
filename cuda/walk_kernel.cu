// The kernel that iterates: persistent warps draw tiles from an atomic queue.
//
// A warp runs a patch of 8 by 4 neighbours, which mostly end together. When too few are left, it parks them in shared
// memory and takes a new patch; once it has enough parked ones to fill its lanes, it runs those. So the lanes stay
// full, and the costly steps of starting and concluding pixels are taken by many lanes at once.
#include "cuda/kernels.h"

namespace escapade {
namespace {

constexpr int warp_size = 32;
constexpr unsigned whole_warp = 0xffffffffU;
constexpr int block_warps = 4;
constexpr int patch_width = 8;
constexpr int patch_height = 4;
/// The warp looks at the clock and the quotas at least this often.
constexpr std::uint32_t most_runs = 64;

template <class Walker>
struct Tuning {
  static constexpr int blocks = 6;        ///< On each multiprocessor.
  static constexpr int tile_patches = 1;  ///< More, where patches are so quick that the queue would hold them up.
  static constexpr int least_lanes = 22;  ///< With fewer running, the warp regroups.
};

template <>
struct Tuning<DirectWalker<float>> {
  static constexpr int blocks = 10;
  static constexpr int tile_patches = 4;
  static constexpr int least_lanes = 20;
};

template <>
struct Tuning<DirectWalker<double>> {
  static constexpr int blocks = 6;
  static constexpr int tile_patches = 1;
  static constexpr int least_lanes = 24;
};

template <class Walker>
struct WalkParams {
  Walker walker;
  Pass pass;
  QueueState* queue;
  std::uint32_t first_tile;
  std::uint32_t first_drawn_tile;
  std::uint32_t tiles;
  std::uint32_t tiles_across;
  int bands;
  int columns;
  int rows;
  std::uint32_t cycles;
};

template <class Walker>
struct Lane {
  typename Walker::Pixel pixel;
  PixelAddress at;
  std::uint32_t runs;
};

/// A warp's way through the queue.
template <class Walker>
class PatchFeed {
 public:
  __device__ PatchFeed(const WalkParams<Walker>& params, int lane) : params_(params), lane_(lane) {
    enter(params.first_tile + blockIdx.x * block_warps + threadIdx.x / warp_size);
  }

  /// Whether another patch can be had, drawing a tile if need be.
  __device__ bool has_patch() {
    if (patches_left_ == 0) {
      std::uint32_t drawn = 0;
      if (lane_ == 0) drawn = atomicAdd(&params_.queue->drawn, 1);
      enter(params_.first_drawn_tile + __shfl_sync(whole_warp, drawn, 0));
    }
    return patches_left_ > 0;
  }

  [[nodiscard]] __device__ bool is_within_tile() const { return patches_left_ > 0; }

  /// This lane's pixel of the next patch. False if that lies outside the layer.
  __device__ bool take(PixelAddress& at) {
    at = {static_cast<std::uint16_t>(column_ * params_.pass.stride),
          static_cast<std::uint16_t>(row_ * params_.pass.stride)};
    const bool inside = column_ < params_.columns && row_ < params_.rows;
    column_ += patch_width;
    --patches_left_;
    return inside;
  }

 private:
  __device__ void enter(std::uint32_t tile) {
    const std::uint32_t order = tile / params_.tiles_across;
    patches_left_ = tile < params_.tiles ? Tuning<Walker>::tile_patches : -1;
    column_ = static_cast<int>(tile - order * params_.tiles_across) * (patch_width * Tuning<Walker>::tile_patches) +
              lane_ % patch_width;
    row_ = band_from_middle(static_cast<int>(order), params_.bands, params_.pass.symmetry) * patch_height +
           lane_ / patch_width;
  }

  const WalkParams<Walker>& params_;
  int lane_;
  int column_;
  int row_;
  int patches_left_;  ///< Negative once the queue is empty.
};

template <class Walker>
__device__ void pause(const WalkParams<Walker>& params, const Lane<Walker>& lane) {
  params.pass.pause(params.walker, lane.at, lane.pixel);
  params.queue->left_work = 1;
}

template <class Walker>
__global__ void __launch_bounds__(block_warps* warp_size, Tuning<Walker>::blocks)
    walk_kernel(const __grid_constant__ WalkParams<Walker> params) {
  __shared__ alignas(Lane<Walker>) unsigned char storage[block_warps][warp_size * sizeof(Lane<Walker>)];
  auto* const parked = reinterpret_cast<Lane<Walker>*>(storage[threadIdx.x / warp_size]);
  const Walker& walker = params.walker;
  const Pass& pass = params.pass;
  const int lane_index = static_cast<int>(threadIdx.x % warp_size);
  const unsigned lanes_below = (1U << lane_index) - 1;
  const auto start = static_cast<std::uint32_t>(clock());

  PatchFeed<Walker> feed(params, lane_index);
  Lane<Walker> lane{};
  Status status = Status::idle;
  int parked_count = 0;
  unsigned running = 0;

  do {
    int least_lanes = Tuning<Walker>::least_lanes;
    if (__popc(running) + parked_count < warp_size && __popc(running) < least_lanes && feed.has_patch()) {
      if (status == Status::running) parked[parked_count + __popc(running & lanes_below)] = lane;
      parked_count += __popc(running);
      lane.runs = 0;
      status = feed.take(lane.at) ? pass.open(walker, lane.at, lane.pixel) : Status::idle;
    } else {
      if (running == 0 && parked_count == 0) return;
      __syncwarp();
      const int place = parked_count - 1 - __popc(~running & lanes_below);
      if (status == Status::idle && place >= 0) {
        lane = parked[place];
        status = Status::running;
      }
      __syncwarp();
      // With nothing left to regroup with, the stragglers run to their end.
      if (__popc(running) + parked_count < least_lanes) least_lanes = 1;
      parked_count = max(0, parked_count - (warp_size - __popc(running)));
      std::uint32_t runs = 0;
      do {
        if (status == Status::running) status = walker.advance(lane.pixel);
      } while (++runs < most_runs && __popc(__ballot_sync(whole_warp, status == Status::running)) >= least_lanes);
      lane.runs += runs;
      if (status == Status::running && lane.runs >= pass.run_quota) {
        pause(params, lane);
        status = Status::idle;
      }
    }
    if (status == Status::stopped || status == Status::interior)
      status = pass.close(walker, lane.at, lane.pixel, status);
    running = __ballot_sync(whole_warp, status == Status::running);
    // Time is checked only after some iterating, so that even the shortest launch gets somewhere.
  } while (!__any_sync(whole_warp, lane.runs != 0 && static_cast<std::uint32_t>(clock()) - start > params.cycles));

  __syncwarp();
  if (status == Status::running) pause(params, lane);
  if (lane_index < parked_count) pause(params, parked[lane_index]);
  if (pass.contents == Contents::valid) {
    if (feed.is_within_tile()) params.queue->left_work = 1;
    return;
  }
  while (feed.has_patch()) {
    if (feed.take(lane.at)) pass.store(lane.at, Sample::pending());
    params.queue->left_work = 1;
  }
}

template <class Walker>
void launch(const Walker& walker, const Pass& pass, const WalkLaunch& launch, WalkShape& shape) {
  constexpr int tile_width = patch_width * Tuning<Walker>::tile_patches;
  const auto across = static_cast<std::uint32_t>((pass.columns() + tile_width - 1) / tile_width);
  const int bands = (pass.rows() + patch_height - 1) / patch_height;
  shape.tiles = across * static_cast<std::uint32_t>(bands);
  const std::uint32_t blocks = lesser<std::uint32_t>(launch.multiprocessors * Tuning<Walker>::blocks,
                                                     (shape.tiles - launch.first_tile + block_warps - 1) / block_warps);
  shape.warps = blocks * block_warps;
  walk_kernel<<<blocks, block_warps * warp_size, 0, launch.stream>>>(
      WalkParams<Walker>{walker, pass, launch.queue, launch.first_tile, launch.first_tile + shape.warps, shape.tiles,
                         across, bands, pass.columns(), pass.rows(), launch.cycles});
}

template <class... Walkers>
cudaError_t load(const std::variant<Walkers...>* /*unused*/) {
  cudaFuncAttributes attributes{};
  cudaError_t error = cudaSuccess;
  static_cast<void>((((error = cudaFuncGetAttributes(&attributes, walk_kernel<Walkers>)) == cudaSuccess) && ...));
  return error;
}

}  // namespace

cudaError_t launch_walk(const AnyWalker& any, const Pass& pass, const WalkLaunch& settings, WalkShape& shape) {
  std::visit([&](const auto& walker) { launch(walker, pass, settings, shape); }, any);
  return cudaGetLastError();
}

cudaError_t load_walk_kernels() { return load(static_cast<const AnyWalker*>(nullptr)); }

}  // namespace escapade
