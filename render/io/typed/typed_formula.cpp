#include "render/io/typed/typed_formula.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <charconv>

#include "render/io/document.h"
#include "render/io/text/text.h"
#include "render/io/typed/labels.h"

namespace escapade {
namespace {

constexpr std::string_view foreign_formulas =
    " phoenix newton nova magnet lambda lyapunov spider barnsley sierpinski manowar collatz mandelbulb mandelbox "
    "hybrid "
    "quasi ship perpendicular ";
/// These are everyday words too, and name a formula only beside one of the others.
constexpr std::string_view everyday_names = " celtic buffalo ";
constexpr std::string_view formula_words = " fractal formula type set julia mandelbrot cubic quartic quintic power ";

/// Matches the pieces of an expression one after another, with or without spaces between them.
class Matcher {
 public:
  explicit Matcher(std::string_view text) : rest_(text) {}

  /// The first of the pieces that comes next.
  bool take(std::initializer_list<std::string_view> pieces) {
    return std::ranges::any_of(pieces, [this](std::string_view piece) {
      std::string_view rest = rest_;
      for (const char letter : piece) {
        rest.remove_prefix(std::min(rest.find_first_not_of(' '), rest.size()));
        if (!rest.starts_with(letter)) return false;
        rest.remove_prefix(1);
      }
      rest_ = rest;
      return true;
    });
  }

  std::optional<std::int64_t> take_whole() {
    rest_ = trim(rest_);
    std::int64_t value = 0;
    const auto [end, error] = std::from_chars(rest_.begin(), rest_.end(), value);
    rest_ = {end, rest_.end()};
    return error == std::errc() ? std::optional(value) : std::nullopt;
  }

  [[nodiscard]] std::string_view rest() const { return rest_; }

 private:
  std::string_view rest_;
};

/// The power of a step such as "z -> z^3 + c".
std::optional<std::int64_t> match_step(Matcher& matcher) {
  if (Matcher left = matcher; left.take({"z)", "z_{n+1}", "z_(n+1)", "z(n+1)", "z_n+1", "zn+1", "z'", "z"}) &&
                              left.take({"=", ":=", "->", "\u2192", "\u21a6", "\u2190"}))
    matcher = left;
  if (!matcher.take({"z_{n}", "z_n", "z(n)", "zn", "z"})) return std::nullopt;
  std::optional<std::int64_t> power;
  if (matcher.take({"*z"})) {
    power = 2;
  } else if (matcher.take({"^"})) {
    power = matcher.take_whole();
  }
  if (!matcher.take({"+c"})) return std::nullopt;
  const std::string_view rest = matcher.rest();
  const bool goes_on = (!rest.empty() && std::isalnum(static_cast<unsigned char>(rest[0])) != 0) ||
                       Matcher(rest).take({"+", "-", "*", "/", "^"});
  return goes_on ? std::nullopt : power;
}

/// Runs of letters.
std::vector<std::string_view> words_in(std::string_view text) {
  std::vector<std::string_view> found;
  for (const auto* start = std::ranges::find_if(text, is_letter); start != text.end();) {
    const auto* const end = std::find_if_not(start, text.end(), is_letter);
    found.emplace_back(start, end);
    start = std::find_if(end, text.end(), is_letter);
  }
  return found;
}

class FormulaFinder {
 public:
  explicit FormulaFinder(std::string& plain) : text_(plain), words_(words_in(plain)) {
    for (std::size_t at = 0; at < words_.size(); ++at) at += read_word(at) - 1;
    if (!formula_.folds && names_plain_set_) formula_.folds = 0;
  }

  [[nodiscard]] const MentionedFormula& formula() const { return formula_; }

 private:
  [[nodiscard]] std::string_view word(std::size_t at) const { return at < words_.size() ? words_[at] : ""; }
  [[nodiscard]] std::size_t start_of(std::size_t at) const {
    return static_cast<std::size_t>(words_[at].data() - text_.data());
  }
  /// The signs and spaces before a word.
  [[nodiscard]] std::string_view gap_before(std::size_t at) const {
    return {at == 0 ? text_.data() : words_[at - 1].end(), words_[at].begin()};
  }

  /// Gives the number of words that it took.
  std::size_t read_word(std::size_t at) {
    const std::string_view own = word(at);
    if (own == "z" || own == "zn") read_step(start_of(at));
    if (const std::size_t length = read_name(at); length > 0) return length;
    constexpr std::array<std::string_view, 4> powers{"quadratic", "cubic", "quartic", "quintic"};
    const auto* const power = std::ranges::find(powers, own);
    if (power != powers.end()) formula_.set_power(2 + (power - powers.begin()));
    const bool is_plain = is_among(own, " mandelbrot multibrot minibrot ");
    names_plain_set_ = names_plain_set_ || (is_plain && own != "minibrot");
    const bool is_labelled = at > 0 && is_among(word(at - 1), " type formula fractal ") &&
                             is_among(trim(gap_before(at)), " : = \": \" \":\" ");
    const bool is_known =
        is_plain || power != powers.end() || is_among(own, " julia mandel f ") || own.starts_with('~');
    if (!is_known && (is_labelled || own.ends_with("brot") || is_among(own, foreign_formulas)))
      refuse(
          fmt::format("the formula {}", in_quotes(static_cast<char>(own[0] - 'a' + 'A') + std::string(own.substr(1)))));
    return 1;
  }

  void read_step(std::size_t start) {
    const std::string_view rest = std::string_view(text_).substr(start, 200);
    const std::string_view line = rest.substr(0, rest.find('\n'));
    Matcher matcher(line);
    const std::optional<std::int64_t> power = match_step(matcher);
    if (!power)
      throw InputError(fmt::format(
          "{} is not understood in a place, which takes only the likes of z^3 + c; give any other as the formula",
          in_quotes(line.substr(0, line.find_first_of(",;")))));
    formula_.set_power(*power);
    names_plain_set_ = true;
    std::fill_n(&text_[start], matcher.rest().data() - line.data(), '~');
  }

  /// The longest name that starts at this word, with or without the spaces in it. Gives its length in words.
  std::size_t read_name(std::size_t at) {
    std::string joined;
    std::size_t length = 0;
    const NamedPower* found = nullptr;
    for (std::size_t count = 1; count <= 3 && at + count <= words_.size() && joined.size() < 30; ++count) {
      joined += replaced(replaced(word(at + count - 1), "mandelbar", "tricorn"), "multicorn", "tricorn");
      for (const NamedPower& name : named_powers) {
        if (name.folds != 0 && joined == replaced(name.id, "-", "")) std::tie(found, length) = std::pair(&name, count);
      }
    }
    if (found == nullptr) return 0;
    const bool heads_line = at == 0 || gap_before(at).find('\n') != nowhere;
    if (length == 1 && is_among(word(at), everyday_names) && !heads_line && !is_among(word(at - 1), formula_words) &&
        !is_among(word(at + 1), formula_words))
      throw InputError(fmt::format(
          R"("{0}" may or may not name the formula; write "{0} fractal", or leave the word out)", found->title));
    if (formula_.folds.value_or(found->folds) != found->folds) throw InputError("it names two formulas; keep one");
    formula_.folds = found->folds;
    return length;
  }

  std::string& text_;
  std::vector<std::string_view> words_;
  MentionedFormula formula_;
  bool names_plain_set_ = false;
};

}  // namespace

void MentionedFormula::set_power(std::int64_t value) {
  if (power.value_or(value) != value)
    throw InputError(fmt::format("it gives the power twice, as {} and {}", power.value_or(0), value));
  power = value;
}

MentionedFormula take_formula(std::string& plain) { return FormulaFinder(plain).formula(); }

}  // namespace escapade
