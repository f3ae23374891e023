// A typed formula as any device reads it: for each step, a list of operations on complex numbers.
#pragma once

#include "render/math/numbers/wide.h"

namespace escapade {

enum class Op : std::uint8_t {
  z,
  zprev,
  c,
  constant,
  add,
  subtract,
  multiply,
  divide,
  negate,
  conj,
  re,
  im,
  abs,  ///< Of each part.
  exp,
  log,
  sqrt,
  sin,
  cos,
  // Only programs have these.
  floor,   ///< Of each part.
  choose,  ///< a where the real part of a third operand is negative, and else b.
};

ESCAPADE_HD constexpr bool has_operand(Op op) { return op >= Op::add; }
ESCAPADE_HD constexpr bool has_two_operands(Op op) { return op >= Op::add && op <= Op::divide; }
/// Over the real numbers. An offset goes through these as a value does.
ESCAPADE_HD constexpr bool is_linear(Op op) {
  return op == Op::add || op == Op::subtract || (op >= Op::negate && op <= Op::im);
}
ESCAPADE_HD constexpr bool is_wave(Op op) { return op == Op::sin || op == Op::cos; }
ESCAPADE_HD constexpr bool has_cut(Op op) { return op == Op::log || op == Op::sqrt; }

/// What a reference keeps of an operation, in this order from its place in the row. Parts are kept as numbers of their
/// own, since one can be as small as a pixel's offset while the other is near 1.
enum Kept : std::uint8_t {
  kept_value = 0,
  kept_slope = 1,  ///< Of a wave.
  kept_im = 1,     ///< The operand's imaginary part, for a fold or a cut.
  kept_re = 2,     ///< Its real part, for a fold.
  kept_by_re = 3,  ///< At a dip: how the step's result moves with each part of a fold.
  kept_by_im = 4,
};

ESCAPADE_HD constexpr int numbers_kept(Op op) { return op == Op::abs ? 5 : is_wave(op) || has_cut(op) ? 2 : 1; }

/// How many values a step may hold at once.
constexpr int most_slots = 32;

struct Instruction {
  Op op;
  std::uint8_t slot;
  bool is_real;     ///< Whatever the inputs are.
  std::uint16_t a;  ///< The earlier instructions that it acts on.
  std::uint16_t b;
  std::uint16_t place;  ///< Among the constants if it is one, and else in a reference's row.
};

/// Its last instruction gives the result.
struct StepCode {
  std::uint32_t first;
  std::uint32_t length;
  float degree;  ///< Far out, the step grows like this power of z. 0 unless there is one above 1.
};

/// In backend memory.
template <class Real>
struct Code {
  const StepCode* steps;  ///< One for each phase, and then the start.
  const Instruction* instructions;
  const Wide<Real>* constants;
  const Real* loop_constants;  ///< See runs.h.
};

template <class Number>
struct StepInputs {
  Number z;
  Number prev;
  Number c;

  [[nodiscard]] ESCAPADE_HD const Number& of(Op op) const { return op == Op::z ? z : op == Op::zprev ? prev : c; }
};

}  // namespace escapade
