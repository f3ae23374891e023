// Finds the formula that a typed text names.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace escapade {

struct MentionedFormula {
  std::optional<std::uint32_t> folds;
  std::optional<std::int64_t> power;

  /// Throws InputError if it has another already.
  void set_power(std::int64_t value);
};

/// `plain` is from `plain_text`. A step such as "z^3 + c" is blanked in it, so that its numbers are not read again.
/// Throws InputError for a formula that Escapade lacks, for two, and for a word that may or may not name one.
MentionedFormula take_formula(std::string& plain);

}  // namespace escapade
