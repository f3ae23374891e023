#include "render/cpu/errand.h"
#include "render/cpu/loops.h"
#include "render/math/walk/built_in_walkers.h"

// These loops gain only from fused multiply-adds.
#undef HWY_DISABLED_TARGETS
#define HWY_DISABLED_TARGETS (ESCAPADE_UNUSED_TARGETS | HWY_SSE4 | HWY_AVX3)
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "render/cpu/scalar_loops.cpp"
#include <hwy/foreach_target.h>
// foreach_target.h has to come first.
#include <hwy/highway.h>

#include "render/cpu/walks-inl.h"

HWY_BEFORE_NAMESPACE();
namespace escapade::HWY_NAMESPACE {

void walk_scalar_for_target(const WalkJob& any, const Pass& pass, TileQueue& queue) {
  walk_in_group<LoopGroup::scalar>(any, pass, queue);
}

}  // namespace escapade::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace escapade {

HWY_EXPORT(walk_scalar_for_target);

void walk_scalar_tiles(const WalkJob& job, const Pass& pass, TileQueue& queue) {
  HWY_DYNAMIC_DISPATCH(walk_scalar_for_target)(job, pass, queue);
}

}  // namespace escapade
#endif
