#include "render/scene/formula/formula.h"

#include <fmt/format.h>

#include <algorithm>
#include <mutex>

#include "render/scene/errors.h"
#include "render/scene/formula/library.h"
#include "render/scene/formula/recognition.h"
#include "render/scene/program/program.h"

namespace escapade {

struct Formula::LazyHomes {
  std::shared_ptr<const TypedFormula> formula;
  std::once_flag once;
  Homes homes;
};

Formula::Formula(const FormulaSpec& spec) {
  if (is_program(spec)) {
    program_ = std::make_shared<Program>(spec);
    homes_ = std::make_shared<LazyHomes>();
    // A plane turns a set inside out, and makes it larger.
    const View whole{{}, Decimal::parse(spec.plane == FormulaSpec().plane ? "1.25" : "0.6")};
    homes_->homes = {whole, {Decimal::parse("-0.8"), Decimal::parse("0.156")}, whole};
    return;
  }
  typed_ = std::make_shared<TypedFormula>(spec);
  if (const std::optional<FoldedPower> power = as_folded_power(*typed_)) {
    *this = *power;
    return;
  }
  double degree = 2;
  for (int phase = 0; phase < typed_->phases(); ++phase)
    degree = std::max(degree, typed_->power_law(phase).value_or(PowerLaw{}).degree);
  power_ = {static_cast<int>(std::lround(std::min<double>(degree, FoldedPower::most_power))), 0};
  homes_ = std::make_shared<LazyHomes>();
  homes_->formula = typed_;
}

const FoldedPower& Formula::power(std::string_view use) const {
  if (!is_power()) throw InputError(fmt::format("{} needs a formula of the kind z^n + c, with or without folds", use));
  return power_;
}

const Homes& Formula::homes() const {
  if (typed_) std::call_once(homes_->once, [this] { homes_->homes = find_homes(*homes_->formula); });
  return homes_->homes;
}

FormulaSpec Formula::spec() const {
  return typed_ ? typed_->spec() : program_ ? program_->spec() : FormulaSpec{expression_of(power_)};
}

Formula Formula::with_parameters(const Parameters& parameters) const {
  if (is_power() || parameters == spec().parameters) return *this;
  FormulaSpec changed = spec();
  changed.parameters = parameters;
  Formula formula(changed);
  formula.homes_ = homes_;
  return formula;
}

bool Formula::has_steps_of(const Formula& other) const {
  if (!program_ && !other.program_)
    return typed_ && other.typed_ ? typed_->spec().text == other.typed_->spec().text : *this == other;
  const FormulaSpec own = spec();
  const FormulaSpec theirs = other.spec();
  return own.text == theirs.text && own.plane == theirs.plane;
}

bool Formula::is_folded() const { return typed_ ? typed_->has(Op::abs) : power_.is_folded(); }

bool Formula::is_conformal() const { return typed_ ? typed_->is_holomorphic() : power_.is_conformal(); }

bool Formula::operator==(const Formula& other) const {
  if (typed_ == other.typed_ && program_ == other.program_) return power_ == other.power_;
  if (program_ && other.program_) return program_->spec() == other.program_->spec();
  return typed_ && other.typed_ && typed_->spec() == other.typed_->spec();
}

Formula hybrid_of(const std::vector<FoldedPower>& steps) {
  if (std::ranges::all_of(steps, [&steps](const FoldedPower& step) { return are_alike(step, steps[0]); }))
    return steps[0];
  std::string text;
  for (const FoldedPower& step : steps) text += (text.empty() ? "" : "; ") + step_text(by_name_if_any(step));
  return Formula(FormulaSpec{text});
}

std::vector<FoldedPower> steps_of_hybrid(const Formula& formula, std::string_view use) {
  if (formula.typed() == nullptr) return {formula.power(use)};
  if (const auto steps = as_folded_powers(*formula.typed())) return *steps;
  throw InputError(fmt::format("{} needs steps of the kind z^n + c, with or without folds, from 0", use));
}

std::string title_of(const Formula& formula) {
  if (formula.is_power()) return title_of(formula.power());
  if (formula.program() != nullptr && formula.program()->typed() == nullptr) return "Fractint formula";
  const std::string text = formula.spec().text;
  const LibraryFormula* const known = library_formula_with(text);
  return known != nullptr ? known->title : in_quotes(text);
}

std::string written_out(const Formula& formula) {
  if (formula.program() != nullptr && formula.program()->typed() == nullptr) return title_of(formula);
  return formula.is_power() ? written_out(formula.power()) : formula.spec().text;
}

}  // namespace escapade
