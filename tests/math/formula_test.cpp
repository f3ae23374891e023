// The walkers know the formula only through its seam: given another, they draw that one.
#include <gtest/gtest.h>

#include <complex>
#include <random>
#include <set>

#include "render/math/direct.h"
#include "render/math/perturb.h"

namespace escapade::testing {
namespace {

struct Cubic {
  using Number = Complex<double>;

  static Number step(Number z, Number c) { return z * z * z + c; }

  static Number quick_step(Number z, Number c) { return step(z, c); }

  template <class Any>
  static Any perturb(Any reference, Any z, Any delta, Any d) {
    return (z * z + z * reference + reference * reference) * delta + d;
  }

  static Wide<double> derivative(Wide<double> z) { return wide(3) * z * z; }
  static Number derivative(Number z) { return scaled(z * z, 3.0); }
  static double gain(double norm_of_z) { return 9 * norm_of_z * norm_of_z; }
  static constexpr int gain_exponent = 0;
  static bool is_known_interior(Number /*c*/) { return false; }
};

constexpr std::int64_t limit = 300;

template <class Walker>
std::int64_t count_of(const Walker& walker, PixelOffset offset) {
  typename Walker::Pixel pixel{};
  for (Status status = walker.begin(pixel, offset);; status = Status::running) {
    while (status == Status::running) status = walker.advance(pixel);
    const Sample sample = walker.conclude(pixel, status, nullptr);
    if (sample.is_final_for(limit)) return sample.escapes_within(limit) ? sample.count() : -1;
  }
}

std::int64_t plain_count(std::complex<long double> c) {
  std::complex<long double> z;
  for (std::int64_t n = 0; n <= limit; ++n, z = z * z * z + c) {
    if (std::norm(z) > 4) return n;
  }
  return -1;
}

TEST(Formula, BothWalkersDrawACubicThroughTheSameSeam) {
  const Complex<double> centre{0.3849, 0.62};
  constexpr double pixel = 0x1p-8;
  std::vector<Complex<double>> orbit{{}};
  while (std::ssize(orbit) < limit + 2 && norm(orbit.back()) <= 4) orbit.push_back(Cubic::step(orbit.back(), centre));
  const auto last = static_cast<std::uint32_t>(orbit.size() - 1);
  orbit.emplace_back();
  const std::vector<std::int32_t> exponents(orbit.size());

  const DirectWalker<double, NoTracker, Cubic> direct{.plane = {centre, {pixel, 0}, {0, pixel}},
                                                      .limit = limit,
                                                      .bailout_norm = 4,
                                                      .run_norm = 4,
                                                      .set = SetKind::mandelbrot};
  const PerturbWalker<double, NoTracker, Cubic> perturbed{.table = {.points = orbit.data(),
                                                                    .exponents = exponents.data(),
                                                                    .critical_last = last,
                                                                    .centre_first = last + 1,
                                                                    .last = last},
                                                          .plane = {{}, {pixel, 0}, {0, pixel}},
                                                          .tolerance_bits = 1 << 29,
                                                          .gain_floor = interior_floor,
                                                          .coarse_exponent = -20,
                                                          .free_gain = 1 << 29,
                                                          .limit = limit,
                                                          .bailout_norm = 4,
                                                          .least_plain_norm = 0x1p-200,
                                                          .set = SetKind::mandelbrot};
  std::set<std::int64_t> different;
  for (int i = 0; i < 41 * 41; ++i) {
    const int right = i % 41 * 2 - 41;
    const int up = i / 41 * 2 - 41;
    const PixelOffset offset{static_cast<float>(right), static_cast<float>(up)};
    const std::int64_t expected = plain_count({centre.re + right * pixel, centre.im + up * pixel});
    EXPECT_EQ(count_of(direct, offset), expected);
    EXPECT_EQ(count_of(perturbed, offset), expected);
    different.insert(expected);
  }
  EXPECT_GT(different.size(), 40);
}

TEST(Formula, AQuadraticRunRoundsAsItsStepsDo) {
  std::mt19937 random(2);
  std::uniform_real_distribution<double> any(-0.4, 0.2);
  for (int i = 0; i < 100; ++i) {
    const Complex<double> c{any(random), any(random)};
    Complex<double> z = c;
    for (int step = 0; step < 16; ++step) z = Quadratic::step(z, c);
    auto quick = c;
    TrailWatch<double, DetailKind::none> watch{};
    const bool is_inside = run_while_inside<16, 1>(Quadratic{}, quick, c, 4, watch) == 1;
    EXPECT_EQ(is_inside, norm(z) <= 4);
    EXPECT_EQ(quick.re, is_inside ? z.re : c.re);
    EXPECT_EQ(quick.im, is_inside ? z.im : c.im);
  }
}

}  // namespace
}  // namespace escapade::testing
