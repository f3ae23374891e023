#include "render/scene/formula/graph.h"

#include <fmt/format.h>

#include <algorithm>

#include "render/math/program/operations.h"

namespace escapade {

bool Graph::has(Op op) const {
  return std::ranges::any_of(nodes, [op](const Node& node) { return node.op == op && node.varies; });
}

bool Graph::is_holomorphic() const { return !has(Op::conj) && !has(Op::re) && !has(Op::im) && !has(Op::abs); }

int GraphBuilder::add(Node node) {
  const auto [found, is_new] =
      known_.try_emplace({node.op, node.a, node.b, node.test, node.atom, node.text}, nodes_.size());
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

namespace {

/// The sign of a zero picks the side of a cut, and with it the root that many a formula starts from. So a quotient has
/// the sign that complex division gives it, and a logarithm heeds it.
Complex<double> known_result(Op op, Complex<double> a, Complex<double> b) {
  Complex<double> result = program_result(op, a, b);
  if (op == Op::divide && result.im == 0) result.im = std::copysign(0.0, a.im * b.re - a.re * b.im);
  if (op == Op::log) result.im = std::copysign(result.im, a.im);
  return result;
}

}  // namespace

int GraphBuilder::value(Complex<double> number) {
  return add(
      {.op = Op::constant, .atom = Atom::value, .text = fmt::format("{} {}", number.re, number.im), .value = number});
}

int GraphBuilder::variable(int index) {
  return add(
      {.op = Op::constant, .atom = Atom::variable, .text = std::to_string(index), .varies = true, .variable = index});
}

int GraphBuilder::choose(int test, int then, int otherwise) {
  if (then == otherwise || !nodes_[test].varies) return nodes_[test].value.re < 0 ? then : otherwise;
  return add({.op = Op::choose, .a = then, .b = otherwise, .varies = true, .test = test});
}

// NOLINTNEXTLINE(misc-no-recursion): one level deep.
int GraphBuilder::apply(Op op, int a, int b) {
  if (nodes_[b].atom == Atom::value) {
    if (nodes_[a].atom == Atom::value) return value(known_result(op, nodes_[a].value, nodes_[b].value));
    if ((op == Op::add || op == Op::subtract) && nodes_[b].text == "0 0") return a;
  } else if (op == Op::divide && nodes_[a].varies && !nodes_[b].varies) {
    // A product is quicker than a quotient.
    return apply(Op::multiply, a, apply(Op::divide, number(1), b));
  }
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
int GraphBuilder::whole_power(int base, long exponent, int one) {
  if (exponent < 0) return apply(Op::divide, one, whole_power(base, -exponent, one));
  if (exponent <= 1) return exponent == 0 ? one : base;
  if (exponent % 2 == 1) return apply(Op::multiply, whole_power(base, exponent - 1, one), base);
  const int half = whole_power(base, exponent / 2, one);
  return apply(Op::multiply, half, half);
}

int GraphBuilder::power(int base, int exponent) {
  constexpr double most_whole_exponent = 1e6;
  if (const Complex<double> known = nodes_[exponent].value; nodes_[exponent].atom == Atom::value && known.im == 0 &&
                                                            std::abs(known.re) <= most_whole_exponent &&
                                                            known.re == std::floor(known.re))
    return whole_power(base, std::lround(known.re), value({1, 0}));
  const bool is_negated = nodes_[exponent].op == Op::negate;
  const Node& size = nodes_[is_negated ? nodes_[exponent].a : exponent];
  if (size.op == Op::constant && size.atom == Atom::number) {
    const Decimal whole = Decimal::parse(size.text);
    if (whole.places() == 0 && whole.to_double() <= most_whole_exponent)
      return whole_power(base, std::lround(whole.to_double()) * (is_negated ? -1 : 1), number(1));
  }
  const bool is_e =
      nodes_[base].op == Op::exp && nodes_[nodes_[base].a].atom == Atom::number && nodes_[nodes_[base].a].text == "1";
  if (is_e) return apply(Op::exp, exponent);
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
