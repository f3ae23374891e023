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

 private:
  using Real = typename View::Real;

  ESCAPADE_HD static void apply(const View& view, Pixel& pixel, const Skip<Real>* entry) {
    const Skip<Real> skip = load_aligned(entry);
    Twist<Real> twist{};
    Complex<Real> by_offset = skip.b * pixel.offset;
    if constexpr (!View::is_quadratic) {
      twist = view.table.twists[entry - view.table.skips];
      by_offset = mul_add(skip.b, {pixel.offset.re, {}}, twist.b_im * Complex<Real>{pixel.offset.im, {}});
    }
    const Wide<Real> a{skip.a, skip.a_exponent};
    pixel.set_delta(applied(Slope<Wide<Real>>{a, twist.reflects}, pixel.delta()) +
                    Wide<Real>{by_offset, skip.b_exponent + view.offset_exponent});
    pixel.state.gain.multiply(a);
    if constexpr (View::Tracking::active) {
      const LinearSteps steps{{wide_from<float>(a), twist.reflects},
                              {complex_from<float>(skip.b), skip.b_exponent},
                              {complex_from<float>(twist.b_im), skip.b_exponent}};
      pixel.state.tracker.skip(view.channel_settings, view.set, steps, skip.trace, skip.length);
    }
    pixel.state.index += skip.length;
    pixel.count += skip.length;
  }
};

}  // namespace escapade
