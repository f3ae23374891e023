// Looks made of parts.
#include <numbers>
#include <random>

#include "tests/support/fixtures.h"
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

TEST_P(Looks, ReliefOfNoStrengthLeavesThePatternAsItIs) {
  for (const char* preset : {"rabbit", "julia-1e100", "ship"}) {
    for (const Driver driver : {Driver::stripes, Driver::trap}) {
      Scene lit = steady(preset, driver, Shading::relief);
      const Image plain = picture(steady(preset, driver));
      EXPECT_GT(mean_difference(picture(lit), plain), 3) << preset;
      lit.look.relief_strength = 0;
      EXPECT_GT(share_alike(picture(lit), plain), 0.85) << preset;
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
      EXPECT_GT(share_alike(image, render_image(backend(), scene, {size}, plain)), 0.85) << frequency;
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
