// The regime of a pixel that is going round a minibrot: it takes a whole period at a time, by the PeriodMap. Between
// periods it stands rebased.
#pragma once

#include "render/math/perturbation/view.h"

namespace escapade {

template <class View>
class WholePeriods {
 public:
  using Pixel = typename View::Pixel;

  ESCAPADE_HD static bool applies(const View& view, const Pixel& pixel) {
    return pixel.is_rebased() && view.may_take_periods(pixel, pixel.delta(), pixel.delta());
  }

  /// For a pixel of the Mandelbrot set that has just begun.
  [[nodiscard]] ESCAPADE_HD_APART static Pixel after_first(const View& view, Pixel pixel) {
    set_w(view, pixel, map_of(view, pixel).terms[0]);
    pixel.count = view.period_map.period;
    pixel.state.gain.multiply(view.period_map.to_w);
    if constexpr (View::Tracking::active)
      pixel.state.tracker.skip_period(view.channel_settings, view.set, {{}, view.period_map.by_c}, 1e30F, 0);
    return pixel;
  }

  [[nodiscard]] ESCAPADE_HD_APART static Pixel after_some(const View& view, Pixel pixel) {
    const auto& periods = view.period_map;
    auto& state = pixel.state;
    const auto map = map_of(view, pixel);
    Complex<Fine> w = w_of(view, pixel);
    const auto most =
        static_cast<int>(lesser<std::int64_t>((view.limit - pixel.count) / periods.period, periods_per_advance));
    // The Mandelbrot set's test for the interior is of the gain just after a dip.
    const std::int32_t dip = view.set == SetKind::mandelbrot ? -2 * periods.to_w.exponent : 0;
    // The map of a well separated minibrot is w^2 + C itself.
    const Complex<Fine> c = on_grid(map.terms[0]);
    const bool is_plain = periods.degree == 1 && norm(c) <= 4 && !follows_derivative(view.channel_settings.loop);
    if (is_plain) w = on_grid(w);

    for (int left = most; left > 0;) {
      GainWatch<Size> watch;
      Size& gain = watch.gain;
      const int before = left;
      const int end = greater(left - run_length, 0);
      if (is_plain && left >= run_length && run_while_inside<run_length, 1>(Quadratic{}, w, c, 4, watch) == 1) {
        left = end;
        gain *= power_of_two<Size>(Quadratic::gain_exponent * run_length);
      }
      while (left > end) {
        [[maybe_unused]] const auto dip_norm = static_cast<float>(norm(w));
        const Complex<Size> slope = periods.step(map, w);
        gain *= norm(slope);
        if constexpr (View::Tracking::active) {
          if (follows_derivative(view.channel_settings.loop)) {
            const float log2_norm = quick_log2(dip_norm + 1e-37F) + 2 * static_cast<float>(log2_abs(periods.from_w));
            state.tracker.skip_period(view.channel_settings, view.set,
                                      {{normalised(complex_from<float>(slope)), false}, periods.by_c}, log2_norm,
                                      periods.period);
          }
        }
        --left;
        if (!(norm(w) <= period_radius * period_radius)) break;
      }
      pixel.count += std::int64_t{periods.period} * (before - left);
      state.gain.multiply(gain, 0);
      view.forget_growth(state.gain);
      if (has_contracted(state.gain, view.gain_floor - dip, pixel.count)) {
        state.gain.exponent += dip;
        break;
      }
      if (!(norm(w) <= period_radius * period_radius)) break;
    }
    set_w(view, pixel, w);
    return pixel;
  }

 private:
  using Real = typename View::Real;
  using Size = typename View::Size;
  using Fine = PeriodReal<Real>;

  static constexpr int periods_per_advance = 256;
  static constexpr int run_length = 16;

  ESCAPADE_HD static Complex<Fine> w_of(const View& view, const Pixel& pixel) {
    Wide<Fine> z = wide_from<Fine>(pixel.delta());
    if constexpr (std::is_same_v<Real, float>) z.mantissa = z.mantissa + complex_from<Fine>(pixel.state.rest);
    return narrowed(z * view.period_map.to_w);
  }

  ESCAPADE_HD static void set_w(const View& view, Pixel& pixel, Complex<Fine> w) {
    const Wide<Fine> z = normalised(w) * view.period_map.from_w;
    pixel.rebase(wide_from<Real>(z));
    if constexpr (std::is_same_v<Real, float>) pixel.state.rest = {z.mantissa.re.low, z.mantissa.im.low};
  }

  ESCAPADE_HD static auto map_of(const View& view, const Pixel& pixel) {
    return view.period_map.map_for(wide_from<Fine>(view.offset_of(pixel)));
  }
};

}  // namespace escapade
