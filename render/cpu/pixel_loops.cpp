#include "render/cpu/loops.h"

// SSE4 would gain too little over the baseline here.
#undef HWY_DISABLED_TARGETS
#define HWY_DISABLED_TARGETS (ESCAPADE_UNUSED_TARGETS | HWY_SSE4)
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "render/cpu/pixel_loops.cpp"
#include <hwy/foreach_target.h>
// foreach_target.h has to come first.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace escapade::HWY_NAMESPACE {

void run_rows_for_target(const AnyPixelJob& any, int first, int last) {
  std::visit(
      [first, last](const auto job) HWY_ATTR {
        for (int y = first; y < last; ++y) {
          for (int x = 0; x < job.columns(); ++x) job(x, y);
        }
      },
      any);
}

}  // namespace escapade::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace escapade {

HWY_EXPORT(run_rows_for_target);

void run_rows(const AnyPixelJob& job, int first, int last) {
  HWY_DYNAMIC_DISPATCH(run_rows_for_target)(job, first, last);
}

}  // namespace escapade
#endif
