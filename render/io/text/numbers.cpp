#include "render/io/text/numbers.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <optional>

#include "render/io/text/text.h"

namespace escapade {
namespace {

constexpr std::string_view digits = "0123456789";
/// Of a power such as 2^70.
constexpr double most_power_digits = 1e6;
constexpr int fractional_power_digits = 12;

bool is_digits(std::string_view text) { return !text.empty() && text.find_first_not_of(digits) == nowhere; }

std::string_view without_brackets(std::string_view text) {
  text = trim(text);
  const auto is_within = [text](char open, char close) {
    return text.starts_with(open) && text.ends_with(close) && text.find(open, 1) >= text.find(close) - 1 &&
           text.find(close) == text.size() - 1;
  };
  return is_within('(', ')') || is_within('{', '}') || is_within('[', ']') ? trim(text.substr(1, text.size() - 2))
                                                                           : text;
}

/// The digits before the decimal mark, which may be in threes.
std::optional<std::string> whole_digits(std::string_view text) {
  const std::size_t gap = text.find_first_not_of(digits);
  if (gap == nowhere) return std::string(text);
  if (gap == 0 || gap > 3 || text[0] == '0' || std::string_view(" ,.'").find(text[gap]) == nowhere) return std::nullopt;
  std::string joined;
  for (const std::string_view group : split(text, text[gap])) {
    if (!is_digits(group) || (!joined.empty() && group.size() != 3)) return std::nullopt;
    joined += group;
  }
  return joined;
}

/// The digits after it, which may be in groups of one length.
std::optional<std::string> fraction_digits(std::string_view text) {
  const std::vector<std::string_view> groups = words(text);
  std::string joined;
  for (std::size_t i = 0; i < groups.size(); ++i) {
    const std::size_t length = groups[0].size();
    const bool fits = i + 1 < groups.size() ? groups[i].size() == length && length >= 3 : groups[i].size() <= length;
    if (!fits || !is_digits(groups[i]) || text[0] == ' ') return std::nullopt;
    joined += groups[i];
  }
  return joined;
}

/// Reads the parts of one number. They are lower case, with plain signs.
class NumberReader {
 public:
  NumberReader(std::string_view shown, std::string_view what) : shown_(trim(shown)), what_(what) {}

  [[nodiscard]] Decimal number(std::string_view text) const {
    text = trim(text);
    const bool is_negative = text.starts_with('-');
    if (is_negative || text.starts_with('+')) text = trim(text.substr(1));
    const Decimal size = magnitude(text);
    return is_negative ? -size : size;
  }

 private:
  [[noreturn]] void fail() const {
    throw InputError(fmt::format("{} must be a decimal number, not {}", what_, in_quotes(shown_)));
  }

  [[nodiscard]] Decimal magnitude(std::string_view text) const {
    const std::size_t caret = text.find('^');
    if (caret == nowhere) return scientific(text);
    const std::size_t times = text.substr(0, caret).find_first_of("*x");
    const std::size_t base = times == nowhere ? 0 : times + 1;
    const Decimal factor = times == nowhere ? Decimal(1) : scientific(trim(text.substr(0, times)));
    return factor * power(trim(text.substr(base, caret - base)), without_brackets(text.substr(caret + 1)));
  }

  [[nodiscard]] Decimal scientific(std::string_view text) const {
    const std::size_t letter = text.find('e');
    const std::string mantissa = plain_mantissa(trim(text.substr(0, letter)));
    if (letter == nowhere) return Decimal::parse(mantissa, what_);
    const std::string_view exponent = trim(text.substr(letter + 1));
    if (!is_digits(exponent.substr(exponent.starts_with('-') || exponent.starts_with('+') ? 1 : 0))) fail();
    return Decimal::parse(fmt::format("{}e{}", mantissa, exponent), what_);
  }

  /// With a full stop for its decimal mark, and no groups.
  [[nodiscard]] std::string plain_mantissa(std::string_view text) const {
    std::size_t mark = text.find_last_of(".,");
    const bool only_groups = mark != nowhere && text.find(text[mark]) != mark;
    if (only_groups) mark = nowhere;
    if (mark != nowhere && text[mark] == ',' && text.find_first_not_of(digits) == mark) {
      if (const auto thousands = whole_digits(text)) {
        throw InputError(fmt::format("{} is {}, which can be read two ways: write {} or {}.{}", what_,
                                     in_quotes(shown_), *thousands, text.substr(0, mark), text.substr(mark + 1)));
      }
    }
    const auto whole = whole_digits(text.substr(0, mark));
    const auto fraction = fraction_digits(mark == nowhere ? "" : text.substr(mark + 1));
    const bool has_stray_comma = text.starts_with(',') || text.ends_with(',');
    if (!whole || !fraction || (whole->empty() && fraction->empty()) || has_stray_comma) fail();
    return *whole + "." + *fraction;
  }

  /// Exact wherever the result has an end.
  [[nodiscard]] Decimal power(std::string_view base_text, std::string_view exponent_text) const {
    const bool is_down = exponent_text.starts_with('-');
    if (is_down || exponent_text.starts_with('+')) exponent_text.remove_prefix(1);
    const Decimal exponent = scientific(exponent_text);
    Decimal base = scientific(base_text);
    if (base.places() != 0 || base < Decimal(2) || Decimal(1000) < base) fail();
    const double log2_size = std::log2(base.to_double()) * exponent.to_double();
    if (!(log2_size / std::log2(10.0) <= most_power_digits))
      throw InputError(fmt::format("{} is past the limit of {} digits or powers of ten", what_, most_power_digits));
    if (exponent.places() != 0 || (is_down && base != Decimal(2) && base != Decimal(10)))
      return Decimal::significant(wide_exp2(is_down ? -log2_size : log2_size), fractional_power_digits);
    if (is_down) base = Decimal::parse(base == Decimal(2) ? "0.5" : "0.1");
    Decimal result(1);
    for (auto left = static_cast<long>(exponent.to_double()); left > 0; left /= 2, base = base * base) {
      if (left % 2 == 1) result = result * base;
    }
    return result;
  }

  std::string_view shown_;
  std::string_view what_;
};

std::string prepared(std::string_view text) {
  std::string plain = lowercase(plain_signs(text));
  std::erase(plain, '_');
  return plain;
}

/// The text of each part of a complex number.
struct Parts {
  std::string re = "0";
  std::optional<std::string> im;
};

/// `term` without its i, if it has one.
std::optional<std::string> imaginary_factor(std::string_view term) {
  const std::size_t unit = term.find_first_of("ij");
  if (unit == nowhere) return std::nullopt;
  std::string_view before = trim(term.substr(0, unit));
  std::string_view after = trim(term.substr(unit + 1));
  if (before.ends_with('*')) before.remove_suffix(1);
  if (after.starts_with('*')) after.remove_prefix(1);
  const bool comes_first = before.empty() || before == "+" || before == "-";
  if (comes_first) return fmt::format("{}{}", before, after.empty() ? "1" : after);
  // Left whole, a term with its i in the middle is refused as a number.
  return std::string(after.empty() ? before : term);
}

Parts split_sum(std::string text) {
  // "a + -bi" is how programs print it.
  for (const std::string_view signs : {"+ -", "+-"}) text = replaced(text, signs, "-");
  std::size_t sign = text.find_first_of("+-", 1);
  while (sign != nowhere && std::string_view("e^({").find(text[sign - 1]) != nowhere)
    sign = text.find_first_of("+-", sign + 1);
  if (sign == nowhere) return {"0", imaginary_factor(text)};
  std::string first = text.substr(0, sign);
  std::string second = text.substr(sign);
  if (imaginary_factor(first)) std::swap(first, second);
  return {first, imaginary_factor(second)};
}

Parts split_parts(std::string_view whole_text, std::string_view what) {
  const std::string plain = prepared(whole_text);
  const std::string_view text = without_brackets(plain);
  const auto pair_at = [text](std::size_t at) {
    const std::string_view second = text.substr(at + 1);
    return Parts{std::string(text.substr(0, at)), imaginary_factor(second).value_or(std::string(second))};
  };
  for (const std::string_view separator : {";", ", ", ",-", ",+", "\t", "\n"}) {
    if (const std::size_t at = text.find(separator); at != nowhere) return pair_at(at);
  }
  const bool has_one_comma = std::ranges::count(text, ',') == 1;
  if (has_one_comma && (text.find('.') != nowhere || text.size() != trim(plain).size())) return pair_at(text.find(','));
  const std::vector<std::string_view> runs = words(text);
  const bool has_sum = text.find_first_of("+-", 1) != nowhere;
  if (text.find_first_of("ij") != nowhere && (has_sum || runs.size() != 2 || runs[1].size() == 1))
    return split_sum(std::string(text));
  const bool second_is_a_group = runs.size() == 2 && is_digits(runs[1]) && runs[0].find('.') != nowhere &&
                                 runs[0].size() - runs[0].find('.') > 3 && runs[1] != "0";
  if (runs.size() == 2 && !second_is_a_group) return pair_at(runs[0].size());
  if (has_one_comma) {
    throw InputError(fmt::format("{} is {}, which can be one number or two: write it as a+bi, with full stops", what,
                                 in_quotes(trim(whole_text))));
  }
  return {std::string(text), std::nullopt};
}

}  // namespace

std::string plain_signs(std::string_view text) {
  // Minus and dashes; times and dots; narrow spaces; the Swiss mark for thousands; marks that take no room.
  constexpr auto signs = std::to_array<std::pair<std::string_view, std::string_view>>(
      {{"\u2212", "-"}, {"\u2013", "-"},   {"\u2014", "-"},    {"\u2010", "-"}, {"\u2011", "-"}, {"\u2012", "-"},
       {"\uff0d", "-"}, {"\u00d7", "x"},   {"\u00b7", "*"},    {"\u22c5", "*"}, {"\u00a0", " "}, {"\u2009", " "},
       {"\u202f", " "}, {"\u2007", " "},   {"\u2019", "'"},    {"\u200b", ""},  {"\u200e", ""},  {"\u00ad", ""},
       {"\u2248", "="}, {"\u2026", "..."}, {"\U0001d456", "i"}});
  constexpr auto raised = std::to_array<std::string_view>(
      {"\u2070", "\u00b9", "\u00b2", "\u00b3", "\u2074", "\u2075", "\u2076", "\u2077", "\u2078", "\u2079", "\u207b"});
  std::string plain;
  for (bool is_raised = false; !text.empty();) {
    const auto is_next = [text](std::string_view sign) { return text.starts_with(sign); };
    const bool is_ascii = static_cast<unsigned char>(text[0]) < 0x80;
    const auto* const sign =
        is_ascii ? signs.end() : std::ranges::find_if(signs, is_next, [](auto pair) { return pair.first; });
    const auto* const digit = is_ascii ? raised.end() : std::ranges::find_if(raised, is_next);
    const bool was_raised = std::exchange(is_raised, digit != raised.end());
    if (is_raised) {
      plain += fmt::format("{}{}", was_raised ? "" : "^", "0123456789-"[digit - raised.begin()]);
      text.remove_prefix(digit->size());
    } else if (sign != signs.end()) {
      plain += sign->second;
      text.remove_prefix(sign->first.size());
    } else {
      plain += text[0];
      text.remove_prefix(1);
    }
  }
  return plain;
}

Decimal parse_number(std::string_view text, std::string_view what) {
  return NumberReader(text, what).number(replaced(prepared(text), "**", "^"));
}

double parse_real(std::string_view text, std::string_view what) {
  const double value = parse_number(text, what).to_double();
  if (!std::isfinite(value)) throw InputError(fmt::format("{} is too large: {}", what, in_quotes(text)));
  return value;
}

std::int64_t parse_whole(std::string_view text, std::string_view what, WholeRange range) {
  const Decimal value = parse_number(text, what);
  if (value.places() != 0) throw InputError(fmt::format("{} must be a whole number, not {}", what, in_quotes(text)));
  const double rounded = value.to_double();
  if (rounded < static_cast<double>(range.least) || rounded > static_cast<double>(range.most))
    throw InputError(
        fmt::format("{} must be from {} to {}, not {}", what, range.least, range.most, in_quotes(trim(text))));
  return static_cast<std::int64_t>(rounded);
}

Point parse_complex(std::string_view text, std::string_view what) {
  const Parts parts = split_parts(text, what);
  try {
    return {parse_number(parts.re, "its real part"), parse_number(parts.im.value_or("0"), "its imaginary part")};
  } catch (const InputError& error) {
    throw InputError(fmt::format("{} must be a complex number such as -0.8+0.156i, not {}: {}", what,
                                 in_quotes(trim(text)), error.what()));
  }
}

bool has_two_parts(std::string_view text) { return split_parts(text, "the number").im.has_value(); }

}  // namespace escapade
