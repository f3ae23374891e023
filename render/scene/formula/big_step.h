// One step of a typed formula in numbers of any length.
#pragma once

#include "render/scene/formula/formula_spec.h"
#include "render/scene/formula/graph.h"

namespace escapade {

class BigStep {
 public:
  /// A move of one node's value, to see what comes of it.
  struct Nudge {
    int node;
    const BigComplex& move;
  };

  /// The graph must outlive it, and each of its parameters have a value.
  BigStep(const Graph& graph, const Parameters& parameters, long bits);

  /// False if some value on the way is not finite.
  bool take(const BigComplex& z, const BigComplex& prev, const BigComplex& c, const Nudge* nudge = nullptr);

  // Of the latest step.
  [[nodiscard]] const BigComplex& result() const { return values_.back(); }
  [[nodiscard]] const BigComplex& value(int node) const { return values_[node]; }
  /// Of a sine or a cosine.
  [[nodiscard]] const BigComplex& slope(int node) const { return slopes_.at(node); }

  [[nodiscard]] bool has_finite_constants() const { return has_finite_constants_; }
  [[nodiscard]] long bits() const { return result().bits(); }

 private:
  bool operate(int index);

  const Graph* graph_;
  std::vector<BigComplex> values_;
  std::map<int, BigComplex> slopes_;
  bool has_finite_constants_ = true;
};

}  // namespace escapade
