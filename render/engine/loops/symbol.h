// A real number that is not worked out, but written down: arithmetic on Symbols adds operations to a LoopStep. So the
// same code that defines a function for Complex<double> also writes it into a formula's inner loop.
#pragma once

#include <map>

#include "render/math/typed/loop_program.h"

namespace escapade {

class StepWriter;

class Symbol {
 public:
  Symbol() = default;
  /// A known number. Sums with 0, and products with 0 or 1, write nothing.
  explicit Symbol(double number) : number_(number) {}

  /// None unless it is known.
  [[nodiscard]] std::optional<double> number() const { return is_known() ? std::optional(number_) : std::nullopt; }

  friend bool is_known_zero(Symbol x) { return x.is(0); }
  friend Symbol floor_of(Symbol x);
  friend Symbol ratio(Symbol a, Symbol b);
  friend Symbol operator-(Symbol x);
  friend Symbol operator+(Symbol a, Symbol b);
  friend Symbol operator-(Symbol a, Symbol b) { return a + -b; }
  friend Symbol operator*(Symbol a, Symbol b);
  friend Symbol mul_add(Symbol a, Symbol b, Symbol c);
  friend Symbol twice(Symbol x) { return x + x; }
  friend Symbol absolute(Symbol x);
  friend Symbol absolute_if(bool is_wanted, Symbol x) { return is_wanted ? absolute(x) : x; }
  friend Symbol with_sign_of(Symbol sign, Symbol x);
  friend Symbol if_negative(Symbol test, Symbol then, Symbol otherwise);
  friend Symbol reciprocal(Symbol x);
  friend Symbol exp_of(Symbol x);
  friend Symbol expm1_of(Symbol x);
  friend Symbol log_of(Symbol x);
  friend Symbol sqrt_of(Symbol x);
  friend Symbol angle_of(Symbol y, Symbol x);
  friend Complex<Symbol> direction_of(Symbol x);

 private:
  friend class StepWriter;

  Symbol(StepWriter* writer, int index) : writer_(writer), index_(index) {}

  [[nodiscard]] bool is_known() const { return writer_ == nullptr; }
  [[nodiscard]] bool is(double number) const { return is_known() && number_ == number; }
  /// Without its pending negation.
  [[nodiscard]] Symbol bare() const { return is_known() ? *this : Symbol(writer_, index_); }
  [[nodiscard]] Symbol negated_if(bool condition) const { return condition ? -*this : *this; }
  /// Some operand must not be known.
  static Symbol written(RealOp op, std::initializer_list<Symbol> operands);

  StepWriter* writer_ = nullptr;
  double number_ = 0;
  int index_ = 0;
  /// A negation waits, since most operations can take it in for nothing.
  bool is_negated_ = false;
};

/// Writes each different operation once.
class StepWriter {
 public:
  /// For one of the three that load.
  Symbol load(RealOp op, int index) { return {this, add({.op = op, .index = index})}; }
  Complex<Symbol> load_pair(RealOp op, int first) { return {load(op, first), load(op, first + 1)}; }

  void store(int target, Symbol value);
  void store(int first, Complex<Symbol> value);
  void require_less(Symbol lesser, Symbol greater) { step_.tests.push_back({index_of(lesser), index_of(greater)}); }

  /// Without the operations that no store and no test needs.
  [[nodiscard]] LoopStep finish() const;

 private:
  friend class Symbol;

  int add(const RealOperation& operation);
  int index_of(Symbol x);

  LoopStep step_;
  std::map<RealOperation, int> known_;
};

}  // namespace escapade
