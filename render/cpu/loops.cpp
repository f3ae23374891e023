#include "render/cpu/loop_groups.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "render/cpu/loops.cpp"
#include <hwy/foreach_target.h>
// foreach_target.h has to come first.
#include <hwy/highway.h>

#include "render/cpu/walks-inl.h"

HWY_BEFORE_NAMESPACE();
namespace escapade::HWY_NAMESPACE {

void walk_tiles_for_target(const AnyWalker& any, const Pass& pass, TileQueue& queue) {
  walk_in_group<LoopGroup::quadratic>(any, pass, queue);
}

void run_rows_for_target(const AnyPixelJob& any, int first, int last) {
  std::visit(
      [first, last](const auto job) HWY_ATTR {
        for (int y = first; y < last; ++y) {
          for (int x = 0; x < job.columns(); ++x) job(x, y);
        }
      },
      any);
}

const char* target_name() { return hwy::TargetName(HWY_TARGET); }

}  // namespace escapade::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace escapade {

HWY_EXPORT(walk_tiles_for_target);
HWY_EXPORT(run_rows_for_target);
HWY_EXPORT(target_name);

void walk_tiles(const AnyWalker& walker, const Pass& pass, TileQueue& queue) {
  switch (std::visit([]<class Walker>(const Walker&) { return loop_group<Walker>; }, walker)) {
    case LoopGroup::quadratic: HWY_DYNAMIC_DISPATCH(walk_tiles_for_target)(walker, pass, queue); break;
    case LoopGroup::formula: walk_formula_tiles(walker, pass, queue); break;
    case LoopGroup::scalar: walk_scalar_tiles(walker, pass, queue); break;
  }
}
void run_rows(const AnyPixelJob& job, int first, int last) {
  HWY_DYNAMIC_DISPATCH(run_rows_for_target)(job, first, last);
}
const char* instruction_set() { return HWY_DYNAMIC_DISPATCH(target_name)(); }

}  // namespace escapade
#endif
