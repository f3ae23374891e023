// A formula that the user has typed, made ready to iterate.
#pragma once

#include <optional>

#include "render/scene/formula/big_step.h"
#include "render/scene/formula/evaluation.h"

namespace escapade {

/// Far out, a step is about 2^log2_factor z^degree.
struct PowerLaw {
  double degree;
  double log2_factor;
};

/// Immutable.
class TypedFormula {
 public:
  /// A parameter that has no value gets a usual one, and a value that has no parameter is dropped. Throws InputError,
  /// which is a FormulaError if it lies in the steps' text.
  explicit TypedFormula(FormulaSpec spec);

  [[nodiscard]] const FormulaSpec& spec() const { return spec_; }
  [[nodiscard]] int phases() const { return static_cast<int>(graphs_.size()) - 1; }

  // The phase after the last stands for the start.
  [[nodiscard]] const Graph& graph(int phase) const { return graphs_[phase]; }
  /// One for each node of the graph.
  [[nodiscard]] std::span<const Instruction> instructions(int phase) const {
    return std::span(instructions_).subspan(steps_[phase].first, steps_[phase].length);
  }
  [[nodiscard]] BigStep big_step(int phase, long bits) const { return {graphs_[phase], spec_.parameters, bits}; }
  [[nodiscard]] Evaluation<Complex<double>> rough_step(int phase) const {
    return {instructions(phase), [this](int place) { return narrowed(constants_[place]); }};
  }
  /// None if the step has no degree, as a sine has not.
  [[nodiscard]] const std::optional<PowerLaw>& power_law(int phase) const { return power_laws_[phase]; }

  // The parts of its Code.
  [[nodiscard]] std::span<const StepCode> steps() const { return steps_; }
  [[nodiscard]] std::span<const Instruction> instructions() const { return instructions_; }
  [[nodiscard]] std::span<const Wide<double>> constants() const { return constants_; }
  /// The most numbers that a reference keeps of a step.
  [[nodiscard]] std::uint32_t row_length() const { return row_length_; }

  /// Whether any step does, to something that varies.
  [[nodiscard]] bool has(Op op) const;
  /// Of the steps and the start.
  [[nodiscard]] bool is_holomorphic() const;

 private:
  void adopt_parameters();
  void add_step(const Graph& graph);

  FormulaSpec spec_;
  std::vector<Graph> graphs_;
  std::vector<std::optional<PowerLaw>> power_laws_;
  std::vector<StepCode> steps_;
  std::vector<Instruction> instructions_;
  std::vector<Wide<double>> constants_;
  std::uint32_t row_length_ = 0;
};

/// A value of c, and of zprev, at which nothing special happens in any formula that people write.
constexpr Complex<double> ordinary_c{0.3718281828, 0.2141592654};

}  // namespace escapade
