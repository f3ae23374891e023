// A stride of direct steps at a power above 2. The compiler makes no vector of those by itself, since the number of
// multiplications is not known to it.

// Highway includes this once for each instruction set.
#if defined(ESCAPADE_POWER_STRIDES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef ESCAPADE_POWER_STRIDES_INL_H
#undef ESCAPADE_POWER_STRIDES_INL_H
#else
#define ESCAPADE_POWER_STRIDES_INL_H
#endif

#include "render/cpu/direct_lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace escapade::HWY_NAMESPACE {

/// A vector of points, as FoldedPower::evaluate takes them.
template <class Vector>
struct StagedLanes {
  Vector re;
  Vector im;
  Vector c_re;
  Vector c_im;

  void fold(Side /*side*/, bool folds_re, bool folds_im) {
    if (folds_re) re = hn::Abs(re);
    if (folds_im) im = hn::Abs(im);
  }

  void raise(int degree) {
    const Vector x = re;
    const Vector y = im;
    const auto power = static_cast<unsigned>(degree);
    for (unsigned bit = std::bit_floor(power) / 2; bit > 0; bit /= 2) {
      const Vector square_re = hn::NegMulAdd(im, im, hn::Mul(re, re));
      const Vector square_im = hn::Mul(hn::Add(re, re), im);
      const bool is_odd = (power & bit) != 0;
      re = is_odd ? hn::NegMulAdd(square_im, y, hn::Mul(square_re, x)) : square_re;
      im = is_odd ? hn::MulAdd(square_im, x, hn::Mul(square_re, y)) : square_im;
    }
  }

  /// It adds c on the way.
  void negate(bool flips_re, bool flips_im) {
    re = flips_re ? hn::Sub(c_re, re) : hn::Add(c_re, re);
    im = flips_im ? hn::Sub(c_im, im) : hn::Add(c_im, im);
  }
};

/// `rows` starts with the parts of z and then of c. A lane that ends past `most_norm` stays as it was, and `went` is 0.
template <class Tag, class Rows, class Row>
HWY_INLINE void stride_at_power(Tag tag, const FoldedPower& formula, int steps, hn::TFromD<Tag> most_norm, Rows& rows,
                                Row& went) {
  for (std::size_t at = 0; at < went.size(); at += hn::Lanes(tag)) {
    const auto part = [&](std::size_t row) HWY_ATTR { return hn::Load(tag, rows[row].data() + at); };
    StagedLanes<hn::Vec<Tag>> lanes{part(0), part(1), part(2), part(3)};
    for (int step = 0; step < steps; ++step) formula.evaluate(lanes);
    const auto re = lanes.re;
    const auto im = lanes.im;
    const auto is_inside = hn::Le(hn::MulAdd(re, re, hn::Mul(im, im)), hn::Set(tag, most_norm));
    hn::Store(hn::IfThenElse(is_inside, re, part(0)), tag, rows[0].data() + at);
    hn::Store(hn::IfThenElse(is_inside, im, part(1)), tag, rows[1].data() + at);
    hn::Store(hn::IfThenElseZero(is_inside, hn::Set(tag, 1)), tag, went.data() + at);
  }
}

}  // namespace escapade::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
