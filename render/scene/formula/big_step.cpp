#include "render/scene/formula/big_step.h"

#include "render/math/typed/functions.h"

namespace escapade {
namespace {

/// A larger angle would take long to reduce, and its sine is of no use to anyone.
constexpr long most_angle_exponent = 1 << 14;

BigComplex value_of_atom(const Node& node, const Parameters& parameters, long bits) {
  if (node.atom == Atom::parameter) return parameters.at(node.text).to_big(bits);
  if (node.atom == Atom::number) return Point{Decimal::parse(node.text), {}}.to_big(bits);
  if (node.atom == Atom::i) return {wide(0, 1), bits};
  BigFloat pi(bits);
  mpfr_const_pi(pi.get(), MPFR_RNDN);
  return {pi, BigFloat(bits)};
}

}  // namespace

BigStep::BigStep(const Graph& graph, const Parameters& parameters, long bits)
    : graph_(&graph), values_(graph.nodes.size(), BigComplex(bits)) {
  for (int i = 0; i < std::ssize(graph.nodes); ++i) {
    const Node& node = graph.nodes[i];
    if (is_wave(node.op)) slopes_.emplace(i, bits);
    if (node.op == Op::constant) values_[i] = value_of_atom(node, parameters, bits);
    if (!node.varies && has_operand(node.op)) has_finite_constants_ = has_finite_constants_ && operate(i);
  }
}

bool BigStep::take(const BigComplex& z, const BigComplex& prev, const BigComplex& c, const Nudge* nudge) {
  for (int i = 0; i < std::ssize(values_); ++i) {
    const Node& node = graph_->nodes[i];
    if (!node.varies) continue;
    if (!has_operand(node.op)) {
      values_[i].assign(node.op == Op::z ? z : node.op == Op::zprev ? prev : c);
    } else if (!operate(i)) {
      return false;
    }
    if (nudge != nullptr && nudge->node == i) values_[i] += nudge->move;
  }
  return has_finite_constants_;
}

bool BigStep::operate(int index) {
  const Node& node = graph_->nodes[index];
  BigComplex& value = values_[index];
  const BigComplex& b = values_[node.b];
  value.assign(values_[node.a]);
  if ((node.op == Op::exp || is_wave(node.op)) && !value.is_below(most_angle_exponent)) return false;
  switch (node.op) {
    case Op::add: value += b; break;
    case Op::subtract: value -= b; break;
    case Op::multiply: node.a == node.b ? value.square() : void(value *= b); break;
    case Op::divide: value /= b; break;
    case Op::negate: value.negate(); break;
    case Op::conj: value.negate(false, true); break;
    case Op::re: value.keep_re(); break;
    case Op::im: value.keep_im(); break;
    case Op::abs: value.fold(); break;
    case Op::exp: value.take_exp(); break;
    case Op::log: value.take_log(); break;
    case Op::sqrt: value.take_principal_root(); break;
    default: value.take_sine(slopes_.at(index));
  }
  if (node.op == Op::cos) {
    std::swap(value, slopes_.at(index));
    slopes_.at(index).negate();
  }
  return value.is_below(infinite_exponent);
}

}  // namespace escapade
