// The kernel that iterates a power with its folds directly, for counts alone. Its runs of steps are written as PTX, so
// that they neither read the folds nor test the power, and linked to it by the driver. It is compiled for each REAL.
#include "cuda/walk.cuh"
#include "render/math/formula/folded_power.h"
#include "render/math/typed/runs.h"
#include "render/math/walk/direct.h"

namespace escapade {

// loop_ptx.cpp writes this.
extern "C" __device__ PowerRun<REAL> escapade_power_loop(PowerRun<REAL> run);

struct LinkedWalker : DirectWalker<REAL, NoTracker, FoldedPower> {
  __device__ __forceinline__ Status advance(Pixel& pixel) const {
    if (is_near_limit(pixel)) return Status::stopped;
    Complex<REAL>& z = pixel.state.z;
    const auto run = escapade_power_loop({{z.re, z.im, pixel.c.re, pixel.c.im, run_norm}, runs_per_advance});
    z = {run.registers[z_register], run.registers[z_register + 1]};
    return after_runs(pixel, run.steps - run.has_halted);
  }
};

KERNEL_FOR(LinkedWalker, walk_linked)

}  // namespace escapade
