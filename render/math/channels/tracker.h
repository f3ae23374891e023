// A Tracker follows all of a pixel's channels along its orbit. Each channel has four moments: `start`; `visit`, for one
// step; `skip`, for many steps along a reference; and `finish`, which writes its planes.
#pragma once

#include "render/math/channels/derivative.h"

namespace escapade {

/// A Tracker during a run of steps, in hardware numbers.
template <Hardware T, int columns = 1>
struct TrackerRun {
  DerivativeRun<T, columns> derivative;
  T pattern;

  /// Takes in z, just before the step from it.
  template <FormulaStep Step>
  ESCAPADE_HD void visit(const Step& formula, ChannelLoop loop, const Pattern& shape, Complex<T> z) {
    if (follows_derivative(loop)) derivative.visit(formula, z);
    if (loop == ChannelLoop::usual_stripes) {
      pattern = next_stripe_average(static_cast<float>(pattern), complex_from<float>(z));
    } else if (loop == ChannelLoop::usual_trap) {
      pattern = next_trap_distance(static_cast<float>(pattern), complex_from<float>(z));
    } else if (loop == ChannelLoop::general) {
      pattern = shape.next(static_cast<float>(pattern), complex_from<float>(z));
    }
  }

  [[nodiscard]] ESCAPADE_HD bool is_in_range() const { return derivative.is_in_range(); }
};

/// A TrackerRun as the Watch of `run_while_inside`.
template <Hardware T, ChannelLoop loop, int columns = 1>
struct TrackerWatch {
  TrackerRun<T, columns> tracked;
  Pattern pattern;

  template <FormulaStep Step, class Real>
  ESCAPADE_HD void visit(const Step& formula, Complex<Real> z) {
    tracked.visit(formula, loop, pattern, rounded(z));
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
    tracker.pattern_[0] = settings.pattern.start();
    return tracker;
  }

  /// Takes in z, just before the step from it.
  template <FormulaStep Step>
  ESCAPADE_HD void visit(const Step& formula, const ChannelSettings& settings, SetKind set, Wide<float> z) {
    if (follows_derivative(settings.loop)) derivative_.visit(formula, set, z);
    if (follows_pattern(settings.loop)) pattern_[0] = settings.pattern.next(pattern_[0], z);
  }

  /// For steps that will have faded from the pattern by the time that the pixel escapes.
  ESCAPADE_HD void skip(const ChannelSettings& settings, SetKind set, const LinearSteps& steps) {
    if (follows_derivative(settings.loop)) derivative_.skip(set, steps);
  }

  ESCAPADE_HD void skip(const ChannelSettings& settings, SetKind set, const LinearSteps& steps, PatternSkip change,
                        std::uint32_t length) {
    skip(settings, set, steps);
    if (follows_pattern(settings.loop)) pattern_[0] = change.after(settings.pattern, pattern_[0], length);
  }

  /// `z` is the first value past the bailout.
  [[nodiscard]] ESCAPADE_HD PlaneValues finish(const ChannelSettings& settings, Wide<float> z) const {
    PlaneValues values{};
    if (follows_derivative(settings.loop)) derivative_.finish(settings, z, values);
    if (follows_pattern(settings.loop))
      values[Plane::pattern] = settings.pattern.finish(pattern_[0], z, settings.overshoot(log2_abs(z)));
    return values;
  }

  template <Hardware T>
  [[nodiscard]] ESCAPADE_HD TrackerRun<T, columns> begin_run(SetKind set) const {
    return {derivative_.template begin_run<T>(set), pattern_[0]};
  }

  template <Hardware T>
  ESCAPADE_HD void end_run(ChannelLoop loop, TrackerRun<T, columns> run) {
    if (follows_pattern(loop)) pattern_[0] = static_cast<float>(run.pattern);
    if (follows_derivative(loop)) derivative_.end_run(run.derivative);
  }

 private:
  DerivativeChannel<columns> derivative_;
  /// A second is padding, which if unnamed would be carried through a kernel byte by byte.
  float pattern_[columns];  // NOLINT(*-avoid-c-arrays): device code cannot index a std::array.
};

template <ChannelLoop loop>
using KnownLoop = std::integral_constant<ChannelLoop, loop>;

/// Calls `function` with the KnownLoop of `loop`.
template <class TrackerType, class Function>
ESCAPADE_HD auto with_known_loop([[maybe_unused]] ChannelLoop loop, const Function& function) {
  if constexpr (TrackerType::active) {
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
