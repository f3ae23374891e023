// The kernel of typed formulas, which lacks their loops: those are written as PTX and linked to it by the driver. It is
// compiled apart for each METHOD, REAL and YIELD, so that a link has little to do.
#include "cuda/walk.cuh"
#include "render/math/typed/walker.h"

namespace escapade {

using Unlinked = TypedWalker<REAL, Method::METHOD, Yield::YIELD>;

// loop_ptx.cpp writes these two, and calls the rest.
extern "C" __device__ Unlinked::DirectRun escapade_direct_loop(Unlinked::DirectRun run, const Unlinked::Own* constants,
                                                               const Unlinked::Own* rows);
extern "C" __device__ Unlinked::QuickRun escapade_quick_loop(Unlinked::QuickRun run, const REAL* constants,
                                                             const REAL* rows);

extern "C" __device__ Unlinked::Own escapade_exp(Unlinked::Own x) { return exp_of(x); }
extern "C" __device__ Unlinked::Own escapade_expm1(Unlinked::Own x) { return expm1_of(x); }
extern "C" __device__ Unlinked::Own escapade_log(Unlinked::Own x) { return log_of(x); }
extern "C" __device__ Unlinked::Own escapade_angle(Unlinked::Own y, Unlinked::Own x) { return angle_of(y, x); }
extern "C" __device__ Complex<Unlinked::Own> escapade_direction(Unlinked::Own x) { return direction_of(x); }

template <class Base>
struct Linked : Base {
  using Pixel = typename Base::Pixel;

  __device__ __forceinline__ Status advance(Pixel& pixel) const {
    const Next next = this->prepare(pixel);
    if (next == Next::direct_run) {
      return this->end_direct_run(
          pixel,
          taken(
              this->begin_direct_run(pixel),
              [this](auto run, int) { return escapade_direct_loop(run, this->own_code.loop_constants, nullptr); },
              [&](auto prev, int steps) { this->visit_direct_step(pixel, prev, steps); }));
    }
    if constexpr (Base::is_perturbed) {
      if (next == Next::quick_run) {
        const auto loop = [&](auto run, int steps) {
          return escapade_quick_loop(run, this->code.loop_constants, this->table.quick_row(pixel.state.row + steps));
        };
        return this->end_quick_run(pixel, taken(this->begin_quick_run(pixel), loop, [&](auto prev, int steps) {
                                     this->visit_quick_step(pixel, prev, steps);
                                   }));
      }
    }
    return next == Next::conclusion ? Status::stopped : Status::running;
  }

  /// Patterns see each point, so with them the loop takes one step at a time.
  template <class Registers, class Loop, class Visit>
  __device__ __forceinline__ Registers taken(Registers run, const Loop& loop, const Visit& visit) const {
    if (!this->interest().in_patterns) return loop(run, 0);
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
};

using LinkedWalker = Linked<Unlinked>;
static_assert(sizeof(LinkedWalker) == sizeof(Unlinked));
KERNEL_FOR(LinkedWalker, walk_linked)

}  // namespace escapade
