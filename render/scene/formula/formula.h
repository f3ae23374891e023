// A scene's formula: a power with its folds, which has tuned paths; any other step that the user has typed; or a
// program.
#pragma once

#include <memory>
#include <vector>

#include "render/scene/formula/formula_spec.h"
#include "render/scene/formula/homes.h"
#include "render/scene/formula/powers.h"

namespace escapade {

class Program;

/// Cheap to copy.
class Formula {
 public:
  Formula() = default;
  Formula(const FoldedPower& power) : power_(power) {}  // NOLINT(*-explicit-*): it is one kind of formula.
  Formula(int degree, std::uint32_t folds) : power_(degree, folds) {}
  /// One that only spells a power and its folds becomes that. Throws InputError.
  explicit Formula(const FormulaSpec& spec);

  // It is one of these three.
  [[nodiscard]] bool is_power() const { return !typed_ && !program_; }
  [[nodiscard]] const TypedFormula* typed() const { return typed_.get(); }
  [[nodiscard]] const Program* program() const { return program_.get(); }

  /// For what only a power has. Throws InputError for any other, saying that `use` needs one.
  [[nodiscard]] const FoldedPower& power(std::string_view use = "this") const;
  /// Not for a power.
  [[nodiscard]] const Homes& homes() const;

  [[nodiscard]] FormulaSpec spec() const;
  /// It keeps its homes, so that the map of c holds still. Throws InputError.
  [[nodiscard]] Formula with_parameters(const Parameters& parameters) const;
  /// Whether they differ at most in their parameters, their starts and their tests.
  [[nodiscard]] bool has_steps_of(const Formula& other) const;

  /// For a typed formula, the highest of its steps', rounded, and within the range of the powers.
  [[nodiscard]] int degree() const { return power_.degree(); }
  [[nodiscard]] bool is_quadratic() const { return is_power() && power_.is_quadratic(); }
  [[nodiscard]] bool is_folded() const;
  [[nodiscard]] bool is_conformal() const;
  /// The power itself, or for a typed formula the plain one of its degree.
  [[nodiscard]] const FoldedPower& nearest_power() const { return power_; }

  bool operator==(const Formula& other) const;

 private:
  struct LazyHomes;

  FoldedPower power_;
  std::shared_ptr<const TypedFormula> typed_;
  std::shared_ptr<const Program> program_;
  std::shared_ptr<LazyHomes> homes_;
};

/// Takes these steps in turn. There must be some. Throws InputError.
Formula hybrid_of(const std::vector<FoldedPower>& steps);
/// The reverse. Throws InputError for a formula of any other steps, saying that `use` needs such.
std::vector<FoldedPower> steps_of_hybrid(const Formula& formula, std::string_view use);

/// Such as "Burning Ship" or "Nova". One without a name is called by its text.
std::string title_of(const Formula& formula);
/// The step itself, as people write it.
std::string written_out(const Formula& formula);

}  // namespace escapade
