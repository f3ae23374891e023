#include "render/engine/loops/loop_writer.h"

#include "render/engine/loops/symbol.h"
#include "render/math/typed/table.h"
#include "render/math/walk/direct.h"

namespace escapade {
namespace {

using Pair = Complex<Symbol>;

Symbol taxicab(Pair z) { return absolute(z.re) + absolute(z.im); }

/// What both kinds of loop do for one step.
class StepInWriting {
 public:
  StepInWriting(const TypedFormula& formula, int phase, Precision precision, const LoopWishes& wishes)
      : formula_(formula),
        nodes_(formula.graph(phase).nodes),
        instructions_(formula.instructions(phase)),
        wishes_(wishes),
        bits_(precision == Precision::float64 ? bits_of<double> : bits_of<float>),
        range_(precision == Precision::float64 ? loop_range<double> : loop_range<float>),
        values_(instructions_, [](int) { return Pair{}; }),
        readers_(instructions_.size()) {
    for (std::size_t i = 0; i < instructions_.size(); ++i) {
      const Instruction& instruction = instructions_[i];
      if (instruction.op == Op::constant) values_.set(i, constant(i));
      if (has_operand(instruction.op)) ++readers_[instruction.a];
      if (has_two_operands(instruction.op)) ++readers_[instruction.b];
    }
  }

  LoopStep direct() {
    const StepInputs<Pair> inputs = load_inputs();
    for (std::size_t i = 0; i < instructions_.size(); ++i) {
      const auto& [op, slot, is_real, a, b, place] = instructions_[i];
      if (op == Op::constant) continue;
      const Pair slope = is_wave(op) ? wave_slope(op, values_.value(a)) : Pair{};
      values_.set(i, real_if(is_real, has_operand(op) ? direct_result(instructions_[i]) : inputs.of(op)), slope);
    }
    const Pair z = values_.value(instructions_.size() - 1);
    writer_.store(z_register, z);
    writer_.store(prev_register, inputs.z);
    if (wishes_.converges || formula_.has(Op::zprev)) writer_.store(older_register, inputs.prev);
    const auto constant_at = [this](int index) { return writer_.load(RealOp::load_constant, index); };
    writer_.require_less(square_size(z), constant_at(most_norm_constant));
    writer_.require_less(Symbol(std::exp2(-2 * range_)), square_size(z));
    if (wishes_.converges) writer_.require_less(constant_at(converge_norm_constant), square_size(z - inputs.z));
    if (wishes_.has_asymptote) {
      writer_.require_less(constant_at(asymptote_norm_constant),
                           square_size(z - writer_.load_pair(RealOp::load_constant, asymptote_constant)));
    }
    return finished();
  }

  LoopStep quick() {
    const StepInputs<Pair> inputs = load_inputs();
    scale_ = writer_.load(RealOp::load_register, scale_register);
    for (std::size_t i = 0; i < instructions_.size(); ++i) {
      const Instruction& instruction = instructions_[i];
      const Op op = instruction.op;
      offsets_.push_back(op == Op::constant
                             ? Pair{}
                             : real_if(instruction.is_real, has_operand(op) ? offset_of(instruction) : inputs.of(op)));
      if (op == Op::constant) continue;
      // A wave's slope moves by minus its value, to first order, which is enough for a derivative that only colours.
      const Pair slope = is_wave(op)
                             ? kept(instruction, kept_slope) - halved(kept(instruction, kept_value) + pixel_value(i)) *
                                                                   times(offsets_[instruction.a], scale_)
                             : Pair{};
      values_.set(i, pixel_value(i), slope);
    }
    writer_.store(z_register, offsets_.back());
    writer_.store(prev_register, inputs.z);
    const Symbol size =
        taxicab(offsets_.back()) + (taxicab(inputs.c) + (formula_.has(Op::zprev) ? taxicab(inputs.z) : Symbol(0)));
    writer_.require_less(size * scale_, writer_.load(RealOp::load_row, next_limit_field));
    writer_.require_less(writer_.load(RealOp::load_row, next_skip_field),
                         size * writer_.load(RealOp::load_register, skip_scale_register));
    keep_in_range(size);
    return finished();
  }

 private:
  static Pair real_if(bool is_real, Pair z) { return is_real ? real_part(z) : z; }

  /// A number that no slider changes is written into the loop, where its zeros and ones save work.
  Pair constant(std::size_t index) {
    const int place = instructions_[index].place;
    const Wide<double> value = formula_.constants()[place];
    if (nodes_[index].is_adjustable || (!is_zero(value) && std::abs(value.exponent) > range_))
      return writer_.load_pair(RealOp::load_constant, first_formula_constant + 2 * place);
    return {Symbol(narrowed(value).re), Symbol(narrowed(value).im)};
  }

  StepInputs<Pair> load_inputs() {
    return {writer_.load_pair(RealOp::load_register, z_register),
            writer_.load_pair(RealOp::load_register, prev_register),
            writer_.load_pair(RealOp::load_register, c_register)};
  }

  /// A sum with a product that nothing else reads is one chain of multiply-adds. `product` writes that, given the
  /// product's instruction and what is added to it. `term` gives any other operand.
  template <class Term, class Product>
  std::optional<Pair> fused_sum(const Instruction& sum, const Term& term, const Product& product) {
    if (sum.op != Op::add && sum.op != Op::subtract) return std::nullopt;
    const auto is_own_product = [this](int index) {
      return instructions_[index].op == Op::multiply && readers_[index] == 1;
    };
    const bool adds = sum.op == Op::add;
    if (is_own_product(sum.a)) return product(instructions_[sum.a], adds ? term(sum.b) : -term(sum.b));
    if (!is_own_product(sum.b)) return std::nullopt;
    return adds ? product(instructions_[sum.b], term(sum.a)) : -product(instructions_[sum.b], -term(sum.a));
  }

  Pair direct_result(const Instruction& instruction) {
    const auto value = [this](int index) { return values_.value(index); };
    const auto product = [&](const Instruction& factors, Pair added) -> Pair {
      const Pair a = value(factors.a);
      if (factors.a != factors.b) return mul_add(a, value(factors.b), added);
      return {mul_add(a.re, a.re, mul_add(-a.im, a.im, added.re)), mul_add(twice(a.re), a.im, added.im)};
    };
    if (instruction.op == Op::multiply) return product(instruction, {});
    return fused_sum(instruction, value, product)
        .value_or(result_of(instruction.op, value(instruction.a), value(instruction.b)));
  }

  Pair kept(const Instruction& instruction, Kept which) {
    return real_if(instruction.is_real,
                   writer_.load_pair(RealOp::load_row, first_value_field + 2 * (instruction.place + which)));
  }

  Pair of_reference(std::size_t index) {
    return instructions_[index].op == Op::constant ? values_.value(index) : kept(instructions_[index], kept_value);
  }

  Pair pixel_value(std::size_t index) {
    const Pair reference = of_reference(index);
    return {mul_add(offsets_[index].re, scale_, reference.re), mul_add(offsets_[index].im, scale_, reference.im)};
  }

  /// In the unit of the inputs' offsets. Each is the operand's offset times a ratio, which survives where the offset
  /// itself would underflow.
  Pair offset_of(const Instruction& instruction) {
    const auto offset = [this](int index) { return offsets_[index]; };
    const auto product = [&](const Instruction& factors, Pair added) {
      if (factors.a == factors.b)
        return mul_add(of_reference(factors.a) + pixel_value(factors.a), offset(factors.a), added);
      return mul_add(of_reference(factors.a), offset(factors.b),
                     mul_add(offset(factors.a), pixel_value(factors.b), added));
    };
    const Pair da = offset(instruction.a);
    const Pair db = offset(instruction.b);
    const Pair result = kept(instruction, kept_value);
    const Pair x = times(da, scale_);
    const Pair one{Symbol(1), Symbol(0)};
    switch (instruction.op) {
      case Op::multiply: return product(instruction, {});
      case Op::divide: return quotient(mul_add(-result, db, da), pixel_value(instruction.b));
      case Op::abs: return with_signs_of(of_reference(instruction.a), da);
      case Op::exp: return result * da * mul_add(x, exp_rest(x, bits_), one);
      case Op::log: {
        const Pair share = quotient(da, of_reference(instruction.a));
        return share * mul_add(times(share, scale_), log_rest(times(share, scale_), bits_), one);
      }
      case Op::sqrt: return quotient(da, result * (sqrt_of(quotient(x, of_reference(instruction.a)) + one) + one));
      case Op::sin:
      case Op::cos: {
        const Pair slope = kept(instruction, kept_slope);
        return da * mul_add(x, wave_rest(x, result, slope, bits_), slope);
      }
      default: return fused_sum(instruction, offset, product).value_or(linear_result(instruction.op, da, db));
    }
  }

  void keep_in_range(Symbol size) {
    writer_.require_less(size, Symbol(std::exp2(range_)));
    writer_.require_less(Symbol(std::exp2(-range_)), size);
  }

  /// With the derivative, from the values that are set.
  LoopStep finished() {
    Symbol size = writer_.load(RealOp::load_register, unit_register);
    const Symbol unit = size;
    for (int column = 0; column < wishes_.columns; ++column) {
      const Pair slope = writer_.load_pair(RealOp::load_register, slope_register + 2 * column);
      const Pair next =
          values_.tangent_of({slope, writer_.load_pair(RealOp::load_register, prev_slope_register + 2 * column),
                              column == 0 ? Pair{unit, Symbol(0)} : Pair{Symbol(0), unit}});
      writer_.store(slope_register + 2 * column, next);
      writer_.store(prev_slope_register + 2 * column, slope);
      size = size + taxicab(next);
    }
    if (wishes_.columns > 0) keep_in_range(size);
    return writer_.finish();
  }

  const TypedFormula& formula_;
  const std::vector<Node>& nodes_;
  std::span<const Instruction> instructions_;
  LoopWishes wishes_;
  int bits_;
  int range_;
  StepWriter writer_;
  Evaluation<Pair> values_;
  std::vector<int> readers_;
  Symbol scale_;
  std::vector<Pair> offsets_;
};

}  // namespace

LoopProgram write_loops(const TypedFormula& formula, const LoopWishes& wishes) {
  const auto loop_of = [&](LoopKind kind, Precision precision) {
    Loop loop{kind, precision, wishes.key.yield, static_cast<int>(first_value_field + 2 * formula.row_length()), {}};
    for (int phase = 0; phase < formula.phases(); ++phase) {
      StepInWriting step(formula, phase, precision, wishes);
      loop.steps.push_back(kind == LoopKind::direct ? step.direct() : step.quick());
    }
    return loop;
  };
  if (wishes.key.method == Method::direct) return {loop_of(LoopKind::direct, wishes.key.precision), std::nullopt};
  return {loop_of(LoopKind::direct, Precision::float64), loop_of(LoopKind::quick, wishes.key.precision)};
}

LoopProgram write_loop(const FoldedPower& power, Precision precision) {
  StepWriter writer;
  const Pair c = writer.load_pair(RealOp::load_register, power_c_register);
  Pair z = writer.load_pair(RealOp::load_register, z_register);
  for (int step = 0; step < DirectWalker<float, NoTracker, FoldedPower>::run_length; ++step) z = power.step(z, c);
  writer.store(z_register, z);
  writer.require_less(square_size(z), writer.load(RealOp::load_register, most_norm_register));
  return {{LoopKind::power, precision, Yield::counts, 0, {writer.finish()}}, std::nullopt};
}

}  // namespace escapade
