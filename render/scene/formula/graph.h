// One step of a typed formula as a graph of operations, in which equal parts are shared.
#pragma once

#include <map>
#include <tuple>
#include <vector>

#include "render/math/typed/code.h"
#include "render/scene/decimal.h"

namespace escapade {

/// Where the value of an Op::constant comes from. A program has only the last two, and its variables do vary.
enum class Atom : std::uint8_t { number, i, pi, parameter, value, variable };

struct Node {
  Op op;
  int a = 0;  ///< Earlier nodes. With one operand, b is a too.
  int b = 0;
  Atom atom = Atom::number;
  std::string text;            ///< The number's digits, or the parameter's name.
  bool varies = false;         ///< With z, zprev or c.
  bool is_adjustable = false;  ///< It depends on a parameter.
  bool is_real = false;
  int test = 0;             ///< The third operand of Op::choose.
  int variable = 0;         ///< Its place among the program's.
  Complex<double> value{};  ///< Of an Atom::value.
};

/// The last node is the result, and needs all the others.
struct Graph {
  std::vector<Node> nodes;

  [[nodiscard]] bool has(Op op) const;
  /// Whether it has a complex derivative, wherever it has any.
  [[nodiscard]] bool is_holomorphic() const;
};

/// Its functions give the index of a node.
class GraphBuilder {
 public:
  int input(Op op) { return add({.op = op, .varies = true}); }
  int number(const Decimal& value) { return add({.op = Op::constant, .text = value.text(), .is_real = true}); }
  int number(long value) { return number(Decimal(value)); }
  int atom(Atom kind, std::string name = "");
  int apply(Op op, int a) { return apply(op, a, a); }
  int apply(Op op, int a, int b);
  // For programs. An operation on values is worked out at once.
  int value(Complex<double> number);
  int variable(int index);
  int choose(int test, int then, int otherwise);

  /// A whole power is a product. Any other is exp(exponent log base).
  int power(int base, int exponent);

  [[nodiscard]] std::size_t size() const { return nodes_.size(); }
  [[nodiscard]] const std::vector<Node>& nodes() const { return nodes_; }
  const Node& operator[](int index) const { return nodes_[index]; }
  [[nodiscard]] Graph graph_of(int result) const;

 private:
  int add(Node node);
  int whole_power(int base, long exponent, int one);

  std::vector<Node> nodes_;
  std::map<std::tuple<Op, int, int, int, Atom, std::string>, int> known_;
};

}  // namespace escapade
