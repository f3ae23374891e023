// The kernel of typed formulas, which lacks their loops: those are written as PTX and linked to it by the driver. It is
// compiled apart for each METHOD, REAL and YIELD, so that a link has little to do.
#include "cuda/walk.cuh"
#include "render/math/typed/walker.h"

#define LOOP_REAL TypedWalker<REAL, Method::METHOD, Yield::YIELD>::Own
#include "cuda/loop_calls.cuh"

namespace escapade {

using Unlinked = TypedWalker<REAL, Method::METHOD, Yield::YIELD>;

// loop_ptx.cpp writes these two.
extern "C" __device__ Unlinked::DirectRun escapade_direct_loop(Unlinked::DirectRun run, const Unlinked::Own* constants,
                                                               const Unlinked::Own* rows);
extern "C" __device__ Unlinked::QuickRun escapade_quick_loop(Unlinked::QuickRun run, const REAL* constants,
                                                             const REAL* rows);

template <class Base>
struct Linked : Base {
  using Pixel = typename Base::Pixel;

  __device__ __forceinline__ Status advance(Pixel& pixel) const {
    const Next next = this->prepare(pixel);
    if (next == Next::direct_run) {
      // A call costs as much as some dozens of steps, so an orbit that has lasted takes longer runs.
      auto first = this->begin_direct_run(pixel);
      first.steps = this->longest_direct_run(pixel, lesser<std::int64_t>(pixel.count >> 7, 8));
      return this->end_direct_run(
          pixel,
          taken(
              first, this->interest().in_patterns,
              [this](auto run, int) { return escapade_direct_loop(run, this->own_code.loop_constants, nullptr); },
              [&](auto prev, int steps) { this->visit_direct_step(pixel, prev, steps); }));
    }
    if constexpr (Base::is_perturbed) {
      if (next == Next::quick_run) {
        const auto loop = [&](auto run, int steps) {
          return escapade_quick_loop(run, this->code.loop_constants, this->table.quick_row(pixel.state.row + steps));
        };
        return this->end_quick_run(pixel,
                                   taken(this->begin_quick_run(pixel), this->interest().in_patterns, loop,
                                         [&](auto prev, int steps) { this->visit_quick_step(pixel, prev, steps); }));
      }
    }
    return next == Next::conclusion ? Status::stopped : Status::running;
  }
};

using LinkedWalker = Linked<Unlinked>;
static_assert(sizeof(LinkedWalker) == sizeof(Unlinked));
KERNEL_FOR(LinkedWalker, walk_linked)

}  // namespace escapade
