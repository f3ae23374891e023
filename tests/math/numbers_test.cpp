#include <gtest/gtest.h>

#include <complex>
#include <random>

#include "render/math/walk/direct.h"

namespace escapade {
namespace {

double value(FloatPair x) { return static_cast<double>(x.high) + x.low; }

TEST(FloatPair, KeepsAboutFortySixBits) {
  std::mt19937 random(1);
  std::uniform_real_distribution<double> any(-2, 2);
  for (int i = 0; i < 20000; ++i) {
    const auto a = real_from<FloatPair>(any(random));
    const auto b = real_from<FloatPair>(any(random));
    const auto c = real_from<FloatPair>(any(random));
    ASSERT_NEAR(value(a + b), value(a) + value(b), 0x1p-45);
    ASSERT_NEAR(value(mul_add(a, b, c)), value(a) * value(b) + value(c), 0x1p-43);
  }
}

TEST(Wide, AgreesWithHardwareNumbersAtAnyExponent) {
  std::mt19937 random(2);
  std::uniform_real_distribution<double> any(-4, 4);
  for (int i = 0; i < 5000; ++i) {
    const std::complex<double> a(any(random), any(random));
    const std::complex<double> b(any(random), any(random));
    const Wide<double> unit = wide_exp2(static_cast<int>(random() % 2'000'000) - 1'000'000);
    const Wide<double> x = wide(a.real(), a.imag()) * unit;
    const Wide<double> y = wide(b.real(), b.imag()) * unit;
    ASSERT_NEAR(narrowed((x + y) / unit).re, (a + b).real(), 1e-14);
    ASSERT_NEAR(narrowed(x * y / unit / unit).im, (a * b).imag(), 1e-13);
    ASSERT_EQ(is_smaller(x, y), std::abs(a) < std::abs(b));
    ASSERT_NEAR(log2_abs(x) - unit.exponent, std::log2(std::abs(a)), 1e-5);
  }
}

TEST(Wide, ZeroStaysZeroAndAddsNothing) {
  const Wide<double> tiny = wide_exp2(-300000);
  EXPECT_EQ((tiny - tiny).exponent, zero_exponent);
  EXPECT_EQ((Wide<double>{} * Wide<double>{}).exponent, zero_exponent);
  EXPECT_EQ((tiny + Wide<double>{}).exponent, -300000);
  EXPECT_EQ(narrowed(tiny).re, 0);
}

TEST(Sample, HoldsTheLargestCountWithItsFraction) {
  constexpr std::int64_t most = 1'000'000'000'000;
  const Sample sample = Sample::escaped(most, 70000.0F);
  EXPECT_EQ(sample.count(), most);
  EXPECT_NEAR(sample.value(), 70000.0F, 4);
  EXPECT_TRUE(sample.escapes_within(most));
  EXPECT_FALSE(sample.escapes_within(most - 1));
  EXPECT_FALSE(Sample::interior(5, 0.25F).escapes_within(most));
  EXPECT_EQ(Sample::interior(5, 0.25F).value(), 0.25F);
  EXPECT_FALSE(Sample::paused(9).is_final_for(10));
  EXPECT_TRUE(Sample::paused(10).without_state().is_final_for(10));
}

TEST(Sample, SmoothCountIsContinuousAcrossBands) {
  EXPECT_NEAR(Sample::escaped(1, 65536.0F).fraction(16), 1, 1e-5);
  EXPECT_NEAR(Sample::escaped(1, 65536.0F * 65536.0F).fraction(16), 0, 1e-5);
}

TEST(Direct, TheBulbShortcutNeverClaimsAPointThatEscapes) {
  std::mt19937 random(3);
  std::uniform_real_distribution<double> angle(0, 6.2832);
  for (int i = 0; i < 2000; ++i) {
    // Multipliers just over 1 lie just outside the cardioid and the disc.
    const std::complex<double> m = std::polar(1 + 1e-9, angle(random));
    for (const std::complex<double> c : {m / 2.0 - m * m / 4.0, m / 4.0 - 1.0})
      ASSERT_FALSE(Quadratic::is_known_interior(Complex<double>{c.real(), c.imag()}));
  }
  EXPECT_TRUE(Quadratic::is_known_interior(Complex<float>{0.2F, 0}));
  EXPECT_TRUE(Quadratic::is_known_interior(Complex<float>{-1.2F, 0.1F}));
}

TEST(GridPair, AStepKeepsAboutFortyThreeBits) {
  std::mt19937 random(4);
  std::uniform_real_distribution<double> any(-1, 1);
  for (int i = 0; i < 20000; ++i) {
    const Complex<double> c{any(random), any(random)};
    const Complex<double> z{any(random), any(random)};
    const Complex<double> expected = Quadratic::step(z, c);
    if (norm(expected) > 4) continue;
    const auto found = Quadratic::step(on_grid(complex_from<FloatPair>(z)), on_grid(complex_from<FloatPair>(c)));
    ASSERT_NEAR(value(found.re), expected.re, 0x1p-42);
    ASSERT_NEAR(value(found.im), expected.im, 0x1p-42);
    ASSERT_EQ(on_grid(found.re).high, found.re.high);
  }
}

}  // namespace
}  // namespace escapade
