// Perturbed steps, one at a time and each with its tests: what a pixel does where nothing quicker holds.
#pragma once

#include "render/math/perturbation/view.h"

namespace escapade {

template <class View>
class SingleSteps {
 public:
  using Pixel = typename View::Pixel;

  /// False if the pixel has escaped or is at the limit.
  ESCAPADE_HD static bool advance(const View& view, Pixel& pixel) {
    return plain_steps(view, pixel) || wide_step(view, pixel);
  }

 private:
  using Real = typename View::Real;
  using Size = typename View::Size;
  using Step = typename View::Step;

  /// A pixel during plain steps: delta is w 2^exponent, and the exponent stays as it is.
  struct Run {
    Complex<Real> w;
    Complex<Real> d;      ///< In the units of w.
    Size scale;           ///< 2^exponent.
    Complex<Real> point;  ///< Of the reference.
    Complex<Real> next;   ///< The point after it. Asked for a step ahead, it has time to arrive.
    std::uint32_t end;    ///< The last index of the orbit that the pixel is on.
  };

  /// Where z is smaller than delta, the sum Z + delta cancels, and going on would lose the digits that tell neighbours
  /// apart.
  ESCAPADE_HD static void rebase(const View& view, Pixel& pixel, Run& run, Complex<Real> z) {
    pixel.state.index = 0;
    pixel.state.exponent = 0;
    run = {.w = z,
           .d = scaled(pixel.offset, power_of_two<Size>(view.offset_exponent)),
           .scale = 1,
           .point = {},
           .next = load_aligned(view.table.points + 1),
           .end = view.table.critical_last};
  }

  /// A few steps in hardware numbers. False if not even one was possible.
  ESCAPADE_HD static bool plain_steps(const View& view, Pixel& pixel) {
#ifdef __CUDA_ARCH__
    if constexpr (!View::is_quadratic && !View::Tracking::active) {
      if (view.formula.degree() == 2) return plain_steps(view, view.formula.as_square(), pixel);
    }
#endif
    return plain_steps(view, view.formula, pixel);
  }

  ESCAPADE_HD static bool plain_steps(const View& view, const Step known, Pixel& pixel) {
    const SkipTable<Real>& table = view.table;
    auto& state = pixel.state;
    if (view.offset_exponent - state.exponent > 20) return false;
    // The last step of a high power can leave the range of hardware numbers.
    if (!View::is_quadratic && state.exponent > 60) return false;
    auto most = static_cast<int>(lesser<std::int64_t>(view.limit - pixel.count, View::run_length));
    // While a skip may hold, stop where one starts.
    if (view.may_skip(state.exponent)) most = lesser(most, table.steps_to_next_start(state.index));

    Run run{.w = state.delta,
            .d = scaled(pixel.offset, power_of_two<Size>(view.offset_exponent - state.exponent)),
            .scale = power_of_two<Size>(state.exponent),
            .point = {},
            .next = load_aligned(table.points + state.index),
            .end = state.index <= table.critical_last ? table.critical_last : table.last};
    auto tracked = begin_run<Size>(state, view.set);
    Size gain = 1;
    int steps = 0;
    for (; steps < most; ++steps) {
      run.point = run.next;
      run.next = load_aligned(table.points + state.index + 1);
      if constexpr (!View::is_quadratic) {
        const bool has_range =
            gain >= power_of_two<Size>(-View::most_gain_bits) && gain <= power_of_two<Size>(View::most_gain_bits);
        if (!has_range || view.needs_margins(run.point, state.index, state.exponent)) break;
      }
      const Complex<Real> small = scaled(run.w, run.scale);
      const Complex<Real> z = run.point + small;
      const Size size = norm(z);
      const Size rebase_size = View::is_quadratic
                                   ? mul_add(leading(small.re), leading(small.re),
                                             mul_add(leading(small.im), leading(small.im), view.least_plain_norm))
                                   : view.rebase_norm(norm(small)) + view.least_plain_norm;
      // Escaping, nearing 0 and running out of reference are all rare, so they share one branch.
      const bool is_ordinary = (size <= view.most_plain_norm) & (size >= rebase_size) & (state.index != run.end);
      if (!is_ordinary) {
        const bool is_in_range = size <= view.most_plain_norm && size >= 2 * view.least_plain_norm;
        if (!is_in_range) break;
        rebase(view, pixel, run, z);
        // The longest skips start at the orbit's first point, which a pixel must not run past.
        if (size < Size(0x1p-12)) most = steps + 1;
      }
      if constexpr (View::Tracking::active)
        tracked.visit(view.formula, view.channel_settings.loop, view.channel_settings.patterns, rounded(z),
                      view.c_of(pixel));
      gain *= known.gain(size);
      run.w = view.perturbed(known, run.point, state.index, z, run.w, run.d, state.exponent);
      ++state.index;
    }
    if (steps == 0) return false;
    pixel.set_delta(normalised(run.w, state.exponent));
    state.gain.multiply(gain, Step::gain_exponent * steps);
    end_run(state, view.channel_settings.loop, tracked);
    pixel.count += steps;
    return true;
  }

  /// One step wholly in the extended range, for z near 0 or the bailout.
  ESCAPADE_HD static bool wide_step(const View& view, Pixel& pixel) {
    auto& state = pixel.state;
    Wide<Real> point = view.table.point_at(state.index);
    const Wide<Real> z = point + pixel.delta();
    if (pixel.count >= view.limit || view.has_escaped(pixel, z)) return false;
    // That is left to Skips.
    if (view.table.is_gap(state.index)) return true;
    if (!pixel.is_rebased() && view.may_take_periods(pixel, z, pixel.delta())) {
      pixel.rebase(z);
      return true;
    }
    if (view.must_rebase(pixel, z)) {
      pixel.rebase(z);
      point = {};
    }
    if constexpr (View::Tracking::active)
      state.tracker.visit(view.formula, view.channel_settings, view.set, wide_from<float>(z), view.c_of(pixel));
    state.gain.multiply(view.formula.slope(wide_from<Size>(z)).factor);
    pixel.set_delta(view.delta_after_step(pixel, point, z));
    ++state.index;
    ++pixel.count;
    return true;
  }
};

}  // namespace escapade
