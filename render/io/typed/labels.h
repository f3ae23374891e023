// Finds the numbers in text that people have typed, and the words that say what each of them is.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace escapade {

enum class Meaning : std::uint8_t {
  none,
  re,
  im,
  centre,
  c_re,
  c_im,
  c,
  iterations,
  rotation,
  power,
  period,
  bailout,
  zoom,
  radius,
  height,
  width,
  unclear_size,  ///< Programs use the word for a radius, a width or a zoom.
};

struct LabelledValue {
  Meaning meaning = Meaning::none;
  std::string label;
  std::string value;
  /// A colon or an equals sign joins them, so it is no chance meeting of a word and a number.
  bool is_explicit = false;
  std::string next_word;  ///< Which may be its unit.
};

/// In a plain text.
inline bool is_letter(char letter) { return letter >= 'a' && letter <= 'z'; }

/// In lower case, with plain signs and with wrapped digits joined.
std::string plain_text(std::string_view text);

/// In the order of a plain text, and without sizes in pixels. Throws InputError if there are too many.
std::vector<LabelledValue> find_values(std::string plain);

/// Of the words just before a number.
Meaning meaning_of(std::string_view words);

/// Puts the digits of long numbers that were wrapped back on one line. Throws InputError for any other line of digits
/// that follows a number, since dropping it could cut the number short.
std::string unwrap_digits(std::string_view text);

}  // namespace escapade
