// Perturbed iteration of one pixel, with rebasing and skipping, at any depth. docs/deep-zoom.md has the method, and
// direct.h describes what a walker is.
#pragma once

#include "render/math/skip_table.h"
#include "render/math/tracker.h"

namespace escapade {

template <class RealType, class TrackerType>
struct PerturbWalker {
  using Real = RealType;
  using Size = Scalar<Real>;
  static constexpr int run_length = 8;
  /// Below this |z|^2 a step needs the extended range.
  static constexpr Size least_norm = std::is_same_v<Real, double> ? Size(0x1p-200) : Size(0x1p-32);

  // Two structs, not an empty member: nvcc lays [[no_unique_address]] out differently on the device.
  struct PlainState {
    Complex<Real> delta;
    std::int32_t exponent;
    /// Into the table. A stored index into the centre's orbit is relative and inverted, since that orbit moves when
    /// the one before it is extended.
    std::uint32_t index;
    Gain gain;
  };

  struct TrackedState : PlainState {
    Tracker tracker;
  };

  using State = std::conditional_t<TrackerType::active, TrackedState, PlainState>;

  struct Pixel {
    State state;
    Complex<Real> offset;  ///< d, in units of 2^plane_exponent. Zero for a Julia set.
    std::int64_t count;
  };

  SkipTable<Real> table;
  PlaneMap<Real> plane;  ///< Gives offsets from the reference, in units of 2^plane_exponent.
  std::int32_t plane_exponent;
  std::int32_t offset_exponent;  ///< plane_exponent, or zero_exponent for a Julia set.
  std::int32_t tolerance_bits;   ///< A skip may err by 2^-tolerance_bits. Very large turns skipping off.
  std::int32_t offset_need;      ///< The exponent of the largest d, plus tolerance_bits.
  std::int32_t gain_floor;
  std::int64_t limit;
  Size bailout_norm;
  SetKind set;
  DetailSettings detail_settings;

  ESCAPADE_HD Status begin(Pixel& pixel, PixelOffset offset) const {
    const bool julia = set == SetKind::julia;
    const Complex<Real> start = plane(offset);
    pixel.offset = julia ? Complex<Real>{} : start;
    // The Mandelbrot set's first step is always 0 -> c.
    pixel.count = julia ? 0 : 1;
    pixel.state.index = julia ? table.centre_first : 1;
    pixel.state.gain = {};
    set_delta(pixel, normalised(start, plane_exponent));
    if constexpr (TrackerType::active) pixel.state.tracker = Tracker::start(detail_settings.kind);
    return Status::running;
  }

  ESCAPADE_HD void resume(Pixel& pixel, PixelOffset offset, const State& state, std::int64_t count) const {
    pixel = {state, set == SetKind::julia ? Complex<Real>{} : plane(offset), count};
    if (static_cast<std::int32_t>(state.index) < 0) pixel.state.index = table.centre_first + ~state.index;
  }

  [[nodiscard]] ESCAPADE_HD State save(const Pixel& pixel) const {
    State state = pixel.state;
    if (state.index >= table.centre_first) state.index = ~(state.index - table.centre_first);
    return state;
  }

  /// One skip, a few plain steps, or the last skip and then those.
  ESCAPADE_HD Status advance(Pixel& pixel) const {
    State& state = pixel.state;
    const Skip<Real>* skip = find_skip(state.index, state.exponent, limit - pixel.count);
    if (skip != nullptr) apply(pixel, load_aligned(skip));
    if (skip == nullptr || !may_skip(state.exponent)) {
      const auto most = static_cast<int>(lesser<std::int64_t>(limit - pixel.count, run_length));
      if (!run(pixel, most) && !wide_step(pixel)) return Status::stopped;
    }
    // A Julia pixel may have expanded for long before it fell into the basin; only what follows matters.
    if (set == SetKind::julia) state.gain.exponent = lesser(state.gain.exponent, 0);
    return has_contracted(state.gain, gain_floor, pixel.count) ? Status::interior : Status::running;
  }

  ESCAPADE_HD Sample conclude(Pixel& pixel, Status status, [[maybe_unused]] Detail* detail) const {
    if (status == Status::interior) {
      const Gain gain = pixel.state.gain;
      const float bits = -0.5F * (static_cast<float>(gain.exponent) + quick_log2(gain.mantissa));
      return Sample::interior(pixel.count, bits / static_cast<float>(pixel.count));
    }
    const Wide<Real> z = reference(pixel.state.index) + delta(pixel);
    const Size size = norm(narrowed(z));
    if (size <= bailout_norm) return Sample::paused(pixel.count);
    if constexpr (TrackerType::active) *detail = pixel.state.tracker.finish(detail_settings, wide_from<float>(z));
    return Sample::escaped(pixel.count, static_cast<float>(size));
  }

  [[nodiscard]] ESCAPADE_HD bool may_skip(std::int32_t exponent) const { return exponent + tolerance_bits <= 1; }

  [[nodiscard]] ESCAPADE_HD const Skip<Real>* find_skip(std::uint32_t index, std::int32_t exponent,
                                                        std::int64_t room) const {
    if (!starts_leaf(index) || !may_skip(exponent)) return nullptr;
    return table.find(index, {exponent + tolerance_bits, offset_need}, room);
  }

 private:
  ESCAPADE_HD static Wide<Real> delta(const Pixel& pixel) { return {pixel.state.delta, pixel.state.exponent}; }

  ESCAPADE_HD static void set_delta(Pixel& pixel, Wide<Real> value) {
    pixel.state.delta = value.mantissa;
    pixel.state.exponent = value.exponent;
  }

  [[nodiscard]] ESCAPADE_HD Wide<Real> reference(std::uint32_t index) const {
    return normalised(load_aligned(table.points + index), table.exponents[index]);
  }

  ESCAPADE_HD void apply(Pixel& pixel, const Skip<Real>& skip) const {
    const Wide<Real> a{skip.a, skip.a_exponent};
    const Wide<Real> b{skip.b, skip.b_exponent};
    set_delta(pixel, term(a, delta(pixel)) + term(b, Wide<Real>{pixel.offset, offset_exponent}));
    pixel.state.gain.multiply(norm(skip.a), 2 * skip.a_exponent);
    if constexpr (TrackerType::active) pixel.state.tracker.transform(wide_from<float>(a), wide_from<float>(b));
    pixel.state.index += skip.length;
    pixel.count += skip.length;
  }

  /// Up to `most` steps in hardware numbers, with delta held as w 2^exponent. False if not even one was possible.
  ESCAPADE_HD bool run(Pixel& pixel, int most) const {
    State& state = pixel.state;
    if (offset_exponent - state.exponent > 20) return false;
    Complex<Real> w = state.delta;
    Size scale = power_of_two<Size>(state.exponent);
    Complex<Real> d = scaled(pixel.offset, power_of_two<Size>(offset_exponent - state.exponent));
    Size gain = 1;
    // While a skip may hold, stop at the next leaf to look for one.
    if (may_skip(state.exponent)) most = lesser(most, static_cast<int>((-state.index) % (1U << skip_shift)) + 1);
    std::uint32_t end = state.index <= table.critical_last ? table.critical_last : table.last;
    Complex<Real> next = load_aligned(table.points + state.index);
    int steps = 0;
    for (; steps < most; ++steps) {
      // Asked for a step ahead, a point has time to arrive.
      Complex<Real> point = next;
      next = load_aligned(table.points + state.index + 1);
      const Complex<Real> small = scaled(w, scale);
      const Complex<Real> z = point + small;
      const Size size = norm(z);
      // One test for all that is rare.
      const Size least =
          mul_add(leading(small.re), leading(small.re), mul_add(leading(small.im), leading(small.im), least_norm));
      if (!((size <= bailout_norm) & (size >= least) & (state.index != end))) {
        if (!(size <= bailout_norm && size >= 2 * least_norm)) break;
        w = z;
        point = {};
        next = load_aligned(table.points + 1);
        scale = 1;
        d = scaled(pixel.offset, power_of_two<Size>(offset_exponent));
        state.exponent = 0;
        state.index = 0;
        end = table.critical_last;
      }
      if constexpr (TrackerType::active)
        state.tracker.visit(detail_settings.kind, set, normalised(complex_from<float>(z)));
      gain *= size;
      w = mul_add(point + z, w, d);
      ++state.index;
    }
    if (steps == 0) return false;
    set_delta(pixel, normalised(w, state.exponent));
    state.gain.multiply(gain, 2 * steps);
    pixel.count += steps;
    return true;
  }

  /// One step wholly in the extended range, for z near 0. False if the pixel has escaped or is at the limit.
  ESCAPADE_HD bool wide_step(Pixel& pixel) const {
    State& state = pixel.state;
    Wide<Real> point = reference(state.index);
    Wide<Real> small = delta(pixel);
    const Wide<Real> z = point + small;
    if (pixel.count >= limit || !(norm(narrowed(z)) <= bailout_norm)) return false;
    if (is_smaller(z, small) || table.is_end(state.index)) {
      small = z;
      point = {};
      state.index = 0;
    }
    if constexpr (TrackerType::active) state.tracker.visit(detail_settings.kind, set, wide_from<float>(z));
    state.gain.multiply(norm(z.mantissa), 2 * z.exponent + 2);
    set_delta(pixel, term(point + z, small) + Wide<Real>{pixel.offset, offset_exponent});
    ++state.index;
    ++pixel.count;
    return true;
  }
};

}  // namespace escapade
