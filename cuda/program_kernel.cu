// The kernel of programs, which lacks their loop: that is written as PTX and linked to it by the driver.
#define LOOP_REAL double
#include "cuda/loop_calls.cuh"
#include "cuda/walk.cuh"
#include "render/math/program/walker.h"

namespace escapade {

// loop_ptx.cpp writes this.
extern "C" __device__ ProgramWalker::DirectRun escapade_direct_loop(ProgramWalker::DirectRun run,
                                                                    const double* constants, double* variables);

struct LinkedWalker : ProgramWalker {
  __device__ __forceinline__ Status advance(Pixel& pixel) const {
    if (prepare(pixel) == Next::conclusion) return Status::stopped;
    const auto loop = [&](DirectRun run, int) { return escapade_direct_loop(run, constants, pixel.variables); };
    const auto visit = [&](Complex<double> prev, int steps) { visit_direct_step(pixel, prev, steps); };
    return end_direct_run(pixel, taken(begin_direct_run(pixel), interest().in_patterns, loop, visit));
  }
};

KERNEL_FOR(LinkedWalker, walk_linked)

}  // namespace escapade
