#include <gtest/gtest.h>

#include <random>

#include "render/math/walk/direct.h"
#include "render/scene/formula/powers.h"

namespace escapade::testing {
namespace {

TEST(FoldedPower, SlopesAndPerturbedStepsAgreeWithStepsForEveryPowerAndFold) {
  std::mt19937 random(1);
  std::uniform_real_distribution<double> any(-1, 1);
  for (int i = 0; i < 15 * 64 * 4; ++i) {
    const FoldedPower formula{2 + i % 15, static_cast<std::uint32_t>(i / 15 % 64)};
    const Complex<double> z{any(random), any(random)};
    const Complex<double> move{any(random), any(random)};
    const auto change = [&](double size) {
      return scaled(formula.step(z + scaled(move, size), {}) - formula.step(z, {}), 1 / size);
    };
    const Complex<double> power = raised(formula.folded(z), formula.degree());
    ASSERT_LT(norm(formula.perturb(StagedOffset<double, double>{z, power, move, 0.25, 4.0}, {}) - change(0.25)), 1e-18)
        << i;
    ASSERT_LE(norm(applied(formula.slope(z), move) - change(1e-9)), 1e-6) << i;
    ASSERT_NEAR(norm(formula.slope(z).factor) / formula.gain(norm(z)), 1, 1e-12) << i;
  }
}

TEST(FoldedPower, OtherSpellingsOfANamedOneGetItsName) {
  EXPECT_EQ(by_name_if_any({2, fold_im}), (FoldedPower{2, fold_x | fold_y}));
  EXPECT_EQ(by_name_if_any({3, fold_im}), (FoldedPower{3, fold_im}));
  EXPECT_EQ(title_of(FoldedPower{3, fold_x | fold_im | flip_im}), "folds xYi of power 3");
}

TEST(FoldedPower, AQuadraticRunRoundsAsItsStepsDo) {
  std::mt19937 random(2);
  std::uniform_real_distribution<double> any(-0.4, 0.2);
  for (int i = 0; i < 100; ++i) {
    const Complex<double> c{any(random), any(random)};
    Complex<double> z = c;
    for (int step = 0; step < 16; ++step) z = Quadratic::step(z, c);
    auto quick = c;
    TrackerWatch<double, ChannelLoop::none> watch{};
    const bool is_inside = run_while_inside<16, 1>(Quadratic{}, quick, c, 4, watch) == 1;
    EXPECT_EQ(is_inside, norm(z) <= 4);
    EXPECT_EQ(quick.re, is_inside ? z.re : c.re);
    EXPECT_EQ(quick.im, is_inside ? z.im : c.im);
  }
}

}  // namespace
}  // namespace escapade::testing
