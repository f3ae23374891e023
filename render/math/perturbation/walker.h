// The walker that iterates a pixel as an offset from a reference orbit, at any depth.
#pragma once

#include "render/math/perturbation/coarse_runs.h"
#include "render/math/perturbation/cursor.h"
#include "render/math/perturbation/free_run.h"
#include "render/math/perturbation/skips.h"
#include "render/math/perturbation/whole_periods.h"
#include "render/math/walk/walker.h"

namespace escapade {

/// The ways in which a pixel can go on, in the order in which most pixels meet them. Each has a file.
enum class Regime : std::uint8_t { whole_periods, skips, coarse_runs, free_runs };

template <class RealType, class TrackerType, FormulaStep StepType = Quadratic>
struct PerturbWalker : PerturbedView<RealType, TrackerType, StepType> {
  using View = PerturbedView<RealType, TrackerType, StepType>;
  using Pixel = typename View::Pixel;
  using State = typename View::State;

  static constexpr KernelKey key = key_of<RealType, TrackerType, StepType>(Method::perturbed);

  ESCAPADE_HD Status begin(Pixel& pixel, PixelOffset offset) const {
    const bool julia = this->set == SetKind::julia;
    const Complex<RealType> start = this->plane(offset);
    pixel.offset = julia ? this->julia_offset : start;
    // The Mandelbrot set's first step is always 0 -> c.
    pixel.count = julia ? 0 : 1;
    pixel.state.index = julia ? this->table.centre_first : 1;
    pixel.state.gain = {};
    if constexpr (std::is_same_v<RealType, float>) pixel.state.rest = {};
    pixel.set_delta(normalised(start, this->plane_exponent));
    start_tracker(pixel.state, this->channel_settings);
    if constexpr (View::is_quadratic) {
      if (!julia && this->may_take_periods(pixel, {}, {})) pixel = WholePeriods<View>::after_first(*this, pixel);
    }
    return Status::running;
  }

  ESCAPADE_HD void resume(Pixel& pixel, PixelOffset offset, const State& state, std::int64_t count) const {
    pixel = {state, this->set == SetKind::julia ? this->julia_offset : this->plane(offset), count};
    if (static_cast<std::int32_t>(state.index) < 0) pixel.state.index = this->table.centre_first + ~state.index;
  }

  [[nodiscard]] ESCAPADE_HD State save(const Pixel& pixel) const {
    State state = pixel.state;
    if (state.index >= this->table.centre_first) state.index = ~(state.index - this->table.centre_first);
    return state;
  }

  /// The quickest that holds for the pixel now.
  [[nodiscard]] ESCAPADE_HD Regime regime_of(const Pixel& pixel) const {
    if (WholePeriods<View>::applies(*this, pixel)) return Regime::whole_periods;
    if (FreeRuns<View>::applies(*this, pixel)) return Regime::free_runs;
    return CoarseRuns<View>::applies(*this, pixel) ? Regime::coarse_runs : Regime::skips;
  }

  ESCAPADE_HD Status advance(Pixel& pixel) const { return advance(pixel, regime_of(pixel)); }

  ESCAPADE_HD Status advance(Pixel& pixel, Regime regime) const {
    switch (regime) {
      case Regime::whole_periods:
        if constexpr (View::is_quadratic) pixel = WholePeriods<View>::after_some(*this, pixel);
        break;
      case Regime::free_runs: return FreeRuns<View>::advance(*this, pixel) ? Status::running : Status::stopped;
      case Regime::coarse_runs:
        if (!CoarseRuns<View>::advance(*this, pixel)) return Status::stopped;
        break;
      case Regime::skips:
        if (!Skips<View>::advance(*this, pixel)) return Status::stopped;
    }
    this->forget_growth(pixel.state.gain);
    return has_contracted(pixel.state.gain, this->gain_floor, pixel.count) ? Status::interior : Status::running;
  }

  ESCAPADE_HD Sample conclude(Pixel& pixel, Status status, [[maybe_unused]] PlaneValues& values) const {
    if (status == Status::interior) {
      const Gain gain = pixel.state.gain;
      const float bits = -0.5F * (static_cast<float>(gain.exponent) + quick_log2(gain.mantissa));
      return Sample::interior(pixel.count, bits / static_cast<float>(pixel.count));
    }
    // Step by step to whatever ended an untested run.
    constexpr int rounds = FreeRuns<View>::are_possible ? stride_length / View::run_length : 1;
    ESCAPADE_NO_UNROLL
    for (int round = 0; round < rounds; ++round) {
      if (WholePeriods<View>::applies(*this, pixel) || !SingleSteps<View>::advance(*this, pixel)) break;
    }
    const Wide<RealType> z = this->table.point_at(pixel.state.index) + pixel.delta();
    if (!this->has_escaped(pixel, z)) return Sample::paused(pixel.count);
    if constexpr (TrackerType::active)
      values = pixel.state.tracker.finish(this->formula, this->channel_settings, wide_from<float>(z), this->c_of(pixel),
                                          pixel.count);
    return Sample::escaped(pixel.count, View::is_quadratic
                                            ? static_cast<float>(norm(narrowed(z)))
                                            : this->channel_settings.quadratic_norm(wide_from<float>(z)));
  }

  [[nodiscard]] ESCAPADE_HD_ONCE Findings study(Pixel pixel, PixelOffset offset, bool is_interior) const {
    Pixel start = pixel;
    if (this->set == SetKind::julia) {
      start.state.index = this->table.centre_first;
      start.set_delta(normalised(this->plane(offset), this->plane_exponent));
    }
    return study_cycle<PerturbedCursor<View>>(this->channel_settings, this->formula.degree(), this->set, {*this, pixel},
                                              {*this, start}, pixel.count, is_interior);
  }

  // For SIMD lanes: see StrideLanes.

  using Stride = FreeRun;
  static constexpr int stride_length = Stride::length;

  [[nodiscard]] ESCAPADE_HD std::int64_t strides_for(const Pixel& pixel) const {
    return FreeRuns<View>::applies(*this, pixel) && !WholePeriods<View>::applies(*this, pixel)
               ? (this->limit - pixel.count) / stride_length
               : 0;
  }

  [[nodiscard]] ESCAPADE_HD Stride stride_of(const Pixel& pixel) const { return FreeRuns<View>::begin(*this, pixel); }

  template <ChannelLoop loop>
  ESCAPADE_HD bool take_stride(const StepType& /*known*/, Stride& run) const {
    return run.go<loop>(this->channel_settings.patterns, this->bailout_norm);
  }

  ESCAPADE_HD static bool is_due(const Stride& run) { return !run.is_in_range(); }

  ESCAPADE_HD Status end_strides(Pixel& pixel, const Stride& run, std::int64_t strides) const {
    FreeRuns<View>::end(*this, pixel, run, strides * stride_length);
    return Status::running;
  }
};

}  // namespace escapade
