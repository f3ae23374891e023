// A formula that is run as statements: one in Fractint's language, or a typed one with a plane or a test of its own.
#pragma once

#include "render/scene/formula/typed_formula.h"
#include "render/scene/program/routine.h"

namespace escapade {

/// What a program takes from its scene.
struct ProgramSetting {
  SetKind set = SetKind::mandelbrot;
  Point c;
  double bailout = 2;

  bool operator==(const ProgramSetting&) const = default;
};

/// A typed formula that has the same orbits for the same pixels, and so goes to any depth.
struct PlainForm {
  FormulaSpec spec;
  SetKind set;
  double bailout;
};

/// Immutable.
class Program {
 public:
  /// Parameters are adopted as a typed formula's are. Throws InputError, which is a FormulaError if it lies in the
  /// text.
  explicit Program(FormulaSpec spec);

  [[nodiscard]] const FormulaSpec& spec() const { return spec_; }
  /// The formula before its plane and its test are applied. Null for one in Fractint's language.
  [[nodiscard]] const TypedFormula* typed() const { return typed_ ? &*typed_ : nullptr; }

  [[nodiscard]] Routine routine(const ProgramSetting& setting) const;
  /// For the pixels round `point`. None if it has variables or branches, or its test is no circle.
  [[nodiscard]] std::optional<PlainForm> plain_form(const ProgramSetting& setting, Complex<double> point) const;

 private:
  [[nodiscard]] std::optional<PlainForm> remapped(const TypedFormula& formula, const ProgramSetting& setting) const;

  FormulaSpec spec_;
  std::optional<TypedFormula> typed_;
  Graph plane_;
};

/// Whether the spec needs one.
bool is_program(const FormulaSpec& spec);

/// In the language of programs: that z has not passed `square`, the square of the bailout.
std::string test_text(BailoutTest test, double square);

}  // namespace escapade
