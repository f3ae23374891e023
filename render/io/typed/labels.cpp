#include "render/io/typed/labels.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>

#include "render/io/text/numbers.h"
#include "render/io/text/text.h"

namespace escapade {
namespace {

constexpr std::size_t most_values = 10'000;
constexpr std::size_t longest_label = 48;
/// Nobody wraps a number that has fewer places than this.
constexpr std::size_t least_wrapped_places = 10;

bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }

bool is_any(char letter, std::string_view set) { return set.find(letter) != nowhere; }
char at(std::string_view text, std::size_t index) { return index < text.size() ? text[index] : '\0'; }

struct Vocabulary {
  Meaning meaning;
  std::string_view words;
};

constexpr auto vocabulary = std::to_array<Vocabulary>(
    {{Meaning::re, " re real x centerx centrex xcenter xcentre xc x0 "},
     {Meaning::im, " im imag imaginary img y centery centrey ycenter ycentre yc y0 "},
     {Meaning::centre, " centre center centred centered location position coordinates coords point "},
     {Meaning::c_re, " cx cr cre "},
     {Meaning::c_im, " cy ci cim "},
     {Meaning::c, " c constant seed parameter "},
     {Meaning::iterations, " iterations iteration iters iter maxiter maxiters maxiterations "},
     {Meaning::rotation, " rotation rotate rotated angle "},
     {Meaning::power, " power exponent degree multibrot multicorn "},
     {Meaning::period, " period "},
     {Meaning::bailout, " bailout "},
     {Meaning::zoom, " zoom zoomed zoomfactor magnification magnified magnify magn mag "},
     {Meaning::radius, " radius r "},
     {Meaning::height, " diameter height "},
     {Meaning::width, " width "},
     {Meaning::unclear_size, " size scale "}});

constexpr std::string_view fillers =
    " is are was of at on to in by a about around part value level factor depth limit count coordinate coord axis ";

/// Whether a sign or a bracket at `start` leads to a number.
bool starts_value(std::string_view text, std::size_t start) {
  const char before = start > 0 ? text[start - 1] : ' ';
  if (is_digit(before) || (is_letter(before) && text[start] != '(')) return false;
  std::size_t next = start;
  if (is_any(at(text, next), "([")) next += at(text, next + 1) == ' ' ? 2 : 1;
  if (is_any(at(text, next), "+-")) next += at(text, next + 1) == ' ' ? 2 : 1;
  if (at(text, next) == '.') ++next;
  const bool follows_equals =
      trim(text.substr(start - std::min<std::size_t>(start, 3), std::min<std::size_t>(start, 3))).ends_with('=');
  const bool is_lone_unit = at(text, next) == 'i' && !is_letter(at(text, next + 1)) && follows_equals;
  return is_digit(at(text, next)) || is_lone_unit;
}

/// Whether the letter at `index` belongs to the number before it, and not to the next word.
bool letter_continues(std::string_view text, std::size_t index) {
  const std::string_view after = trim(text.substr(index + 1, 8));
  const bool is_alone = !is_letter(at(text, index + 1));
  if (text[index] == 'e') return is_alone && is_digit(at(after, is_any(at(after, 0), "+-") ? 1 : 0));
  if (text[index] == 'x' && (after.starts_with("10^") || after.starts_with("2^"))) return true;
  if (is_any(text[index], "ij")) return is_alone && !is_any(at(after, 0), ":=");
  // Any other letter that touches the digits stays with them, so that "4k" is not read as 4.
  return is_digit(text[index - 1]);
}

/// The end of the number or pair that begins at `start`.
std::size_t end_of_value(std::string_view text, std::size_t start, Meaning meaning) {
  const bool may_be_pair = meaning == Meaning::centre || meaning == Meaning::c;
  int depth = 0;
  int commas = 0;
  std::size_t end = start;
  for (; end < text.size(); ++end) {
    const char letter = text[end];
    if (is_any(letter, "([{") && end != start && text[end - 1] != '^') break;
    depth += is_any(letter, "([{") ? 1 : is_any(letter, ")]}") ? -1 : 0;
    const bool ends_item = letter == ';' || (is_any(letter, ",.") && is_any(at(text, end + 1), " \n"));
    const bool has_unit = text.substr(start, end - start).ends_with('i');
    if (ends_item && depth == 0 && (letter == '.' || !may_be_pair || has_unit || ++commas > 1)) break;
    if (depth < 0 || (is_letter(letter) ? end > start && !letter_continues(text, end)
                                        : !is_digit(letter) && !is_any(letter, " .,;+-*^_'()[]{}/%")))
      break;
  }
  while (end > start + 1 && is_any(text[end - 1], " .,;+-*_'/")) --end;
  return end;
}

/// Takes in a word such as "million" that follows the number.
std::size_t take_multiplier(std::string_view rest, std::string& value) {
  constexpr std::array<std::string_view, 5> names{" thousand", " million", " billion", " trillion", " quadrillion"};
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (!rest.starts_with(names[i])) continue;
    value += fmt::format("*10^{}", 3 * (i + 1));
    return names[i].size();
  }
  return 0;
}

LabelledValue labelled_by(std::string_view before) {
  before = before.substr(before.size() - std::min(before.size(), longest_label));
  const std::size_t end = before.find_last_not_of(" \t\n:=|\"'*~`,") + 1;
  const std::string_view joint = before.substr(end);
  const bool is_explicit = joint.find_first_of(":=|\t") != nowhere;
  const std::string_view label = before.substr(0, end).substr(before.substr(0, end).rfind('\n') + 1);
  if (joint.find('\n') != nowhere && !is_explicit) return {};
  return {meaning_of(label), std::string(trim(label)), "", is_explicit};
}

/// As in "800 iterations".
Meaning meaning_from_next_word(std::string_view rest) {
  const std::string_view word = rest.substr(0, rest.find_first_not_of("abcdefghijklmnopqrstuvwxyz", 1));
  const std::string_view after = trim(rest.substr(word.size(), 8));
  const Meaning meaning = word.starts_with(' ') ? meaning_of(word) : Meaning::none;
  const bool is_label = is_any(at(after, 0), ":=") || is_digit(at(after, 0));
  return !is_label && (meaning == Meaning::iterations || meaning == Meaning::zoom) ? meaning : Meaning::none;
}

/// A whole width or height from this on is in pixels.
constexpr long least_pixels = 16;

/// The length of the count of pixels that `text` starts with, or 0.
std::size_t pixel_count_length(std::string_view text) {
  long count = 0;
  const auto length =
      static_cast<std::size_t>(std::from_chars(text.data(), text.data() + text.size(), count).ptr - text.data());
  const bool goes_on = is_any(at(text, length), ".,e^") && is_digit(at(text, length + 1));
  return count >= least_pixels && !goes_on ? length : 0;
}

/// Blanks the likes of "800 x 600", whose x would pass for a label.
void blank_pixel_sizes(std::string& text) {
  const std::string_view view = text;
  for (std::size_t start = 0; start < view.size(); ++start) {
    if (!is_digit(view[start]) || (start > 0 && (is_digit(view[start - 1]) || is_any(view[start - 1], ".^-+"))))
      continue;
    const std::size_t width = pixel_count_length(view.substr(start));
    const std::size_t sign = view.find_first_not_of(' ', start + width);
    if (width == 0 || sign == nowhere || (view[sign] != 'x' && !view.substr(sign).starts_with("by"))) continue;
    const std::size_t second = std::min(view.find_first_not_of(' ', sign + (view[sign] == 'x' ? 1 : 2)), view.size());
    const std::size_t height = pixel_count_length(view.substr(second));
    const Meaning label = labelled_by(view.substr(0, start)).meaning;
    if (height > 0 && (label == Meaning::none || label >= Meaning::height))
      std::fill_n(&text[start], second + height - start, '~');
  }
}

bool is_in_pixels(const LabelledValue& found) {
  if (found.meaning != Meaning::height && found.meaning != Meaning::width) return false;
  const std::size_t length = pixel_count_length(found.value);
  return length > 0 && found.value.find_first_not_of("px", length) == nowhere;
}

}  // namespace

Meaning meaning_of(std::string_view words_before) {
  std::string spaced = lowercase(words_before);
  std::ranges::replace_if(spaced, [](char letter) { return !is_letter(letter) && !is_digit(letter); }, ' ');
  std::vector<std::string_view> list = words(spaced);
  std::erase_if(list, [](std::string_view word) { return is_among(word, fillers) || word == "the"; });
  const auto from_end = [&list](std::size_t back) {
    const auto has_it = [&](const Vocabulary& entry) {
      return back < list.size() && is_among(list[list.size() - 1 - back], entry.words);
    };
    const auto* const found = std::ranges::find_if(vocabulary, has_it);
    return found == vocabulary.end() ? Meaning::none : found->meaning;
  };
  const std::string_view qualifier = list.size() > 1 ? list[list.size() - 2] : "";
  if (is_among(qualifier, " escape bailout ") && from_end(0) == Meaning::radius) return Meaning::bailout;
  if (is_among(qualifier, " escape bailout pixel file light slope ")) return Meaning::none;
  // "Re(c)", "c real", "centre x" and "x centre".
  const auto is_pair = [&](Meaning a, Meaning b) {
    return (from_end(0) == a && from_end(1) == b) || (from_end(0) == b && from_end(1) == a);
  };
  if (is_pair(Meaning::re, Meaning::c) || (qualifier == "julia" && from_end(0) == Meaning::re)) return Meaning::c_re;
  if (is_pair(Meaning::im, Meaning::c) || (qualifier == "julia" && from_end(0) == Meaning::im)) return Meaning::c_im;
  if (is_pair(Meaning::re, Meaning::im)) return Meaning::centre;
  if (is_pair(Meaning::re, Meaning::centre)) return Meaning::re;
  if (is_pair(Meaning::im, Meaning::centre)) return Meaning::im;
  return from_end(0);
}

std::string plain_text(std::string_view text) {
  return replaced(lowercase(plain_signs(unwrap_digits(text))), "**", "^");
}

std::vector<LabelledValue> find_values(std::string plain) {
  blank_pixel_sizes(plain);
  const std::string_view text = plain;
  std::vector<LabelledValue> values;
  for (std::size_t start = 0, last_end = 0; start < text.size(); ++start) {
    if (!starts_value(text, start)) continue;
    LabelledValue found = labelled_by(text.substr(last_end, start - last_end));
    last_end = end_of_value(text, start, found.meaning);
    found.value = text.substr(start, last_end - start);
    last_end += take_multiplier(text.substr(last_end), found.value);
    if (found.meaning == Meaning::none) found.meaning = meaning_from_next_word(text.substr(last_end));
    const std::string_view rest = trim(text.substr(last_end, longest_label));
    found.next_word = rest.substr(0, rest.find_first_of(" \t\n,.;:=)"));
    if (!is_in_pixels(found)) values.push_back(std::move(found));
    if (values.size() > most_values) throw InputError(fmt::format("it has more than {} numbers", most_values));
    start = last_end - 1;
  }
  return values;
}

std::string unwrap_digits(std::string_view text) {
  std::string result;
  std::size_t places = 0;  // Of the number that the text so far ends in.
  bool ends_in_value = false;
  for (const std::string_view whole_line : split(text, '\n')) {
    std::string_view line = trim(whole_line);
    if (line.empty()) continue;
    if (line.ends_with('\\') && is_digit(at(line, line.size() - 2))) line.remove_suffix(1);
    const std::size_t run = std::min(line.find_first_not_of("0123456789"), line.size());
    const bool is_only_digits = run > 0 && line.find_first_not_of("0123456789 eE+-i,\"") == nowhere;
    const bool goes_on =
        places >= least_wrapped_places && run > 0 && (is_only_digits || run >= 4) && at(line, run) != '.';
    if (is_only_digits && ends_in_value && !goes_on)
      throw InputError(
          fmt::format("the line {} has no label; if it continues a number, join the two", in_quotes(line)));
    if (!goes_on && !result.empty()) result += '\n';
    result += line;
    const std::size_t last_other = line.find_last_not_of("0123456789 ");
    if (last_other != nowhere) {
      places = line[last_other] == '.' ? line.size() - last_other - 1 : 0;
    } else if (!goes_on) {
      places = 0;
    }
    ends_in_value = is_digit(line.back()) && (goes_on || line.find_first_of(":=") != nowhere);
  }
  return result;
}

}  // namespace escapade
