// The channels of the interior, for a typed formula: the period and multiplier of the cycle that a pixel has settled
// on, and in the parameter plane the distance to the edge.
#pragma once

#include "render/math/channels/cycle.h"
#include "render/math/typed/single_steps.h"

namespace escapade {

template <class View>
class TypedCycle {
 public:
  using Pixel = typename View::Pixel;

  /// One that is not known to be interior gets a short look.
  ESCAPADE_HD_ONCE static Findings study(const View& view, Pixel pixel, bool is_interior) {
    TypedCycle cycle(view);
    if (!cycle.find(pixel, is_interior ? most_moves : 64)) return {};
    Findings findings{true, {}};
    PlaneValues& values = findings.values;
    const Complex<float> multiplier = cycle.multiplier_;
    values[Plane::period] = static_cast<float>(cycle.period_);
    values[Plane::multiplier] = lesser(std::sqrt(norm(multiplier)), 1.0F);
    values[Plane::phase] = turns_of(multiplier);
    if (view.set == SetKind::mandelbrot && view.has_derivative) {
      view.channel_settings.put_slope(cycle.rise(), quick_log2(greater(1 - norm(multiplier), 1e-30F)), values);
    }
    // Traps catch the multiplier, which is where a point lies in its component, or else the cycle's own point.
    const Patterns& patterns = view.channel_settings.patterns;
    const Wide<float> caught =
        view.set == SetKind::mandelbrot ? normalised(multiplier) : wide_from<float>(pixel.state.z);
    const Marks marks =
        Trail{{{patterns.slots[0].start(), patterns.slots[1].start()}}}.after(patterns, caught, {}).marks;
    for (int i = 0; i < most_patterns; ++i)
      values[pattern_plane(i)] = patterns.slots[i].finish(marks.of[i], marks.of[i], 1, 0);
    return findings;
  }

 private:
  using Real = typename View::Real;
  using Own = typename View::Own;

  /// A study is not paused, so this bounds its time.
  static constexpr int most_moves = 1 << 12;
  static constexpr Interest by_z{true, false, SetKind::julia};
  static constexpr Interest by_c{true, false, SetKind::mandelbrot};

  ESCAPADE_HD explicit TypedCycle(const View& view) : view_(view) {}

  ESCAPADE_HD static Pixel with_slope(Pixel pixel, Wide<float> slope) {
    TypedTracker& tracker = pixel.state.tracker;
    tracker.slope[0] = slope;
    tracker.slope[1] = tracker.prev_slope[0] = tracker.prev_slope[1] = {};
    return pixel;
  }

  /// False if the orbit ends after all. Meeting its landmark is no end here.
  ESCAPADE_HD bool move(Pixel& pixel, Interest interest, std::int64_t room) const {
    pixel.state.landmark_age = 0;
    pixel.ending = Ending::none;
    pixel = TypedSteps<View>::after_move(view_, pixel, interest, room);
    return pixel.ending == Ending::none || pixel.ending == Ending::interior;
  }

  [[nodiscard]] ESCAPADE_HD bool has_returned(const Pixel& pixel) const {
    const auto& now = pixel.state;
    const auto& then = anchor_.state;
    const std::int32_t scale = then.footing == Footing::own ? greater(then.z.exponent, -6) : then.z.exponent;
    return now.row == then.row && now.phase == then.phase && (now.z - then.z).exponent < scale - bits_of<Real> / 2 - 2;
  }

  /// By Brent's method.
  ESCAPADE_HD bool find(Pixel pixel, int most) {
    int window = 8;
    anchor_ = pixel = with_slope(pixel, wide_one<float>());
    for (int moves = 1; moves <= most && move(pixel, by_z, INT64_MAX); ++moves) {
      if (has_returned(pixel)) {
        period_ = pixel.count - anchor_.count;
        multiplier_ = narrowed(pixel.state.tracker.slope[0]);
        return norm(multiplier_) < 4;
      }
      if (moves < window) continue;
      window *= 4;
      anchor_ = pixel = with_slope(pixel, wide_one<float>());
    }
    return false;
  }

  [[nodiscard]] ESCAPADE_HD Wide<float> slope_of_period(Pixel pixel, Interest interest) const {
    const std::int64_t end = pixel.count + period_;
    for (int moves = 0; moves < most_moves && pixel.count < end && move(pixel, interest, end - pixel.count);) ++moves;
    return pixel.state.tracker.slope[0];
  }

  /// The gradient of |multiplier| by c, from the cycle of a c nearby: as near as rounding allows.
  [[nodiscard]] ESCAPADE_HD Wide<float> rise() const {
    const Complex<Real> move = scaled(view_.plane.right, std::is_same_v<Real, float> ? Real(0.5) : Real(1.0 / 64));
    const Wide<float> nudge = wide_from<float>(normalised(move, view_.plane_exponent));
    const Wide<float> drift =
        quotient(slope_of_period(with_slope(anchor_, {}), by_c), normalised(Complex<float>{1, 0} - multiplier_));
    Pixel neighbour = anchor_;
    neighbour.place = neighbour.place + move;
    neighbour.state.z = neighbour.state.z + wide_from<Own>(drift * nudge);
    const Wide<float> slope = quotient(slope_of_period(neighbour, by_z) - normalised(multiplier_), nudge);
    return conjugate(slope) * normalised(times(multiplier_, 1 / std::sqrt(norm(multiplier_) + 1e-30F)));
  }

  const View& view_;
  Pixel anchor_{};
  std::int64_t period_ = 0;
  Complex<float> multiplier_{};
};

}  // namespace escapade
