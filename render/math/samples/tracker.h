// What the colourings need from an orbit besides its count: the derivative, the stripe average or the trap's distance.
#pragma once

#include "render/math/formula/general_formula.h"
#include "render/math/samples/sample.h"
#include "render/math/samples/trace.h"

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
  Pattern pattern;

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
    if (kind == DetailKind::combined) return function(KnownDetail<DetailKind::combined>{});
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

  T re[columns];  ///< Of the derivative's mantissa.
  T im[columns];
  T unit[columns];  ///< What a step adds to the mantissa.
  T value;          ///< Of the Pattern.

  /// Takes in z, just before the step from it.
  template <class Step>
  ESCAPADE_HD void visit(const Step& formula, DetailKind kind, const Pattern& pattern, Complex<T> z) {
    if (has_distance(kind)) differentiate(formula, z);
    if (kind == DetailKind::stripes) {
      value = next_stripe_average(static_cast<float>(value), complex_from<float>(z));
    } else if (kind == DetailKind::trap) {
      value = next_trap_distance(static_cast<float>(value), complex_from<float>(z));
    } else if (kind == DetailKind::combined) {
      value = pattern.next(static_cast<float>(value), complex_from<float>(z));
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
  Pattern pattern;

  template <class Step, class Real>
  ESCAPADE_HD void visit(const Step& formula, Complex<Real> z) {
    trail.visit(formula, kind, pattern, rounded(z));
  }
  ESCAPADE_HD static bool approves() { return true; }
};

/// Tracks nothing, and costs nothing.
struct NoTracker {
  static constexpr bool active = false;
  static constexpr int columns = 1;
};

/// Follows what a look needs along an orbit. The derivative has a column for a move along the real axis.
/// Where steps can reflect, a move along the imaginary one does not follow from that, and has a second.
template <int column_count>
class TrackerOf {
 public:
  static constexpr bool active = true;
  static constexpr int columns = column_count;

  /// Starts at z0 of a Julia set, or z1 of the Mandelbrot set: the derivative is 1 at either.
  ESCAPADE_HD static TrackerOf start(const DetailSettings& settings) {
    TrackerOf tracker{};
    if (has_distance(settings.kind)) tracker.transform(SetKind::mandelbrot, {}, wide_one<float>(), wide_i());
    tracker.value_[0] = settings.pattern.start();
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
  ESCAPADE_HD void retrace(const Pattern& pattern, Trace trace, std::uint32_t length) {
    value_[0] = trace.after(pattern, value_[0], length);
  }

  /// Takes in z, just before the step from it.
  template <class Step>
  ESCAPADE_HD void visit(const Step& formula, const DetailSettings& settings, SetKind set, Wide<float> z) {
    if (has_distance(settings.kind)) transform(set, formula.slope(z), wide_one<float>(), wide_i());
    if (has_pattern(settings.kind)) value_[0] = settings.pattern.next(value_[0], z);
  }

  template <Hardware T>
  [[nodiscard]] ESCAPADE_HD Trail<T, columns> trail(SetKind set) const {
    constexpr int range = Trail<T>::range_bits;
    Trail<T, columns> result{};
    result.value = value_[0];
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
    if (has_pattern(kind)) value_[0] = static_cast<float>(trail.value);
    if (!has_distance(kind)) return;
    ESCAPADE_UNROLL
    for (int i = 0; i < columns; ++i)
      set_derivative(i, wide_from<float>(normalised(Complex<T>{trail.re[i], trail.im[i]}, exponent_[i])));
  }

  /// `z` is the first value past the bailout.
  [[nodiscard]] ESCAPADE_HD Detail finish(const DetailSettings& settings, Wide<float> z) const {
    const float log2_z = log2_abs(z);
    Detail detail{0, 0, value_[0]};
    if (has_distance(settings.kind)) {
      // |z|^2 ln |z| over the gradient of |z|^2 / 2. The two large terms cancel first.
      Wide<float> outward = gradient(z.mantissa);
      outward.mantissa = settings.stretched(outward.mantissa);
      const float log2_rest = log2_z + 0.5F * quick_log2(norm(z.mantissa)) + quick_log2(0.693147F * log2_z);
      detail.distance = log2_rest - (log2_abs(outward) + settings.log2_view_height);
      detail.angle = (atan2f(outward.mantissa.im, outward.mantissa.re) - settings.rotation) * settings.handedness;
    }
    if (has_pattern(settings.kind)) {
      // The last step counts in part, so that the value does not jump where the count does.
      const float fraction = clamped(1 - settings.overshoot(log2_z), 0, 1);
      detail.pattern = mul_add(settings.pattern.next(value_[0], z) - value_[0], fraction, value_[0]);
    }
    return detail;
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

  [[nodiscard]] ESCAPADE_HD Wide<float> derivative(int i) const { return {{re_[i], im_[i]}, exponent_[i]}; }

  ESCAPADE_HD void set_derivative(int i, Wide<float> value) {
    re_[i] = value.mantissa.re;
    im_[i] = value.mantissa.im;
    exponent_[i] = value.exponent;
  }

  float re_[columns];
  float im_[columns];
  std::int32_t exponent_[columns];
  /// The first is the Pattern's. A second is padding, which if unnamed would be carried through a kernel byte by byte.
  float value_[columns];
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
ESCAPADE_HD void start_tracker([[maybe_unused]] State& state, [[maybe_unused]] const DetailSettings& settings) {
  if constexpr (requires { state.tracker; }) state.tracker = decltype(state.tracker)::start(settings);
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
