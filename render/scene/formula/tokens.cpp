#include "render/scene/formula/tokens.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <span>

#include "render/scene/decimal.h"

namespace escapade {
namespace {

/// A name comes before any that it begins with.
constexpr std::array function_names{"asinh", "acosh", "atanh", "asin", "acos", "atan", "sinh", "cosh", "tanh", "coth",
                                    "sqrt",  "conj",  "real",  "imag", "sin",  "cos",  "tan",  "cot",  "sec",  "csc",
                                    "exp",   "log",   "abs",   "arg",  "sqr",  "ln",   "re",   "im"};
constexpr std::array long_names{"zprev", "z_prev", "pi"};
constexpr std::array raised_digits{"⁰", "¹", "²", "³", "⁴", "⁵", "⁶", "⁷", "⁸", "⁹"};
/// As they are typed or pasted, and as the parser knows them.
constexpr std::array<std::pair<std::string_view, std::string_view>, 19> signs{{{"**", "^"},
                                                                               {"->", "="},
                                                                               {":=", "="},
                                                                               {"→", "="},
                                                                               {"←", "="},
                                                                               {"↦", "="},
                                                                               {"−", "-"},
                                                                               {"–", "-"},
                                                                               {"×", "*"},
                                                                               {"·", "*"},
                                                                               {"⋅", "*"},
                                                                               {"÷", "/"},
                                                                               {"[", "("},
                                                                               {"]", ")"},
                                                                               {"{", "("},
                                                                               {"}", ")"},
                                                                               {"\u00a0", " "},
                                                                               {"\t", " "},
                                                                               {"\r", " "}}};

bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }
bool is_small_letter(char letter) { return letter >= 'a' && letter <= 'z'; }

class Scanner {
 public:
  Scanner(std::string_view text, TextSpan span) : text_(text.substr(0, span.end)), at_(span.first) {
    for (char& letter : text_) letter = letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
  }

  std::vector<Token> scan() {
    while (at_ < text_.size()) {
      if (is_digit(text_[at_]) || (text_[at_] == '.' && is_digit(text_[at_ + 1]))) {
        scan_number();
      } else if (is_small_letter(text_[at_])) {
        scan_word();
      } else if (!scan_raised_number()) {
        scan_sign();
      }
    }
    add(Token::Kind::end, "", 0);
    return tokens_;
  }

 private:
  [[nodiscard]] bool sees(std::string_view piece) const {
    return std::string_view(text_).substr(at_).starts_with(piece);
  }

  [[nodiscard]] std::size_t end_of_digits(std::size_t from) const {
    return std::min(text_.find_first_not_of("0123456789", from), text_.size());
  }

  void add(Token::Kind kind, std::string_view text, std::size_t length) {
    tokens_.push_back({kind, std::string(text), {at_, at_ + length}});
    at_ += length;
  }

  void scan_number() {
    std::size_t end = end_of_digits(at_);
    if (text_[end] == '.') end = end_of_digits(end + 1);
    if (text_[end] == 'e') {
      const std::size_t digits = end + (text_[end + 1] == '-' || text_[end + 1] == '+' ? 2 : 1);
      if (is_digit(text_[digits])) end = end_of_digits(digits);
    }
    add(Token::Kind::number, text_.substr(at_, end - at_), end - at_);
  }

  /// Letters that spell no name are a product, unless so many of them are parameters that it must be a misspelling.
  void scan_word() {
    constexpr int most_parameters = 2;
    const std::size_t first = at_;
    const std::size_t first_token = tokens_.size();
    int parameters = 0;
    while (is_small_letter(text_[at_])) {
      const auto is_next = [this](const char* name) { return sees(name); };
      if (const auto* const function = std::ranges::find_if(function_names, is_next);
          function != function_names.end()) {
        add(Token::Kind::function, *function, std::string_view(*function).size());
      } else if (const auto* const name = std::ranges::find_if(long_names, is_next); name != long_names.end()) {
        add(Token::Kind::name, **name == 'z' ? "zprev" : *name, std::string_view(*name).size());
      } else {
        const std::size_t length = end_of_digits(at_ + 1) - at_;
        parameters += std::string_view("zci").find(text_[at_]) == std::string_view::npos ? 1 : 0;
        add(Token::Kind::name, text_.substr(at_, length), length);
      }
    }
    const bool is_function_cut_short =
        tokens_.back().kind != Token::Kind::function &&
        std::ranges::any_of(std::span(tokens_).subspan(first_token),
                            [](const Token& token) { return token.kind == Token::Kind::function; });
    if (parameters > most_parameters || (is_function_cut_short && parameters > 0))
      throw FormulaError(fmt::format("there is no function {}, and a parameter has only one letter",
                                     in_quotes(text_.substr(first, at_ - first))),
                         {first, at_});
  }

  bool scan_raised_number() {
    const std::size_t first = at_;
    const bool is_negative = sees("⁻");
    if (is_negative) at_ += std::string_view("⁻").size();
    std::string digits;
    const auto is_next = [this](const char* digit) { return sees(digit); };
    for (const auto* digit = std::ranges::find_if(raised_digits, is_next); digit != raised_digits.end();
         digit = std::ranges::find_if(raised_digits, is_next)) {
      digits += static_cast<char>('0' + (digit - raised_digits.begin()));
      at_ += std::string_view(*digit).size();
    }
    const std::size_t end = std::exchange(at_, first);
    if (digits.empty()) return false;
    add(Token::Kind::sign, "^", 0);
    if (is_negative) add(Token::Kind::sign, "-", 0);
    add(Token::Kind::number, digits, end - first);
    return true;
  }

  void scan_sign() {
    const auto* const other = std::ranges::find_if(signs, [this](const auto& sign) { return sees(sign.first); });
    const std::string_view typed = other != signs.end() ? other->first : std::string_view(text_).substr(at_, 1);
    const std::string_view sign = other != signs.end() ? other->second : typed;
    if (sign == " " || sign == "\n") {
      at_ += typed.size();
    } else if (std::string_view("+-*/^()|=").find(sign) != std::string_view::npos) {
      add(Token::Kind::sign, sign, typed.size());
    } else if (sees("π")) {
      add(Token::Kind::name, "pi", std::string_view("π").size());
    } else if (sees("√")) {
      add(Token::Kind::function, "sqrt", std::string_view("√").size());
    } else {
      std::size_t end = at_ + 1;
      while ((text_[end] & 0xc0) == 0x80) ++end;
      throw FormulaError(sign == ","
                             ? "a comma has no meaning here; write a decimal with a point, as in 0.5, and a "
                               "complex number as in 1 + 2i"
                             : fmt::format("{} has no meaning in a formula", in_quotes(text_.substr(at_, end - at_))),
                         {at_, end});
    }
  }

  std::string text_;  ///< A std::string ends in a 0 that may be read.
  std::size_t at_;
  std::vector<Token> tokens_;
};

}  // namespace

std::vector<Token> tokens_of(std::string_view text, TextSpan span) { return Scanner(text, span).scan(); }

}  // namespace escapade
