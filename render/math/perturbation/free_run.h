// The regime of a deep pixel's tail, which is iterated without its reference.
//
// Once an orbit has spread its neighbours far enough apart, a double tells them from each other, and z^2 + c itself
// costs a third of a perturbed step. That holds until the orbit dips towards 0, or draws its neighbours together again.
#pragma once

#include "render/math/perturbation/view.h"

namespace escapade {

/// A pixel runs free only while its delta has at least this exponent, and |z|^2 is at least `least_free_norm`.
constexpr std::int32_t least_free_exponent = -24;
constexpr double least_free_norm = 0x1p-26;

struct FreeRun {
  static constexpr int range_bits = 500;

  Complex<double> z;
  Complex<double> c;
  double gain;        ///< Since the run began.
  double least_gain;  ///< Below this, rounding would be worth too large a move of the pixel.
  TrackerRun<double> tracked;

  /// `run_while_inside`, which also ends before a run that would dip or lose too much gain.
  template <int steps, int runs, ChannelLoop kind, class Step>
  ESCAPADE_HD int go(const Step& formula, const Patterns& patterns, double most_norm) {
    Watch<steps, kind> watch{gain, least_gain, 1, tracked, &patterns, complex_from<float>(c), 0};
    const int done = run_while_inside<steps, runs, is_unrolled(kind)>(formula, z, c, most_norm, watch);
    gain = watch.gain;
    tracked = watch.tracked;
    return done;
  }

  [[nodiscard]] ESCAPADE_HD bool is_in_range() const {
    return (gain < power_of_two<double>(range_bits)) & tracked.is_in_range();
  }

 private:
  template <int steps, ChannelLoop kind>
  struct Watch {
    double gain;
    double least_gain;
    double least_norm;
    TrackerRun<double> tracked;
    const Patterns* patterns;
    Complex<float> c;
    int step;  ///< Known to the compiler where runs are unrolled.

    template <class Step>
    ESCAPADE_HD void visit(const Step& formula, Complex<double> z) {
      const double size = norm(z);
      if (step++ % steps == 0) gain *= power_of_two<double>(steps * Step::gain_exponent);
      gain *= formula.gain(size);
      least_norm = roughly_lesser(least_norm, size);
      tracked.visit(formula, kind, *patterns, z, c);
    }

    [[nodiscard]] ESCAPADE_HD bool approves() const { return (gain >= least_gain) & (least_norm >= least_free_norm); }
  };
};

/// Between runs, the pixel stands rebased.
template <class View>
struct FreeRuns {
  using Pixel = typename View::Pixel;

  /// In a float, z is too coarse to go without its reference.
  static constexpr bool are_possible = View::is_quadratic && std::is_same_v<typename View::Real, double>;
  static constexpr int run_length = 16;
  static constexpr int runs_per_advance = 3;

  ESCAPADE_HD static bool applies(const View& view, const Pixel& pixel) {
    return are_possible && pixel.state.exponent >= view.free_exponent && pixel.state.gain.exponent >= view.free_gain &&
           view.limit - pixel.count >= runs_per_advance * run_length && !view.table.is_gap(pixel.state.index);
  }

  ESCAPADE_HD static FreeRun begin(const View& view, const Pixel& pixel) {
    const auto& state = pixel.state;
    return {.z = narrowed(pixel.is_rebased() ? pixel.delta() : view.table.point_at(state.index) + pixel.delta()),
            .c = view.reference_c + scaled(pixel.offset, power_of_two<double>(view.offset_exponent)),
            .gain = 1,
            .least_gain = power_of_two<double>(greater(view.free_gain - state.gain.exponent, -FreeRun::range_bits)),
            .tracked = begin_run<double>(state, view.set)};
  }

  ESCAPADE_HD static void end(const View& view, Pixel& pixel, const FreeRun& run, std::int64_t steps) {
    if (steps == 0) return;
    pixel.rebase(normalised(run.z));
    pixel.state.gain.multiply(run.gain, 0);
    end_run(pixel.state, view.channel_settings.loop, run.tracked);
    pixel.count += steps;
  }

  /// False if a run would have escaped or dipped, which takes the reference.
  ESCAPADE_HD static bool advance([[maybe_unused]] const View& view, [[maybe_unused]] Pixel& pixel) {
    int runs = 0;
    if constexpr (are_possible) {
      FreeRun run = begin(view, pixel);
      runs = with_known_loop<typename View::Tracking>(view.channel_settings.loop, [&]<class Loop>(Loop) {
        return run.go<run_length, runs_per_advance, Loop::value>(view.formula, view.channel_settings.patterns,
                                                                 view.bailout_norm);
      });
      end(view, pixel, run, runs * run_length);
    }
    return runs == runs_per_advance;
  }
};

}  // namespace escapade
