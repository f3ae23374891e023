// A careful step of an offset from one row of a reference, and the derivative of that step.
#pragma once

#include "render/math/typed/careful_step.h"

namespace escapade {

template <class Real>
ESCAPADE_HD std::int32_t top_exponent(const StepInputs<Wide<Real>>& offsets) {
  return greater(offsets.z.exponent, greater(offsets.prev.exponent, offsets.c.exponent));
}

template <class Real, class Other>
ESCAPADE_HD Wide<Other> applied(const Slopes<Real>& slopes, const StepInputs<Wide<Other>>& moves) {
  const Wide<Other> sum = slopes.by_z.term(moves.z) + slopes.by_c.term(moves.c);
  return is_zero(moves.prev) ? sum : sum + slopes.by_prev.term(moves.prev);
}

template <class Real>
class OffsetStep {
 public:
  using Number = Wide<Real>;
  using Inputs = StepInputs<Number>;

  /// How the offset was found.
  enum class Form : std::uint8_t { plain, remainder, series };

  /// `values` are the pixel's own. An input that the step does not read must have no offset.
  ESCAPADE_HD OffsetStep(const Code<Real>& code, const TypedTable<Real>& table, int phase, std::uint32_t row,
                         const Inputs& values, const Inputs& offsets)
      : code_(code),
        row_(table.values_of(row)),
        dip_(table.dips[table.rows[row].dip]),
        phase_(phase),
        values_(values),
        offsets_(offsets) {
    const bool is_dip = top_exponent(offsets) < dip_.reach;
    const StepResult<Real> result = take(offsets, {}, is_dip ? Extra::remainder : Extra::nothing);
    value = result.z.value;
    offset = result.z.offset;
    if (!is_dip || result.is_far) return;
    // While c's offset is the larger term, rounding in the remainder is lost beside it.
    if (offsets.z.exponent < dip_.series_reach && 2 * offsets.z.exponent > offsets.c.exponent) {
      form = Form::series;
      bend = series(offsets.z);
      offset = dip_.slopes.by_z(offsets.z) + bend;
      if (!is_zero(offsets.c)) offset = offset + take(offsets, {{}, {}, offsets.c}, Extra::tangent).z.extra;
    } else {
      form = Form::remainder;
      bend = result.z.extra + result.crossings;
      offset = applied(dip_.slopes, offsets) + bend;
    }
  }

  /// How the result moves with the inputs. At a dip, the pixel's rounded values would give nothing but rounding, so it
  /// is the exact slope and a difference of two bends.
  [[nodiscard]] ESCAPADE_HD Number tangent(const Inputs& moves) const {
    if (form == Form::plain) return take(offsets_, moves, Extra::tangent).z.extra;
    const Number linear = applied(dip_.slopes, moves);
    if (top_exponent(offsets_) == zero_exponent || top_exponent(moves) == zero_exponent) return linear;
    const std::int32_t shift = top_exponent(offsets_) - top_exponent(moves) - bits_of<Real> / 2;
    const Inputs nudged{offsets_.z + shifted(moves.z, shift), offsets_.prev + shifted(moves.prev, shift),
                        offsets_.c + shifted(moves.c, shift)};
    if (form == Form::series) return linear + shifted(series(nudged.z) - bend, -shift);
    const StepResult<Real> result = take(nudged, {}, Extra::remainder);
    return linear + shifted(result.z.extra + result.crossings - bend, -shift);
  }

  Number value;
  Number offset;
  Number bend;  ///< Unless the form is plain: the offset less its linear part.
  Form form = Form::plain;

 private:
  [[nodiscard]] ESCAPADE_HD StepResult<Real> take(const Inputs& offsets, const Inputs& moves, Extra extra) const {
    return CarefulStep<Real>::take(
        code_, phase_, row_,
        {{values_.z, offsets.z, moves.z}, {values_.prev, offsets.prev, moves.prev}, {values_.c, offsets.c, moves.c}},
        extra);
  }

  [[nodiscard]] ESCAPADE_HD Number series(Number delta) const {
    Number sum;
    ESCAPADE_NO_UNROLL
    for (int k = series_terms - 2; k >= 0; --k) sum = (sum + dip_.series[k]) * delta;
    return sum * delta;
  }

  const Code<Real>& code_;
  const Number* row_;
  const Dip<Real>& dip_;
  int phase_;
  Inputs values_;
  Inputs offsets_;
};

}  // namespace escapade
