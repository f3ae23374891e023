#include "render/reference/typed/code_block.h"

namespace escapade {

CodeBlock::CodeBlock(const Iteration& iteration, Complex<double> asymptote, double asymptote_norm)
    : steps_(block_.add(iteration.formula.steps())), instructions_(block_.add(iteration.formula.instructions())) {
  const FormulaSpec& tests = iteration.formula.spec();
  const auto add = [&]<class T>(T) -> Numbers {
    const double most_norm = tests.has_bailout ? squared(iteration.bailout) : power_of_two<T>(3 * loop_range<T>);
    std::vector numbers{most_norm, squared(tests.converge), asymptote.re, asymptote.im, asymptote_norm};
    for (const Wide<double> constant : iteration.formula.constants()) {
      // One that is out of range must spoil the loop's step, so that a careful one is taken.
      const bool is_in_range = is_zero(constant) || std::abs(constant.exponent) < 3 * loop_range<T>;
      numbers.insert(numbers.end(), {is_in_range ? narrowed(constant).re : NAN, narrowed(constant).im});
    }
    return {block_.add(iteration.formula.constants(), wide_from<T, double>),
            block_.add(numbers, [](double number) { return static_cast<T>(number); })};
  };
  numbers_ = {add(float{}), add(double{})};
}

}  // namespace escapade
