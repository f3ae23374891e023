// One step of a typed formula, interpreted in Wide numbers. It takes whatever the quick loops cannot: folds and cuts
// that are crossed, poles, dips, and numbers out of the hardware's range.
#pragma once

#include "render/math/typed/rules.h"
#include "render/math/typed/table.h"

namespace escapade {

/// What is known of one operation's result for a pixel.
template <class Real>
struct Operand {
  Wide<Real> value;
  Wide<Real> offset;  ///< From the reference's.
  Wide<Real> extra;   ///< See Extra.
};

/// What a step works out besides values and offsets.
enum class Extra : std::uint8_t {
  nothing,
  tangent,    ///< At the pixel, from those of the inputs.
  remainder,  ///< The offset less its linear part, which does not cancel where the offset does.
};

template <class Real>
struct StepResult {
  Operand<Real> z;
  Wide<Real> crossings;  ///< With remainders: what crossed folds add to the offset. It is not in the remainder.
  bool is_far = false;   ///< Some offset was large or crossed a cut, so the remainder means nothing.
};

template <class Real>
class CarefulStep {
 public:
  using Number = Wide<Real>;

  /// Without a `row` there is no reference, and no offsets.
  ESCAPADE_HD_ONCE static StepResult<Real> take(const Code<Real>& code, int phase, const Number* row,
                                                const StepInputs<Operand<Real>>& inputs, Extra extra) {
    CarefulStep step(code, phase, row, extra);
    const std::uint32_t length = code.steps[phase].length;
    ESCAPADE_NO_UNROLL
    for (std::uint32_t i = 0; i < length; ++i) {
      const Instruction instruction = step.instructions_[i];
      if (instruction.op == Op::constant) continue;
      Operand<Real> result = has_operand(instruction.op) ? step.operate(instruction) : inputs.of(instruction.op);
      for (Number* const number : {&result.value, &result.offset, &result.extra})
        number->exponent = lesser(number->exponent, 2 * infinite_exponent);
      step.slots_[instruction.slot] = result;
    }
    step.result_.z = step.operand(length - 1);
    return step.result_;
  }

 private:
  // NOLINTNEXTLINE(*-member-init): the slots are written before they are read.
  ESCAPADE_HD CarefulStep(const Code<Real>& code, int phase, const Number* row, Extra extra)
      : instructions_(code.instructions + code.steps[phase].first),
        constants_(code.constants),
        row_(row),
        extra_(extra) {}

  [[nodiscard]] ESCAPADE_HD Operand<Real> operand(std::uint32_t index) const {
    const Instruction& instruction = instructions_[index];
    return instruction.op == Op::constant ? Operand<Real>{constants_[instruction.place], {}, {}}
                                          : slots_[instruction.slot];
  }

  [[nodiscard]] ESCAPADE_HD Number of_reference(std::uint32_t index) const {
    const Instruction& instruction = instructions_[index];
    return (instruction.op == Op::constant ? constants_ : row_)[instruction.place];
  }

  ESCAPADE_HD Operand<Real> operate(const Instruction& instruction) {
    const Op op = instruction.op;
    const Operand<Real> a = operand(instruction.a);
    const Operand<Real> b = operand(instruction.b);
    Operand<Real> result;
    Site<Number> site{a.value, b.value, {}};
    if (row_ == nullptr) {
      result.value = result_of(op, a.value, b.value);
    } else {
      const Number* const kept = row_ + instruction.place;
      const Site<Number> reference{of_reference(instruction.a),
                                   is_wave(op) ? kept[kept_slope] : of_reference(instruction.b), kept[kept_value]};
      result = is_linear(op)          ? linear(op, reference, a, b)
               : has_two_operands(op) ? product(op, reference, a, b)
               : op == Op::abs        ? fold(kept, a)
                                      : function(op, kept, reference, a);
      if (extra_ == Extra::remainder) site = reference;
      if (extra_ == Extra::remainder && op == Op::abs) site.a = signs_of(kept);
    }
    if (extra_ == Extra::nothing) return result;
    if (extra_ == Extra::tangent) {
      site.result = result.value;
      result.extra = {};
      if (is_wave(op)) site.b = wave_slope(op, a.value);
    }
    // A root or a logarithm has no slope at 0, where all the pixels of a parameter plane may start.
    if (!is_zero(a.extra) || !is_zero(b.extra)) result.extra = result.extra + tangent(op, site, a.extra, b.extra);
    return result;
  }

  // Each of these gives, as its extra, the part of the remainder that the operation itself makes.

  ESCAPADE_HD static Operand<Real> linear(Op op, const Site<Number>& reference, const Operand<Real>& a,
                                          const Operand<Real>& b) {
    const Number offset = linear_result(op, a.offset, b.offset);
    const bool has_shrunk = reference.result.exponent > greater(a.value.exponent, b.value.exponent) + 1;
    return {has_shrunk ? linear_result(op, a.value, b.value) : reference.result + offset, offset, {}};
  }

  ESCAPADE_HD static Operand<Real> product(Op op, const Site<Number>& reference, const Operand<Real>& a,
                                           const Operand<Real>& b) {
    Operand<Real> result;
    std::int32_t largest_term = 0;
    if (op == Op::multiply) {
      const Number first = reference.a * b.offset;
      result = {a.value * b.value, first + a.offset * b.value, a.offset * b.offset};
      largest_term = first.exponent;
    } else {
      const Number first = reference.result * b.offset;
      result = {quotient(a.value, b.value), quotient(a.offset - first, b.value), {}};
      result.extra = -quotient(result.offset * b.offset, reference.b);
      largest_term = first.exponent - b.value.exponent;
    }
    if (largest_term > reference.result.exponent) result.offset = result.value - reference.result;
    return result;
  }

  ESCAPADE_HD static Number signs_of(const Number* kept) {
    return {{kept[kept_re].mantissa.re < 0 ? Real(-1) : Real(1), kept[kept_im].mantissa.re < 0 ? Real(-1) : Real(1)},
            0};
  }

  ESCAPADE_HD Operand<Real> fold(const Number* kept, const Operand<Real>& a) {
    const Number outward = with_signs_of(signs_of(kept), a.offset);
    const auto beyond = [](Number part, Number move) ESCAPADE_INLINED {
      const Number sum = abs_of(part) + move;
      return sum.mantissa.re < 0 ? shifted(-sum, 1) : Number{};
    };
    const Number re = beyond(kept[kept_re], real_part(outward));
    const Number im = beyond(kept[kept_im], imaginary_part(outward));
    if (extra_ == Extra::remainder)
      result_.crossings = result_.crossings + kept[kept_by_re] * re + kept[kept_by_im] * im;
    return {abs_of(a.value), outward + (re + times_i(im)), {}};
  }

  ESCAPADE_HD Operand<Real> function(Op op, const Number* kept, const Site<Number>& reference, const Operand<Real>& a) {
    if (is_zero(a.offset)) return {reference.result, {}, {}};
    const Number x = has_cut(op) ? quotient(a.offset, reference.a) : a.offset;
    if (x.exponent > series_exponent) {
      result_.is_far = true;
      const Number value = result_of(op, a.value, a.value);
      return {value, value - reference.result, {}};
    }
    const Number rest = x * x * second_order(op, reference, narrowed(x));
    Number offset = tangent(op, reference, a.offset, a.offset) + rest;
    if (has_cut(op) && reference.a.mantissa.re < 0) {
      const bool was_below = kept[kept_im].mantissa.re < 0;
      if (((kept[kept_im] + imaginary_part(a.offset)).mantissa.re < 0) != was_below) {
        result_.is_far = true;
        const Number turn = normalised(Complex<Real>{0, Real(6.283185307179586) * (was_below ? 1 : -1)});
        offset = op == Op::log ? offset + turn : -(offset + shifted(reference.result, 1));
      }
    }
    return {reference.result + offset, offset, rest};
  }

  /// The offset less its linear part, over x^2. For a function with a cut, x is a share of the operand.
  ESCAPADE_HD static Number second_order(Op op, const Site<Number>& reference, Complex<Real> x) {
    constexpr int bits = bits_of<Real>;
    const Complex<Real> one{1, 0};
    switch (op) {
      case Op::exp: return reference.result * normalised(exp_rest(x, bits));
      case Op::log: return normalised(log_rest(x, bits));
      case Op::sqrt: return reference.result * normalised(quotient(halved(-one), squared(sqrt_of(x + one) + one)));
      default: {
        const std::int32_t exponent = greater(reference.result.exponent, reference.b.exponent);
        return normalised(wave_rest(x, narrowed(shifted(reference.result, -exponent)),
                                    narrowed(shifted(reference.b, -exponent)), bits),
                          exponent);
      }
    }
  }

  const Instruction* instructions_;
  const Number* constants_;
  const Number* row_;
  Extra extra_;
  StepResult<Real> result_;
  union {
    Operand<Real> slots_[most_slots];  // NOLINT(*-avoid-c-arrays): in a union, so that they are not cleared.
  };
};

}  // namespace escapade
