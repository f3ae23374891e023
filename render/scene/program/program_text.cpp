#include "render/scene/program/program_text.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

#include "render/scene/limits.h"

namespace escapade {
namespace {

constexpr std::string_view digits = "0123456789";
constexpr std::string_view name_letters = "abcdefghijklmnopqrstuvwxyz_0123456789";

bool is_one_of(char letter, std::string_view letters) { return letters.find(letter) != std::string_view::npos; }

}  // namespace

bool is_program_text(std::string_view text) {
  const std::size_t colon = text.find(':');
  return colon != std::string_view::npos && !text.substr(colon).starts_with(":=");
}

ProgramText::ProgramText(std::string_view source) {
  if (source.size() > limits::formula_bytes)
    throw FormulaError(fmt::format("a formula can have at most {} KiB of text", limits::formula_bytes >> 10), {});
  for (std::size_t at = 0; at < source.size(); ++at) {
    const char letter = source[at];
    if (letter == ';' || letter == '\\') {
      // A comment leaves its line end, and a backslash takes that away.
      at = std::min(source.find('\n', at), source.size()) - (letter == ';' ? 1 : 0);
    } else if (!is_one_of(letter, " \t\r")) {
      text_ += letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
      places_.push_back(at);
    }
  }
  places_.push_back(source.size());
}

std::string_view ProgramText::name_at(std::size_t first) const {
  if (is_one_of(text_[first], digits)) return {};
  return std::string_view(text_).substr(first, text_.find_first_not_of(name_letters, first) - first);
}

bool ProgramText::is_assignment_at(std::size_t place) const { return text_[place] == '=' && text_[place + 1] != '='; }

std::size_t ProgramText::end_of_number(std::size_t first) const {
  const auto past = [this](std::size_t from, std::string_view letters) {
    return std::min(text_.find_first_not_of(letters, from), text_.size());
  };
  const std::size_t end = past(first, "0123456789.");
  if (end == first || text_[end] != 'e') return end;
  const std::size_t exponent = end + (is_one_of(text_[end + 1], "+-") ? 2 : 1);
  return is_one_of(text_[exponent], digits) ? past(exponent, digits) : end;
}

std::vector<ProgramText::Name> ProgramText::names() const {
  std::vector<Name> all;
  const std::size_t colon = text_.find(':');
  for (std::size_t at = 0; at < text_.size();) {
    const std::string_view name = name_at(at);
    at = name.empty() ? std::max(end_of_number(at), at + 1) : at + name.size();
    const bool is_in_step = colon == std::string::npos || at > colon;
    if (!name.empty() && text_[at] != '(') all.push_back({std::string(name), is_in_step && is_assignment_at(at)});
  }
  return all;
}

bool ProgramText::take(std::string_view piece) {
  if (!sees(piece)) return false;
  at_ += piece.size();
  return true;
}

bool ProgramText::sees_number() const { return end_of_number(at_) > at_; }

double ProgramText::take_number() {
  const std::size_t end = end_of_number(at_);
  double number = 0;
  const auto [last, error] = std::from_chars(text_.data() + at_, text_.data() + end, number);
  if (error == std::errc::result_out_of_range) fail("this number is too large or too small", end - at_);
  if (error != std::errc() || last != text_.data() + end) fail("this is no number", end - at_);
  at_ = end;
  return number;
}

TextSpan ProgramText::span(std::size_t length) const {
  if (is_at_end()) return {places_.back(), places_.back()};
  return {places_[at_], places_[std::min(at_ + length, text_.size()) - 1] + 1};
}

void ProgramText::fail(const std::string& sentence, std::size_t length) const {
  throw FormulaError(sentence, span(length));
}

}  // namespace escapade
