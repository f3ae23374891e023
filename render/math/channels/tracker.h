// A Tracker follows all of a pixel's channels along its orbit. Each channel has four moments: `start`; `visit`, for one
// step; `skip`, for many steps along a reference; and `finish`, which writes its planes.
#pragma once

#include "render/math/channels/derivative.h"

namespace escapade {

/// A Tracker during a run of steps, in hardware numbers.
template <Hardware T, int columns = 1>
struct TrackerRun {
  // SIMD lanes need all their numbers in one type, while a GPU converts slowly.
#ifdef __CUDA_ARCH__
  using MarkNumber = float;
#else
  using MarkNumber = T;
#endif

  DerivativeRun<T, columns> derivative;
  MarkNumber numbers[2 * most_patterns];  // NOLINT(*-avoid-c-arrays): device code cannot index a std::array.

  [[nodiscard]] ESCAPADE_HD Mark mark(int slot) const {
    return {static_cast<float>(numbers[2 * slot]), static_cast<float>(numbers[2 * slot + 1])};
  }

  ESCAPADE_HD void set_mark(int slot, Mark mark) {
    numbers[2 * slot] = mark.value;
    numbers[2 * slot + 1] = mark.extra;
  }

  /// Takes in z, just before the step from it.
  template <FormulaStep Step>
  ESCAPADE_HD void visit(const Step& formula, ChannelLoop loop, const Patterns& patterns, Complex<T> z,
                         Complex<float> c) {
    if (follows_derivative(loop)) derivative.visit(formula, z);
    if (loop == ChannelLoop::usual_stripes) {
      numbers[0] = with_term(mark(0).value, usual_stripe(complex_from<float>(z)));
    } else if (loop == ChannelLoop::usual_trap) {
      numbers[0] = with_approach(mark(0).value, TrapOutline::cross_distance(complex_from<float>(z)));
    } else if (loop == ChannelLoop::general) {
      // A CPU takes most steps in SIMD lanes, which have loops of their own for this.
#ifdef __CUDA_ARCH__
      const Marks marks = patterns.next(formula, {{mark(0), mark(1)}}, z, c);
#else
      const Marks marks = marks_after_step(patterns, formula, {{mark(0), mark(1)}}, z, c);
#endif
      set_mark(0, marks.of[0]);
      set_mark(1, marks.of[1]);
    }
  }

  [[nodiscard]] ESCAPADE_HD bool is_in_range() const { return derivative.is_in_range(); }
};

/// A TrackerRun as the Watch of `run_while_inside`.
template <Hardware T, ChannelLoop loop, int columns = 1>
struct TrackerWatch {
  static constexpr bool unrolls = is_unrolled(loop);

  TrackerRun<T, columns> tracked;
  const Patterns* patterns;
  Complex<float> c;

  template <FormulaStep Step, class Real>
  ESCAPADE_HD void visit(const Step& formula, Complex<Real> z) {
    tracked.visit(formula, loop, *patterns, rounded(z), c);
  }

  ESCAPADE_HD static bool approves() { return true; }
};

/// For counts alone. It costs nothing.
struct NoTracker {
  static constexpr bool active = false;
  static constexpr int columns = 1;
};

/// `column_count` is the derivative's.
template <int column_count>
class Tracker {
 public:
  static constexpr bool active = true;
  static constexpr int columns = column_count;

  ESCAPADE_HD static Tracker start(const ChannelSettings& settings) {
    Tracker tracker{};
    if (follows_derivative(settings.loop)) tracker.derivative_.start();
    tracker.marks_ = {{settings.patterns.slots[0].start(), settings.patterns.slots[1].start()}};
    return tracker;
  }

  /// Takes in z, just before the step from it.
  template <FormulaStep Step>
  ESCAPADE_HD void visit(const Step& formula, const ChannelSettings& settings, SetKind set, Wide<float> z,
                         Complex<float> c) {
    if (follows_derivative(settings.loop)) derivative_.visit(formula, set, z);
    if (follows_pattern(settings.loop)) marks_ = marks_after_step(settings.patterns, formula, marks_, z, c);
  }

  /// `traces` is read only if a pattern is followed.
  ESCAPADE_HD void skip(const ChannelSettings& settings, SetKind set, const LinearSteps& steps, const Marks* traces,
                        std::uint32_t length) {
    if (follows_derivative(settings.loop)) derivative_.skip(set, steps);
    if (follows_pattern(settings.loop)) marks_ = settings.patterns.after(marks_, *traces, length);
  }

  /// For a whole period of a minibrot, whose first point has that log2 |z|^2 and is by far its nearest to 0. Averages
  /// and traps will have forgotten it by the time that the pixel escapes.
  ESCAPADE_HD void skip_period(const ChannelSettings& settings, SetKind set, const LinearSteps& steps, float log2_norm,
                               std::uint32_t period) {
    if (follows_derivative(settings.loop)) derivative_.skip(set, steps);
    ESCAPADE_UNROLL
    for (int i = 0; i < most_patterns; ++i) {
      const Pattern& pattern = settings.patterns.slots[i];
      if (pattern.kind() == PatternKind::domain)
        marks_.of[i] =
            pattern.after(marks_.of[i], {log2_norm, static_cast<float>(period & (domain_modulus - 1))}, period);
    }
  }

  /// `z` is the first value past the bailout, which came at `count`.
  template <FormulaStep Step>
  [[nodiscard]] ESCAPADE_HD PlaneValues finish(const Step& formula, const ChannelSettings& settings, Wide<float> z,
                                               Complex<float> c, std::int64_t count) const {
    PlaneValues values{};
    if (follows_derivative(settings.loop)) derivative_.finish(settings, z, values);
    if (settings.has_phase) values[Plane::phase] = turns_of(z.mantissa);
    if (settings.has_end) put_end(z, values);
    if (!follows_pattern(settings.loop)) return values;
    const Marks last = marks_after_step(settings.patterns, formula, marks_, z, c);
    const float overshoot = settings.overshoot(log2_abs(z));
    ESCAPADE_UNROLL
    for (int i = 0; i < most_patterns; ++i)
      values[pattern_plane(i)] = settings.patterns.slots[i].finish(marks_.of[i], last.of[i], overshoot, count);
    return values;
  }

  template <Hardware T>
  [[nodiscard]] ESCAPADE_HD TrackerRun<T, columns> begin_run(SetKind set) const {
    return {derivative_.template begin_run<T>(set),
            {marks_.of[0].value, marks_.of[0].extra, marks_.of[1].value, marks_.of[1].extra}};
  }

  template <Hardware T>
  ESCAPADE_HD void end_run(ChannelLoop loop, TrackerRun<T, columns> run) {
    if (follows_pattern(loop)) marks_.of[0] = run.mark(0);
    if (loop == ChannelLoop::general) marks_.of[1] = run.mark(1);
    if (follows_derivative(loop)) derivative_.end_run(run.derivative);
  }

 private:
  DerivativeChannel<columns> derivative_;
  Marks marks_;
  /// If unnamed, it would be carried through a kernel byte by byte.
  float padding_[columns];  // NOLINT(*-avoid-c-arrays)
};

template <ChannelLoop loop>
using KnownLoop = std::integral_constant<ChannelLoop, loop>;

/// Calls `function` with the KnownLoop of `loop`.
template <class TrackerType, class Function>
ESCAPADE_HD auto with_known_loop([[maybe_unused]] ChannelLoop loop, const Function& function) {
  if constexpr (TrackerType::active) {
    if (loop == ChannelLoop::none) return function(KnownLoop<ChannelLoop::none>{});
    if (loop == ChannelLoop::derivative) return function(KnownLoop<ChannelLoop::derivative>{});
    if (loop == ChannelLoop::general) return function(KnownLoop<ChannelLoop::general>{});
    return loop == ChannelLoop::usual_stripes ? function(KnownLoop<ChannelLoop::usual_stripes>{})
                                              : function(KnownLoop<ChannelLoop::usual_trap>{});
  } else {
    return function(KnownLoop<ChannelLoop::none>{});
  }
}

/// A walker's state with a Tracker in it, if it has one. It is not an empty member: nvcc lays [[no_unique_address]] out
/// differently on the device.
template <class State, class TrackerType>
struct WithTracker : State {
  TrackerType tracker;
};

template <class State, class TrackerType>
using StateFor = std::conditional_t<TrackerType::active, WithTracker<State, TrackerType>, State>;

// These three do nothing for a state without a Tracker.

template <class State>
ESCAPADE_HD void start_tracker([[maybe_unused]] State& state, [[maybe_unused]] const ChannelSettings& settings) {
  if constexpr (requires { state.tracker; }) state.tracker = decltype(state.tracker)::start(settings);
}

template <Hardware T, class State>
ESCAPADE_HD auto begin_run([[maybe_unused]] const State& state, [[maybe_unused]] SetKind set) {
  if constexpr (requires { state.tracker; }) {
    return state.tracker.template begin_run<T>(set);
  } else {
    return TrackerRun<T>{};
  }
}

template <Hardware T, int columns, class State>
ESCAPADE_HD void end_run([[maybe_unused]] State& state, [[maybe_unused]] ChannelLoop loop,
                         [[maybe_unused]] TrackerRun<T, columns> run) {
  if constexpr (requires { state.tracker; }) state.tracker.end_run(loop, run);
}

}  // namespace escapade
