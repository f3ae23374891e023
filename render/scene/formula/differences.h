// The derivatives of a step, as differences in numbers so long that nothing is lost. That serves any formula alike.
#pragma once

#include "render/scene/formula/typed_formula.h"

namespace escapade {

class Differences {
 public:
  using Inputs = StepInputs<BigComplex>;

  /// Its results are right to about `bits` places.
  Differences(const TypedFormula& formula, int phase, long bits);

  /// Each of these gives none where the step is not finite.

  /// How the result moves when the input `op` moves in a direction.
  std::optional<BigComplex> slope(const Inputs& at, Op op, Complex<double> direction);
  /// The same for the value of any node.
  std::optional<BigComplex> slope_by_node(const Inputs& at, int node, Complex<double> direction);
  /// The Taylor coefficients in z, from the constant on. The step must be holomorphic.
  std::optional<std::vector<Wide<double>>> series(const Inputs& at, int terms) const;
  /// By Newton's method from `at`; none either if it strays further than `reach`.
  std::optional<BigComplex> critical_point(Inputs at, double reach);
  /// The z that the step takes to `image`, by Newton's method from `at`.
  std::optional<BigComplex> preimage(Inputs at, const BigComplex& image);

  /// Whether a small move of z changes the result by far less than itself. That holds at a branch point too.
  bool is_critical(const Inputs& at);

 private:
  [[nodiscard]] BigComplex small_move(Complex<double> direction) const;
  std::optional<BigComplex> value(const Inputs& at, const BigStep::Nudge* nudge = nullptr);
  std::optional<BigComplex> rate(const std::optional<BigComplex>& from, const std::optional<BigComplex>& to) const;
  /// The move of z that would undo `miss`, for a `function` of the inputs that gives `here` at `at`.
  template <class Function>
  std::optional<BigComplex> newton_move(const Inputs& at, const BigComplex& here, const BigComplex& miss,
                                        const Function& function);

  const TypedFormula& formula_;
  int phase_;
  long bits_;
  BigStep step_;
};

}  // namespace escapade
