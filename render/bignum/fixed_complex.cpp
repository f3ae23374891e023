#include "render/bignum/fixed_complex.h"

#include <algorithm>
#include <bit>
#include <optional>

namespace escapade {
namespace {

/// One digit is the whole part. The last is spoilt by the carries that a product leaves out, and so are a few bits
/// more.
int size_for(long bits, int digit_bits) {
  const int spoilt_bits = 2 + bit_length(bits) / 2;
  const int size = 2 + (static_cast<int>(std::max(bits, 0L)) + spoilt_bits + digit_bits - 1) / digit_bits;
  return (size + digit_block - 1) / digit_block * digit_block;
}

int digit_bits_for(long bits) {
  int digit_bits = Squarer::digit_bits_for(digit_block);
  while (digit_bits > Squarer::digit_bits_for(size_for(bits, digit_bits))) --digit_bits;
  return digit_bits;
}

/// The digits are not yet balanced.
void write_digits(BigFloat value, int digit_bits, double* digits, int size) {
  const long fraction_bits = long{digit_bits} * (size - 1);
  mpfr_mul_2si(value.get(), value.get(), fraction_bits, MPFR_RNDN);
  mpz_class whole;
  mpfr_get_z(whole.get_mpz_t(), value.get(), MPFR_RNDN);
  mpz_class fraction;
  mpz_fdiv_r_2exp(fraction.get_mpz_t(), whole.get_mpz_t(), fraction_bits);
  digits[0] = mpz_class(whole >> fraction_bits).get_d();
  std::vector<std::uint32_t> rising(static_cast<std::size_t>(size));
  mpz_export(rising.data(), nullptr, -1, sizeof rising[0], 0, 32 - digit_bits, fraction.get_mpz_t());
  // From the last digit up, since a run of full digits passes a carry all the way.
  const double base = power_of_two<double>(digit_bits);
  double carry = 0;
  for (int i = size - 1; i > 0; --i) {
    const double digit = rising[size - 1 - i] + carry;
    carry = digit > base / 2 ? 1 : 0;
    digits[i] = digit - carry * base;
  }
  digits[0] += carry;
}

BigFloat read_digits(const double* digits, int size, int digit_bits) {
  const auto those_of_sign = [&](double sign) {
    std::vector<std::uint32_t> falling(static_cast<std::size_t>(size - 1));
    std::transform(digits + 1, digits + size, falling.begin(),
                   [sign](double digit) { return static_cast<std::uint32_t>(std::max(sign * digit, 0.0)); });
    mpz_class sum;
    mpz_import(sum.get_mpz_t(), falling.size(), 1, sizeof falling[0], 0, 32 - digit_bits, falling.data());
    return sum;
  };
  const mpz_class fraction = those_of_sign(1) - those_of_sign(-1);
  BigFloat value(long{digit_bits} * size + 64);
  mpfr_set_z_2exp(value.get(), fraction.get_mpz_t(), -long{digit_bits} * (size - 1), MPFR_RNDN);
  mpfr_add_d(value.get(), value.get(), digits[0], MPFR_RNDN);
  return value;
}

/// Calls `change(own, other)` for each of the first `size` digits of both parts.
template <class Change>
void for_each_digit(Digits& own, const Digits& other, int size, const Change& change) {
  for (int i = 0; i < size; ++i) change(own.re()[i], other.re()[i]);
  for (int i = 0; i < size; ++i) change(own.im()[i], other.im()[i]);
}

}  // namespace

FixedComplex::FixedComplex(const BigComplex& value, long bits)
    : bits_(bits),
      digit_bits_(digit_bits_for(bits)),
      digits_(size_for(bits, digit_bits_)),
      spare_(digits_.size()),
      zero_(digits_.size()),
      used_(digits_.size()),
      squarer_(used_, digit_bits_) {
  write_digits(value.re(), digit_bits_, digits_.re(), used_);
  write_digits(value.im(), digit_bits_, digits_.im(), used_);
}

void FixedComplex::use(int size) {
  if (size < used_) {
    std::fill(digits_.re() + size, digits_.re() + used_, 0);
    std::fill(digits_.im() + size, digits_.im() + used_, 0);
  }
  used_ = size;
}

void FixedComplex::step(const FixedComplex& c, long bits, ThreadPool* helpers) {
  use(size_for(std::min(bits, bits_), digit_bits_));
  squarer_.carry(squarer_.square(digits_, used_, helpers), c.digits_, used_, digits_);
}

/// As FoldedPower::evaluate takes it. It notes the parts that the folds meet.
struct FixedComplex::Stages {
  FixedComplex& z;
  Margins<double> margins;

  void fold(Side side, bool re, bool im) {
    Wide<double>& real = side == Side::before ? margins.x : margins.re;
    Wide<double>& imaginary = side == Side::before ? margins.y : margins.im;
    real = z.part_to_wide(z.digits_.re());
    imaginary = z.part_to_wide(z.digits_.im());
    z.negate(re && real.mantissa.re < 0, im && imaginary.mantissa.re < 0);
  }

  void raise(int power) const {
    const std::optional<Digits> base =
        std::has_single_bit(static_cast<unsigned>(power)) ? std::nullopt : std::optional(z.digits_);
    for (int bit = bit_length(power) - 2; bit >= 0; --bit) {
      z.squarer_.carry(z.squarer_.square(z.digits_, z.used_), z.zero_, z.used_, z.digits_);
      if (base && (power >> bit & 1) != 0) z.multiply(*base);
    }
  }

  void negate(bool re, bool im) const { z.negate(re, im); }
};

Margins<double> FixedComplex::step(const FoldedPower& formula, const FixedComplex& c, long bits) {
  if (formula.is_quadratic()) {
    step(c, bits);
    return {};
  }
  use(size_for(std::min(bits, bits_), digit_bits_));
  Stages stages{*this, {}};
  formula.evaluate(stages);
  squarer_.carry(digits_, c.digits_, used_, digits_);
  return stages.margins;
}

void FixedComplex::fold(const FoldedPower& formula) {
  negate(formula.has(fold_x) && part_to_wide(digits_.re()).mantissa.re < 0,
         formula.has(fold_y) && part_to_wide(digits_.im()).mantissa.re < 0);
}

void FixedComplex::negate(bool re, bool im) {
  if (re) std::transform(digits_.re(), digits_.re() + used_, digits_.re(), std::negate());
  if (im) std::transform(digits_.im(), digits_.im() + used_, digits_.im(), std::negate());
}

void FixedComplex::multiply(const FixedComplex& factor) {
  use(digits_.size());
  multiply(factor.digits_);
}

void FixedComplex::multiply(const Digits& factor) {
  // 4 a b = (a + b)^2 - (a - b)^2.
  squarer_.carry(digits_, factor, used_, spare_);
  for_each_digit(digits_, factor, used_, [](double& own, double other) { own -= other; });
  squarer_.carry(digits_, zero_, used_, digits_);
  for_each_digit(spare_, squarer_.square(spare_, used_), used_, [](double& own, double other) { own = other; });
  for_each_digit(spare_, squarer_.square(digits_, used_), used_, [](double& own, double other) { own -= other; });
  squarer_.carry(spare_, zero_, used_, spare_);
  // A quarter, as a quarter of the base one place further down.
  const double quarter = power_of_two<double>(digit_bits_ - 2);
  for (int i = 0; i < used_; ++i) {
    digits_.re()[i] = spare_.re()[i - 1] * quarter;
    digits_.im()[i] = spare_.im()[i - 1] * quarter;
  }
  squarer_.carry(digits_, zero_, used_, digits_);
}

void FixedComplex::multiply(int factor) {
  for_each_digit(digits_, zero_, used_, [factor](double& own, double /*other*/) { own *= factor; });
  squarer_.carry(digits_, zero_, used_, digits_);
}

void FixedComplex::add(const FixedComplex& other) {
  use(digits_.size());
  squarer_.carry(digits_, other.digits_, used_, digits_);
}

void FixedComplex::scale_up(long exponent) {
  const long places = std::min<long>(exponent / digit_bits_, used_);
  const double factor = power_of_two<double>(static_cast<int>(exponent % digit_bits_));
  for (double* part : {digits_.re(), digits_.im()}) {
    std::fill(std::shift_left(part, part + used_, places), part + used_, 0);
    std::transform(part, part + used_, part, [factor](double digit) { return digit * factor; });
  }
  squarer_.carry(digits_, zero_, used_, digits_);
}

void FixedComplex::add_power_of_two(long exponent, Complex<double> unit) {
  const long place = std::max(0L, (digit_bits_ - 1 - exponent) / digit_bits_);
  if (place >= used_) return;
  const auto power = power_of_two<double>(static_cast<int>(std::min(exponent + place * digit_bits_, 500L)));
  digits_.re()[place] += unit.re * power;
  digits_.im()[place] += unit.im * power;
  squarer_.carry(digits_, zero_, used_, digits_);
}

long FixedComplex::normalise() {
  const int shift = first_digit() - 1;
  if (shift == 0 || shift + 1 == used_) return 0;
  if (shift > 0) {
    scale_up(long{shift} * digit_bits_);
  } else {
    for (double* part : {digits_.re(), digits_.im()}) std::fill(part, std::shift_right(part, part + used_, 1), 0);
    squarer_.carry(digits_, zero_, used_, digits_);
  }
  return long{shift} * digit_bits_;
}

int FixedComplex::first_digit() const {
  int first = 0;
  while (first < used_ && digits_.re()[first] == 0 && digits_.im()[first] == 0) ++first;
  return first;
}

Wide<double> FixedComplex::to_wide() const {
  // From the whole part, five digits are enough for most numbers, and spare a branch that could go either way.
  const double share = power_of_two<double>(-digit_bits_);
  const auto from = [&](int first) {
    const auto sum = [&](const double* d) {
      return d[0] + share * (d[1] + share * (d[2] + share * (d[3] + share * d[4])));
    };
    return Complex<double>{sum(digits_.re() + first), sum(digits_.im() + first)};
  };
  const Wide<double> value = normalised(from(0));
  if (value.exponent > 54 - 4 * digit_bits_) return value;
  const int first = std::min(first_digit(), digits_.size() - 5);
  return normalised(from(first), -first * digit_bits_);
}

Wide<double> FixedComplex::part_to_wide(const double* part) const {
  const auto first = static_cast<int>(std::find_if(part, part + used_, [](double digit) { return digit != 0; }) - part);
  const double share = power_of_two<double>(-digit_bits_);
  double sum = 0;
  for (int i = std::min(first + 5, used_) - 1; i >= first; --i) sum = sum * share + part[i];
  return normalised(Complex<double>{sum, 0}, -first * digit_bits_);
}

Wide<double> FixedComplex::to_wide_by_parts() const {
  const Wide<double> re = part_to_wide(digits_.re());
  const Wide<double> im = part_to_wide(digits_.im());
  const std::int32_t exponent = std::max(re.exponent, im.exponent);
  return {{re.mantissa.re * power_of_two<double>(re.exponent - exponent),
           im.mantissa.re * power_of_two<double>(im.exponent - exponent)},
          exponent};
}

BigComplex FixedComplex::to_big() const {
  return {read_digits(digits_.re(), used_, digit_bits_), read_digits(digits_.im(), used_, digit_bits_)};
}

std::vector<double> FixedComplex::digits() const {
  std::vector<double> both(digits_.re(), digits_.re() + used_);
  both.insert(both.end(), digits_.im(), digits_.im() + used_);
  return both;
}

void FixedComplex::set_digits(std::span<const double> digits) {
  use(static_cast<int>(digits.size() / 2));
  std::ranges::copy(digits.first(digits.size() / 2), digits_.re());
  std::ranges::copy(digits.last(digits.size() / 2), digits_.im());
}

Wide<double> FixedComplex::norm_less(double value) const {
  const BigComplex z = to_big();
  BigFloat result(2 * z.re().bits());
  mpfr_fmma(result.get(), z.re().get(), z.re().get(), z.im().get(), z.im().get(), MPFR_RNDN);
  mpfr_sub_d(result.get(), result.get(), value, MPFR_RNDN);
  return result.to_wide();
}

}  // namespace escapade
