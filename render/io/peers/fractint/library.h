// Finds the formulas and the palettes that an entry names.
#pragma once

#include "render/io/document.h"

namespace escapade {

struct NamedFormula {
  std::string name;  ///< With any "frm:" before it.
  std::string text;  ///< As a program, with its comments.
};

/// The entries of a .frm file, or of a .par file that has formulas among its own.
std::vector<NamedFormula> formulas_in(std::string_view text);

/// What mail has done to a text is undone: quotation marks before its lines, and quoted-printable codes.
std::string without_mail_damage(std::string_view text);

class FormulaLibrary {
 public:
  explicit FormulaLibrary(const OpenContext& context) : context_(context) {}

  /// From `own_text` if that has it, then from a file of that name, and then from any .frm. Throws InputError.
  [[nodiscard]] std::string formula(std::string_view name, std::string_view file, std::string_view own_text) const;

  /// The text of a palette's file. Throws InputError.
  [[nodiscard]] std::string palette(std::string_view file) const;

 private:
  /// Beside the entry's own file first, and then in the search path and its subfolders.
  [[nodiscard]] std::vector<std::filesystem::path> files() const;
  [[nodiscard]] std::string places_searched() const;

  const OpenContext& context_;
};

}  // namespace escapade
