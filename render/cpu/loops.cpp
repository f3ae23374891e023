#include "render/cpu/loops.h"
#include "render/cpu/errand.h"
#include "render/math/walk/built_in_walkers.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "render/cpu/loops.cpp"
#include <hwy/foreach_target.h>
// foreach_target.h has to come first.
#include <hwy/highway.h>

#include "render/cpu/walks-inl.h"

HWY_BEFORE_NAMESPACE();
namespace escapade::HWY_NAMESPACE {

void walk_tiles_for_target(const WalkJob& any, const Pass& pass, TileQueue& queue) {
  walk_in_group<LoopGroup::quadratic>(any, pass, queue);
}

const char* target_name() { return hwy::TargetName(HWY_TARGET); }

}  // namespace escapade::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace escapade {

HWY_EXPORT(walk_tiles_for_target);
HWY_EXPORT(target_name);

void walk_tiles(const WalkJob& job, const Pass& pass, TileQueue& queue) {
  switch (loop_group(job.key)) {
    case LoopGroup::quadratic: HWY_DYNAMIC_DISPATCH(walk_tiles_for_target)(job, pass, queue); break;
    case LoopGroup::formula: walk_formula_tiles(job, pass, queue); break;
    case LoopGroup::scalar: walk_scalar_tiles(job, pass, queue); break;
  }
}
const char* instruction_set() { return HWY_DYNAMIC_DISPATCH(target_name)(); }

}  // namespace escapade
#endif
