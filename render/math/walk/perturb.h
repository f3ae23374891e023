// Perturbed iteration of one pixel, with rebasing and skipping, at any depth. docs/deep-zoom.md has the method, and
// direct.h describes what a walker is.
#pragma once

#include "render/math/walk/cycle.h"
#include "render/math/walk/free_run.h"
#include "render/math/walk/skip_table.h"

namespace escapade {

template <class RealType, class TrackerType, class Step = Quadratic>
struct PerturbWalker {
  using Real = RealType;
  using Size = Scalar<Real>;
  using Tracking = TrackerType;
  static constexpr bool is_quadratic = Step::is_always_quadratic;
  static constexpr int run_length = 8;
  /// Below this |z|^2 a step needs the extended range.
  static constexpr Size least_norm = std::is_same_v<Real, double> ? Size(0x1p-200) : Size(0x1p-32);
  /// In a float, z is too coarse to go without its reference.
  static constexpr bool can_run_free = is_quadratic && std::is_same_v<Real, double>;
  /// Plain steps end when their gain is this many bits from 1, which a high power can do in one.
  static constexpr int most_gain_bits = std::is_same_v<Real, double> ? 400 : 60;
  /// A delta below 2^-this is too small to be compared with a part of the reference in hardware numbers.
  static constexpr int fold_range = std::is_same_v<Real, double> ? 500 : 60;
  static constexpr int free_run_length = 16;
  static constexpr int free_runs_per_advance = 3;
  static constexpr int coarse_runs_per_advance = 4;
  static constexpr int periods_per_advance = 256;
  static constexpr int cycle_run_length = 16;

  struct PlainState {
    Complex<Real> delta;
    std::int32_t exponent;
    /// Into the table. A stored index into the centre's orbit is relative and inverted, since that orbit moves when
    /// the one before it is extended.
    std::uint32_t index;
    Gain gain;
  };

  struct FloatState : PlainState {
    Complex<float> rest;  ///< Between periods of a cycle: what rounding took from delta.
  };

  using State = StateFor<std::conditional_t<std::is_same_v<Real, float>, FloatState, PlainState>, TrackerType>;

  struct Pixel {
    State state;
    Complex<Real> offset;  ///< d, the pixel's c less the reference's, in units of 2^offset_exponent.
    std::int64_t count;
  };

  SkipTable<Real> table;
  PlaneMap<Real> plane;        ///< Gives offsets from the reference, in units of 2^plane_exponent.
  Complex<Real> julia_offset;  ///< The d of every pixel of a Julia set: zero unless c has moved.
  std::int32_t plane_exponent;
  std::int32_t offset_exponent;  ///< For the Mandelbrot set, this is plane_exponent.
  std::int32_t tolerance_bits;   ///< A skip may err by 2^-tolerance_bits. Very large turns skipping off.
  std::int32_t offset_need;      ///< The exponent of the largest d, plus tolerance_bits.
  std::int32_t gain_floor;
  std::int32_t coarse_exponent;  ///< From this exponent of delta on, steps go in untested runs.
  std::int32_t free_gain;        ///< From this exponent of its Gain on, a pixel may run free.
  std::int64_t limit;
  Complex<Size> reference_c;
  Size bailout_norm;
  Size least_plain_norm;  ///< least_norm, or more for a high power or where a pixel could enter the cycle.
  Size most_plain_norm;   ///< The bailout's, or less for a high power.
  SetKind set;
  DetailSettings detail_settings;
  Step formula;
  Cycle<CycleReal<Real>> cycle;

  ESCAPADE_HD Status begin(Pixel& pixel, PixelOffset offset) const {
    const bool julia = set == SetKind::julia;
    const Complex<Real> start = plane(offset);
    pixel.offset = julia ? julia_offset : start;
    // The Mandelbrot set's first step is always 0 -> c.
    pixel.count = julia ? 0 : 1;
    pixel.state.index = julia ? table.centre_first : 1;
    pixel.state.gain = {};
    if constexpr (std::is_same_v<Real, float>) pixel.state.rest = {};
    set_delta(pixel, normalised(start, plane_exponent));
    start_tracker(pixel.state, detail_settings);
    if constexpr (is_quadratic) {
      if (!julia && may_enter_cycle(pixel, {}, {})) pixel = after_first_period(pixel);
    }
    return Status::running;
  }

  ESCAPADE_HD void resume(Pixel& pixel, PixelOffset offset, const State& state, std::int64_t count) const {
    pixel = {state, set == SetKind::julia ? julia_offset : plane(offset), count};
    if (static_cast<std::int32_t>(state.index) < 0) pixel.state.index = table.centre_first + ~state.index;
  }

  [[nodiscard]] ESCAPADE_HD State save(const Pixel& pixel) const {
    State state = pixel.state;
    if (state.index >= table.centre_first) state.index = ~(state.index - table.centre_first);
    return state;
  }

  /// Some periods of the cycle; or some untested runs; or one skip, a few plain steps, or both.
  ESCAPADE_HD Status advance(Pixel& pixel) const {
    State& state = pixel.state;
    if (is_in_cycle(pixel)) {
      if constexpr (is_quadratic) pixel = after_periods(pixel);
    } else if (is_free(pixel) && run_free(pixel)) {
      return Status::running;
    } else if (is_coarse(pixel)) {
      if (!run_coarse(pixel)) return Status::stopped;
    } else {
      const Skip<Real>* skip = find_skip(state.index, state.exponent, limit - pixel.count);
      if (skip != nullptr) apply(pixel, skip);
      const bool may_skip_on = skip != nullptr && may_skip(state.exponent) && table.starts[state.index].count() > 0;
      if (!may_skip_on && !plain_steps(pixel) && !wide_step(pixel)) return Status::stopped;
    }
    forget_growth(state.gain);
    return has_contracted(state.gain, gain_floor, pixel.count) ? Status::interior : Status::running;
  }

  ESCAPADE_HD Sample conclude(Pixel& pixel, Status status, [[maybe_unused]] Detail* detail) const {
    if (status == Status::interior) {
      const Gain gain = pixel.state.gain;
      const float bits = -0.5F * (static_cast<float>(gain.exponent) + quick_log2(gain.mantissa));
      return Sample::interior(pixel.count, bits / static_cast<float>(pixel.count));
    }
    // Step by step to whatever ended an untested run.
    if (!is_in_cycle(pixel) && !plain_steps(pixel)) wide_step(pixel);
    const Wide<Real> z = table.point_at(pixel.state.index) + delta(pixel);
    if (!has_escaped(pixel, z)) return Sample::paused(pixel.count);
    if constexpr (TrackerType::active) *detail = pixel.state.tracker.finish(detail_settings, wide_from<float>(z));
    return Sample::escaped(pixel.count, is_quadratic ? static_cast<float>(norm(narrowed(z)))
                                                     : detail_settings.quadratic_norm(wide_from<float>(z)));
  }

  [[nodiscard]] ESCAPADE_HD bool may_skip(std::int32_t exponent) const { return exponent + tolerance_bits <= 1; }

  [[nodiscard]] ESCAPADE_HD const Skip<Real>* find_skip(std::uint32_t index, std::int32_t exponent,
                                                        std::int64_t room) const {
    return may_skip(exponent) ? table.find(table.starts[index], {exponent + tolerance_bits, offset_need}, room)
                              : nullptr;
  }

  /// A Julia pixel may have expanded for long before it fell into a basin; only what follows matters.
  [[nodiscard]] ESCAPADE_HD bool forgets_growth() const { return set == SetKind::julia && gain_floor != no_interior; }

  [[nodiscard]] ESCAPADE_HD bool is_in_cycle(const Pixel& pixel) const {
    return pixel.state.index == 0 && may_enter_cycle(pixel, delta(pixel), delta(pixel));
  }

  [[nodiscard]] ESCAPADE_HD const Margins<Real>* margins_at(std::uint32_t index) const {
    return formula.is_folded() ? table.margins + index : nullptr;
  }

  [[nodiscard]] ESCAPADE_HD Complex<Real> power_at(std::uint32_t index) const {
    return formula.has(fold_re | fold_im) ? load_aligned(table.powers + index) : Complex<Real>{};
  }

  /// Whether a delta of that exponent is minute, and the point at `index` so near a fold that it might still cross it.
  [[nodiscard]] ESCAPADE_HD bool needs_margins(Complex<Real> point, std::uint32_t index, std::int32_t exponent) const {
    constexpr int near_exponent = most_gain_bits / 2 + 6 - fold_range;
    return exponent < -fold_range &&
           !(formula.least_margin(rounded(point), rounded(power_at(index))) >= power_of_two<Size>(near_exponent));
  }

  // For SIMD lanes: see StrideLanes.

  static constexpr int stride_length = free_run_length;
  using Stride = FreeRun;

  [[nodiscard]] ESCAPADE_HD std::int64_t strides_for(const Pixel& pixel) const {
    return is_free(pixel) && !is_in_cycle(pixel) ? (limit - pixel.count) / stride_length : 0;
  }

  [[nodiscard]] ESCAPADE_HD FreeRun stride_of(const Pixel& pixel) const {
    const State& state = pixel.state;
    return {.z = narrowed(state.index == 0 ? delta(pixel) : table.point_at(state.index) + delta(pixel)),
            .c = reference_c + scaled(pixel.offset, power_of_two<double>(offset_exponent)),
            .gain = 1,
            .least_gain = power_of_two<double>(greater(free_gain - state.gain.exponent, -FreeRun::range_bits)),
            .trail = trail_of<double>(state, set)};
  }

  template <DetailKind kind>
  ESCAPADE_HD bool take_stride(const Step& known, FreeRun& run) const {
    return run.go<stride_length, 1, kind>(known, detail_settings.pattern, bailout_norm) == 1;
  }

  ESCAPADE_HD static bool is_due(const FreeRun& run) { return !run.is_in_range(); }

  ESCAPADE_HD Status end_strides(Pixel& pixel, const FreeRun& run, std::int64_t strides) const {
    end_free_run(pixel, run, strides * stride_length);
    return Status::running;
  }

 private:
  ESCAPADE_HD static Wide<Real> delta(const Pixel& pixel) { return {pixel.state.delta, pixel.state.exponent}; }

  ESCAPADE_HD static void set_delta(Pixel& pixel, Wide<Real> value) {
    pixel.state.delta = value.mantissa;
    pixel.state.exponent = value.exponent;
  }

  ESCAPADE_HD void forget_growth(Gain& gain) const {
    if (forgets_growth()) gain.exponent = lesser(gain.exponent, 0);
  }

  /// `z` is the reference's point plus delta.
  [[nodiscard]] ESCAPADE_HD bool has_escaped(const Pixel& pixel, Wide<Real> z) const {
    const Graze<Real>* const graze = table.graze_at(pixel.state.index);
    if (graze == nullptr) return !(norm(narrowed(z)) <= bailout_norm);
    // |Z + delta|^2 - |Z|^2 is the real part of conj(Z + z) delta.
    const Complex<Real> change = conjugate(graze->point + narrowed(z)) * pixel.state.delta;
    return leading((graze->margin + normalised(Complex<Real>{change.re, {}}, pixel.state.exponent)).mantissa.re) > 0;
  }

  /// A pixel rebases when z is less than power - 1 times delta. Going on would then cancel more than rebasing does.
  [[nodiscard]] ESCAPADE_HD Wide<Real> rebase_bound(Wide<Real> offset) const {
    if constexpr (!is_quadratic)
      offset = normalised(scaled(offset.mantissa, static_cast<Size>(formula.power - 1)), offset.exponent);
    return offset;
  }

  /// The same for the squares.
  [[nodiscard]] ESCAPADE_HD Size rebase_norm(Size norm_of_delta) const {
    if constexpr (!is_quadratic) norm_of_delta *= static_cast<Size>((formula.power - 1) * (formula.power - 1));
    return norm_of_delta;
  }

  /// The next w, for a delta of w 2^exponent from the point at `index`. `z` is their sum.
  [[nodiscard]] ESCAPADE_HD Complex<Real> perturbed(const Step& known, Complex<Real> point,
                                                    [[maybe_unused]] std::uint32_t index,
                                                    [[maybe_unused]] Complex<Real> z, Complex<Real> w, Complex<Real> d,
                                                    [[maybe_unused]] std::int32_t exponent) const {
    if constexpr (is_quadratic) {
      return known.perturb(point, z, w, d);
    } else {
      return known.perturb(point, power_at(index), w, d, power_of_two<Size>(exponent),
                           power_of_two<Size>(lesser(-exponent, fold_range)));
    }
  }

  ESCAPADE_HD void apply(Pixel& pixel, const Skip<Real>* entry) const {
    const Skip<Real> skip = load_aligned(entry);
    Twist<Real> twist{};
    Complex<Real> by_offset = skip.b * pixel.offset;
    if constexpr (!is_quadratic) {
      twist = table.twists[entry - table.skips];
      by_offset = mul_add(skip.b, {pixel.offset.re, {}}, twist.b_im * Complex<Real>{pixel.offset.im, {}});
    }
    const Wide<Real> a{skip.a, skip.a_exponent};
    set_delta(pixel, applied(Slope<Wide<Real>>{a, twist.reflects}, delta(pixel)) +
                         Wide<Real>{by_offset, skip.b_exponent + offset_exponent});
    pixel.state.gain.multiply(a);
    if constexpr (TrackerType::active) {
      if (has_distance(detail_settings.kind)) {
        pixel.state.tracker.transform(set, {wide_from<float>(a), twist.reflects},
                                      {complex_from<float>(skip.b), skip.b_exponent},
                                      {complex_from<float>(twist.b_im), skip.b_exponent});
      }
      if (has_pattern(detail_settings.kind))
        pixel.state.tracker.retrace(detail_settings.pattern, skip.trace, skip.length);
    }
    pixel.state.index += skip.length;
    pixel.count += skip.length;
  }

  // Whole periods. Between them a pixel stands at index 0, with all of z as its delta.

  using Fine = CycleReal<Real>;

  [[nodiscard]] ESCAPADE_HD bool may_enter_cycle(const Pixel& pixel, Wide<Real> z, Wide<Real> spread) const {
    return is_quadratic && cycle.period != 0 && z.exponent + spread.exponent >= cycle.least_spread && cycle.holds(z) &&
           limit - pixel.count >= cycle.period && cycle.admits(Wide<Real>{pixel.offset, offset_exponent});
  }

  [[nodiscard]] ESCAPADE_HD Complex<Fine> w_of(const Pixel& pixel) const {
    Wide<Fine> z = wide_from<Fine>(delta(pixel));
    if constexpr (std::is_same_v<Real, float>) z.mantissa = z.mantissa + complex_from<Fine>(pixel.state.rest);
    return narrowed(z * cycle.to_w);
  }

  ESCAPADE_HD void set_w(Pixel& pixel, Complex<Fine> w) const {
    const Wide<Fine> z = normalised(w) * cycle.from_w;
    set_delta(pixel, wide_from<Real>(z));
    if constexpr (std::is_same_v<Real, float>) pixel.state.rest = {z.mantissa.re.low, z.mantissa.im.low};
  }

  [[nodiscard]] ESCAPADE_HD auto cycle_map(const Pixel& pixel) const {
    return cycle.map_for(wide_from<Fine>(Wide<Real>{pixel.offset, offset_exponent}));
  }

  [[nodiscard]] ESCAPADE_HD_APART Pixel after_first_period(Pixel pixel) const {
    set_w(pixel, cycle_map(pixel).terms[0]);
    pixel.state.index = 0;
    pixel.count = cycle.period;
    pixel.state.gain.multiply(cycle.to_w);
    if constexpr (TrackerType::active) {
      if (has_distance(detail_settings.kind)) pixel.state.tracker.transform(set, {}, cycle.by_c);
    }
    return pixel;
  }

  /// Stripes and traps need nothing from these: a pixel that leaves has a long way still to go.
  [[nodiscard]] ESCAPADE_HD_APART Pixel after_periods(Pixel pixel) const {
    State& state = pixel.state;
    const auto map = cycle_map(pixel);
    Complex<Fine> w = w_of(pixel);
    const auto most = static_cast<int>(lesser<std::int64_t>((limit - pixel.count) / cycle.period, periods_per_advance));
    // The Mandelbrot set's test for the interior is of the gain just after a dip.
    const std::int32_t dip = set == SetKind::mandelbrot ? -2 * cycle.to_w.exponent : 0;
    // The map of a well separated minibrot is w^2 + C itself.
    const Complex<Fine> c = on_grid(map.terms[0]);
    const bool is_plain = cycle.degree == 1 && norm(c) <= 4 && !has_distance(detail_settings.kind);
    if (is_plain) w = on_grid(w);
    for (int left = most; left > 0;) {
      GainWatch<Size> watch;
      Size& gain = watch.gain;
      const int before = left;
      const int end = greater(left - cycle_run_length, 0);
      if (is_plain && left >= cycle_run_length &&
          run_while_inside<cycle_run_length, 1>(Quadratic{}, w, c, 4, watch) == 1) {
        left = end;
        gain *= power_of_two<Size>(Quadratic::gain_exponent * cycle_run_length);
      }
      while (left > end) {
        const Complex<Size> slope = cycle.step(map, w);
        gain *= norm(slope);
        if constexpr (TrackerType::active) {
          if (has_distance(detail_settings.kind))
            state.tracker.transform(set, {normalised(complex_from<float>(slope)), false}, cycle.by_c);
        }
        --left;
        if (!(norm(w) <= cycle_radius * cycle_radius)) break;
      }
      pixel.count += std::int64_t{cycle.period} * (before - left);
      state.gain.multiply(gain, 0);
      forget_growth(state.gain);
      if (has_contracted(state.gain, gain_floor - dip, pixel.count)) {
        state.gain.exponent += dip;
        break;
      }
      if (!(norm(w) <= cycle_radius * cycle_radius)) break;
    }
    set_w(pixel, w);
    return pixel;
  }

  // Free runs. Between them too, a pixel stands at index 0.

  [[nodiscard]] ESCAPADE_HD bool is_free([[maybe_unused]] const Pixel& pixel) const {
    if constexpr (can_run_free) {
      return pixel.state.exponent >= least_free_exponent && pixel.state.gain.exponent >= free_gain &&
             limit - pixel.count >= free_runs_per_advance * free_run_length;
    } else {
      return false;
    }
  }

  ESCAPADE_HD void end_free_run(Pixel& pixel, const FreeRun& run, std::int64_t steps) const {
    if (steps == 0) return;
    set_delta(pixel, normalised(run.z));
    pixel.state.index = 0;
    pixel.state.gain.multiply(run.gain, 0);
    follow_trail(pixel.state, detail_settings.kind, run.trail);
    pixel.count += steps;
  }

  /// False if a run would have escaped or dipped, which takes the reference.
  ESCAPADE_HD bool run_free([[maybe_unused]] Pixel& pixel) const {
    int runs = 0;
    if constexpr (can_run_free) {
      FreeRun run = stride_of(pixel);
      runs = with_detail<TrackerType>(detail_settings.kind, [&]<class Kind>(Kind) {
        return run.go<free_run_length, free_runs_per_advance, Kind::value>(formula, detail_settings.pattern,
                                                                           bailout_norm);
      });
      end_free_run(pixel, run, runs * free_run_length);
    }
    return runs == free_runs_per_advance;
  }

  // Perturbed steps.

  /// Whether delta is too large for any long skip, and so needs no scale.
  [[nodiscard]] ESCAPADE_HD bool is_coarse(const Pixel& pixel) const {
    constexpr int steps = coarse_runs_per_advance * run_length;
    return pixel.state.exponent >= coarse_exponent && limit - pixel.count >= steps &&
           (pixel.state.index <= table.critical_last || pixel.state.index + steps <= table.last);
  }

  /// Runs without a branch in them, since neighbours rebase at different steps. False if one escaped or came near 0,
  /// which `conclude` then replays.
  ESCAPADE_HD bool run_coarse(Pixel& pixel) const {
    // A run with at least this gain had no point in it whose square is out of range.
    constexpr auto least_gain = Size(0x1p-40);
    State& state = pixel.state;
    const Complex<Real> d = scaled(pixel.offset, power_of_two<Size>(offset_exponent));
    Complex<Real> delta = scaled(state.delta, power_of_two<Size>(state.exponent));
    Complex<Real> point = load_aligned(table.points + state.index);
    int runs = 0;
    with_detail<TrackerType>(detail_settings.kind, [&]<class Kind>(Kind) {
      auto trail = trail_of<Size>(state, set);
      ESCAPADE_NO_UNROLL
      for (; runs < coarse_runs_per_advance; ++runs) {
        Complex<Real> next = delta;
        auto next_trail = trail;
        std::uint32_t index = state.index;
        Size gain = 1;
        repeat<run_length, is_quadratic>([&]() ESCAPADE_INLINED {
          const Complex<Real> z = point + next;
          const Size size = norm(z);
          const bool rebases = (size < rebase_norm(norm(next))) | (index == table.critical_last);
          next_trail.visit(formula, Kind::value, detail_settings.pattern, rounded(z));
          gain *= formula.gain(size);
          index = rebases ? 0 : index;
          next = perturbed(formula, rebases ? Complex<Real>{} : point, index, z, rebases ? z : next, d, 0);
          ++index;
          point = load_aligned(table.points + index);
        });
        if (!((norm(point + next) <= most_plain_norm) & (gain >= least_gain) & (is_quadratic || gain <= Size(0x1p100))))
          break;
        delta = next;
        trail = next_trail;
        state.index = index;
        state.gain.multiply(gain, Step::gain_exponent * run_length);
      }
      follow_trail(state, Kind::value, trail);
    });
    if (runs > 0) set_delta(pixel, normalised(delta));
    pixel.count += runs * run_length;
    return runs == coarse_runs_per_advance;
  }

  /// A pixel during plain steps, in hardware numbers: delta is w 2^exponent, and the exponent stays as it is.
  struct Run {
    Complex<Real> w;
    Complex<Real> d;      ///< In the units of w.
    Size scale;           ///< 2^exponent.
    Complex<Real> point;  ///< Of the reference.
    Complex<Real> next;   ///< The point after it. Asked for a step ahead, it has time to arrive.
    std::uint32_t end;    ///< The last index of the orbit that the pixel is on.
  };

  /// Starts the pixel again on the orbit of 0, with all of z as its offset. Where z is smaller than delta, the sum
  /// Z + delta cancels, and going on would lose the digits that tell neighbours apart.
  ESCAPADE_HD void rebase(Pixel& pixel, Run& run, Complex<Real> z) const {
    pixel.state.index = 0;
    pixel.state.exponent = 0;
    run = {.w = z,
           .d = scaled(pixel.offset, power_of_two<Size>(offset_exponent)),
           .scale = 1,
           .point = {},
           .next = load_aligned(table.points + 1),
           .end = table.critical_last};
  }

  /// A few steps in hardware numbers. False if not even one was possible.
  ESCAPADE_HD bool plain_steps(Pixel& pixel) const {
#ifdef __CUDA_ARCH__
    if constexpr (!is_quadratic && !TrackerType::active) {
      if (formula.power == 2) return plain_steps(Step{2, formula.folds}, pixel);
    }
#endif
    return plain_steps(formula, pixel);
  }

  /// `known` is the formula, of which the compiler may know more.
  ESCAPADE_HD bool plain_steps(const Step known, Pixel& pixel) const {
    State& state = pixel.state;
    if (offset_exponent - state.exponent > 20) return false;
    // The last step of a high power can leave the range of hardware numbers.
    if (!is_quadratic && state.exponent > 60) return false;
    auto most = static_cast<int>(lesser<std::int64_t>(limit - pixel.count, run_length));
    // While a skip may hold, stop where one starts.
    if (may_skip(state.exponent)) most = lesser(most, table.steps_to_next_start(state.index));
    Run run{.w = state.delta,
            .d = scaled(pixel.offset, power_of_two<Size>(offset_exponent - state.exponent)),
            .scale = power_of_two<Size>(state.exponent),
            .point = {},
            .next = load_aligned(table.points + state.index),
            .end = state.index <= table.critical_last ? table.critical_last : table.last};
    auto trail = trail_of<Size>(state, set);
    Size gain = 1;
    int steps = 0;
    for (; steps < most; ++steps) {
      run.point = run.next;
      run.next = load_aligned(table.points + state.index + 1);
      if constexpr (!is_quadratic) {
        const bool has_range =
            gain >= power_of_two<Size>(-most_gain_bits) && gain <= power_of_two<Size>(most_gain_bits);
        if (!has_range || needs_margins(run.point, state.index, state.exponent)) break;
      }
      const Complex<Real> small = scaled(run.w, run.scale);
      const Complex<Real> z = run.point + small;
      const Size size = norm(z);
      const Size rebase_size = is_quadratic ? mul_add(leading(small.re), leading(small.re),
                                                      mul_add(leading(small.im), leading(small.im), least_plain_norm))
                                            : rebase_norm(norm(small)) + least_plain_norm;
      // Escaping, nearing 0 and running out of reference are all rare, so they share one branch.
      const bool is_ordinary = (size <= most_plain_norm) & (size >= rebase_size) & (state.index != run.end);
      if (!is_ordinary) {
        const bool is_in_range = size <= most_plain_norm && size >= 2 * least_plain_norm;
        if (!is_in_range) break;
        rebase(pixel, run, z);
      }
      if constexpr (TrackerType::active)
        trail.visit(formula, detail_settings.kind, detail_settings.pattern, rounded(z));
      gain *= known.gain(size);
      run.w = perturbed(known, run.point, state.index, z, run.w, run.d, state.exponent);
      ++state.index;
    }
    if (steps == 0) return false;
    set_delta(pixel, normalised(run.w, state.exponent));
    state.gain.multiply(gain, Step::gain_exponent * steps);
    follow_trail(state, detail_settings.kind, trail);
    pixel.count += steps;
    return true;
  }

  /// One step wholly in the extended range, for z near 0 or the bailout. False if the pixel has escaped or is at the
  /// limit.
  ESCAPADE_HD bool wide_step(Pixel& pixel) const {
    State& state = pixel.state;
    Wide<Real> point = table.point_at(state.index);
    const Wide<Real> z = point + delta(pixel);
    if (pixel.count >= limit || has_escaped(pixel, z)) return false;
    if (state.index != 0 && may_enter_cycle(pixel, z, delta(pixel))) {
      set_delta(pixel, z);
      state.index = 0;
      return true;
    }
    const bool must_rebase = is_smaller(z, rebase_bound(delta(pixel))) || table.is_end(state.index);
    if (must_rebase) {
      set_delta(pixel, z);
      point = {};
      state.index = 0;
    }
    if constexpr (TrackerType::active) state.tracker.visit(formula, detail_settings, set, wide_from<float>(z));
    state.gain.multiply(formula.slope(wide_from<Size>(z)).factor);
    const Wide<Real> d{pixel.offset, offset_exponent};
    if constexpr (is_quadratic) {
      set_delta(pixel, formula.perturb(point, z, delta(pixel), d));
    } else {
      set_delta(pixel, Formula::perturb(formula, point, margins_at(state.index), delta(pixel), d));
    }
    ++state.index;
    ++pixel.count;
    return true;
  }
};

}  // namespace escapade
