// Perturbed iteration of one pixel, with rebasing and skipping, at any depth. docs/deep-zoom.md has the method, and
// direct.h describes what a walker is.
#pragma once

#include "render/math/formula.h"
#include "render/math/skip_table.h"
#include "render/math/tracker.h"

namespace escapade {

template <class RealType, class TrackerType, class Formula = Quadratic>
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
  std::int64_t limit;
  Size bailout_norm;
  SetKind set;
  DetailSettings detail_settings;
  Formula formula;

  ESCAPADE_HD Status begin(Pixel& pixel, PixelOffset offset) const {
    const bool julia = set == SetKind::julia;
    const Complex<Real> start = plane(offset);
    pixel.offset = julia ? julia_offset : start;
    // The Mandelbrot set's first step is always 0 -> c.
    pixel.count = julia ? 0 : 1;
    pixel.state.index = julia ? table.centre_first : 1;
    pixel.state.gain = {};
    set_delta(pixel, normalised(start, plane_exponent));
    if constexpr (TrackerType::active) pixel.state.tracker = Tracker::start(detail_settings.kind);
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

  /// One skip, a few plain steps, or the last skip and then those.
  ESCAPADE_HD Status advance(Pixel& pixel) const {
    State& state = pixel.state;
    const Skip<Real>* skip = find_skip(state.index, state.exponent, limit - pixel.count);
    if (skip != nullptr) apply(pixel, load_aligned(skip));
    if (skip == nullptr || !may_skip(state.exponent)) {
      const auto most = static_cast<int>(lesser<std::int64_t>(limit - pixel.count, run_length));
      if (!plain_steps(pixel, most) && !wide_step(pixel)) return Status::stopped;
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
    const Wide<Real> z = table.point_at(pixel.state.index) + delta(pixel);
    if (!has_escaped(pixel, z)) return Sample::paused(pixel.count);
    if constexpr (TrackerType::active) *detail = pixel.state.tracker.finish(detail_settings, wide_from<float>(z));
    return Sample::escaped(pixel.count, static_cast<float>(norm(narrowed(z))));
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

  /// `z` is the reference's point plus delta.
  [[nodiscard]] ESCAPADE_HD bool has_escaped(const Pixel& pixel, Wide<Real> z) const {
    const Graze<Real>* const graze = table.graze_at(pixel.state.index);
    if (graze == nullptr) return !(norm(narrowed(z)) <= bailout_norm);
    // |Z + delta|^2 - |Z|^2 is the real part of conj(Z + z) delta.
    const Complex<Real> change = conjugate(graze->point + narrowed(z)) * pixel.state.delta;
    return leading((graze->margin + normalised(Complex<Real>{change.re, {}}, pixel.state.exponent)).mantissa.re) > 0;
  }

  ESCAPADE_HD void apply(Pixel& pixel, const Skip<Real>& skip) const {
    const Wide<Real> a{skip.a, skip.a_exponent};
    const Wide<Real> b{skip.b, skip.b_exponent};
    set_delta(pixel, term(a, delta(pixel)) + term(b, Wide<Real>{pixel.offset, offset_exponent}));
    pixel.state.gain.multiply(a);
    if constexpr (TrackerType::active) pixel.state.tracker.transform(set, wide_from<float>(a), wide_from<float>(b));
    pixel.state.index += skip.length;
    pixel.count += skip.length;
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

  /// Up to `most` steps in hardware numbers. False if not even one was possible.
  ESCAPADE_HD bool plain_steps(Pixel& pixel, int most) const {
    State& state = pixel.state;
    if (offset_exponent - state.exponent > 20) return false;
    // While a skip may hold, stop at the next leaf to look for one.
    if (may_skip(state.exponent)) most = lesser(most, static_cast<int>((-state.index) % (1U << skip_shift)) + 1);
    Run run{.w = state.delta,
            .d = scaled(pixel.offset, power_of_two<Size>(offset_exponent - state.exponent)),
            .scale = power_of_two<Size>(state.exponent),
            .point = {},
            .next = load_aligned(table.points + state.index),
            .end = state.index <= table.critical_last ? table.critical_last : table.last};
    Size gain = 1;
    int steps = 0;
    for (; steps < most; ++steps) {
      run.point = run.next;
      run.next = load_aligned(table.points + state.index + 1);
      const Complex<Real> small = scaled(run.w, run.scale);
      const Complex<Real> z = run.point + small;
      const Size size = norm(z);
      const Size rebase_size =
          mul_add(leading(small.re), leading(small.re), mul_add(leading(small.im), leading(small.im), least_norm));
      // Escaping, nearing 0 and running out of reference are all rare, so they share one branch.
      const bool is_ordinary = (size <= bailout_norm) & (size >= rebase_size) & (state.index != run.end);
      if (!is_ordinary) {
        const bool is_in_range = size <= bailout_norm && size >= 2 * least_norm;
        if (!is_in_range) break;
        rebase(pixel, run, z);
      }
      if constexpr (TrackerType::active)
        state.tracker.visit(formula, detail_settings.kind, set, normalised(complex_from<float>(z)));
      gain *= formula.gain(size);
      run.w = formula.perturb(run.point, z, run.w, run.d);
      ++state.index;
    }
    if (steps == 0) return false;
    set_delta(pixel, normalised(run.w, state.exponent));
    state.gain.multiply(gain, Formula::gain_exponent * steps);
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
    const bool must_rebase = is_smaller(z, delta(pixel)) || table.is_end(state.index);
    if (must_rebase) {
      set_delta(pixel, z);
      point = {};
      state.index = 0;
    }
    if constexpr (TrackerType::active) state.tracker.visit(formula, detail_settings.kind, set, wide_from<float>(z));
    state.gain.multiply(formula.derivative(z));
    set_delta(pixel, formula.perturb(point, z, delta(pixel), Wide<Real>{pixel.offset, offset_exponent}));
    ++state.index;
    ++pixel.count;
    return true;
  }
};

}  // namespace escapade
