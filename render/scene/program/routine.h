// A program with its parameters put in: one graph, in which branches have become choices between values.
#pragma once

#include <optional>
#include <span>

#include "render/math/program/operations.h"
#include "render/scene/formula/graph.h"

namespace escapade {

/// The nodes of its start read three inputs: Op::c is the pixel's point, Op::z its column and row, and Op::zprev the
/// picture's size. Those of its step read only variables, of which z is the first.
struct Routine {
  std::vector<Node> nodes;
  int first_step_node = 0;
  std::vector<int> first_values;  ///< The node of each variable after the start,
  std::vector<int> next_values;   ///< and after a step.
  int test = 0;                   ///< The orbit goes on while the real part of this node is negative.
  std::optional<double> radius;   ///< If the test is that z lies within a circle round 0.
};

/// A value with its derivatives by the pixel, for a move along each axis.
template <class Real>
struct Tracked {
  Complex<Real> value{Real(0), Real(0)};
  std::array<Complex<Real>, 2> slopes{value, value};
};

enum class RoutinePart : std::uint8_t { start, step };

/// The values of that part's nodes. `inputs` are the variables, or for the start z, zprev and c. Only `columns` of the
/// slopes are followed.
template <class Real>
std::vector<Tracked<Real>> evaluated(const Routine& routine, RoutinePart part, std::span<const Tracked<Real>> inputs,
                                     int columns) {
  const bool is_start = part == RoutinePart::start;
  std::vector<Tracked<Real>> values(is_start ? routine.first_step_node : routine.nodes.size());
  for (int i = 0; i < std::ssize(values); ++i) {
    const Node& node = routine.nodes[i];
    Tracked<Real>& own = values[i];
    if (!node.varies) own.value = {Real(node.value.re), Real(node.value.im)};
    if (!node.varies || (!is_start && i < routine.first_step_node)) continue;
    if (!has_operand(node.op)) {
      own = inputs[node.op == Op::constant ? node.variable : static_cast<int>(node.op)];
      continue;
    }
    const Tracked<Real>& a = values[node.a];
    const Tracked<Real>& b = values[node.b];
    const Complex<Real> test = values[node.test].value;
    own.value = node.op == Op::choose ? chosen(test, a.value, b.value) : program_result(node.op, a.value, b.value);
    for (int k = 0; k < columns; ++k) {
      own.slopes[k] = node.op == Op::choose
                          ? chosen(test, a.slopes[k], b.slopes[k])
                          : program_tangent<Real>(node.op, {a.value, b.value, own.value}, a.slopes[k], b.slopes[k]);
    }
  }
  return values;
}

/// One pixel's orbit, a step at a time.
class RoutineOrbit {
 public:
  /// `place` is the pixel's column and row, and `screen` the picture's size.
  RoutineOrbit(const Routine& routine, Complex<double> point, Complex<double> place = {},
               Complex<double> screen = {1, 1})
      : routine_(routine), variables_(routine.first_values.size()) {
    const std::array<Tracked<double>, 3> inputs{{{place}, {screen}, {point}}};
    keep(evaluated<double>(routine, RoutinePart::start, inputs, 0), routine.first_values);
  }

  /// False if this step ends it.
  bool step() {
    const std::vector<Tracked<double>> values = evaluated<double>(routine_, RoutinePart::step, variables_, 0);
    keep(values, routine_.next_values);
    return values[routine_.test].value.re < 0;
  }

  [[nodiscard]] Complex<double> z() const { return variables_[0].value; }

 private:
  void keep(const std::vector<Tracked<double>>& values, const std::vector<int>& nodes) {
    for (std::size_t i = 0; i < nodes.size(); ++i) variables_[i] = values[nodes[i]];
  }

  const Routine& routine_;
  std::vector<Tracked<double>> variables_;
};

}  // namespace escapade
