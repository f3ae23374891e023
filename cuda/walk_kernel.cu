// The kernels that iterate powers and their folds.
#include "cuda/walk.cuh"
#include "render/math/walk/built_in_walkers.h"

namespace escapade {

#define KERNEL(method, precision, step, yield)                                                     \
  using method##_##precision##_##step##_##yield = ESCAPADE_WALKER(method, precision, step, yield); \
  KERNEL_FOR(method##_##precision##_##step##_##yield, walk_##method##_##precision##_##step##_##yield)
ESCAPADE_WHOLE_KERNELS(KERNEL)

}  // namespace escapade
