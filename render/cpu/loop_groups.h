// The walkers' loops are slow to compile, so they are in three files.
#pragma once

#include <algorithm>
#include <array>
#include <bit>

#include "render/cpu/loops.h"

namespace escapade {

enum class LoopGroup : std::uint8_t {
  quadratic,
  formula,
  /// Without SIMD. Most are the types of a GPU without fast doubles, which a CPU takes only to show what that draws.
  scalar,
};

template <class Walker>
constexpr LoopGroup loop_group = LoopGroup::scalar;
template <Hardware Real, class TrackerType>
constexpr LoopGroup loop_group<DirectWalker<Real, TrackerType>> = LoopGroup::quadratic;
template <class TrackerType>
constexpr LoopGroup loop_group<PerturbWalker<double, TrackerType>> = LoopGroup::quadratic;
template <class Real, class TrackerType>
constexpr LoopGroup loop_group<DirectWalker<Real, TrackerType, Formula>> = LoopGroup::formula;
template <>
inline constexpr LoopGroup loop_group<PerturbWalker<double, NoTracker, Formula>> = LoopGroup::formula;

void walk_formula_tiles(const AnyWalker& walker, const Pass& pass, TileQueue& queue);
void walk_scalar_tiles(const AnyWalker& walker, const Pass& pass, TileQueue& queue);

}  // namespace escapade
