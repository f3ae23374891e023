#include "render/scene/decimal.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <numbers>

#include "render/scene/errors.h"

namespace escapade {
namespace {

/// Bounds the work of aligning two numbers. Ten times what the deepest zoom needs.
/// The c of a Julia view needs twice the digits of its zoom.
constexpr long largest_exponent = 3'000'000;
constexpr double bits_per_digit = std::numbers::ln10 / std::numbers::ln2;

mpz_class power_of_ten(long exponent) {
  mpz_class power;
  mpz_ui_pow_ui(power.get_mpz_t(), 10, static_cast<unsigned long>(exponent));
  return power;
}

void scale_by_ten(BigFloat& value, long exponent) {
  BigFloat power(value.bits() + 8);
  mpfr_ui_pow_ui(power.get(), 10, static_cast<unsigned long>(std::abs(exponent)), MPFR_RNDN);
  (exponent < 0 ? mpfr_div : mpfr_mul)(value.get(), value.get(), power.get(), MPFR_RNDN);
}

bool take(std::string_view& text, std::string_view any_of) {
  if (text.empty() || any_of.find(text.front()) == std::string_view::npos) return false;
  text.remove_prefix(1);
  return true;
}

bool take_minus(std::string_view& text) { return !take(text, "+") && take(text, "-"); }

std::string_view take_digits(std::string_view& text) {
  const std::string_view digits = text.substr(0, text.find_first_not_of("0123456789"));
  text.remove_prefix(digits.size());
  return digits;
}

}  // namespace

std::string complex_text(const Point& point, const std::function<std::string(const Decimal&)>& text_of) {
  const bool is_below = point.im.sign() < 0;
  std::string re = text_of(point.re);
  const std::string im = text_of(is_below ? -point.im : point.im);
  if (im == "0") return re;
  if (re == "0") return (is_below ? "-" : "") + im + "i";
  return re + (is_below ? " - " : " + ") + im + "i";
}

std::string in_quotes(std::string_view text) {
  constexpr std::size_t most = 48;
  std::string shown(text.substr(0, most));
  std::ranges::replace_if(shown, [](unsigned char letter) { return letter < ' ' || letter == 0x7f; }, '?');
  return fmt::format("\"{}{}\"", shown, text.size() > most ? "..." : "");
}

Decimal::Decimal(mpz_class digits, long exponent) : digits_(std::move(digits)) {
  if (digits_ == 0) return;
  exponent_ =
      exponent + static_cast<long>(mpz_remove(digits_.get_mpz_t(), digits_.get_mpz_t(), mpz_class(10).get_mpz_t()));
}

Decimal Decimal::parse(std::string_view text, std::string_view what) {
  std::string_view rest = text;
  while (take(rest, " \t\r\n")) {
  }
  const bool negative = take_minus(rest);
  std::string digits(take_digits(rest));
  const std::string_view fraction = take(rest, ".") ? take_digits(rest) : "";
  digits += fraction;
  long exponent = 0;
  bool valid = !digits.empty();
  if (take(rest, "eE")) {
    const bool down = take_minus(rest);
    const std::string_view power = take_digits(rest);
    valid = valid && !power.empty();
    if (std::from_chars(power.data(), power.data() + power.size(), exponent).ec != std::errc())
      exponent = largest_exponent + 1;
    if (down) exponent = -exponent;
  }
  while (take(rest, " \t\r\n")) {
  }
  if (!valid || !rest.empty())
    throw InputError(fmt::format("{} must be a decimal number, not {}", what, in_quotes(text)));
  if (std::abs(exponent) > largest_exponent || std::ssize(digits) > largest_exponent) {
    throw InputError(fmt::format("{} is past the limit of {} digits or powers of ten", what, largest_exponent));
  }
  const mpz_class magnitude(digits, 10);
  return {negative ? mpz_class(-magnitude) : magnitude, exponent - static_cast<long>(fraction.size())};
}

Decimal Decimal::from_double(double value) { return parse(fmt::format("{}", value)); }

Decimal Decimal::rounded(const BigFloat& value, long places) {
  BigFloat shifted(value.bits() + 16);
  mpfr_set(shifted.get(), value.get(), MPFR_RNDN);
  scale_by_ten(shifted, places);
  mpz_class digits;
  mpfr_get_z(digits.get_mpz_t(), shifted.get(), MPFR_RNDN);
  return {std::move(digits), -places};
}

Decimal Decimal::significant(Wide<double> value, int digits) {
  if (value.mantissa.re == 0) return {};
  const double magnitude = (value.exponent + std::log2(std::abs(value.mantissa.re))) / bits_per_digit;
  return rounded(BigComplex(value, 64).re(), digits - 1 - static_cast<long>(std::floor(magnitude)));
}

std::string Decimal::text() const {
  std::string digits = mpz_class(abs(digits_)).get_str();
  const long point = static_cast<long>(digits.size()) + exponent_;
  if (point > 9 || point < -8) {
    if (digits.size() > 1) digits.insert(1, ".");
    digits += fmt::format("e{}", point - 1);
  } else if (exponent_ >= 0) {
    digits.append(static_cast<std::size_t>(exponent_), '0');
  } else if (point > 0) {
    digits.insert(static_cast<std::size_t>(point), ".");
  } else {
    digits = "0." + std::string(static_cast<std::size_t>(-point), '0') + digits;
  }
  return sign() < 0 ? fmt::format("-{}", digits) : digits;
}

std::string Decimal::brief() const {
  constexpr std::size_t head = 16;
  constexpr std::size_t tail = 10;
  const std::string all = text();
  return all.size() <= head + tail + 3 ? all
                                       : fmt::format("{}...{}", all.substr(0, head), all.substr(all.size() - tail));
}

BigFloat Decimal::to_big(long bits) const {
  BigFloat value(bits + 32);
  mpfr_set_z(value.get(), digits_.get_mpz_t(), MPFR_RNDN);
  scale_by_ten(value, exponent_);
  mpfr_prec_round(value.get(), bits, MPFR_RNDN);
  return value;
}

double Decimal::to_double() const { return mpfr_get_d(to_big(53).get(), MPFR_RNDN); }

Decimal operator+(const Decimal& a, const Decimal& b) {
  if (a.sign() == 0) return b;
  if (b.sign() == 0) return a;
  const Decimal& fine = a.exponent_ < b.exponent_ ? a : b;
  const Decimal& coarse = a.exponent_ < b.exponent_ ? b : a;
  return {fine.digits_ + coarse.digits_ * power_of_ten(coarse.exponent_ - fine.exponent_), fine.exponent_};
}

Point Point::moved(Wide<double> offset, long places) const {
  const Point step = rounded(BigComplex(offset, 64), places);
  return {re + step.re, im + step.im};
}

}  // namespace escapade
