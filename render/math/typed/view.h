// What all the pixels of a typed formula's view share, what each carries, and the tests that end an orbit.
#pragma once

#include "render/math/channels/tracker.h"
#include "render/math/typed/offset_step.h"
#include "render/math/typed/tracker.h"

namespace escapade {

/// What a pixel's state holds.
enum class Footing : std::uint8_t {
  offset,  ///< From a row of the reference.
  split,   ///< That offset less its exact linear part, where rounding the whole would drown the rest.
  own,     ///< z itself.
};

enum class Ending : std::uint8_t { none, escaped, converged, interior };

/// A hash with one more number in it. Both zeros count as one.
template <Hardware T>
ESCAPADE_HD std::uint64_t hash_with(std::uint64_t hash, T number) {
  hash = (hash ^ bits_as<BitsOf<T>>(number + 0)) * 0x9e3779b97f4a7c15U;
  return hash ^ hash >> 32;
}

/// What is followed along an orbit.
struct Interest {
  bool in_derivative;
  bool in_patterns;
  SetKind set;  ///< Whether c moves with the pixel.
};

template <Hardware RealType, Method method, Yield yield>
struct TypedView {
  using Real = RealType;
  /// A pixel that has left the reference needs a double to tell it from its neighbours.
  using Own = std::conditional_t<method == Method::direct, Real, double>;
  using Tracking = std::conditional_t<yield == Yield::channels, TypedTracker, NoTracker>;
  static constexpr bool is_perturbed = method == Method::perturbed;

  struct PlainState {
    Wide<Own> z;
    Wide<Own> prev;
    Wide<float> stride;      ///< From prev to z, if orbits can converge.
    std::uint64_t landmark;  ///< A hash of an earlier state. Meeting it again shows that the rounded orbit is periodic.
    std::uint32_t row;
    std::uint16_t phase;
    std::uint8_t landmark_age;  ///< The bits of the count at which it was set.
    Footing footing;
  };

  using State = StateFor<PlainState, Tracking>;

  struct Pixel {
    State state;
    Complex<Real> place;  ///< As `plane` gives it.
    std::int64_t count;
    float fraction;  ///< Once it has escaped or converged.
    std::int32_t run_exponent;
    Ending ending;
  };

  Code<Real> code;
  Code<Own> own_code;
  TypedTable<Real> table;
  PlaneMap<Real> plane;  ///< Perturbed, it gives offsets from the anchor, in units of 2^plane_exponent.
  Complex<Own> known_c;  ///< The Julia set's or the reference's.
  Complex<Own> asymptote;
  Own bailout_norm;   ///< 0 for none.
  Own converge_norm;  ///< 0 for none.
  std::int64_t limit;
  std::int32_t plane_exponent;
  std::int32_t tolerance_bits;  ///< A skip may err by 2^-tolerance_bits.
  std::int32_t phases;
  std::int32_t run_length;  ///< A multiple of the phases.
  std::int32_t columns;     ///< Of the derivative.
  SetKind set;
  bool reads_prev;
  bool has_derivative;
  bool has_attraction;
  ChannelSettings channel_settings;

  /// Within this |z - asymptote|^2, a step is taken again as an offset from the asymptote.
  [[nodiscard]] ESCAPADE_HD Own asymptote_norm() const {
    return table.asymptote_row == 0 ? -1 : Own(0x1p-20) * greater(norm(asymptote), Own(1));
  }

  [[nodiscard]] ESCAPADE_HD Interest interest() const {
    return {Tracking::active && has_derivative, Tracking::active && follows_pattern(channel_settings.loop), set};
  }

  [[nodiscard]] ESCAPADE_HD Wide<Real> offset_of(const Pixel& pixel) const {
    return normalised(pixel.place, plane_exponent);
  }

  [[nodiscard]] ESCAPADE_HD Complex<Own> c_of(const Pixel& pixel) const {
    if (set == SetKind::julia) return known_c;
    if constexpr (is_perturbed) {
      return known_c + narrowed(wide_from<Own>(offset_of(pixel)));
    } else {
      return pixel.place;
    }
  }

  /// For a pixel whose footing is an offset.
  [[nodiscard]] ESCAPADE_HD StepInputs<Wide<Real>> offsets_of(const Pixel& pixel) const {
    return {wide_from<Real>(pixel.state.z), reads_prev ? wide_from<Real>(pixel.state.prev) : Wide<Real>{},
            set == SetKind::julia ? Wide<Real>{} : offset_of(pixel)};
  }

  ESCAPADE_HD void count_steps(Pixel& pixel, std::uint32_t steps) const {
    pixel.count += steps;
    if (phases > 1) pixel.state.phase = static_cast<std::uint16_t>((pixel.state.phase + steps) % phases);
  }

  /// Takes in the point from which the pixel's next step but `ahead` sets out. All the pixels of a parameter plane
  /// start alike, so that point is left out.
  ESCAPADE_HD void visit([[maybe_unused]] Pixel& pixel, [[maybe_unused]] Wide<float> z,
                         [[maybe_unused]] int ahead = 0) const {
    if constexpr (Tracking::active) {
      Trail& trail = pixel.state.tracker.trail;
      if (set == SetKind::julia || pixel.count + ahead > 0)
        trail = trail.after(channel_settings.patterns, z, complex_from<float>(c_of(pixel)));
    }
  }

  /// `scale` tells apart states whose numbers have the same digits. It is 0 where the hardware holds them as they are.
  [[nodiscard]] ESCAPADE_HD std::uint64_t hash_of(Complex<Own> z, Complex<Own> prev, std::uint64_t scale) const {
    const std::uint64_t hash = hash_with(hash_with(scale, z.re), z.im);
    return reads_prev ? hash_with(hash_with(hash, prev.re), prev.im) : hash;
  }

  ESCAPADE_HD static bool is_in_range(Wide<Own> z) {
    return is_zero(z) || (z.exponent > -loop_range<Own> && z.exponent < 2 * loop_range<Own>);
  }

  /// Whether a direct loop can take the pixel on.
  [[nodiscard]] ESCAPADE_HD bool fits_hardware(const State& state) const {
    return state.footing == Footing::own && is_in_range(state.z) && (!reads_prev || is_in_range(state.prev));
  }

  /// Brent's method: the landmark moves whenever the count has passed a power of two.
  ESCAPADE_HD void look_for_landmark(Pixel& pixel) const {
    State& state = pixel.state;
    const std::uint64_t scale =
        (std::uint64_t{state.row} << 32 | static_cast<std::uint32_t>(state.z.exponent)) * 0x2545f4914f6cdd1dU +
        (reads_prev ? static_cast<std::uint32_t>(state.prev.exponent) : 0);
    const std::uint64_t hash =
        state.phase + (fits_hardware(state) ? hash_of(narrowed(state.z), narrowed(state.prev), 0)
                                            : hash_of(state.z.mantissa, state.prev.mantissa, scale));
    if (hash == state.landmark && state.landmark_age != 0) pixel.ending = Ending::interior;
    const auto age = static_cast<std::uint8_t>(bit_length(pixel.count));
    if (age == state.landmark_age) return;
    state.landmark = hash;
    state.landmark_age = age;
  }

  /// Whether |z|^2 is more than that.
  ESCAPADE_HD static bool exceeds(Wide<Own> z, Own square) {
    return z.exponent > loop_range<Own> || norm(narrowed(z)) > square;
  }

  /// Applies both tests to a pixel on its own footing, which has just taken a step.
  ESCAPADE_HD void judge(Pixel& pixel) const {
    const State& state = pixel.state;
    const Wide<Own> stride = converge_norm > 0 ? state.z - state.prev : Wide<Own>{};
    const bool has_escaped =
        state.z.exponent >= infinite_exponent || (bailout_norm > 0 && exceeds(state.z, bailout_norm));
    record(pixel, has_escaped, wide_from<float>(stride), converge_norm > 0 && !exceeds(stride, converge_norm));
    // An orbit that falls towards 0 would never come to repeat itself.
    const bool is_vanishing =
        !reads_prev && phases == 1 && state.prev.exponent < 2 - loop_range<Own> && is_smaller(state.z, state.prev);
    if (pixel.ending == Ending::none && is_vanishing) pixel.ending = Ending::interior;
  }

  /// Notes the verdict on a step. If that is the end, the pixel must be on its own footing.
  ESCAPADE_HD void record(Pixel& pixel, bool has_escaped, Wide<float> stride, bool has_converged) const {
    State& state = pixel.state;
    if (has_escaped) {
      pixel.ending = Ending::escaped;
      pixel.fraction = escape_fraction(state);
    } else if (has_converged) {
      pixel.ending = Ending::converged;
      const float log2_threshold = 0.5F * quick_log2(static_cast<float>(converge_norm));
      pixel.fraction = crossing_share(log2_abs(state.stride), log2_threshold, log2_abs(stride));
    }
    state.stride = stride;
  }

 private:
  /// Where `level` lies on the way from `before` to `after`, from 0 to 1.
  ESCAPADE_HD static float crossing_share(float before, float level, float after) {
    return clamped((level - before) / (after - before), 0, 1);
  }

  /// If the last step was a z^p, then log |z| + log |a| / (p - 1) grew p times in it. Taking a from that very step
  /// leaves no seam between counts, even where a depends on c.
  [[nodiscard]] ESCAPADE_HD float escape_fraction(const State& state) const {
    const float degree = own_code.steps[(state.phase == 0 ? phases : state.phase) - 1].degree;
    const float log2_z = log2_abs(wide_from<float>(state.z));
    const float log2_prev = log2_abs(wide_from<float>(state.prev));
    const float log2_bailout = 0.5F * channel_settings.log2_bailout_norm;
    if (degree == 0) return crossing_share(log2_prev, log2_bailout, log2_z);
    const float offset = is_zero(state.prev) ? 0 : (log2_z - degree * log2_prev) / (degree - 1);
    return clamped(1 - quick_log2((log2_z + offset) / (log2_bailout + offset)) / quick_log2(degree), 0, 1);
  }
};

}  // namespace escapade
