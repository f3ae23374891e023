#include "render/io/labels.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "render/io/numbers.h"
#include "render/io/text.h"

namespace escapade {
namespace {

constexpr std::size_t nowhere = std::string_view::npos;
constexpr std::size_t most_values = 10'000;
constexpr std::size_t longest_label = 48;
/// Nobody wraps a number that has fewer places than this.
constexpr std::size_t least_wrapped_places = 10;

bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }
bool is_letter(char letter) { return letter >= 'a' && letter <= 'z'; }
bool is_any(char letter, std::string_view set) { return set.find(letter) != nowhere; }
char at(std::string_view text, std::size_t index) { return index < text.size() ? text[index] : '\0'; }

/// `list` is words between spaces.
bool is_among(std::string_view word, std::string_view list) { return list.find(fmt::format(" {} ", word)) != nowhere; }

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
     {Meaning::iterations, " iterations iteration iters iter maxiter maxiters maxiterations itertypefull "},
     {Meaning::rotation, " rotation rotate rotated angle "},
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
  if (is_among(qualifier, " escape bailout image picture pixel window file light slope ")) return Meaning::none;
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

std::vector<LabelledValue> find_values(std::string_view original) {
  const std::string plain = replaced(lowercase(plain_signs(unwrap_digits(original))), "**", "^");
  const std::string_view text = plain;
  std::vector<LabelledValue> values;
  for (std::size_t start = 0, last_end = 0; start < text.size(); ++start) {
    if (!starts_value(text, start)) continue;
    LabelledValue found = labelled_by(text.substr(last_end, start - last_end));
    last_end = end_of_value(text, start, found.meaning);
    found.value = text.substr(start, last_end - start);
    last_end += take_multiplier(text.substr(last_end), found.value);
    if (found.meaning == Meaning::none) found.meaning = meaning_from_next_word(text.substr(last_end));
    values.push_back(std::move(found));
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
