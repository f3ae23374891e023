// The one reader of numbers, for files, pasted text, fields and flags. It takes them as people write them, in any
// locale, and keeps every digit. Each function throws InputError, naming the value as `what`.
#pragma once

#include <cstdint>

#include "render/scene/decimal.h"

namespace escapade {

/// Typographic signs, spaces and raised digits become their ASCII forms.
std::string plain_signs(std::string_view text);

/// Such as -1.5, 4E+533, 40 000 000, 0,75, 2^70 or 3.2*10^24.
Decimal parse_number(std::string_view text, std::string_view what);
double parse_real(std::string_view text, std::string_view what);

struct WholeRange {
  std::int64_t least = -(std::int64_t{1} << 53);
  std::int64_t most = std::int64_t{1} << 53;
};

std::int64_t parse_whole(std::string_view text, std::string_view what, WholeRange range = {});

/// Such as -0.8+0.156i, 1 - 2j, i, (a, b), or a real number alone.
Point parse_complex(std::string_view text, std::string_view what);
/// Whether text that `parse_complex` takes has an imaginary part written out, even if that is 0.
bool has_two_parts(std::string_view text);

}  // namespace escapade
