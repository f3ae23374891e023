// The kernel that iterates: persistent warps draw tiles from an atomic queue.
//
// A warp runs a patch of 8 by 4 neighbours, which mostly end together. When too few are left, it parks them in shared
// memory and takes a new patch; once it has enough parked ones to fill its lanes, it runs those. So the lanes stay
// full, and the costly steps of starting and concluding pixels are taken by many lanes at once.
//
// When the queue is empty, nearly every warp still holds a few slow pixels, and a warp costs the same however few of
// its lanes run. So the block then packs its stragglers into as few warps as will hold them, again and again.
#pragma once

#include "cuda/kernels.h"
#include "render/math/perturbation/walker.h"

namespace escapade {
namespace {

template <class Walker>
constexpr Tuning tuning = tuning_for(Walker::key);

constexpr unsigned whole_warp = 0xffffffffU;
/// The warp looks at the clock, the quotas and the queue at least this often.
constexpr std::uint32_t most_runs = 32;

/// Packed as `launch_allowance` is.
__device__ std::uint32_t both_clocks() {
  std::uint32_t nanoseconds = 0;
  std::uint32_t cycles = 0;
  asm volatile("mov.u32 %0, %%globaltimer_lo;" : "=r"(nanoseconds));
  asm volatile("mov.u32 %0, %%clock;" : "=r"(cycles));
  return cycles >> cycle_shift << 16 | (nanoseconds >> timer_shift & 0xffffU);
}

template <class Walker>
struct Lane {
  typename Walker::Pixel pixel;
  PixelAddress at;
  std::uint32_t runs;
};

/// A warp's way through the queue. The patches of a tile lie far apart in a band of rows, so that no warp is left
/// with a whole slow neighbourhood.
template <class Walker>
class PatchFeed {
 public:
  __device__ PatchFeed(const WalkParams& params, int lane) : params_(params), lane_(lane) {
    enter(params.first_tile + threadIdx.x / warp_size * gridDim.x + blockIdx.x);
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
  [[nodiscard]] __device__ bool has_ended() const { return patches_left_ < 0; }

  /// Lets a warp that needs no patch learn that the others have emptied the queue.
  __device__ void look_for_end() {
    const std::uint32_t drawn = *static_cast<const volatile std::uint32_t*>(&params_.queue->drawn);
    if (__any_sync(whole_warp, patches_left_ == 0 && params_.first_drawn_tile + drawn >= params_.tiles))
      patches_left_ = -1;
  }

  /// This lane's pixel of the next patch. False if that lies outside the raster.
  __device__ bool take(PixelAddress& at) {
    at = {static_cast<std::uint16_t>(column_ * params_.pass.stride),
          static_cast<std::uint16_t>(row_ * params_.pass.stride)};
    const bool inside = column_ < params_.columns && row_ < params_.rows;
    column_ += static_cast<int>(params_.tiles_across) * patch_width;
    --patches_left_;
    return inside;
  }

 private:
  __device__ void enter(std::uint32_t tile) {
    if (params_.pass.blocks.corners != nullptr) {
      enter_listed(tile);
      return;
    }
    const std::uint32_t order = tile / params_.tiles_across;
    patches_left_ = tile < params_.tiles ? tuning<Walker>.tile_patches : -1;
    column_ = static_cast<int>(tile - order * params_.tiles_across) * patch_width + lane_ % patch_width;
    row_ = band_from_middle(static_cast<int>(order), params_.bands, params_.pass.symmetry) * patch_height +
           lane_ / patch_width;
  }

  /// In a list of blocks, a tile is one patch.
  __device__ void enter_listed(std::uint32_t tile) {
    constexpr int across = block_side / patch_width;
    patches_left_ = tile < params_.tiles ? 1 : -1;
    if (has_ended()) return;
    const PixelAddress corner = params_.pass.blocks.corners[tile / patches_per_block];
    const auto patch = static_cast<int>(tile % patches_per_block);
    column_ = corner.x + patch % across * patch_width + lane_ % patch_width;
    row_ = corner.y + patch / across * patch_height + lane_ / patch_width;
  }

  const WalkParams& params_;
  int lane_;
  int column_;
  int row_;
  int patches_left_;  ///< Negative once the queue is empty.
};

/// One thread's part in a launch.
template <class Walker>
class Worker {
 public:
  /// `pool` has a place for each thread of the block.
  __device__ Worker(const Walker& walker, const WalkParams& params, Lane<Walker>* pool)
      : walker_(walker), params_(params), pool_(pool) {}

  /// Returns when the queue is empty and the warp has at most a pixel a lane, or with none when time is up.
  __device__ void work_through_queue() {
    constexpr int least_lanes = tuning<Walker>.least_lanes;
    const int lane_index = static_cast<int>(threadIdx.x % warp_size);
    const unsigned lanes_below = (1U << lane_index) - 1;
    Lane<Walker>* const parked = pool_ + threadIdx.x / warp_size * warp_size;
    PatchFeed<Walker> feed(params_, lane_index);
    int parked_count = 0;
    unsigned running = 0;
    for (bool is_late = false; !is_late;) {
      if (__popc(running) + parked_count < warp_size && __popc(running) < least_lanes && feed.has_patch()) {
        if (is_running()) parked[parked_count + __popc(running & lanes_below)] = lane_;
        parked_count += __popc(running);
        lane_.runs = 0;
        status_ = feed.take(lane_.at) ? params_.pass.open(walker_, lane_.at, lane_.pixel) : Status::idle;
        if (params_.pass.contents == Contents::valid) count_opened();
      } else {
        __syncwarp();
        const int place = parked_count - 1 - __popc(~running & lanes_below);
        if (status_ == Status::idle && place >= 0) take(parked[place]);
        __syncwarp();
        parked_count = max(0, parked_count - (warp_size - __popc(running)));
        if (feed.has_ended() && parked_count == 0) return;
        if (run(least_lanes) == most_runs) feed.look_for_end();
        is_late = __any_sync(whole_warp, is_overtime());
      }
      conclude();
      running = __ballot_sync(whole_warp, is_running());
    }

    __syncwarp();
    if (is_running()) pause();
    if (lane_index < parked_count) {
      take(parked[lane_index]);
      pause();
    }
    leave_queue(feed);
  }

  /// The whole block calls this.
  __device__ void finish_stragglers() {
    // The counter borrows the pool's first bytes: four of its own would leave Turing room for one block, not two.
    auto* const places = reinterpret_cast<unsigned*>(pool_);
    for (;;) {
      const auto stragglers = static_cast<unsigned>(__syncthreads_count(is_running()));
      if (stragglers == 0) return;
      if (threadIdx.x == 0) *places = 0;
      __syncthreads();
      const unsigned place = is_running() ? atomicAdd(places, 1) : 0;
      __syncthreads();
      if (is_running()) pool_[place] = lane_;
      status_ = Status::idle;
      __syncthreads();
      if (threadIdx.x < stragglers) take(pool_[threadIdx.x]);
      run(1);
      conclude();
      if (is_running() && is_overtime()) pause();
    }
  }

 private:
  [[nodiscard]] __device__ bool is_running() const { return status_ == Status::running; }

  /// Asked only after some iterating, so that even the shortest launch gets somewhere.
  [[nodiscard]] __device__ bool is_overtime() const {
    return __vcmpgtu2(__vsub2(both_clocks(), start_), params_.allowance) != 0;
  }

  __device__ void count_opened() const {
    const unsigned opened = __popc(__ballot_sync(whole_warp, status_ != Status::idle));
    if (opened != 0 && threadIdx.x % warp_size == 0) atomicAdd(&params_.queue->opened, opened);
  }

  __device__ void take(const Lane<Walker>& lane) {
    lane_ = lane;
    status_ = Status::running;
  }

  __device__ void advance(bool takes_turns) {
    if constexpr (requires { walker_.regime_of(lane_.pixel); }) {
      const Regime regime = is_running() ? walker_.regime_of(lane_.pixel) : Regime::skips;
      if (!(takes_turns ? has_turn(regime) : is_running())) return;
      status_ = walker_.advance(lane_.pixel, regime);
    } else {
      if (!is_running()) return;
      status_ = walker_.advance(lane_.pixel);
    }
    ++lane_.runs;
  }

  /// Lanes in different regimes cannot run together. So only the fullest regime goes on, while the others fill up.
  /// The whole warp calls this.
  [[nodiscard]] __device__ bool has_turn(Regime regime) const {
    const auto lanes_in = [&](Regime which) {
      return __popc(__ballot_sync(whole_warp, is_running() && regime == which));
    };
    // A skip is far quicker than a run, so it is worth taking for fewer lanes.
    const int skips = 3 * lanes_in(Regime::skips);
    const int coarse_runs = lanes_in(Regime::coarse_runs);
    const int free_runs = lanes_in(Regime::free_runs);
    const int own = regime == Regime::skips ? skips : regime == Regime::coarse_runs ? coarse_runs : free_runs;
    return is_running() && (regime == Regime::whole_periods || own == max(skips, max(coarse_runs, free_runs)));
  }

  /// Iterates while `least_lanes` are running, and says how many runs that was.
  __device__ std::uint32_t run(int least_lanes) {
    std::uint32_t runs = 0;
    do {
      // Among stragglers, the slowest pixel decides the time, so none is kept waiting.
      advance(least_lanes > 1);
    } while (++runs < most_runs && __popc(__ballot_sync(whole_warp, is_running())) >= least_lanes);
    if (is_running() && lane_.runs >= params_.pass.run_quota) pause();
    return runs;
  }

  __device__ void conclude() {
    if (status_ == Status::stopped || status_ == Status::interior)
      status_ = params_.pass.close(walker_, lane_.at, lane_.pixel, status_);
  }

  __device__ void pause() {
    params_.pass.pause(walker_, lane_.at, lane_.pixel);
    params_.queue->left_work = 1;
    status_ = Status::idle;
  }

  /// What the launch did not reach must at least be marked as pending.
  __device__ void leave_queue(PatchFeed<Walker>& feed) const {
    if (params_.pass.contents == Contents::valid) {
      if (feed.is_within_tile()) params_.queue->left_work = 1;
      return;
    }
    while (feed.has_patch()) {
      PixelAddress at{};
      if (feed.take(at)) params_.pass.store(at, Sample::pending());
      params_.queue->left_work = 1;
    }
  }

  const Walker& walker_;
  const WalkParams& params_;
  Lane<Walker>* pool_;
  std::uint32_t start_ = both_clocks();
  Lane<Walker> lane_{};
  Status status_ = Status::idle;
};

template <PixelWalker Walker>
__device__ __forceinline__ void walk(const Walker& walker, const WalkParams& params) {
  __shared__ alignas(Lane<Walker>) unsigned char pool[tuning<Walker>.warps * warp_size * sizeof(Lane<Walker>)];
  static_assert(sizeof pool <= 32 << 10, "two blocks must fit Turing's 64 KiB");
  Worker<Walker> worker(walker, params, reinterpret_cast<Lane<Walker>*>(pool));
  worker.work_through_queue();
  worker.finish_stragglers();
}

}  // namespace

#define KERNEL_FOR(Walker, name)                                                                       \
  extern "C" __global__ void __launch_bounds__(tuning<Walker>.warps* warp_size, tuning<Walker>.blocks) \
      name(const __grid_constant__ Walker walker, const __grid_constant__ WalkParams params) {         \
    walk(walker, params);                                                                              \
  }

}  // namespace escapade
