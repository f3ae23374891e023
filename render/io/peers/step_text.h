// Makes a typed formula of operations on z that a file lists one by one.
#pragma once

#include <fmt/format.h>

#include "render/io/document.h"
#include "render/scene/formula/recognition.h"
#include "render/scene/limits.h"

namespace escapade {

/// An expression in z, which can stand as a factor.
class StepText {
 public:
  StepText() = default;
  explicit StepText(std::string_view text) : text_(fmt::format("({})", text)) {
    if (text_.size() > limits::formula_bytes) refuse("a formula of so many operations");
  }

  [[nodiscard]] StepText folded(bool re, bool im) const {
    if (re && im) return StepText("abs" + bracketed());
    if (re) return StepText(fmt::format("abs(re{0}) + i im{0}", bracketed()));
    return im ? StepText(fmt::format("re{0} + i abs(im{0})", bracketed())) : *this;
  }

  [[nodiscard]] StepText flipped(bool re, bool im) const {
    return re || im ? StepText((re ? "-" : "") + (re != im ? "conj" + bracketed() : text_)) : *this;
  }

  [[nodiscard]] StepText raised(double power) const {
    return power == 1 ? *this : StepText(fmt::format("{}^{}", text_, power));
  }

  [[nodiscard]] StepText joined(char sign, const StepText& other) const {
    return StepText(fmt::format("{} {} {}", text_, sign, other.text_));
  }

  [[nodiscard]] const std::string& text() const { return text_; }

 private:
  [[nodiscard]] std::string bracketed() const { return text_.starts_with('(') ? text_ : "(" + text_ + ")"; }

  std::string text_ = "z";
};

/// The steps take turns, and each adds c. Those that are only powers with folds go by their names.
inline Formula formula_of_steps(const std::vector<StepText>& steps) {
  std::string text;
  for (const StepText& step : steps) text += (text.empty() ? "" : "; ") + step.text() + " + c";
  Formula formula(FormulaSpec{text});
  if (formula.is_power()) return formula;
  const std::optional<std::vector<FoldedPower>> powers = as_folded_powers(*formula.typed());
  return powers ? hybrid_of(*powers) : formula;
}

}  // namespace escapade
