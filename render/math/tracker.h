// What the colourings need from an orbit besides its count: the derivative, the stripe average or the trap's distance.
#pragma once

#include "render/math/sample.h"
#include "render/math/trace.h"

namespace escapade {

struct DetailSettings {
  DetailKind kind;
  float log2_view_height;
  float log2_bailout_norm;
  float rotation;    ///< Radians.
  float handedness;  ///< -1 in a mirrored view, else 1.
};

template <DetailKind kind>
using KnownDetail = std::integral_constant<DetailKind, kind>;

/// Calls `function` with the KnownDetail of `kind`, so that a loop within it does not ask for the kind at each step.
template <class TrackerType, class Function>
ESCAPADE_HD auto with_detail([[maybe_unused]] DetailKind kind, const Function& function) {
  if constexpr (TrackerType::active) {
    if (kind == DetailKind::distance) return function(KnownDetail<DetailKind::distance>{});
    return kind == DetailKind::stripes ? function(KnownDetail<DetailKind::stripes>{})
                                       : function(KnownDetail<DetailKind::trap>{});
  } else {
    return function(KnownDetail<DetailKind::none>{});
  }
}

/// A Tracker during a run of steps, in hardware numbers.
template <Hardware T>
struct Trail {
  /// A derivative may grow to this, and is kept above its inverse.
  static constexpr int range_bits = std::is_same_v<T, double> ? 400 : 60;

  T re;  ///< Of the derivative's mantissa. Stripes and traps keep their value here.
  T im;
  T unit;  ///< What a step adds to the mantissa.

  /// Takes in z, just before the step from it.
  template <class Formula>
  ESCAPADE_HD void visit(const Formula& formula, DetailKind kind, Complex<T> z) {
    if (kind == DetailKind::distance) {
      const Complex<T> slope = formula.derivative(z);
      const T next_re = mul_add(slope.re, re, mul_add(-slope.im, im, unit));
      im = mul_add(slope.re, im, slope.im * re);
      re = next_re;
    } else if (kind == DetailKind::stripes) {
      re = next_stripe_average(static_cast<float>(re), complex_from<float>(z));
    } else if (kind == DetailKind::trap) {
      re = next_trap_distance(static_cast<float>(re), complex_from<float>(z));
    }
  }

  [[nodiscard]] ESCAPADE_HD bool is_in_range() const { return fabs(re) + fabs(im) < power_of_two<T>(range_bits); }
};

/// The Watch of a run that follows one kind of detail.
template <Hardware T, DetailKind kind>
struct TrailWatch {
  Trail<T> trail;

  template <class Formula, class Real>
  ESCAPADE_HD void visit(const Formula& formula, Complex<Real> z) {
    trail.visit(formula, kind, rounded(z));
  }
  ESCAPADE_HD static bool approves() { return true; }
};

/// Tracks nothing, and costs nothing.
struct NoTracker {
  static constexpr bool active = false;
};

/// Follows what one kind of detail needs along an orbit.
class Tracker {
 public:
  static constexpr bool active = true;

  /// Starts at z0 of a Julia set, or z1 of the Mandelbrot set: the derivative is 1 at either.
  ESCAPADE_HD static Tracker start(DetailKind kind) {
    Tracker tracker{};
    if (kind == DetailKind::distance) tracker.set_derivative(wide_one<float>());
    if (kind == DetailKind::stripes) tracker.stripe_average() = 0.5F;
    if (kind == DetailKind::trap) tracker.trap_distance() = 1;
    return tracker;
  }

  /// For steps that take an offset delta in z, and d in c, to A delta + B d.
  ESCAPADE_HD void transform(SetKind set, Wide<float> a, Wide<float> b) {
    // The pixels of a Julia set all have one c.
    set_derivative(term(a, derivative()) + (set == SetKind::mandelbrot ? b : Wide<float>{}));
  }

  /// For `length` steps along a reference orbit.
  ESCAPADE_HD void retrace(DetailKind kind, TraceSum sum, std::uint32_t length) {
    if (kind == DetailKind::stripes) stripe_average() = sum.stripes_after(stripe_average(), length);
    if (kind == DetailKind::trap) trap_distance() = sum.trap_after(trap_distance(), length);
  }

  /// Takes in z, just before the step from it.
  template <class Formula>
  ESCAPADE_HD void visit(const Formula& formula, DetailKind kind, SetKind set, Wide<float> z) {
    if (kind == DetailKind::distance) transform(set, formula.derivative(z), wide_one<float>());
    if (kind == DetailKind::stripes) stripe_average() = next_stripe_average(stripe_average(), z.mantissa);
    if (kind == DetailKind::trap) trap_distance() = next_trap_distance(trap_distance(), narrowed(z));
  }

  template <Hardware T>
  [[nodiscard]] ESCAPADE_HD Trail<T> trail(SetKind set) const {
    constexpr int range = Trail<T>::range_bits;
    return {re_, im_, power_of_two<T>(set == SetKind::julia ? -range : greater(-range, lesser(-exponent_, range / 2)))};
  }

  /// Takes back what `trail` gave, some steps later.
  template <Hardware T>
  ESCAPADE_HD void follow(DetailKind kind, Trail<T> trail) {
    if (kind == DetailKind::distance) {
      set_derivative(wide_from<float>(normalised(Complex<T>{trail.re, trail.im}, exponent_)));
    } else {
      re_ = static_cast<float>(trail.re);
    }
  }

  /// `z` is the first value past the bailout.
  ESCAPADE_HD Detail finish(const DetailSettings& settings, Wide<float> z) {
    const float log2_z = log2_abs(z);
    if (settings.kind == DetailKind::distance) {
      const Complex<float> outward = z.mantissa * conjugate(derivative().mantissa);
      // |z| ln |z| / |D|. The two large terms cancel first.
      return {log2_z + quick_log2(0.693147F * log2_z) - (log2_abs(derivative()) + settings.log2_view_height),
              (atan2f(outward.im, outward.re) - settings.rotation) * settings.handedness};
    }
    if (settings.kind == DetailKind::trap) return {trap_distance(), 0};
    const float fraction = clamped(1 - quick_log2(2 * log2_z / settings.log2_bailout_norm), 0, 1);
    return {mul_add(next_stripe_average(stripe_average(), z.mantissa) - stripe_average(), fraction, stripe_average()),
            0};
  }

 private:
  // Only one kind is followed at a time, so they share their registers.
  [[nodiscard]] ESCAPADE_HD Wide<float> derivative() const { return {{re_, im_}, exponent_}; }
  ESCAPADE_HD float& stripe_average() { return re_; }
  ESCAPADE_HD float& trap_distance() { return re_; }

  ESCAPADE_HD void set_derivative(Wide<float> value) {
    re_ = value.mantissa.re;
    im_ = value.mantissa.im;
    exponent_ = value.exponent;
    padding_ = 0;
  }

  float re_;
  float im_;
  std::int32_t exponent_;
  std::int32_t padding_;  ///< Unnamed, it would be carried through a kernel byte by byte, a register each.
};

/// A walker's state with a Tracker in it, if it has one. It is not an empty member: nvcc lays [[no_unique_address]] out
/// differently on the device.
template <class State>
struct WithTracker : State {
  Tracker tracker;
};

template <class State, class TrackerType>
using StateFor = std::conditional_t<TrackerType::active, WithTracker<State>, State>;

// These three do nothing for a state without a Tracker.

template <class State>
ESCAPADE_HD void start_tracker([[maybe_unused]] State& state, [[maybe_unused]] DetailKind kind) {
  if constexpr (requires { state.tracker; }) state.tracker = Tracker::start(kind);
}

template <Hardware T, class State>
ESCAPADE_HD Trail<T> trail_of([[maybe_unused]] const State& state, [[maybe_unused]] SetKind set) {
  if constexpr (requires { state.tracker; }) {
    return state.tracker.template trail<T>(set);
  } else {
    return {};
  }
}

template <Hardware T, class State>
ESCAPADE_HD void follow_trail([[maybe_unused]] State& state, [[maybe_unused]] DetailKind kind,
                              [[maybe_unused]] Trail<T> trail) {
  if constexpr (requires { state.tracker; }) state.tracker.follow(kind, trail);
}

}  // namespace escapade
