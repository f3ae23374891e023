// What a kernel needs in order to run a written loop: the functions that the loop calls, in the type LOOP_REAL, and a
// way to show each step to the patterns.
#pragma once

#include "render/math/typed/functions.h"
#include "render/math/typed/runs.h"

namespace escapade {

extern "C" __device__ LOOP_REAL escapade_exp(LOOP_REAL x) { return exp_of(x); }
extern "C" __device__ LOOP_REAL escapade_expm1(LOOP_REAL x) { return expm1_of(x); }
extern "C" __device__ LOOP_REAL escapade_log(LOOP_REAL x) { return log_of(x); }
extern "C" __device__ LOOP_REAL escapade_angle(LOOP_REAL y, LOOP_REAL x) { return angle_of(y, x); }
extern "C" __device__ Complex<LOOP_REAL> escapade_direction(LOOP_REAL x) { return direction_of(x); }

/// Patterns see each point, so with them the loop takes one step at a time.
template <class Registers, class Loop, class Visit>
__device__ __forceinline__ Registers taken(Registers run, bool has_patterns, const Loop& loop, const Visit& visit) {
  if (!has_patterns) return loop(run, 0);
  const int most = run.steps;
  int steps = 0;
  do {
    run.steps = 1;
    run = loop(run, steps++);
    if (run.has_halted == 0) visit(run.at(prev_register), steps);
  } while (run.has_halted == 0 && steps < most);
  run.steps = steps;
  return run;
}

}  // namespace escapade
