// The regime of a pixel whose delta is too large for any long skip, and so needs no scale. Its runs have no branch in
// them, since neighbours rebase at different steps.
#pragma once

#include "render/math/perturbation/view.h"

namespace escapade {

template <class View>
struct CoarseRuns {
  using Pixel = typename View::Pixel;
  using Real = typename View::Real;
  using Size = typename View::Size;

  static constexpr int runs_per_advance = 4;

  ESCAPADE_HD static bool applies(const View& view, const Pixel& pixel) {
    constexpr int steps = runs_per_advance * View::run_length;
    return pixel.state.exponent >= view.coarse_exponent && view.limit - pixel.count >= steps &&
           (pixel.state.index <= view.table.critical_last || pixel.state.index + steps <= view.table.last) &&
           !view.table.is_gap(pixel.state.index);
  }

  /// False if a run escaped or came near 0. The pixel then stays where that run began, to be replayed step by step.
  ESCAPADE_HD static bool advance(const View& view, Pixel& pixel) {
    // A run with at least this gain had no point in it whose square is out of range.
    constexpr auto least_gain = Size(0x1p-40);
    auto& state = pixel.state;
    const Complex<Real> d = scaled(pixel.offset, power_of_two<Size>(view.offset_exponent));
    Complex<Real> delta = scaled(state.delta, power_of_two<Size>(state.exponent));
    Complex<Real> point = load_aligned(view.table.points + state.index);
    const Complex<float> c = view.c_of(pixel);
    int runs = 0;
    with_known_loop<typename View::Tracking>(view.channel_settings.loop, [&]<class Loop>(Loop) {
      auto tracked = begin_run<Size>(state, view.set);
      ESCAPADE_NO_UNROLL
      for (; runs < runs_per_advance; ++runs) {
        Complex<Real> next = delta;
        auto next_tracked = tracked;
        std::uint32_t index = state.index;
        Size gain = 1;
        repeat<View::run_length, View::is_quadratic && is_unrolled(Loop::value)>([&]() ESCAPADE_INLINED {
          const Complex<Real> z = point + next;
          const Size size = norm(z);
          const bool rebases = (size < view.rebase_norm(norm(next))) | (index == view.table.critical_last);
          next_tracked.visit(view.formula, Loop::value, view.channel_settings.patterns, rounded(z), c);
          gain *= view.formula.gain(size);
          index = rebases ? 0 : index;
          next = view.perturbed(view.formula, rebases ? Complex<Real>{} : point, index, z, rebases ? z : next, d, 0);
          ++index;
          point = load_aligned(view.table.points + index);
        });
        const bool is_in_range = (gain >= least_gain) & (View::is_quadratic || gain <= Size(0x1p100));
        if (!((norm(point + next) <= view.most_plain_norm) & is_in_range)) break;
        delta = next;
        tracked = next_tracked;
        state.index = index;
        state.gain.multiply(gain, View::Step::gain_exponent * View::run_length);
      }
      end_run(state, Loop::value, tracked);
    });
    if (runs > 0) pixel.set_delta(normalised(delta));
    pixel.count += runs * View::run_length;
    return runs == runs_per_advance;
  }
};

}  // namespace escapade
