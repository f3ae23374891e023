#include "render/engine/loops/symbol.h"

#include <algorithm>
#include <array>

namespace escapade {

Symbol Symbol::written(RealOp op, std::initializer_list<Symbol> operands) {
  StepWriter* const writer = std::ranges::find_if_not(operands, &Symbol::is_known)->writer_;
  std::array<int, 3> indices{};
  std::ranges::transform(operands, indices.begin(), [writer](Symbol x) { return writer->index_of(x); });
  const bool commutes =
      op == RealOp::add || op == RealOp::multiply || op == RealOp::multiply_add || op == RealOp::multiply_subtract;
  if (commutes && indices[1] < indices[0]) std::swap(indices[0], indices[1]);
  return {writer, writer->add({op, indices[0], indices[1], indices[2]})};
}

Symbol operator-(Symbol x) {
  if (x.is_known()) return Symbol(0 - x.number_);
  x.is_negated_ = !x.is_negated_;
  return x;
}

Symbol operator+(Symbol a, Symbol b) {
  if (a.is_known() && b.is_known()) return Symbol(a.number_ + b.number_);
  if (a.is(0) || b.is(0)) return a.is(0) ? b : a;
  if (a.is_negated_ == b.is_negated_)
    return Symbol::written(RealOp::add, {a.bare(), b.bare()}).negated_if(a.is_negated_);
  if (a.is_negated_) std::swap(a, b);
  return Symbol::written(RealOp::subtract, {a, b.bare()});
}

Symbol operator*(Symbol a, Symbol b) {
  if (b.is_known()) std::swap(a, b);
  if (b.is_known()) return Symbol(a.number_ * b.number_);
  if (a.is(0)) return a;
  if (a.is(1) || a.is(-1)) return b.negated_if(a.is(-1));
  return Symbol::written(RealOp::multiply, {a.bare(), b.bare()}).negated_if(a.is_negated_ != b.is_negated_);
}

Symbol mul_add(Symbol a, Symbol b, Symbol c) {
  const auto is_plain = [](Symbol x) { return x.is(0) || x.is(1) || x.is(-1); };
  if ((a.is_known() && b.is_known()) || is_plain(a) || is_plain(b) || c.is(0)) return a * b + c;
  const bool subtracts = (a.is_negated_ != b.is_negated_) != c.is_negated_;
  return Symbol::written(subtracts ? RealOp::multiply_subtract : RealOp::multiply_add, {a.bare(), b.bare(), c.bare()})
      .negated_if(c.is_negated_);
}

Symbol absolute(Symbol x) {
  return x.is_known() ? Symbol(std::abs(x.number_)) : Symbol::written(RealOp::absolute, {x.bare()});
}

Symbol with_sign_of(Symbol sign, Symbol x) {
  if (sign.is_known() || x.is(0)) return x.negated_if(sign.number_ < 0);
  return Symbol::written(RealOp::with_sign_of, {sign.bare(), x.bare()}).negated_if(sign.is_negated_ != x.is_negated_);
}

Symbol if_negative(Symbol test, Symbol then, Symbol otherwise) {
  if (test.is_known()) return test.number_ < 0 ? then : otherwise;
  const auto fields = [](Symbol x) { return std::tuple(x.writer_, x.number_, x.index_, x.is_negated_); };
  return fields(then) == fields(otherwise) ? then : Symbol::written(RealOp::if_negative, {test, then, otherwise});
}

Symbol ratio(Symbol a, Symbol b) {
  // Written out, this divisor would be infinite.
  if (b.is_known() && std::isnan(b.number_)) return b;
  return a.is_known() && b.is_known() ? Symbol(a.number_ / b.number_) : Symbol::written(RealOp::divide, {a, b});
}

Symbol floor_of(Symbol x) { return x.is_known() ? Symbol(std::floor(x.number_)) : Symbol::written(RealOp::floor, {x}); }

Symbol reciprocal(Symbol x) { return x.is_known() ? Symbol(1 / x.number_) : Symbol::written(RealOp::reciprocal, {x}); }
Symbol exp_of(Symbol x) { return x.is_known() ? Symbol(std::exp(x.number_)) : Symbol::written(RealOp::exp, {x}); }
Symbol expm1_of(Symbol x) { return x.is_known() ? Symbol(std::expm1(x.number_)) : Symbol::written(RealOp::expm1, {x}); }
Symbol log_of(Symbol x) { return x.is_known() ? Symbol(std::log(x.number_)) : Symbol::written(RealOp::log, {x}); }
Symbol sqrt_of(Symbol x) { return x.is_known() ? Symbol(std::sqrt(x.number_)) : Symbol::written(RealOp::sqrt, {x}); }

Symbol angle_of(Symbol y, Symbol x) {
  return x.is_known() && y.is_known() ? Symbol(std::atan2(y.number_, x.number_))
                                      : Symbol::written(RealOp::angle, {y, x});
}

Complex<Symbol> direction_of(Symbol x) {
  if (x.is_known()) return {Symbol(std::cos(x.number_)), Symbol(std::sin(x.number_))};
  const Symbol sine = Symbol::written(RealOp::sin, {x.bare()});
  return {Symbol::written(RealOp::cos, {x.bare(), sine}), sine.negated_if(x.is_negated_)};
}

int StepWriter::add(const RealOperation& operation) {
  const auto [found, is_new] = known_.try_emplace(operation, step_.operations.size());
  if (is_new) step_.operations.push_back(operation);
  return found->second;
}

int StepWriter::index_of(Symbol x) {
  // The map cannot order what is not a number, and infinity spoils a step as surely.
  if (x.is_known()) return add({.op = RealOp::literal, .number = std::isnan(x.number_) ? HUGE_VAL : x.number_});
  return x.is_negated_ ? add({RealOp::negate, x.index_}) : x.index_;
}

void StepWriter::store(int target, Symbol value) {
  const int source = index_of(value);
  if (step_.operations[source] != RealOperation{.op = RealOp::load_register, .index = target})
    step_.stores.push_back({target, source});
}

void StepWriter::store(int first, Complex<Symbol> value) {
  store(first, value.re);
  store(first + 1, value.im);
}

LoopStep StepWriter::finish() const {
  LoopStep step = step_;
  std::vector<int*> results;
  results.reserve(step.stores.size() + 2 * step.tests.size());
  for (LoopStep::Store& store : step.stores) results.push_back(&store.source);
  for (LoopStep::Test& test : step.tests) results.insert(results.end(), {&test.lesser, &test.greater});
  const auto operands_of = [](RealOperation& operation) {
    std::vector operands{&operation.a, &operation.b, &operation.c};
    operands.resize(operand_count(operation.op));
    return operands;
  };
  std::vector<bool> is_needed(step.operations.size());
  for (const int* const result : results) is_needed[*result] = true;
  for (std::size_t i = is_needed.size(); i-- > 0;) {
    for (const int* const operand : operands_of(step.operations[i]))
      is_needed[*operand] = is_needed[*operand] || is_needed[i];
  }
  std::vector<int> places(is_needed.size());
  int kept = 0;
  for (std::size_t i = 0; i < is_needed.size(); ++i) {
    if (!is_needed[i]) continue;
    for (int* const operand : operands_of(step.operations[i])) *operand = places[*operand];
    places[i] = kept;
    step.operations[kept++] = step.operations[i];
  }
  step.operations.resize(kept);
  for (int* const result : results) *result = places[*result];
  return step;
}

}  // namespace escapade
