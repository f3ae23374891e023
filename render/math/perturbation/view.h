// What all the pixels of a perturbed view share, and what each of them carries. docs/deep-zoom.md has the method.
#pragma once

#include "render/math/channels/tracker.h"
#include "render/math/formula/quadratic.h"
#include "render/math/perturbation/period_map.h"
#include "render/math/perturbation/skip_table.h"

namespace escapade {

/// No exponent comes near this, so as a threshold it turns its regime off.
constexpr std::int32_t out_of_reach = 1 << 30;

template <class RealType, class TrackerType, FormulaStep StepType>
struct PerturbedView {
  using Real = RealType;
  using Size = Scalar<Real>;
  using Tracking = TrackerType;
  using Step = StepType;

  static constexpr bool is_quadratic = Step::is_always_quadratic;
  static constexpr int run_length = 8;
  /// Below this |z|^2 a step needs the extended range.
  static constexpr Size least_norm = std::is_same_v<Real, double> ? Size(0x1p-200) : Size(0x1p-32);
  /// Plain steps end when their gain is this many bits from 1, which a high power can do in one.
  static constexpr int most_gain_bits = std::is_same_v<Real, double> ? 400 : 60;
  /// A delta below 2^-this is too small to be compared with a part of the reference in hardware numbers.
  static constexpr int fold_range = std::is_same_v<Real, double> ? 500 : 60;

  struct PlainState {
    Complex<Real> delta;
    std::int32_t exponent;
    /// Into the table. A stored index into the centre's orbit is relative and inverted, since that orbit moves when
    /// the one before it is extended.
    std::uint32_t index;
    Gain gain;
  };

  struct FloatState : PlainState {
    Complex<float> rest;  ///< Between whole periods: what rounding took from delta.
  };

  using State = StateFor<std::conditional_t<std::is_same_v<Real, float>, FloatState, PlainState>, TrackerType>;

  struct Pixel {
    State state;
    Complex<Real> offset;  ///< d, the pixel's c less the reference's, in units of 2^offset_exponent.
    std::int64_t count;

    [[nodiscard]] ESCAPADE_HD Wide<Real> delta() const { return {state.delta, state.exponent}; }
    ESCAPADE_HD void set_delta(Wide<Real> value) {
      state.delta = value.mantissa;
      state.exponent = value.exponent;
    }

    /// The orbit of 0 starts at 0, so there delta is all of z.
    [[nodiscard]] ESCAPADE_HD bool is_rebased() const { return state.index == 0; }
    ESCAPADE_HD void rebase(Wide<Real> z) {
      set_delta(z);
      state.index = 0;
    }
  };

  SkipTable<Real> table;
  PlaneMap<Real> plane;        ///< Gives offsets from the reference, in units of 2^plane_exponent.
  Complex<Real> julia_offset;  ///< The d of every pixel of a Julia set: zero unless c has moved.
  std::int32_t plane_exponent;
  std::int32_t offset_exponent;  ///< For the Mandelbrot set, this is plane_exponent.
  std::int32_t tolerance_bits;   ///< A skip may err by 2^-tolerance_bits.
  std::int32_t skip_margin;      ///< So it holds this many bits below its bounds: as many, if it has no Bend.
  std::int32_t gain_floor;
  std::int32_t coarse_exponent;  ///< From this exponent of delta on, steps go in untested runs.
  std::int32_t free_exponent;    ///< The least exponent of delta with which a pixel may run free.
  std::int32_t free_gain;        ///< From this exponent of its Gain on, a pixel may run free.
  std::int64_t limit;
  Complex<Size> reference_c;
  Size bailout_norm;
  Size least_plain_norm;  ///< least_norm, or more for a high power or where a pixel could begin whole periods.
  Size most_plain_norm;   ///< The bailout's, or less for a high power.
  SetKind set;
  ChannelSettings channel_settings;
  Step formula;
  PeriodMap<PeriodReal<Real>> period_map;

  [[nodiscard]] ESCAPADE_HD Wide<Real> offset_of(const Pixel& pixel) const { return {pixel.offset, offset_exponent}; }

  /// To a float's precision, for patterns.
  [[nodiscard]] ESCAPADE_HD Complex<float> c_of(const Pixel& pixel) const {
    return complex_from<float>(reference_c) + narrowed(wide_from<float>(offset_of(pixel)));
  }

  [[nodiscard]] ESCAPADE_HD Twist<Real> twist_of(const Skip<Real>* skip) const {
    return table.twists[skip - table.skips];
  }

  [[nodiscard]] ESCAPADE_HD bool may_skip(std::int32_t exponent) const { return exponent + skip_margin <= 1; }

  [[nodiscard]] ESCAPADE_HD const Skip<Real>* find_skip(std::uint32_t index, std::int32_t exponent,
                                                        std::int64_t room) const {
    return find_skip(index, exponent, room, skip_margin);
  }

  [[nodiscard]] ESCAPADE_HD const Skip<Real>* find_skip(std::uint32_t index, std::int32_t exponent, std::int64_t room,
                                                        std::int32_t margin) const {
    return exponent + margin <= 1 ? table.find(table.starts[index], {exponent + margin, offset_exponent + margin}, room)
                                  : nullptr;
  }

  /// For a pixel at `z`, which lies about `spread` from its neighbours.
  [[nodiscard]] ESCAPADE_HD bool may_take_periods(const Pixel& pixel, Wide<Real> z, Wide<Real> spread) const {
    return is_quadratic && period_map.period != 0 && z.exponent + spread.exponent >= period_map.least_spread &&
           period_map.holds(z) && limit - pixel.count >= period_map.period && period_map.admits(offset_of(pixel));
  }

  /// A Julia pixel may have expanded for long before it fell into a basin; only what follows matters.
  [[nodiscard]] ESCAPADE_HD bool forgets_growth() const { return set == SetKind::julia && gain_floor != no_interior; }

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

  /// A pixel rebases when z is less than degree - 1 times delta. Going on would then cancel more than rebasing does.
  [[nodiscard]] ESCAPADE_HD Wide<Real> rebase_bound(Wide<Real> offset) const {
    if constexpr (!is_quadratic)
      offset = normalised(scaled(offset.mantissa, static_cast<Size>(formula.degree() - 1)), offset.exponent);
    return offset;
  }

  /// `z` is the reference's point plus delta.
  [[nodiscard]] ESCAPADE_HD bool must_rebase(const Pixel& pixel, Wide<Real> z) const {
    return is_smaller(z, rebase_bound(pixel.delta())) || table.is_end(pixel.state.index);
  }

  /// One step in the extended range, from `z`, which is `point` plus delta.
  [[nodiscard]] ESCAPADE_HD Wide<Real> delta_after_step(const Pixel& pixel, Wide<Real> point,
                                                        [[maybe_unused]] Wide<Real> z) const {
    if constexpr (is_quadratic) {
      return Step::perturb(point, z, pixel.delta(), offset_of(pixel));
    } else {
      return Step::perturb(formula, point, margins_at(pixel.state.index), pixel.delta(), offset_of(pixel));
    }
  }

  /// `rebase_bound` for the squares.
  [[nodiscard]] ESCAPADE_HD Size rebase_norm(Size norm_of_delta) const {
    if constexpr (!is_quadratic) norm_of_delta *= static_cast<Size>(squared(formula.degree() - 1));
    return norm_of_delta;
  }

  /// The next w, for a delta of w 2^exponent from the point at `index`. `z` is their sum. `known` is the formula, of
  /// which the compiler may know more.
  [[nodiscard]] ESCAPADE_HD Complex<Real> perturbed(const Step& known, Complex<Real> point,
                                                    [[maybe_unused]] std::uint32_t index,
                                                    [[maybe_unused]] Complex<Real> z, Complex<Real> w, Complex<Real> d,
                                                    [[maybe_unused]] std::int32_t exponent) const {
    if constexpr (is_quadratic) {
      return known.perturb(point, z, w, d);
    } else {
      return known.perturb(StagedOffset<Real, Size>{point, power_at(index), w, power_of_two<Size>(exponent),
                                                    power_of_two<Size>(lesser(-exponent, fold_range))},
                           d);
    }
  }

  // Only for a FoldedPower.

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
};

}  // namespace escapade
