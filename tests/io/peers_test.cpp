// The locations of Ultra Fractal, Gnofract 4D, Fractadyne, rust-fractal and FractalShark, XaoS's links, and GIMP's
// palettes.
#include <fmt/format.h>

#include <zlib.h>
#include "render/io/open.h"
#include "tests/support/fixtures.h"

namespace escapade::testing {
namespace {

Document open(std::string_view text, const std::string& entry = "") {
  return open_bytes(text, "", {default_scene(), {400, 200}, entry});
}

View view(const char* re, const char* im, long zoom, double rotate = 0, bool mirror = false) {
  return {point(re, im), Decimal(zoom), rotate, mirror};
}

std::string ultra_fractal(std::string_view formula, std::string_view mapping = "") {
  return fmt::format(
      "One {{\nfractal:\n title=\"A b=c\" width=640 height=480\nlayer:\nmapping:\n center=-1/0.25 magn=30 "
      "{}\nformula:\n "
      "maxiter=321 filename=\"Standard.ufm\" {}\noutside:\n entry=\"Smooth\" p_power=7/0\ngradient:\n index=0 "
      "color=255\n}}",
      mapping, formula);
}

TEST(UltraFractal, GivesItsPlaceAndItsPalette) {
  const Scene scene = open(ultra_fractal("entry=\"Mandelbrot\" p_power=2/0 p_bailout=64", "angle=20")).scene;
  EXPECT_EQ(std::tie(scene.set, scene.view, scene.iterations, scene.bailout),
            std::tuple(SetKind::mandelbrot, view("-1", "0.25", 40, -20), 321, 8));
  EXPECT_EQ(scene.look.palette.stops.at(0).colour, (Colour{255, 0, 0}));
  EXPECT_EQ(open(ultra_fractal("entry=\"Julia\" p_Seed=0.3/-0.1")).scene.c, point("0.3", "-0.1"));
  const OpenContext for_palette{.base = default_scene(), .purpose = OpenContext::Purpose::palette};
  EXPECT_EQ(open_bytes(ultra_fractal("entry=\"Nova\""), "a.upr", for_palette).scene.look.palette, scene.look.palette);
}

TEST(UltraFractal, SavedFractalsAndCompressedParametersOpenLikePlainOnes) {
  const std::string text = ultra_fractal("entry=\"Mandelbrot\"");
  const auto four_bytes = [](std::size_t number) {
    return std::string{static_cast<char>(number), static_cast<char>(number >> 8), static_cast<char>(number >> 16),
                       static_cast<char>(number >> 24)};
  };
  EXPECT_EQ(open("UltraFractal" + four_bytes(0) + four_bytes(24) + four_bytes(text.size()) + text + "\xff\xfe").scene,
            open(text).scene);

  const std::string body = text.substr(6, text.size() - 7);
  std::vector<Bytef> packed(1000);
  auto length = static_cast<uLongf>(packed.size());
  compress(packed.data(), &length, reinterpret_cast<const Bytef*>(body.data()), static_cast<uLong>(body.size()));
  const std::string bytes = four_bytes(crc32_z(0, packed.data(), length)) +
                            std::string(packed.begin(), packed.begin() + static_cast<long>(length)) + '\0';
  std::string letters;
  for (std::size_t bit = 0; bit < 8 * (bytes.size() - 1); bit += 6) {
    const unsigned both = static_cast<Bytef>(bytes[bit / 8]) | static_cast<Bytef>(bytes[bit / 8 + 1]) << 8U;
    letters += "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"[both >> bit % 8 & 63U];
  }
  EXPECT_EQ(open("One {\n::" + letters + "\n}").scene, open(text).scene);
}

TEST(DeepDrill, KeepsItsLimit) {
  const Scene scene = open("[location]\nreal = -1\nimag = 0.25\nzoom = 30\ndepth = 20000\n").scene;
  EXPECT_EQ(std::tie(scene.view, scene.iterations), std::tuple(view("-1", "0.25", 30, 0, true), 20000));
}

TEST(MandelbrotSite, LinksKeepTheirZoomPowerAndLimit) {
  const Scene scene = open("https://mandelbrot.site/?re=-1&im=0.25&z=10&i=700&e=4").scene;
  EXPECT_EQ(std::tuple(scene.view.centre, scene.iterations, scene.formula.degree()),
            std::tuple(point("-1", "0.25"), 700, 4));
  EXPECT_NEAR(narrowed(scene.view.height()).re, 1080.0 / (1 << 15), 1e-9);
}

TEST(Gnofract, GivesBothPlanes) {
  const std::string start = "gnofract4d parameter file\nversion=3.10\nx=-1\ny=0.25\nsize=0.5\nmaxiter=77\n";
  EXPECT_EQ(open(start).scene.view, view("-1", "0.25", 16));
  EXPECT_NEAR(open(start + "xy=0.5").scene.view.rotate, -28.648, 1e-3);
  EXPECT_TRUE(open(start + "yflip=True").scene.view.mirror);
  const Scene julia = open(start +
                           "xz=1.5708\nyw=1.5708\nz=0.1\nw=0.2\n[function]\n@bailout=9\n[endsection]\n[colors]\n"
                           "colorlist=[\n0.5=102030ff\n]\n")
                          .scene;
  EXPECT_EQ(std::tie(julia.set, julia.c, julia.view, julia.iterations, julia.bailout),
            std::tuple(SetKind::julia, point("-1", "0.25"), view("0.1", "0.2", 16), 77, 3));
  EXPECT_EQ(julia.look.palette.stops.at(0), (Stop{0.5, {16, 32, 48}}));
  EXPECT_EQ(open("gnofract4d parameter file\ncompressed=[\nH4sIAAAAAAACA6uw1TXkqrQ10DMy5S\nrOrEoFsky5AD8DlRYVAAAA\n]")
                .scene.view,
            view("-1", "0.25", 16));
}

TEST(Fractadyne, AllowsForItsOlderZooms) {
  const std::string start = "app=Fractadyne\nfractal=Mandelbrot\ncenter_re=-1e0\ncenter_im=2.5e-1\nmax_iter=90\n";
  EXPECT_EQ(open(start + "zoom=3e1").scene.view, view("-1", "0.25", 30));
  EXPECT_EQ(open(start + "zoom=3e1\nversion=0.2.20 (build 1)").scene.view.zoom, Decimal(40));
  const Document deep = open(start + "zoom=inf\nupp=0\nupp_log2=-2000");
  EXPECT_NEAR(deep.scene.view.log2_zoom(), 2002 - std::log2(1080), 1e-6);
  EXPECT_TRUE(mentions(deep.warnings.at(0), "1080 rows"));
  EXPECT_EQ(open(start + "zoom=16\nauto_iter=1").scene.iterations, 90 + 4 * 220);
  EXPECT_GT(open(start + "zoom=1\nupp_log2=-2000").scene.view.log2_zoom(), 1900);
  EXPECT_EQ(open(start + "zoom=1\njulia=1\njulia_c_re=0.3\njulia_c_im=0.1").scene.c, point("0.3", "0.1"));
}

TEST(RustFractal, IsMirroredAndNeverAJuliaSet) {
  const Scene scene = open("iterations = 90\nzoom = \"3E1\"\nreal = \"-1\"\nimag = \"0.25\"\nrotate = 45.0").scene;
  EXPECT_EQ(std::tie(scene.set, scene.view, scene.iterations),
            std::tuple(SetKind::mandelbrot, view("-1", "0.25", 30, 45, true), 90));
}

TEST(FractalShark, HasAViewOnEachLine) {
  const char* const text = "640 480 -1.1 0.2 -0.9 0.3 500 1 first one\n\n640 480 0 0 1 1 60 4\n";
  EXPECT_TRUE(mentions(message_of<ChoiceNeeded>([&] { open(text); }), "first one"));
  EXPECT_EQ(open(text, "first one").scene.view, view("-1", "0.25", 40));
  EXPECT_EQ(open(text, "2").scene.iterations, 60);
}

TEST(Links, AndFragmentsOpenLikeTheirFiles) {
  const Scene scene = open("See https://xaos.app?(view%20-1+0.25 1e%2b0 1), it is good").scene;
  EXPECT_EQ(std::tie(scene.view, scene.iterations), std::tuple(view("-1", "0.25", 4, 0, true), 1000));
  for (const char* text : {"{ center-mag=-1/0.25/8 }", "center-mag=-1/0.25/8 maxiter=9"})
    EXPECT_EQ(open(text).scene.view, view("-1", "0.25", 16));
}

TEST(GimpPalettes, SpreadTheirColoursEvenly) {
  const Palette palette =
      open("GIMP Palette\nName: Two\nColumns: 2\n# note\n  1   2   3\tdark one\n\n250 251 252").scene.look.palette;
  EXPECT_EQ(palette, (Palette{"Two", {{0, {1, 2, 3}}, {0.5, {250, 251, 252}}}}));
}

TEST(MorePeers, WhatWeLackIsRefusedByName) {
  const std::string gnofract = "gnofract4d parameter file\nsize=1\n";
  for (const auto& [text, cause] : std::vector<std::pair<std::string, std::string>>{
           {ultra_fractal("entry=\"Nova\""), "Nova"},
           {ultra_fractal("entry=\"Mandelbrot\"", "\ntransform:\n entry=\"Lake\""), "transformed"},
           {"One {\n::AbCd123\n}", "compressed"},
           {gnofract + "xz=0.3", "slice"},
           {gnofract + "[function]\nfunction=Lava", "Lava"},
           {gnofract + "compressed=[\nAAAA\n]", "damaged"},
           {"app=Fractadyne\nfractal=Lava", "Lava"},
           {"a { type=mandel passes=o }", "passes=o"},
           {"Formula: Mandelbrot\nLocation:\n\tRe: -1.4\n\tIm: 0.1\n\tSize: 0.04\n", "Imagina"},
           {std::string("\xffIMPV\r\n\0", 8), "Imagina"},
           {"GIMP Palette\n1 2 300", "255"}}) {
    EXPECT_TRUE(mentions(message_of([bytes = text] { open(bytes); }), cause));
  }
}

}  // namespace
}  // namespace escapade::testing
