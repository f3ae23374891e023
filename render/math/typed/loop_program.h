// The inner loops of a typed formula, as plain lists of operations on real numbers. A backend turns them into machine
// code, or interprets them.
#pragma once

#include <optional>
#include <vector>

#include "render/math/typed/runs.h"

namespace escapade {

enum class RealOp : std::uint8_t {
  // These have an `index` or a `number`, and no operands.
  literal,
  load_register,
  load_constant,
  load_row,
  // One operand.
  negate,
  absolute,
  reciprocal,
  floor,
  sqrt,
  exp,
  expm1,
  log,
  sin,
  // Two.
  cos,  ///< Of a. b is the sine of the same, which a backend may work out with it.
  angle,
  add,
  subtract,
  multiply,
  divide,
  with_sign_of,
  // Three.
  multiply_add,       ///< c + a b
  multiply_subtract,  ///< c - a b
  if_negative,
};

constexpr int operand_count(RealOp op) {
  return op >= RealOp::multiply_add ? 3 : op >= RealOp::cos ? 2 : op >= RealOp::negate ? 1 : 0;
}

/// Its operands are earlier operations, by their places in the list.
struct RealOperation {
  RealOp op;
  int a = 0;
  int b = 0;
  int c = 0;
  int index = 0;
  double number = 0;

  auto operator<=>(const RealOperation&) const = default;
};

struct LoopStep {
  struct Store {
    int target;  ///< A Register.
    int source;
  };

  /// It fails unless one result is less than the other.
  struct Test {
    int lesser;
    int greater;
  };

  std::vector<RealOperation> operations;
  std::vector<Store> stores;  ///< All at once, after the operations.
  std::vector<Test> tests;
};

struct Loop {
  LoopKind kind;
  Precision precision;
  Yield yield;
  int row_length;               ///< A quick loop moves on by this many numbers at each step.
  std::vector<LoopStep> steps;  ///< By phase.
  int first_repeated = 0;       ///< The phase that follows the last.
  int variables = 0;            ///< Further registers, which each pixel keeps in memory between its runs.

  [[nodiscard]] std::size_t phase_after(std::size_t phase) const {
    return phase + 1 < steps.size() ? phase + 1 : first_repeated;
  }
};

struct LoopProgram {
  Loop direct;
  std::optional<Loop> quick;
};

}  // namespace escapade
