// The reference's own arithmetic against MPFR, on every instruction set that this machine has.
#include "render/bignum/fixed_complex.h"

#include <hwy/targets.h>

#include "tests/support/fixtures.h"

namespace escapade::testing {
namespace {

/// Sizes on both sides of each change of method, and with each number of factors.
constexpr std::array lengths{40L, 150L, 330L, 1300L, 1500L, 2700L, 2900L, 3500L, 4200L, 5000L, 9000L, 22000L, 100000L};

BigComplex random_number(gmp_randclass& random, long bits) {
  const auto part = [&] {
    BigFloat value(bits + 64);
    const mpz_class whole = random.get_z_bits(bits + 2) - (mpz_class(1) << (bits + 1));
    mpfr_set_z_2exp(value.get(), whole.get_mpz_t(), -bits, MPFR_RNDN);
    return value;
  };
  return {part(), part()};
}

std::int32_t error_exponent(const FixedComplex& found, BigComplex expected) {
  return (expected -= found.to_big()).to_wide().exponent;
}

void expect_step(const BigComplex& z, const BigComplex& c, long bits, long places) {
  FixedComplex fixed(z, bits);
  fixed.step({c, bits}, places);
  BigComplex expected = z;
  (expected *= z) += c;
  EXPECT_LT(error_exponent(fixed, expected), std::max(z.to_wide().exponent, 0) - places) << places << " of " << bits;
}

template <class Check>
void on_each_instruction_set(const Check& check) {
  for (std::int64_t left = hwy::SupportedTargets(); left != 0; left &= left - 1) {
    hwy::SetSupportedTargetsForTest(left);
    hwy::GetChosenTarget().Update(left);
    check();
  }
  hwy::SetSupportedTargetsForTest(0);
  hwy::GetChosenTarget().Update(hwy::SupportedTargets());
}

TEST(FixedComplex, StepsAndMultipliesAsMpfrDoesAtEveryLength) {
  gmp_randclass random(gmp_randinit_default);
  on_each_instruction_set([&] {
    for (const long bits : lengths) {
      const BigComplex z = random_number(random, bits);
      BigComplex c = random_number(random, bits);
      expect_step(z, c, bits, bits);
      expect_step(z, c, bits, bits * 2 / 3);
      FixedComplex product(z, bits);
      product.multiply({c, bits});
      EXPECT_LT(error_exponent(product, c *= z), 1 - bits) << bits;
    }
  });
}

TEST(FixedComplex, RepeatingDigitsAndLargeNumbersAreSquaredRightly) {
  on_each_instruction_set([] {
    for (const long bits : lengths) {
      for (const Point& z : {point("0.4", "-0.4"), point("1e6", "-0.6"), point("-1", "0"), point("0.2", "0.4")})
        expect_step(z.to_big(bits + 128), point("0.24", "0").to_big(bits + 128), bits, bits);
      // Every digit at its largest.
      for (int digit_bits = 18; digit_bits <= 22; ++digit_bits) {
        BigComplex z(wide(0.4999, -0.4999), bits + 128);
        z /= BigComplex(wide(std::exp2(digit_bits) - 1), bits + 128);
        expect_step(z, z, bits, bits);
      }
    }
  });
}

TEST(FixedComplex, AProductHasAllItsDigitsAfterAStepThatShedSome) {
  gmp_randclass random(gmp_randinit_default);
  constexpr long bits = 2700;
  FixedComplex z(random_number(random, bits), bits);
  z.step({random_number(random, bits), bits}, 500);
  const BigComplex before = z.to_big();
  z.multiply(FixedComplex(z));
  EXPECT_LT(error_exponent(z, with_bits(before, 2 * bits) * before), 4 - bits);
}

TEST(FixedComplex, ThreadsThatShareAStepGiveTheSameDigits) {
  ThreadPool helpers(3);
  for (const long bits : {90'000, 110'000, 130'000, 150'000}) {
    const FixedComplex c(Point{Decimal::parse("-0.7453"), Decimal::parse("0.1127")}, bits);
    ASSERT_GT(c.useful_threads(), 1);
    FixedComplex alone = c;
    FixedComplex shared = c;
    for (int step = 0; step < 20; ++step) {
      alone.step(c, bits);
      shared.step(c, bits, &helpers);
    }
    EXPECT_EQ(alone.digits(), shared.digits());
  }
}

TEST(FixedComplex, TinyValuesKeepTheirLeadingDigits) {
  for (int exponent = 0; exponent > -900; exponent -= 7) {
    const Wide<double> value = wide(-0.987654321987654, 0.123456789123456) * wide_exp2(exponent);
    FixedComplex fixed(BigComplex(value, 64), 1000);
    EXPECT_LT((fixed.to_wide() - value).exponent, exponent - 50);
    const auto shift = static_cast<double>(fixed.normalise());
    EXPECT_LT((fixed.to_wide() * wide_exp2(-shift) - value).exponent, exponent - 50);
    EXPECT_GT(fixed.to_wide().exponent, -26);
  }
}

}  // namespace
}  // namespace escapade::testing
