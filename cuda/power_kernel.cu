// The kernel that iterates a power with its folds directly, for counts alone. Its runs of steps are written as PTX, so
// that they neither read the folds nor test the power, and linked to it by the driver. It is compiled for each REAL.
#include "cuda/walk.cuh"
#include "render/math/formula/folded_power.h"
#include "render/math/typed/runs.h"
#include "render/math/walk/direct.h"

namespace escapade {

using PowerRun = Run<REAL, Yield::counts>;

// loop_ptx.cpp writes this.
extern "C" __device__ PowerRun escapade_direct_loop(PowerRun run, const REAL* constants, const REAL* rows);

struct LinkedWalker : DirectWalker<REAL, NoTracker, FoldedPower> {
  __device__ __forceinline__ Status advance(Pixel& pixel) const {
    if (is_near_limit(pixel)) return Status::stopped;
    PowerRun run{.steps = runs_per_advance};
    run.set(z_register, pixel.state.z);
    run.set(c_register, pixel.c);
    run.registers[most_norm_register] = run_norm;
    run = escapade_direct_loop(run, nullptr, nullptr);
    pixel.state.z = run.has_halted != 0 ? run.at(prev_register) : run.at(z_register);
    return after_runs(pixel, run.steps - run.has_halted);
  }
};

KERNEL_FOR(LinkedWalker, walk_linked)

}  // namespace escapade
