// The CPU's inner loops, compiled for several instruction sets and chosen at run time.
#pragma once

#include "render/cpu/tile_queue.h"

namespace escapade {

/// Iterates tiles until the queue gives no more.
void walk_tiles(const WalkJob& job, const Pass& pass, TileQueue& queue);
/// The same with no SIMD, and with only the instructions that every CPU has.
void walk_tiles_plainly(const WalkJob& job, const Pass& pass, TileQueue& queue);

/// The same for a typed formula.
void walk_typed_tiles(const WalkJob& job, const Pass& pass, TileQueue& queue);

/// Plain z^2 + c in hardware numbers has a loop of its own.
constexpr bool has_direct_lanes(KernelKey key) {
  return key.method == Method::direct && key.precision != Precision::float_pair && key.step == StepKind::quadratic &&
         key.yield == Yield::counts;
}

/// The walkers' loops are slow to compile, so they are shared out among three files.
enum class LoopGroup : std::uint8_t {
  quadratic,
  formula,
  /// Without SIMD. Most are the types of a GPU without fast doubles, which a CPU takes only to show what that draws.
  scalar,
};

constexpr LoopGroup loop_group(KernelKey key) {
  const bool is_general = key.step == StepKind::general;
  const bool has_lanes = key.method == Method::direct
                             ? key.precision != Precision::float_pair
                             : key.precision == Precision::float64 && !(is_general && key.yield == Yield::channels);
  if (!has_lanes) return LoopGroup::scalar;
  return is_general ? LoopGroup::formula : LoopGroup::quadratic;
}

void walk_formula_tiles(const WalkJob& job, const Pass& pass, TileQueue& queue);
void walk_scalar_tiles(const WalkJob& job, const Pass& pass, TileQueue& queue);

/// Runs the job on the rows from `first` up to `last`.
void run_rows(const AnyPixelJob& job, int first, int last);

/// Such as "AVX2".
const char* instruction_set();

}  // namespace escapade
