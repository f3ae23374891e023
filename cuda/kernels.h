// What the kernels and the host agree on. The kernels are compiled apart, and found by the names
// that they get from their lists. Their compiler's `long` may differ from the host's, so none is used.
#pragma once

#include "render/math/jobs/jobs.h"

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

/// Found by measuring.
constexpr Tuning tuning_for(KernelKey key) {
  if (key.needs_loops()) return {4, 4, key.method == Method::direct ? 2 : 1, 24};
  const bool has_channels = key.yield == Yield::channels;
  const bool is_pair = key.precision == Precision::float_pair;
  if (key.method == Method::perturbed) {
    if (has_channels) return {2, 8, 1, 24};
    if (key.step == StepKind::general) return {3, 8, 1, 24};
    return is_pair ? Tuning{4, 8, 1, 28} : Tuning{2, 16, 1, 28};
  }
  if (is_pair) return has_channels ? Tuning{4, 8, 1, 28} : Tuning{2, 16, 1, 28};
  const int patches = key.precision == Precision::float32 ? 6 : 2;
  if (key.step == StepKind::general) return {has_channels ? 3 : 4, 8, patches, 24};
  return has_channels ? Tuning{4, 8, patches, 24} : Tuning{2, 16, patches, 24};
}

/// For each thread of a kernel, and so for the loops that are linked to it.
constexpr int most_registers(KernelKey key) {
  constexpr int registers_per_multiprocessor = 65536;
  return registers_per_multiprocessor / (tuning_for(key).blocks * tuning_for(key).warps * warp_size);
}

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

/// A walk kernel takes its walker, and then this.
struct WalkParams {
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
