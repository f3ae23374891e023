// What the colourings need from an orbit besides its count: the derivative, the stripe average or the trap's distance.
#pragma once

#include "render/math/general_formula.h"
#include "render/math/sample.h"
#include "render/math/trace.h"

namespace escapade {

struct DetailSettings {
  DetailKind kind;
  float log2_view_height;
  float log2_bailout_norm;
  float rotation;    ///< Radians.
  float handedness;  ///< -1 in a mirrored view, else 1.
  Complex<float> stretch_axis{1, 0};
  float stretch = 1;     ///< The factor along that axis.
  float log2_power = 1;  ///< Of the formula.

  /// The |z|^2 at which z^2 + c would have escaped with the same smooth count. A float holds that at any power.
  [[nodiscard]] ESCAPADE_HD float quadratic_norm(Wide<float> z) const {
    return exp2f(lesser(log2_bailout_norm * exp2f(overshoot(log2_abs(z))), 126.0F));
  }

  /// From 0 just past the bailout to 1 a whole step past it.
  [[nodiscard]] ESCAPADE_HD float overshoot(float log2_z) const {
    return quick_log2(2 * log2_z / log2_bailout_norm) / log2_power;
  }

  [[nodiscard]] ESCAPADE_HD Complex<float> stretched(Complex<float> v) const {
    const Complex<float> along = v * conjugate(stretch_axis);
    return Complex<float>{along.re * stretch, along.im / stretch} * stretch_axis;
  }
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

// NOLINTBEGIN(*-avoid-c-arrays): device code cannot index a std::array.

/// A Tracker during a run of steps, in hardware numbers.
template <Hardware T, int columns = 1>
struct Trail {
  /// A derivative may grow to this, and is kept above its inverse.
  static constexpr int range_bits = std::is_same_v<T, double> ? 400 : 60;

  T re[columns];  ///< Of the derivative's mantissa. Stripes and traps keep their value in the first.
  T im[columns];
  T unit[columns];  ///< What a step adds to the mantissa.

  /// Takes in z, just before the step from it.
  template <class Step>
  ESCAPADE_HD void visit(const Step& formula, DetailKind kind, Complex<T> z) {
    if (kind == DetailKind::distance) {
      differentiate(formula, z);
    } else if (kind == DetailKind::stripes) {
      re[0] = next_stripe_average(static_cast<float>(re[0]), complex_from<float>(z));
    } else if (kind == DetailKind::trap) {
      re[0] = next_trap_distance(static_cast<float>(re[0]), complex_from<float>(z));
    }
  }

  [[nodiscard]] ESCAPADE_HD bool is_in_range() const {
    const T first = absolute(re[0]) + absolute(im[0]);
    return (columns == 1 ? first : first + absolute(re[columns - 1]) + absolute(im[columns - 1])) <
           power_of_two<T>(range_bits);
  }

 private:
  template <class Step>
  ESCAPADE_HD void differentiate([[maybe_unused]] const Step& formula, [[maybe_unused]] Complex<T> z) {
    if constexpr (Step::is_always_quadratic) {
      const Complex<T> slope = formula.derivative(z);
      const T next_re = mul_add(slope.re, re[0], mul_add(-slope.im, im[0], unit[0]));
      im[0] = mul_add(slope.re, im[0], slope.im * re[0]);
      re[0] = next_re;
    } else if constexpr (columns == 2) {
      const Slope<Complex<T>> slope = formula.slope(z);
      const Complex<T> by_re = applied(slope, {re[0], im[0]});
      const Complex<T> by_im = applied(slope, {re[1], im[1]});
      re[0] = by_re.re + unit[0];
      im[0] = by_re.im;
      re[1] = by_im.re;
      im[1] = by_im.im + unit[1];
    }
  }
};

/// The Watch of a run that follows one kind of detail.
template <Hardware T, DetailKind kind, int columns = 1>
struct TrailWatch {
  Trail<T, columns> trail;

  template <class Step, class Real>
  ESCAPADE_HD void visit(const Step& formula, Complex<Real> z) {
    trail.visit(formula, kind, rounded(z));
  }
  ESCAPADE_HD static bool approves() { return true; }
};

/// Tracks nothing, and costs nothing.
struct NoTracker {
  static constexpr bool active = false;
  static constexpr int columns = 1;
};

/// Follows what one kind of detail needs along an orbit. The derivative has a column for a move along the real axis.
/// Where steps can reflect, a move along the imaginary one does not follow from that, and has a second.
template <int column_count>
class TrackerOf {
 public:
  static constexpr bool active = true;
  static constexpr int columns = column_count;

  /// Starts at z0 of a Julia set, or z1 of the Mandelbrot set: the derivative is 1 at either.
  ESCAPADE_HD static TrackerOf start(DetailKind kind) {
    TrackerOf tracker{};
    if (kind == DetailKind::distance) tracker.transform(SetKind::mandelbrot, {}, wide_one<float>(), wide_i());
    if (kind == DetailKind::stripes) tracker.stripe_average() = 0.5F;
    if (kind == DetailKind::trap) tracker.trap_distance() = 1;
    return tracker;
  }

  /// For steps that take an offset delta in z, and d in c, to A delta + B d. `b_im` is B i.
  ESCAPADE_HD void transform(SetKind set, Slope<Wide<float>> a, Wide<float> b, Wide<float> b_im = {}) {
    ESCAPADE_UNROLL
    for (int i = 0; i < columns; ++i) {
      // The pixels of a Julia set all have one c.
      const Wide<float> added = set == SetKind::julia ? Wide<float>{} : i == 0 ? b : b_im;
      set_derivative(i, applied(a, derivative(i)) + added);
    }
  }

  /// For `length` steps along a reference orbit.
  ESCAPADE_HD void retrace(DetailKind kind, TraceSum sum, std::uint32_t length) {
    if (kind == DetailKind::stripes) stripe_average() = sum.stripes_after(stripe_average(), length);
    if (kind == DetailKind::trap) trap_distance() = sum.trap_after(trap_distance(), length);
  }

  /// Takes in z, just before the step from it.
  template <class Step>
  ESCAPADE_HD void visit(const Step& formula, DetailKind kind, SetKind set, Wide<float> z) {
    if (kind == DetailKind::distance) transform(set, formula.slope(z), wide_one<float>(), wide_i());
    if (kind == DetailKind::stripes) stripe_average() = next_stripe_average(stripe_average(), z.mantissa);
    if (kind == DetailKind::trap) trap_distance() = next_trap_distance(trap_distance(), narrowed(z));
  }

  template <Hardware T>
  [[nodiscard]] ESCAPADE_HD Trail<T, columns> trail(SetKind set) const {
    constexpr int range = Trail<T>::range_bits;
    Trail<T, columns> result{};
    ESCAPADE_UNROLL
    for (int i = 0; i < columns; ++i) {
      result.re[i] = re_[i];
      result.im[i] = im_[i];
      result.unit[i] =
          power_of_two<T>(set == SetKind::julia ? -range : greater(-range, lesser(-exponent_[i], range / 2)));
    }
    return result;
  }

  /// Takes back what `trail` gave, some steps later.
  template <Hardware T>
  ESCAPADE_HD void follow(DetailKind kind, Trail<T, columns> trail) {
    if (kind != DetailKind::distance) {
      re_[0] = static_cast<float>(trail.re[0]);
      return;
    }
    ESCAPADE_UNROLL
    for (int i = 0; i < columns; ++i)
      set_derivative(i, wide_from<float>(normalised(Complex<T>{trail.re[i], trail.im[i]}, exponent_[i])));
  }

  /// `z` is the first value past the bailout.
  ESCAPADE_HD Detail finish(const DetailSettings& settings, Wide<float> z) {
    const float log2_z = log2_abs(z);
    if (settings.kind == DetailKind::distance) {
      // |z|^2 ln |z| over the gradient of |z|^2 / 2. The two large terms cancel first.
      Wide<float> outward = gradient(z.mantissa);
      outward.mantissa = settings.stretched(outward.mantissa);
      const float log2_rest = log2_z + 0.5F * quick_log2(norm(z.mantissa)) + quick_log2(0.693147F * log2_z);
      return {log2_rest - (log2_abs(outward) + settings.log2_view_height),
              (atan2f(outward.mantissa.im, outward.mantissa.re) - settings.rotation) * settings.handedness};
    }
    if (settings.kind == DetailKind::trap) return {trap_distance(), 0};
    const float fraction = clamped(1 - settings.overshoot(log2_z), 0, 1);
    return {mul_add(next_stripe_average(stripe_average(), z.mantissa) - stripe_average(), fraction, stripe_average()),
            0};
  }

 private:
  ESCAPADE_HD static Wide<float> wide_i() { return {{0, 1}, 0}; }

  /// The direction in the plane in which z grows fastest, and by how much.
  [[nodiscard]] ESCAPADE_HD Wide<float> gradient(Complex<float> z) const {
    const Complex<float> first = z * conjugate(derivative(0).mantissa);
    if constexpr (columns == 1) {
      return {first, exponent_[0]};
    } else {
      const Complex<float> second = z * conjugate(derivative(1).mantissa);
      return normalised<float>({first.re, 0}, exponent_[0]) + normalised<float>({0, second.re}, exponent_[1]);
    }
  }

  // Only one kind is followed at a time, so they share their registers.
  [[nodiscard]] ESCAPADE_HD Wide<float> derivative(int i) const { return {{re_[i], im_[i]}, exponent_[i]}; }
  ESCAPADE_HD float& stripe_average() { return re_[0]; }
  ESCAPADE_HD float& trap_distance() { return re_[0]; }

  ESCAPADE_HD void set_derivative(int i, Wide<float> value) {
    re_[i] = value.mantissa.re;
    im_[i] = value.mantissa.im;
    exponent_[i] = value.exponent;
    if constexpr (columns == 1) exponent_[1] = 0;
  }

  float re_[columns];
  float im_[columns];
  /// With one column the second is padding. Unnamed, it would be carried through a kernel byte by byte.
  std::int32_t exponent_[2];
};

// NOLINTEND(*-avoid-c-arrays)

using Tracker = TrackerOf<1>;
using SkewTracker = TrackerOf<2>;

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
ESCAPADE_HD void start_tracker([[maybe_unused]] State& state, [[maybe_unused]] DetailKind kind) {
  if constexpr (requires { state.tracker; }) state.tracker = decltype(state.tracker)::start(kind);
}

template <Hardware T, class State>
ESCAPADE_HD auto trail_of([[maybe_unused]] const State& state, [[maybe_unused]] SetKind set) {
  if constexpr (requires { state.tracker; }) {
    return state.tracker.template trail<T>(set);
  } else {
    return Trail<T>{};
  }
}

template <Hardware T, int columns, class State>
ESCAPADE_HD void follow_trail([[maybe_unused]] State& state, [[maybe_unused]] DetailKind kind,
                              [[maybe_unused]] Trail<T, columns> trail) {
  if constexpr (requires { state.tracker; }) state.tracker.follow(kind, trail);
}

}  // namespace escapade
