// What the kernels and the host agree on. The kernels are compiled apart, and found by name: walk_N and pixel_N, where
// N is an index into AnyWalker or AnyPixelJob. Their compiler's `long` may differ from the host's, so none is used.
#pragma once

#include "render/math/jobs.h"

namespace escapade {

constexpr int warp_size = 32;
constexpr int patch_width = 8;
constexpr int patch_height = 4;
constexpr std::uint32_t patches_per_block = block_side * block_side / warp_size;

/// The threads in a block of a pixel job.
constexpr int pixel_block_width = 64;
constexpr int pixel_block_height = 4;

/// In device memory, and zero before each launch.
struct QueueState {
  std::uint32_t drawn;      ///< Tiles drawn from the queue.
  std::uint32_t left_work;  ///< Nonzero if a pixel needs another pass.
  std::uint32_t opened;     ///< Pixels that needed work. Not counted in garbage, where all do.
};

struct Tuning {
  int blocks;        ///< That should fit a multiprocessor. The smallest ones hold 32 warps.
  int warps;         ///< In each block.
  int tile_patches;  ///< More, where patches are so quick that the queue would hold them up.
  int least_lanes;   ///< With fewer running, the warp regroups.
};

template <class Walker>
constexpr Tuning tuning{2, 16, 1, 28};
template <class Real>
constexpr Tuning tuning<PerturbWalker<Real, Tracker>>{3, 8, 1, 24};
template <class TrackerType>
constexpr Tuning tuning<DirectWalker<float, TrackerType>>{2, 16, 6, 24};
template <>
inline constexpr Tuning tuning<DirectWalker<double>>{2, 16, 2, 24};
template <>
inline constexpr Tuning tuning<DirectWalker<double, Tracker>>{4, 8, 2, 24};
template <>
inline constexpr Tuning tuning<DirectWalker<FloatPair, Tracker>>{4, 8, 1, 28};
template <>
inline constexpr Tuning tuning<PerturbWalker<FloatPair, NoTracker>>{4, 8, 1, 28};
template <class Real, class TrackerType>
constexpr Tuning tuning<DirectWalker<Real, TrackerType, Formula>>{TrackerType::active ? 3 : 4, 8,
                                                                  std::is_same_v<Real, float> ? 6 : 2, 24};
template <class Real, class TrackerType>
constexpr Tuning tuning<PerturbWalker<Real, TrackerType, Formula>>{TrackerType::active ? 2 : 3, 8, 1, 24};

/// A launch is timed by two clocks, each in 16 bits of one register. The timer keeps its rate when a laptop throttles
/// the card, but PTX does not promise that it runs at all, so the count of cycles is a second bound.
constexpr int timer_shift = 12;
constexpr int cycle_shift = 16;

inline std::uint32_t launch_allowance(double seconds) {
  constexpr double more_than_any_clock_rate = 6e9;
  const auto ticks = static_cast<std::uint32_t>(1e9 * seconds) >> timer_shift;
  const auto cycles = static_cast<std::uint32_t>(more_than_any_clock_rate * seconds) >> cycle_shift;
  return (cycles + 1) << 16 | ticks;
}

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
  std::uint32_t allowance;
};

}  // namespace escapade
