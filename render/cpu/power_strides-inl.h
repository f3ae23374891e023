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

template <class Vector>
HWY_INLINE void step_at_power(const Formula& formula, Vector& re, Vector& im, Vector c_re, Vector c_im) {
  const Vector x = formula.has(fold_x) ? hn::Abs(re) : re;
  const Vector y = formula.has(fold_y) ? hn::Abs(im) : im;
  const auto power = static_cast<unsigned>(formula.power);
  re = x;
  im = y;
  for (unsigned bit = std::bit_floor(power) / 2; bit > 0; bit /= 2) {
    const Vector square_re = hn::NegMulAdd(im, im, hn::Mul(re, re));
    const Vector square_im = hn::Mul(hn::Add(re, re), im);
    const bool is_odd = (power & bit) != 0;
    re = is_odd ? hn::NegMulAdd(square_im, y, hn::Mul(square_re, x)) : square_re;
    im = is_odd ? hn::MulAdd(square_im, x, hn::Mul(square_re, y)) : square_im;
  }
  if (formula.has(fold_re)) re = hn::Abs(re);
  if (formula.has(fold_im)) im = hn::Abs(im);
  re = formula.has(flip_re) ? hn::Sub(c_re, re) : hn::Add(c_re, re);
  im = formula.has(flip_im) ? hn::Sub(c_im, im) : hn::Add(c_im, im);
}

/// `rows` starts with the parts of z and then of c. A lane that ends past `most_norm` stays as it was, and `went` is 0.
template <class Tag, class Rows, class Row>
HWY_INLINE void stride_at_power(Tag tag, const Formula& formula, int steps, hn::TFromD<Tag> most_norm, Rows& rows,
                                Row& went) {
  for (std::size_t at = 0; at < went.size(); at += hn::Lanes(tag)) {
    const auto part = [&](std::size_t row) HWY_ATTR { return hn::Load(tag, rows[row].data() + at); };
    auto re = part(0);
    auto im = part(1);
    for (int step = 0; step < steps; ++step) step_at_power(formula, re, im, part(2), part(3));
    const auto is_inside = hn::Le(hn::MulAdd(re, re, hn::Mul(im, im)), hn::Set(tag, most_norm));
    hn::Store(hn::IfThenElse(is_inside, re, part(0)), tag, rows[0].data() + at);
    hn::Store(hn::IfThenElse(is_inside, im, part(1)), tag, rows[1].data() + at);
    hn::Store(hn::IfThenElseZero(is_inside, hn::Set(tag, 1)), tag, went.data() + at);
  }
}

}  // namespace escapade::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
