#include "render/scene/formula/graph.h"

#include <algorithm>

namespace escapade {

bool Graph::has(Op op) const {
  return std::ranges::any_of(nodes, [op](const Node& node) { return node.op == op && node.varies; });
}

bool Graph::is_holomorphic() const { return !has(Op::conj) && !has(Op::re) && !has(Op::im) && !has(Op::abs); }

int GraphBuilder::add(Node node) {
  const auto [found, is_new] = known_.try_emplace({node.op, node.a, node.b, node.atom, node.text}, nodes_.size());
  if (is_new) nodes_.push_back(std::move(node));
  return found->second;
}

int GraphBuilder::atom(Atom kind, std::string name) {
  return add({.op = Op::constant,
              .atom = kind,
              .text = std::move(name),
              .is_adjustable = kind == Atom::parameter,
              .is_real = kind == Atom::pi});
}

// NOLINTNEXTLINE(misc-no-recursion): one level deep.
int GraphBuilder::apply(Op op, int a, int b) {
  // A product is quicker than a quotient.
  if (op == Op::divide && nodes_[a].varies && !nodes_[b].varies)
    return apply(Op::multiply, a, apply(Op::divide, number(1), b));
  if ((op == Op::add || op == Op::multiply) && b < a) std::swap(a, b);
  const Node& first = nodes_[a];
  const Node& second = nodes_[b];
  return add({.op = op,
              .a = a,
              .b = b,
              .varies = first.varies || second.varies,
              .is_adjustable = first.is_adjustable || second.is_adjustable,
              .is_real = op == Op::re || op == Op::im || (first.is_real && second.is_real && !has_cut(op))});
}

// NOLINTNEXTLINE(misc-no-recursion): two levels for each bit of the exponent.
int GraphBuilder::whole_power(int base, long exponent) {
  if (exponent < 0) return apply(Op::divide, number(1), whole_power(base, -exponent));
  if (exponent <= 1) return exponent == 0 ? number(1) : base;
  if (exponent % 2 == 1) return apply(Op::multiply, whole_power(base, exponent - 1), base);
  const int half = whole_power(base, exponent / 2);
  return apply(Op::multiply, half, half);
}

int GraphBuilder::power(int base, int exponent) {
  constexpr double most_whole_exponent = 1e6;
  const bool is_negated = nodes_[exponent].op == Op::negate;
  const Node& size = nodes_[is_negated ? nodes_[exponent].a : exponent];
  if (size.op == Op::constant && size.atom == Atom::number) {
    const Decimal value = Decimal::parse(size.text);
    if (value.places() == 0 && value.to_double() <= most_whole_exponent)
      return whole_power(base, std::lround(value.to_double()) * (is_negated ? -1 : 1));
  }
  if (base == apply(Op::exp, number(1))) return apply(Op::exp, exponent);
  return apply(Op::exp, apply(Op::multiply, exponent, apply(Op::log, base)));
}

Graph GraphBuilder::graph_of(int result) const {
  std::vector<bool> is_needed(nodes_.size());
  is_needed[result] = true;
  for (int i = result; i >= 0; --i) {
    if (is_needed[i] && has_operand(nodes_[i].op)) is_needed[nodes_[i].a] = is_needed[nodes_[i].b] = true;
  }
  Graph graph;
  std::vector<int> places(nodes_.size());
  for (int i = 0; i <= result; ++i) {
    if (!is_needed[i]) continue;
    places[i] = static_cast<int>(graph.nodes.size());
    Node& node = graph.nodes.emplace_back(nodes_[i]);
    node.a = places[node.a];
    node.b = places[node.b];
  }
  return graph;
}

}  // namespace escapade
