// Takes any kind of number through a step's instructions, on the host.
#pragma once

#include <span>
#include <vector>

#include "render/math/typed/rules.h"

namespace escapade {

/// The values of all the instructions at one point.
template <class Number>
class Evaluation {
 public:
  /// `constant` gives the value at a place among the constants.
  template <class Constant>
  Evaluation(std::span<const Instruction> instructions, const Constant& constant)
      : instructions_(instructions), values_(instructions.size()), slopes_(values_), moves_(values_) {
    for (std::size_t i = 0; i < instructions.size(); ++i) {
      if (instructions[i].op == Op::constant) values_[i] = constant(instructions[i].place);
    }
  }

  const Number& take(const StepInputs<Number>& inputs) {
    for (std::size_t i = 0; i < values_.size(); ++i) {
      const auto& [op, slot, is_real, a, b, place] = instructions_[i];
      if (op != Op::constant) values_[i] = has_operand(op) ? result_of(op, values_[a], values_[b]) : inputs.of(op);
      if (is_wave(op)) slopes_[i] = wave_slope(op, values_[a]);
    }
    return values_.back();
  }

  /// For values that are known better from elsewhere. Only a wave has a slope.
  void set(std::size_t index, Number value, Number slope = {}) {
    values_[index] = value;
    slopes_[index] = slope;
  }

  [[nodiscard]] const Number& value(std::size_t index) const { return values_[index]; }

  [[nodiscard]] const Number& result() const { return values_.back(); }

  [[nodiscard]] Site<Number> site(std::size_t index) const {
    const Instruction& instruction = instructions_[index];
    return {values_[instruction.a], is_wave(instruction.op) ? slopes_[index] : values_[instruction.b], values_[index]};
  }

  /// How the result moves when the inputs do. `error` gives what the instruction of an index adds to its own move.
  template <class Error>
  const Number& tangent_of(const StepInputs<Number>& moves, const Error& error) {
    for (std::size_t i = 0; i < values_.size(); ++i) {
      const auto& [op, slot, is_real, a, b, place] = instructions_[i];
      if (op == Op::constant) continue;
      moves_[i] = has_operand(op) ? tangent(op, site(i), moves_[a], moves_[b]) + error(i) : moves.of(op);
    }
    return moves_.back();
  }

  const Number& tangent_of(const StepInputs<Number>& moves) {
    return tangent_of(moves, [](std::size_t) { return Number{}; });
  }

  /// In the latest tangent.
  [[nodiscard]] const Number& move(std::size_t index) const { return moves_[index]; }

 private:
  std::span<const Instruction> instructions_;
  std::vector<Number> values_;
  std::vector<Number> slopes_;
  std::vector<Number> moves_;
};

}  // namespace escapade
