// Looks made of parts.
#include <numbers>
#include <random>

#include "tests/support/fixtures.h"
#include "tests/support/formula_scenes.h"
#include "tests/support/oracle.h"

namespace escapade::testing {
namespace {

constexpr Size size{160, 90};

class Looks : public OnEachBackend {
 protected:
  Image picture(const Scene& scene) { return render_image(backend(), scene, {size}, options()); }

  /// With its levels locked, since chaotic pixels would otherwise move them, and with them every colour.
  Scene steady(const char* preset, Driver driver, Shading shading = Shading::none) {
    Scene scene = named_preset(preset).scene;
    scene.look.driver = driver;
    scene.look.shading = shading;
    scene.look.levels = StillRenderer(backend(), options()).calibrate(scene, size).levels;
    return scene;
  }
};
ESCAPADE_ON_EACH_BACKEND(Looks);

TEST(Patterns, StripesAreTheSineOfTheAngleTimesTheFrequency) {
  std::mt19937 random(5);
  for (int frequency = 2; frequency <= most_stripe_frequency; frequency += 2) {
    const double angle = std::uniform_real_distribution(0.0, 2 * std::numbers::pi)(random);
    const auto z = complex_from<float>(Complex<double>{3 * std::cos(angle), 3 * std::sin(angle)});
    EXPECT_NEAR(Pattern::stripes(frequency).next(0.5F, z), 0.5 + stripe_weight * std::sin(frequency * angle) / 2, 1e-5);
  }
}

/// By the definitions of stripes and traps, in double. None if the pixel does not escape.
std::optional<double> true_pattern(const Scene& scene, double x, double y) {
  const std::vector<std::complex<double>> orbit = true_orbit(scene, size, x, y);
  if (orbit.empty()) return std::nullopt;
  const Look& look = scene.look;
  const auto next = [&look](double value, std::complex<double> z) {
    if (look.driver == Driver::stripes)
      return std::lerp(value, (1 + std::sin(look.stripe_frequency * std::arg(z))) / 2, 0.12);
    const double cross = std::min(std::abs(z.real()), std::abs(z.imag())) + 0.02 * std::norm(z);
    const double approach =
        look.trap == TrapShape::cross ? cross : std::abs(std::norm(z) - (look.trap == TrapShape::ring ? 0.25 : 0));
    return std::min({1.08 * (value + 0.025) - 0.025, 1.0, approach});
  };
  const double before =
      std::accumulate(orbit.begin(), orbit.end() - 1, look.driver == Driver::stripes ? 0.5 : 1.0, next);
  const double overshoot =
      std::log(std::log(std::abs(orbit.back())) / std::log(scene.bailout)) / std::log(scene.formula.degree());
  return std::lerp(before, next(before, orbit.back()), std::clamp(1 - overshoot, 0.0, 1.0));
}

TEST_P(Looks, StripesAndTrapsAreThoseOfTheTrueOrbit) {
  const Point c = point("-0.8", "0.156");
  std::vector<Scene> scenes{julia(c, {}, "1.5", 500),
                            mandelbrot(point("-0.75", "0.2"), "8", 500),
                            mandelbrot(point("0", "1"), "1e60", 1000),
                            julia(c, on_julia_set(c, 40), "1e40", 1500),
                            formula_scenes().at(0).second,
                            formula_scenes().at(3).second};
  int variety = 0;
  for (Scene& scene : scenes) {
    for (const Driver driver : {Driver::stripes, Driver::trap}) {
      scene.look.driver = driver;
      scene.look.stripe_frequency = 4 + 2 * (++variety % 3);
      scene.look.trap = static_cast<TrapShape>(variety % 3);
      const std::vector<float> patterns = render_plane(backend(), scene, size, Plane::pattern, options());
      int stable = 0;
      int wrong = 0;
      for (int i = 0; i < size.width * size.height; i += 67) {
        const int y = i / size.width;
        const std::optional<double> truth = true_pattern(scene, i % size.width, y);
        const std::optional<double> beside = true_pattern(scene, i % size.width + 1.0 / 64, y + 1.0 / 64);
        if (!truth || !beside || std::abs(*truth - *beside) > 0.004) continue;
        ++stable;
        wrong += std::abs(patterns[i] - *truth) > 0.005 ? 1 : 0;
      }
      EXPECT_GE(stable, 15) << variety;
      EXPECT_LE(wrong, 1) << variety;
    }
  }
}

TEST_P(Looks, PatternsHaveNoSeamWhereTheCountChanges) {
  for (const Driver driver : {Driver::stripes, Driver::trap}) {
    Scene scene = julia(point("-0.123", "0.745"), point("1.2", "0.9"), "8", 100);
    scene.look.driver = driver;
    constexpr Size line{4000, 1};
    scene.view.zoom = Decimal(8000);
    const std::vector<float> patterns = render_plane(backend(), scene, line, Plane::pattern, options());
    const Counts counts = render_counts(backend(), scene, line, options());
    int borders = 0;
    for (std::size_t x = 1; x < patterns.size(); ++x) {
      if (counts.values[x] == counts.values[x - 1] || counts.values[x] > 9 || counts.values[x] < 0) continue;
      ++borders;
      EXPECT_NEAR(patterns[x], patterns[x - 1], 0.01) << x;
    }
    EXPECT_GE(borders, 2);
  }
}

TEST_P(Looks, ReliefOfNoStrengthLeavesThePatternAsItIs) {
  for (const char* preset : {"rabbit", "julia-1e100", "ship"}) {
    for (const Driver driver : {Driver::stripes, Driver::trap}) {
      Scene lit = steady(preset, driver, Shading::relief);
      const Image plain = picture(steady(preset, driver));
      EXPECT_GT(mean_difference(picture(lit), plain), 3) << preset;
      lit.look.relief_strength = 0;
      EXPECT_GT(smooth_share_alike(picture(lit), plain), 0.99) << preset;
    }
  }
}

TEST_P(Looks, SkipsTraceEveryFrequencyAndShape) {
  EngineOptions plain = options();
  plain.skipping = Skipping::off;
  // One cache serves them all, so a table that was made for another pattern would show.
  const EngineOptions shared = options();
  std::vector<Image> seen;
  for (const auto& [frequency, shape] : {std::pair(2, TrapShape::point), {10, TrapShape::ring}}) {
    for (const Driver driver : {Driver::stripes, Driver::trap}) {
      Scene scene = steady("julia-1e100", driver, Shading::both);
      scene.look.stripe_frequency = frequency;
      scene.look.trap = shape;
      const Image image = render_image(backend(), scene, {size}, shared);
      EXPECT_GT(smooth_share_alike(image, render_image(backend(), scene, {size}, plain)), 0.99) << frequency;
      for (const Image& other : seen) EXPECT_GT(mean_difference(image, other), 1);
      seen.push_back(image);
    }
  }
}

TEST_P(Looks, ACycleDependsOnTheCountAlone) {
  for (const CycleScale scale : {CycleScale::linear, CycleScale::root, CycleScale::log}) {
    Scene scene = steady("seahorse", Driver::cycle);
    scene.look.cycle_scale = scale;
    scene.look.cycle_length = scale == CycleScale::linear ? 300 : 3;
    const Image image = picture(scene);
    scene.look.levels = Levels{};
    EXPECT_EQ(picture(scene).rgb, image.rgb);
  }
}

TEST(CountCycles, StayExactAtAnyCount) {
  const CountCycle cycle{1, 1.0F / 1024, std::uint64_t{1} << 54};
  EXPECT_FLOAT_EQ(cycle.turns(999'999'999'488 + 256 - 999'999'999'488 % 1024, 0.5F), 256.5F / 1024);
  EXPECT_NEAR((CountCycle{0.5F, 0.1F, 0}.turns(399, 1)), 2, 1e-5);
  EXPECT_NEAR((CountCycle{0, 2, 0}.turns(1000, 0)), 2 * std::log(1000), 1e-5);
}

TEST_P(Looks, WiderFilamentsAreDarker) {
  Scene scene = steady("dendrite", Driver::two_tone, Shading::filaments);
  const auto brightness = [&] {
    const Image image = picture(scene);
    return mean_difference(image, {size, std::vector<std::uint8_t>(image.rgb.size())});
  };
  const double thin = brightness();
  scene.look.line_width = 16;
  EXPECT_LT(brightness(), thin - 2);
}

}  // namespace
}  // namespace escapade::testing
