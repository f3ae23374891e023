// The regime of a pixel that is still close to its reference: many steps at once, by bilinear approximation (BLA), with
// single steps between the skips.
#pragma once

#include "render/math/perturbation/single_steps.h"

namespace escapade {

template <class View>
class Skips {
 public:
  using Pixel = typename View::Pixel;

  /// One skip, a few single steps, or both. False if the pixel has escaped or is at the limit.
  ESCAPADE_HD static bool advance(const View& view, Pixel& pixel) {
    const auto& state = pixel.state;
    const Skip<Real>* skip = view.find_skip(state.index, state.exponent, view.limit - pixel.count);
    if (skip != nullptr) apply(view, pixel, skip);
    const bool may_skip_on =
        skip != nullptr && view.may_skip(state.exponent) && view.table.starts[state.index].count() > 0;
    return may_skip_on || SingleSteps<View>::advance(view, pixel);
  }

  using Real = typename View::Real;

  /// Takes the pixel through a skip, without its gain and its channels.
  ESCAPADE_HD static void move(const View& view, Pixel& pixel, const Skip<Real>& skip, const Twist<Real>& twist) {
    const Complex<Real> by_offset =
        View::is_quadratic ? skip.b * pixel.offset
                           : mul_add(skip.b, {pixel.offset.re, {}}, twist.b_im * Complex<Real>{pixel.offset.im, {}});
    pixel.set_delta(applied(Slope<Wide<Real>>{{skip.a, skip.a_exponent}, twist.reflects}, pixel.delta()) +
                    Wide<Real>{by_offset, skip.b_exponent + view.offset_exponent});
    pixel.state.index += skip.length;
    pixel.count += skip.length;
  }

 private:
  ESCAPADE_HD static void apply(const View& view, Pixel& pixel, const Skip<Real>* entry) {
    const Skip<Real> skip = load_aligned(entry);
    const Twist<Real> twist = View::is_quadratic ? Twist<Real>{} : view.twist_of(entry);
    move(view, pixel, skip, twist);
    const Wide<Real> a{skip.a, skip.a_exponent};
    pixel.state.gain.multiply(a);
    if constexpr (View::Tracking::active) {
      const LinearSteps steps{{wide_from<float>(a), twist.reflects},
                              {complex_from<float>(skip.b), skip.b_exponent},
                              {complex_from<float>(twist.b_im), skip.b_exponent}};
      pixel.state.tracker.skip(view.channel_settings, view.set, steps, view.table.traces + (entry - view.table.skips),
                               skip.length);
    }
  }
};

}  // namespace escapade
