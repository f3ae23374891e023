// Looks made of parts.
#include <fmt/format.h>
#include <numbers>
#include <random>

#include "render/io/images/look_image.h"
#include "render/scene/look/blending.h"
#include "tests/support/fixtures.h"
#include "tests/support/formula_scenes.h"
#include "tests/support/oracle.h"
#include "tests/support/viewer.h"

namespace escapade::testing {
namespace {

constexpr Size size{160, 90};

class Looks : public OnEachBackend {
 protected:
  Image picture(const Scene& scene) { return render_image(backend(), scene, {size}, options()); }

  /// With its levels locked, since chaotic pixels would otherwise move them, and with them every colour.
  Scene steady(const char* preset, std::string_view layers, const char* shading = "none") {
    Scene scene = plain_preset(preset);
    set_key(scene.look, "layers", layers);
    set_key(scene.look, "shading", shading);
    scene.look.levels = StillRenderer(backend(), options()).calibrate(scene, size).levels;
    return scene;
  }
};
ESCAPADE_ON_EACH_BACKEND(Looks);

TEST_P(Looks, SmoothSourcesHaveNoSeamWhereTheCountChanges) {
  for (const FoldedPower formula : {FoldedPower(), FoldedPower{3, fold_x | fold_y}}) {
    for (const char* source : {"stripes", "trap", "triangle", "curvature", "field-lines"}) {
      Scene scene = julia(point("-0.123", "0.745"), point("1.2", "0.9"), "8000", 100);
      scene.formula = formula;
      set_key(scene.look, "layers", fmt::format("{} drift=0 density=0.5 stops=0,#000000,0.5,#ffffff", source));
      constexpr Size line{4000, 1};
      const Image image = render_image(backend(), scene, {line}, options());
      const Counts counts = render_counts(backend(), scene, line, options());
      int borders = 0;
      for (int x = 1; x < line.width; ++x) {
        if (counts.at(x, 0) == counts.at(x - 1, 0) || counts.at(x, 0) > 5 || counts.at(x, 0) < 0) continue;
        ++borders;
        EXPECT_NEAR(image.at(x, 0).red, image.at(x - 1, 0).red, 5) << source << ' ' << x;
      }
      EXPECT_GE(borders, 1);
    }
  }
}

TEST_P(Looks, ReliefOfNoStrengthLeavesThePatternAsItIs) {
  for (const char* preset : {"rabbit", "julia-1e100", "ship"}) {
    for (const char* driver : {"stripes", "trap"}) {
      Scene lit = steady(preset, driver, "relief");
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
  for (const char* layer :
       {"stripes frequency=2", "stripes frequency=10", "trap shape=point", "trap shape=ring re=0.3"}) {
    const Scene scene = steady("julia-1e100", layer, "both");
    const Image image = render_image(backend(), scene, {size}, shared);
    EXPECT_GT(smooth_share_alike(image, render_image(backend(), scene, {size}, plain)), 0.99) << layer;
    for (const Image& other : seen) EXPECT_GT(mean_difference(image, other), 1);
    seen.push_back(image);
  }
}

TEST_P(Looks, ACycleDependsOnTheCountAlone) {
  for (const char* layer : {"cycle length=300", "cycle scale=root length=3", "cycle scale=log length=3", "waves"}) {
    Scene scene = steady("seahorse", layer);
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
  Scene scene = steady("dendrite", "none", "filaments");
  const auto brightness = [&] {
    const Image image = picture(scene);
    return mean_difference(image, {size, std::vector<std::uint8_t>(image.rgb.size())});
  };
  const double thin = brightness();
  scene.look.line_width = 16;
  EXPECT_LT(brightness(), thin - 2);
}

/// The colour of a point far outside the set, where the layers decide it and the place does not.
Colour flat_colour(Backend& backend, std::string_view layers, const char* key = "exposure", const char* value = "0") {
  Scene scene = mandelbrot(point("3", "0"), "1000", 100);
  set_key(scene.look, "layers", layers);
  set_key(scene.look, key, value);
  return render_image(backend, scene, {{1, 1}}).at(0, 0);
}

::testing::AssertionResult is_about(Colour found, Colour expected) {
  const int gap = std::max({std::abs(found.red - expected.red), std::abs(found.green - expected.green),
                            std::abs(found.blue - expected.blue)});
  return ::testing::AssertionResult(gap <= 1) << colour_text(found) << " is not " << colour_text(expected);
}

TEST_P(Looks, BlendModesFollowTheirDefinitions) {
  // Beneath is (0.2, 0.6, 0.8), and the layer is (0.4, 0.8, 0.2).
  for (const auto& [mode, expected] : {std::pair<const char*, Colour>{"normal", {102, 204, 51}},
                                       {"multiply", {20, 122, 41}},
                                       {"screen", {133, 235, 214}},
                                       {"overlay", {41, 214, 173}},
                                       {"hard-light", {41, 214, 82}},
                                       {"soft-light", {43, 180, 180}},
                                       {"darken", {51, 153, 51}},
                                       {"lighten", {102, 204, 204}},
                                       {"add", {153, 255, 255}},
                                       {"difference", {51, 51, 153}},
                                       {"average", {77, 179, 128}}}) {
    EXPECT_TRUE(is_about(
        flat_colour(backend(), fmt::format("count stops=0,#3399cc; count stops=0,#66cc33 blend={}", mode)), expected))
        << mode;
  }
  const Colour grey = flat_colour(backend(), "count stops=0,#3399cc; count stops=0,#101010 blend=colour");
  EXPECT_TRUE(is_about(grey, {grey.green, grey.green, grey.green}));
  EXPECT_NEAR(Oklab::of(to_light(grey)).lightness, Oklab::of(to_light({51, 153, 204})).lightness, 0.01);
  EXPECT_TRUE(is_about(flat_colour(backend(), "count stops=0,#101010; count stops=0,#3399cc blend=luminance"), grey));
}

TEST_P(Looks, OpacityMasksAndTheFinishActInLinearLight) {
  constexpr Colour half{188, 188, 188};
  EXPECT_TRUE(is_about(flat_colour(backend(), "count stops=0,#000000 opacity=0.5"), half));
  EXPECT_TRUE(is_about(flat_colour(backend(), "count stops=0,#00000080"), {187, 187, 187}));
  // The glow is 0 there.
  EXPECT_TRUE(is_about(flat_colour(backend(), "count stops=0,#000000 mask=glow mask_from=-1 mask_to=1"), half));
  EXPECT_EQ(flat_colour(backend(), "count stops=0,#000000 mask=glow"), white);
  EXPECT_TRUE(is_about(flat_colour(backend(), "none", "exposure", "-1"), half));
  EXPECT_TRUE(is_about(flat_colour(backend(), "count stops=0,#ff0000", "saturation", "0"), {127, 127, 127}));
  EXPECT_TRUE(is_about(flat_colour(backend(), "waves hue=@0.5 saturation=@1 brightness=@1,@0.6"), {0, 204, 204}));
}

TEST_P(Looks, LampsLightTheSideThatFacesThemInTheirOwnColours) {
  // For c = 0 the set is the unit disc.
  Scene scene = julia({}, {}, "1", 100);
  set_key(scene.look, "layers", "none");
  set_key(scene.look, "lamps", "angle=0 height=10 colour=#ff0000; angle=180 height=10 colour=#0000ff");
  scene.look.has_relief = true;
  const Image image = picture(scene);
  EXPECT_GT(image.at(140, 45).red, image.at(140, 45).blue + 100);
  EXPECT_GT(image.at(20, 45).blue, image.at(20, 45).red + 100);
}

TEST_P(Looks, ReliefKeepsADarkColourDarkAndInItsHue) {
  Scene scene = steady("overview", "count stops=0,#0d0b2b", "relief");
  const Image image = picture(scene);
  for (int x = 0; x < size.width; ++x) EXPECT_LT(image.at(x, 2).red, 20);
}

TEST_P(Looks, AnImageShowsAsATextureAndAsATrap) {
  for (const char* layer : {"texture", "image-trap size=2"}) {
    Scene scene = julia(point("0.4", "0.4"), {}, "1.3", 200);
    scene.look.image = decode_look_image(flag_png());
    set_key(scene.look, "layers", layer);
    const Image image = picture(scene);
    for (const Colour colour : {Colour{255, 0, 0}, Colour{0, 0, 255}, white}) {
      int count = 0;
      for (int i = 0; i < size.width * size.height; ++i)
        count += image.at(i % size.width, i / size.width) == colour ? 1 : 0;
      EXPECT_GT(count, 100) << layer << ' ' << colour_text(colour);
    }
  }
}

TEST_P(Looks, TheFilterCalmsFineDetailAndLeavesTheRest) {
  Scene scene = steady("seahorse", "cycle length=30");
  const auto noise = [&] {
    Scene moved = scene;
    moved.view = moved.view.dragged({0.1 / size.height, 0});
    return mean_difference(picture(scene), picture(moved));
  };
  const double rough = noise();
  scene.look.filter = 1;
  EXPECT_LT(noise(), rough / 2);

  scene.view = {point("1", "1"), Decimal(10)};
  const Image filtered = picture(scene);
  scene.look.filter = 0;
  EXPECT_LT(mean_difference(filtered, picture(scene)), 0.1);
}

TEST_P(Looks, TheBuiltInOnesDifferAndTheirVariationsNeedNoNewSamples) {
  EXPECT_GE(built_in_looks().size(), 24);
  std::vector<Image> seen;
  for (const auto& [name, look] : built_in_looks()) {
    Scene scene = mandelbrot(point("-0.16", "1.035"), "60", 1000);
    scene.look = look;
    const Image image = render_image(backend(), scene, {{64, 40}}, options());
    for (const Image& other : seen) EXPECT_GT(mean_difference(image, other), 5) << name;
    seen.push_back(image);
    EXPECT_EQ(read_look(write_look(look)), look) << name;
    for (std::uint32_t seed = 0; seed < 5; ++seed) {
      const Look near = varied(look, seed);
      EXPECT_NO_THROW(validate(near)) << name;
      EXPECT_TRUE(near != look && near.channels() == look.channels()) << name;
    }
  }
}

TEST_P(Looks, OneThatNeedsNoNewChannelOnlyRecoloursTheWindow) {
  Viewer viewer(backend(), options());
  Scene scene = steady("rabbit", "triangle; stripes opacity=0.5", "relief");
  viewer.settle({scene, size});
  const int passes = viewer.spy.passes;
  for (const char* layers : {"stripes; glow", "count", "triangle"}) {
    set_key(scene.look, "layers", layers);
    scene.look.has_relief = !scene.look.has_relief;
    EXPECT_GT(smooth_share_alike(picture(scene), viewer.settle({scene, size})), 0.99) << layers;
  }
  EXPECT_EQ(viewer.spy.passes, passes);
  scene.view = scene.view.dragged({10.0 / size.height, 0});
  EXPECT_GT(smooth_share_alike(picture(scene), viewer.settle({scene, size})), 0.99);
  set_key(scene.look, "layers", "curvature");
  EXPECT_GT(smooth_share_alike(picture(scene), viewer.settle({scene, size})), 0.99);
}

TEST(Blending, EveryLookLeadsToEveryOtherThroughValidOnes) {
  for (const NamedLook& from : built_in_looks()) {
    for (const NamedLook& to : built_in_looks()) {
      EXPECT_EQ(blend(from.look, to.look, 0), from.look);
      EXPECT_NO_THROW(validate(blend(from.look, to.look, 0.4))) << from.name << ' ' << to.name;
    }
  }
  Look from;
  Look to;
  set_key(from, "layers", "count; trap re=0 size=1 opacity=0");
  set_key(to, "layers", "count; trap re=1 size=4 opacity=1");
  ASSERT_TRUE(can_blend(from, to));
  const Layer half = blend(from, to, 0.5).layers[1];
  EXPECT_EQ(std::tie(half.trap_re, half.trap_size, half.opacity), std::tuple(0.5, 2, 0.5));
}

TEST(Channels, ALookPaysOnlyForWhatItUses) {
  Look look;
  EXPECT_FALSE(look.channels().fills_any());
  set_key(look, "layers", "histogram; waves blend=overlay; cycle mask=bands");
  look.exposure = 1;
  EXPECT_FALSE(look.channels().fills_any());
  set_key(look, "layers", "field-lines; decomposition");
  EXPECT_EQ(look.channels(), Channels{.has_phase = true});
}

}  // namespace
}  // namespace escapade::testing
