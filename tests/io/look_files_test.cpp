// Looks as text, and other programs' looks.
#include <numbers>

#include "render/io/images/look_image.h"
#include "render/io/native/layer_text.h"
#include "render/io/open.h"
#include "render/io/text/base64.h"
#include "tests/support/fixtures.h"

namespace escapade::testing {
namespace {

TEST(LookFiles, LayersMayBeTypedLoosely) {
  const Layer clean = parse_layer("field-lines blend=soft-light mask_from=0.25 stops=0,#000000,0.5,#ffffff80");
  EXPECT_EQ(parse_layer("  Field_Lines  BLEND = Soft_Light\tmask-from= .25 stops=0, #000000, 0.5, #FFFFFF80 "), clean);
  EXPECT_EQ(clean.gradient.stops.at(1).opacity, 128);
  for (std::size_t i = 0; i < source_facts.size(); ++i) {
    const Layer layer = Layer::of(static_cast<Source>(i));
    EXPECT_EQ(parse_layer(text_of(layer)), layer) << text_of(layer);
  }
}

TEST(LookFiles, ABadLookIsRefusedWithItsCause) {
  for (const auto& [text, cause] : {std::pair("layers = ['count', 'strips']", "number 2: a layer's source"),
                                    {"layers = 'count opacty=1'", "\"opacty=1\""},
                                    {"layers = 'count opacity=2'", "opacity must be from 0 to 1"},
                                    {"layers = 'period'", "period has no meaning outside"},
                                    {"inside_layers = 'stripes'", "no meaning inside"},
                                    {"layers = 'stripes; triangle; trap'", "at most 2 different patterns"},
                                    {"layers = 'count;count;count;count;count'", "number of layers"},
                                    {"layers = 'texture'", "needs an image"},
                                    {"layers = 'count mask=waves'", "cannot be a mask"},
                                    {"layers = 'stripes frequency=5'", "must be even"},
                                    {"lamps = []", "number of lamps"},
                                    {"image = 'AAAA'", "neither a PNG nor a JPEG"},
                                    {"look = 'sattin'", "satin"}}) {
    EXPECT_TRUE(mentions(message_of([bad = text] { open_bytes(bad, "a.look", {}); }), cause));
  }
}

TEST(LookFiles, ALookReplacesTheWholeLookAndKeepsThePlace) {
  Scene scene = named_preset("flake").scene;
  scene.look = named_look("gold-leaf");
  scene.look.levels = Levels{};
  Scene expected = scene;
  put_on(expected.look, named_look("neon"));
  EXPECT_EQ(open_pasted(write_look(named_look("neon")), {scene}).scene, expected);
  EXPECT_FALSE(open_bytes("layers = 'bands'", "a.look", {scene}).scene.look.has_relief);
}

TEST(LookFiles, AnImageTravelsInTheSceneAndADamagedOneIsRefused) {
  const std::string png = flag_png();
  Scene scene = default_scene();
  scene.look.image = decode_look_image(png);
  EXPECT_EQ(read_scene(write_scene(scene)).scene, scene);
  for (std::size_t cut = 0; cut < 6; ++cut) EXPECT_EQ(from_base64(to_base64(png.substr(0, cut))), png.substr(0, cut));
  EXPECT_EQ(to_base64("light"), "bGlnaHQ=");

  const std::string jpeg(embedded("format-2.jpg", test_data()));
  EXPECT_GT(decode_look_image(jpeg).decoded->width, 0);
  EXPECT_TRUE(mentions(message_of([&] { decode_look_image(png.substr(0, png.size() - 30)); }), "not a sound PNG"));
  EXPECT_TRUE(mentions(message_of([&] { decode_look_image(jpeg.substr(0, jpeg.size() - 12)); }), "JPEG is not sound"));
  EXPECT_TRUE(mentions(message_of([&] { decode_look_image(png + std::string(2 << 20, ' ')); }), "at most 2 MiB"));
}

Look look_of_kfr(const std::string& keys) {
  return open_bytes("Re: 0\nIm: 0\nZoom: 1\nColors: 0,0,0,255,255,255,\n" + keys, "a.kfr", {}).scene.look;
}

TEST(Kalles, SlopesWavesAndDistanceColouringsCarryOverBothWays) {
  const std::string slopes = "Slopes: 1\nSlopePower: 30\nSlopeRatio: 40\nSlopeAngle: 60\n";
  const std::string waves =
      "IterDiv: 2\nColorOffset: 5\nMultiColor: 1\nBlendMC: 1\nMultiColors: 10\t0\t2,-80\t0\t1,500\t0\t0,\n";
  const Look waved = look_of_kfr(waves + slopes + "Differences: 7\n");
  ASSERT_EQ(waved.layers.size(), 3);
  EXPECT_EQ(waved.layers[1].waves,
            (std::vector<Wave>{
                {WavePart::hue, 2000, 0.005}, {WavePart::saturation, 0, 0.8}, {WavePart::brightness, 40, 0.25}}));
  EXPECT_EQ(std::tie(waved.layers[2].source, waved.layers[2].density, waved.layers[2].angle),
            std::tuple(Source::slope, 0.4, 120));

  for (const std::string& keys :
       {waves + slopes + "Differences: 7\n", "ColorMethod: 7\nIterDiv: 0.01\nDifferences: 3\n" + slopes,
        std::string("ColorMethod: 7\nColorPhaseStrength: 50\n"), std::string("ColorMethod: 8\nDifferences: 7\n")}) {
    const Look look = look_of_kfr(keys);
    const Written written = write_as("b.kfr", {{.set = SetKind::mandelbrot, .look = look}});
    EXPECT_TRUE(written.warnings.empty()) << keys;
    const Document again = open_bytes(written.text, "b.kfr", {});
    EXPECT_TRUE(again.warnings.empty()) << keys;
    EXPECT_EQ(again.scene.look.layers, look.layers) << keys;
  }
  EXPECT_TRUE(mentions(write_as("b.kfr", {{.set = SetKind::mandelbrot, .look = named_look("silk")}}).warnings.at(0),
                       "stripes or relief"));
}

TEST(UltraFractal, AGradientKeepsItsOpacity) {
  const Look look = open_bytes(
                        "a {\ngradient:\n index=0 color=255 index=200 color=255\nopacity:\n index=100 opacity=0 "
                        "index=300 opacity=255\n}",
                        "a.ugr", {})
                        .scene.look;
  EXPECT_EQ(
      look.palette.stops,
      (std::vector<Stop>{{0, {255, 0, 0}, 128}, {0.25, {255, 0, 0}, 0}, {0.5, {255, 0, 0}, 128}, {0.75, {255, 0, 0}}}));
  EXPECT_EQ(read_palette(write_palette(look.palette)).palette, look.palette);
}

}  // namespace
}  // namespace escapade::testing
