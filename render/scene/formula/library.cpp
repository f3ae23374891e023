#include "render/scene/formula/library.h"

#include <algorithm>

#include "render/scene/formula/powers.h"

namespace escapade {

const LibraryFormula* library_formula(std::string_view name) {
  const auto* const found = std::ranges::find(library_formulas, as_id(name), &LibraryFormula::id);
  return found == library_formulas.end() ? nullptr : found;
}

const LibraryFormula* library_formula_with(std::string_view text) {
  const auto packed = [](std::string_view spaced) {
    std::string letters(spaced);
    std::erase_if(letters, [](char letter) { return letter == ' ' || letter == '*'; });
    return letters;
  };
  const auto* const found = std::ranges::find(library_formulas, packed(text),
                                              [&](const LibraryFormula& known) { return packed(known.text); });
  return found == library_formulas.end() ? nullptr : found;
}

}  // namespace escapade
