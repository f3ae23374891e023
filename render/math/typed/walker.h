// The walker of typed formulas. Most of its steps are runs of the formula's own loops, which a backend supplies. So it
// says what a pixel needs next, and how each run begins and ends, and leaves the running to the backend.
#pragma once

#include "render/math/typed/cycle.h"
#include "render/math/walk/walker.h"

namespace escapade {

enum class Next : std::uint8_t {
  direct_run,
  quick_run,
  more_skips,  ///< Ask again.
  conclusion,  ///< It has ended, is at the limit, or needs a careful step.
};

template <Hardware RealType, Method method, Yield yield>
struct TypedWalker : TypedView<RealType, method, yield> {
  using View = TypedView<RealType, method, yield>;
  using Steps = TypedSteps<View>;
  using Pixel = typename View::Pixel;
  using State = typename View::State;
  using Own = typename View::Own;
  using DirectRun = Run<Own, yield>;
  using QuickRun = Run<RealType, yield>;
  static constexpr KernelKey key{method, std::is_same_v<RealType, double> ? Precision::float64 : Precision::float32,
                                 StepKind::typed, yield};

  ESCAPADE_HD Status begin(Pixel& pixel, PixelOffset offset) const {
    pixel = {};
    pixel.place = this->plane(offset);
    Steps::start(*this, pixel);
    return pixel.ending == Ending::none ? Status::running : Status::stopped;
  }

  ESCAPADE_HD void resume(Pixel& pixel, PixelOffset offset, const State& state, std::int64_t count) const {
    pixel = {state, this->plane(offset), count, 0, 0, Ending::none};
  }

  [[nodiscard]] ESCAPADE_HD State save(const Pixel& pixel) const { return pixel.state; }

  /// Takes whatever skips come first.
  ESCAPADE_HD Next prepare(Pixel& pixel) const {
    constexpr int most_skips = 8;
    const State& state = pixel.state;
    for (int skips = 0; skips < most_skips; ++skips) {
      if (View::is_perturbed && pixel.ending == Ending::none) Steps::find_footing(*this, pixel);
      if (pixel.ending != Ending::none || pixel.count >= this->limit) return Next::conclusion;
      if (!View::is_perturbed || state.footing == Footing::own)
        return this->fits_hardware(state) ? Next::direct_run : Next::conclusion;
      if (state.footing == Footing::split) return Next::conclusion;
      if (Steps::skip(*this, pixel, this->interest(), this->limit - pixel.count)) continue;
      const StepInputs<Wide<RealType>> offsets = this->offsets_of(pixel);
      const RealType size = size_of(offsets.z) + size_of(offsets.prev) + size_of(offsets.c);
      return size < this->table.rows[state.row].quick_limit ? Next::quick_run : Next::conclusion;
    }
    return Next::more_skips;
  }

  [[nodiscard]] ESCAPADE_HD DirectRun begin_direct_run(const Pixel& pixel) const {
    DirectRun run = blank_run<Own>(pixel);
    run.set(z_register, narrowed(pixel.state.z));
    run.set(prev_register, narrowed(pixel.state.prev));
    run.set(c_register, this->c_of(pixel));
    return run;
  }

  // A backend may join direct runs into one, if it looks for the landmark between them.

  /// The steps of as many as can be joined before the landmark moves.
  [[nodiscard]] ESCAPADE_HD std::int32_t longest_direct_run(const Pixel& pixel, std::int64_t most_runs) const {
    const std::int64_t until_move = (std::int64_t{1} << pixel.state.landmark_age) - pixel.count;
    const std::int64_t runs =
        greater<std::int64_t>(lesser((until_move + this->run_length - 1) / this->run_length, most_runs), 1);
    return static_cast<std::int32_t>(lesser(runs * this->run_length, this->limit - pixel.count));
  }

  [[nodiscard]] ESCAPADE_HD bool is_landmark(const Pixel& pixel, Complex<Own> z, Complex<Own> prev) const {
    return pixel.state.phase + this->hash_of(z, prev, 0) == pixel.state.landmark;
  }

  /// After each step that a run has taken, but for the one at which it halts, if patterns are followed.
  ESCAPADE_HD void visit_direct_step(Pixel& pixel, Complex<Own> prev, int steps) const {
    this->visit(pixel, wide_from<float>(normalised(prev)), steps - 1);
  }

  ESCAPADE_HD Status end_direct_run(Pixel& pixel, const DirectRun& run) const {
    State& state = pixel.state;
    const Complex<Own> z = run.at(z_register);
    const Complex<Own> prev = run.at(prev_register);
    const Own size = absolute(z.re) + absolute(z.im);
    const bool is_sound = size < power_of_two<Own>(3 * loop_range<Own>) && size > power_of_two<Own>(-loop_range<Own>) &&
                          !(View::is_perturbed && norm(z - this->asymptote) <= this->asymptote_norm());
    if (run.steps > 1 && this->converge_norm > 0)
      state.stride = wide_from<float>(normalised(prev - run.at(older_register)));
    if constexpr (View::Tracking::active) {
      TypedTracker& tracker = state.tracker;
      if (this->interest().in_derivative) tracker.end_run(run, this->set);
      for (int i = 0; i < 2 && !is_sound; ++i) tracker.slope[i] = tracker.prev_slope[i];
      if (is_sound && run.has_halted != 0 && this->interest().in_patterns) visit_direct_step(pixel, prev, run.steps);
    }
    this->count_steps(pixel, static_cast<std::uint32_t>(is_sound ? run.steps : run.steps - 1));
    if (!is_sound) {
      // The last step is taken back, for a careful one.
      if (run.steps > 1) {
        state.z = normalised(prev);
        state.prev = normalised(run.at(older_register));
      }
      return Status::stopped;
    }
    state.z = normalised(z);
    state.prev = normalised(prev);
    if (run.has_halted != 0) {
      this->judge(pixel);
    } else {
      if (this->converge_norm > 0) state.stride = wide_from<float>(normalised(z - prev));
      this->look_for_landmark(pixel);
    }
    return pixel.ending == Ending::none ? Status::running : Status::stopped;
  }

  ESCAPADE_HD QuickRun begin_quick_run(Pixel& pixel) const {
    const StepInputs<Wide<RealType>> offsets = this->offsets_of(pixel);
    const std::int32_t exponent = pixel.run_exponent = top_exponent(offsets);
    QuickRun run = blank_run<RealType>(pixel);
    run.set(z_register, narrowed(shifted(offsets.z, -exponent)));
    run.set(prev_register, narrowed(shifted(offsets.prev, -exponent)));
    run.set(c_register, narrowed(shifted(offsets.c, -exponent)));
    run.registers[scale_register] = power_of_two<RealType>(exponent);
    run.registers[skip_scale_register] = power_of_two<RealType>(lesser(exponent + this->tolerance_bits, 60));
    return run;
  }

  ESCAPADE_HD void visit_quick_step(Pixel& pixel, Complex<RealType> prev, int steps) const {
    const Wide<RealType> point = this->table.rows[pixel.state.row + steps - 1].point;
    this->visit(pixel, wide_from<float>(point + normalised(prev, pixel.run_exponent)), steps - 1);
  }

  ESCAPADE_HD Status end_quick_run(Pixel& pixel, const QuickRun& run) const {
    State& state = pixel.state;
    if constexpr (View::Tracking::active) {
      if (this->interest().in_derivative) state.tracker.end_run(run, this->set);
      if (run.has_halted != 0 && this->interest().in_patterns)
        visit_quick_step(pixel, run.at(prev_register), run.steps);
    }
    const Wide<RealType> offset = normalised(run.at(z_register), pixel.run_exponent);
    const Wide<RealType> prev = normalised(run.at(prev_register), pixel.run_exponent);
    state.z = wide_from<Own>(offset);
    state.prev = wide_from<Own>(prev);
    state.row += static_cast<std::uint32_t>(run.steps);
    this->count_steps(pixel, static_cast<std::uint32_t>(run.steps));
    if (this->converge_norm > 0) state.stride = wide_from<float>(this->table.rows[state.row].stride + (offset - prev));
    return Status::running;
  }

  ESCAPADE_HD Sample conclude(Pixel& pixel, Status /*status*/, [[maybe_unused]] PlaneValues& values) const {
    if (pixel.ending == Ending::none && pixel.count < this->limit)
      pixel = Steps::after_careful_step(*this, pixel, this->interest());
    if (pixel.ending == Ending::none) return Sample::paused(pixel.count);
    if (pixel.ending == Ending::interior) return Sample::interior(pixel.count, attraction_of(pixel));
    if constexpr (View::Tracking::active) values = planes_of(pixel);
    if (pixel.ending == Ending::converged) return Sample::converged(pixel.count, pixel.fraction, root_turns(pixel));
    const float log2_bailout_norm = this->channel_settings.log2_bailout_norm;
    return Sample::escaped(pixel.count, exp2f(lesser(log2_bailout_norm * exp2f(1 - pixel.fraction), 126.0F)));
  }

  [[nodiscard]] ESCAPADE_HD Findings study(const Pixel& pixel, PixelOffset /*offset*/, bool is_interior) const {
    return TypedCycle<View>::study(*this, pixel, is_interior);
  }

 private:
  /// As the quick loop measures it.
  ESCAPADE_HD static RealType size_of(Wide<RealType> z) { return absolute(narrowed(z).re) + absolute(narrowed(z).im); }

  template <Hardware T>
  [[nodiscard]] ESCAPADE_HD Run<T, yield> blank_run(const Pixel& pixel) const {
    Run<T, yield> run{};
    run.phase = pixel.state.phase;
    run.steps = static_cast<std::int32_t>(lesser<std::int64_t>(this->run_length, this->limit - pixel.count));
    if constexpr (View::Tracking::active) {
      if (this->interest().in_derivative) pixel.state.tracker.begin_run(run, this->set);
    }
    return run;
  }

  /// Roots at other angles or other distances get other turns. The centre is a little off 0, where many have a root.
  ESCAPADE_HD static float root_turns(const Pixel& pixel) {
    const Complex<float> root = Trail::within_reach(wide_from<float>(pixel.state.z)) + Complex<float>{0.013F, 0.029F};
    return turns_of(root) + 0.37F * quick_log2(1 + quick_root(norm(root)));
  }

  [[nodiscard]] ESCAPADE_HD float attraction_of([[maybe_unused]] const Pixel& pixel) const {
    if constexpr (View::Tracking::active) {
      if (!this->has_attraction) return 0;
      const Findings found = study(pixel, {}, true);
      if (found.has_cycle)
        return -quick_log2(clamped(found.values[Plane::multiplier], 1e-30F, 0.999999F)) / found.values[Plane::period];
    }
    return 0;
  }

  [[nodiscard]] ESCAPADE_HD PlaneValues planes_of(const Pixel& pixel) const {
    const ChannelSettings& settings = this->channel_settings;
    const TypedTracker& tracker = pixel.state.tracker;
    const bool has_converged = pixel.ending == Ending::converged;
    const Wide<float> z = wide_from<float>(pixel.state.z);
    const Wide<float> end = has_converged ? pixel.state.stride : z;
    PlaneValues values{};
    if (this->has_derivative) tracker.put_distance(settings, this->columns, end, has_converged, values);
    if (settings.has_phase) values[Plane::phase] = turns_of(end.mantissa);
    if (settings.has_end) put_end(z, values);
    if (!follows_pattern(settings.loop)) return values;
    const Marks last = tracker.trail.after(settings.patterns, z, complex_from<float>(this->c_of(pixel))).marks;
    ESCAPADE_UNROLL
    for (int i = 0; i < most_patterns; ++i)
      values[pattern_plane(i)] =
          settings.patterns.slots[i].finish(tracker.trail.marks.of[i], last.of[i], 1 - pixel.fraction, pixel.count);
    return values;
  }
};

/// Calls `function` with the std::type_identity of a typed key's walker.
template <class Function>
auto with_typed_walker(KernelKey key, const Function& function) {
  const auto with_yield = [&]<class Real, Method method>() {
    return key.yield == Yield::counts ? function(std::type_identity<TypedWalker<Real, method, Yield::counts>>{})
                                      : function(std::type_identity<TypedWalker<Real, method, Yield::channels>>{});
  };
  const auto with_method = [&]<class Real>() {
    return key.method == Method::direct ? with_yield.template operator()<Real, Method::direct>()
                                        : with_yield.template operator()<Real, Method::perturbed>();
  };
  return key.precision == Precision::float32 ? with_method.template operator()<float>()
                                             : with_method.template operator()<double>();
}

}  // namespace escapade
