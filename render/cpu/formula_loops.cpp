#include "render/cpu/errand.h"
#include "render/cpu/loops.h"
#include "render/math/walk/built_in_walkers.h"

// SSE4 would gain too little over the baseline here.
#undef HWY_DISABLED_TARGETS
#define HWY_DISABLED_TARGETS (ESCAPADE_UNUSED_TARGETS | HWY_SSE4)
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "render/cpu/formula_loops.cpp"
#include <hwy/foreach_target.h>
// foreach_target.h has to come first.
#include <hwy/highway.h>

#include "render/cpu/walks-inl.h"

HWY_BEFORE_NAMESPACE();
namespace escapade::HWY_NAMESPACE {

void walk_formula_for_target(const WalkJob& any, const Pass& pass, TileQueue& queue) {
  walk_in_group<LoopGroup::formula>(any, pass, queue);
}

}  // namespace escapade::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace escapade {

HWY_EXPORT(walk_formula_for_target);

void walk_formula_tiles(const WalkJob& job, const Pass& pass, TileQueue& queue) {
  HWY_DYNAMIC_DISPATCH(walk_formula_for_target)(job, pass, queue);
}

}  // namespace escapade
#endif
