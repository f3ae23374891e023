// What one skip does to a pixel, and how a pixel passes a gap in its reference.
#pragma once

#include "render/math/perturbation/view.h"

namespace escapade {

template <class View>
class SkipMove {
 public:
  using Pixel = typename View::Pixel;
  using Real = typename View::Real;

  /// Of the new delta: by the old one, and by each part of d.
  struct Derivatives {
    Slope<Wide<Real>> a;
    Wide<Real> b;
    Wide<Real> b_im;
  };

  /// Takes the pixel through a skip, without its gain and its channels.
  ESCAPADE_HD static Derivatives move(const View& view, Pixel& pixel, const Skip<Real>* entry) {
    const Skip<Real> skip = load_aligned(entry);
    const Twist<Real> twist = View::is_quadratic ? Twist<Real>{times_i(skip.b), false} : view.twist_of(entry);
    const Slope<Wide<Real>> slope{{skip.a, skip.a_exponent}, twist.reflects};
    Derivatives derivatives{slope, {skip.b, skip.b_exponent}, {twist.b_im, skip.b_exponent}};
    Wide<Real> delta = pixel.delta();
    Complex<Real> offset = pixel.offset;
    if (View::is_quadratic || view.table.bends != nullptr) bend(view, entry, delta, offset, derivatives);
    const Complex<Real> by_offset = View::is_quadratic
                                        ? skip.b * offset
                                        : mul_add(skip.b, {offset.re, {}}, twist.b_im * Complex<Real>{offset.im, {}});
    pixel.set_delta(applied(slope, delta) + Wide<Real>{by_offset, skip.b_exponent + view.offset_exponent});
    pixel.state.index += skip.points;
    pixel.count += skip.length;
    return derivatives;
  }

  ESCAPADE_HD static void take(const View& view, Pixel& pixel, const Skip<Real>* entry) {
    const auto [a, b, b_im] = move(view, pixel, entry);
    pixel.state.gain.multiply(a.factor);
    if constexpr (View::Tracking::active) {
      const LinearSteps steps{{wide_from<float>(a.factor), a.reflects}, wide_from<float>(b), wide_from<float>(b_im)};
      pixel.state.tracker.skip(view.channel_settings, view.set, steps, view.table.traces + (entry - view.table.skips),
                               entry->length);
    }
  }

  /// For a pixel at a gap. Gives the skip across it, which may pass the limit. If the pixel is too far from the
  /// reference for that, it loses no digit by going back to the orbit's first period, and there is none.
  [[nodiscard]] ESCAPADE_HD static const Skip<Real>* meet_gap(const View& view, Pixel& pixel) {
    constexpr std::int32_t offset_bits = 10;
    const SkipTable<Real>& table = view.table;
    const std::uint32_t entry = table.starts[pixel.state.index].first();
    const Wide<Real> dip = table.point_at(pixel.state.index - 1);
    if (pixel.state.exponent < 2 * dip.exponent && view.offset_exponent + offset_bits < table.bounds[entry].offset)
      return table.skips + entry;
    pixel.set_delta(term(dip, dip) + pixel.delta());
    pixel.state.index = 1;
    return nullptr;
  }

 private:
  ESCAPADE_HD static Complex<Real> times_i(Complex<Real> z) { return {-z.im, z.re}; }

  /// z (1 + `change`).
  ESCAPADE_HD static Complex<Real> changed(Complex<Real> z, Complex<float> change) {
    return mul_add(z, complex_from<Real>(change), z);
  }

  /// Changes delta and d so that the skip's linear terms do all that it does.
  ESCAPADE_HD static void bend(const View& view, const Skip<Real>* entry, Wide<Real>& delta, Complex<Real>& offset,
                               Derivatives& derivatives) {
    const auto number = static_cast<std::uint32_t>(entry - view.table.skips);
    const SkipBound unit = view.table.bounds[number];
    const bool bends_by_offset = view.offset_exponent + view.tolerance_bits >= unit.offset;
    if (!bends_by_offset && delta.exponent + view.tolerance_bits < unit.delta) return;
    const Bend& terms = view.table.bends[number];
    const Complex<float> u =
        scaled(complex_from<float>(delta.mantissa), power_of_two<float>(delta.exponent - unit.delta));
    Bend::Values values{};
    if (bends_by_offset) {
      values =
          terms.at(u, scaled(complex_from<float>(offset), power_of_two<float>(view.offset_exponent - unit.offset)));
      offset = changed(offset, values.q);
      const Wide<Real> a = derivatives.a.factor;
      derivatives.b = Wide<Real>{changed(derivatives.b.mantissa, values.by_v), derivatives.b.exponent} +
                      normalised(a.mantissa * delta.mantissa * complex_from<Real>(values.p_by_v),
                                 a.exponent + delta.exponent - unit.offset);
      derivatives.b_im = {times_i(derivatives.b.mantissa), derivatives.b.exponent};
    } else {
      values = terms.at(u);
    }
    delta.mantissa = changed(delta.mantissa, values.p);
    derivatives.a.factor.mantissa = changed(derivatives.a.factor.mantissa, values.by_u);
  }
};

}  // namespace escapade
