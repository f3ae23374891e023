// A typed formula's Code in both precisions, and the part of a view that needs no reference.
#pragma once

#include <array>

#include "render/math/typed/view.h"
#include "render/reference/typed/block.h"
#include "render/scene/formula/orbits.h"

namespace escapade {

class CodeBlock {
 public:
  /// A direct loop halts within the square root of `asymptote_norm` of the asymptote.
  explicit CodeBlock(const Iteration& iteration, Complex<double> asymptote = {}, double asymptote_norm = -1);

  [[nodiscard]] std::span<const std::byte> bytes() const { return block_.bytes(); }

  /// As it lies in a copy of the block at `base`.
  template <Hardware T>
  [[nodiscard]] Code<T> code(const std::byte* base) const {
    const Numbers& numbers = numbers_[std::is_same_v<T, double> ? 1 : 0];
    return {steps_.in<StepCode>(base), instructions_.in<Instruction>(base), numbers.constants.in<Wide<T>>(base),
            numbers.loop_constants.in<T>(base)};
  }

 private:
  struct Numbers {
    Block::Place constants;
    Block::Place loop_constants;
  };

  Block block_;
  Block::Place steps_;
  Block::Place instructions_;
  std::array<Numbers, 2> numbers_;
};

/// It lacks its code, its plane and its channels.
template <class View>
View typed_view(const Iteration& iteration, std::int64_t limit) {
  using Own = typename View::Own;
  constexpr int usual_run_length = 32;
  const TypedFormula& formula = iteration.formula;
  View view{};
  view.known_c = complex_from<Own>(iteration.c.to_complex());
  view.bailout_norm = static_cast<Own>(formula.spec().has_bailout ? squared(iteration.bailout) : 0);
  view.converge_norm = static_cast<Own>(squared(formula.spec().converge));
  view.limit = limit;
  view.phases = formula.phases();
  view.run_length = std::max(usual_run_length / view.phases, 1) * view.phases;
  view.columns = formula.is_holomorphic() ? 1 : 2;
  view.set = iteration.set;
  view.reads_prev = formula.has(Op::zprev);
  return view;
}

}  // namespace escapade
