// Numbers and places as people type them.
#include <fmt/format.h>

#include <random>

#include "render/io/open.h"
#include "render/io/text/numbers.h"
#include "render/io/text/toml_tree.h"
#include "tests/support/fixtures.h"

namespace escapade::testing {
namespace {

Document paste(std::string_view text, SetKind showing = SetKind::julia) {
  return open_pasted(text, {fresh_scene(default_scene(), showing), {400, 200}});
}

TEST(Numbers, AreReadAsPeopleWriteThem) {
  for (const auto& [text, plain] : {std::pair("−1.5", "-1.5"),
                                    {"– 0.25", "-0.25"},
                                    {"+.5", "0.5"},
                                    {"7.", "7"},
                                    {"1E−3", "0.001"},
                                    {"12 500 000", "12500000"},
                                    {"12\u202f500", "12500"},
                                    {"1,250,000", "1250000"},
                                    {"1,250.5", "1250.5"},
                                    {"1.250.000", "1250000"},
                                    {"1.250,75", "1250.75"},
                                    {"1'000", "1000"},
                                    {"1_0.0_1", "10.01"},
                                    {"0,375", "0.375"},
                                    {"-2,5e3", "-2500"},
                                    {"0.12345 67890 12", "0.123456789012"},
                                    {"2^70", "1180591620717411303424"},
                                    {"2**10", "1024"},
                                    {"2^-3", "0.125"},
                                    {"-2^2", "-4"},
                                    {"10^500", "1e500"},
                                    {"4.5*10^24", "4.5e24"},
                                    {"4.5 × 10^(−24)", "4.5e-24"},
                                    {"4.5X10^{7}", "4.5e7"},
                                    {"4.5·10²⁴", "4.5e24"},
                                    {"1×10⁻³", "0.001"},
                                    {"10^0.5", "3.16227766017"}}) {
    EXPECT_EQ(parse_number(text, "it"), Decimal::parse(plain)) << text;
  }
}

TEST(Numbers, ThatCannotBeReadInOneWayAreRefusedWithTheCause) {
  for (const auto& [text, cause] : {std::pair("2,500", "2500 or 2.500"),
                                    {"1 2", "decimal number"},
                                    {"0.5 3", "decimal"},
                                    {"1,2,3", "decimal"},
                                    {"4k", "\"4k\""},
                                    {"1e", "decimal"},
                                    {"--1", "decimal"},
                                    {"2^3^4", "decimal"},
                                    {"2^1e9", "limit"},
                                    {"", "decimal"},
                                    {"1.2.3", "decimal"}}) {
    EXPECT_TRUE(mentions(message_of([number = text] { parse_number(number, "it"); }), cause)) << text;
  }
  EXPECT_TRUE(mentions(message_of([] { parse_whole("1e30", "it", {1, 9}); }), "from 1 to 9, not \"1e30\""));
}

TEST(Numbers, KeepEveryDigitHoweverTheyAreGrouped) {
  std::mt19937 random(3);
  for (int trial = 0; trial < 200; ++trial) {
    const std::size_t group = 3 + random() % 8;
    std::string plain = "-0.";
    std::string grouped = "−0.";
    for (std::size_t i = 0, length = 1 + random() % 90; i < length; ++i) {
      plain += static_cast<char>('0' + random() % 10);
      grouped += fmt::format("{}{}", i > 0 && i % group == 0 ? "\u2009" : "", plain.back());
    }
    EXPECT_EQ(parse_number(grouped, "it"), Decimal::parse(plain)) << grouped;
  }
}

TEST(Numbers, ComplexOnesTakeEveryUsualForm) {
  for (const char* text : {"-0.5+0.25i", "−0.5 + 0.25 i", "-.5+.25J", "0.25i - 0.5", "-0.5 + i0.25", "-0.5+0.25*I",
                           "(-0.5, 0.25)", "[-0.5,0.25]", "-0.5,0.25", "-0.5 0.25", "-0,5; 0,25", "-0,5 + 0,25i",
                           "-5e-1+2.5e-1i", "(-0.5+0.25j)", "-0.5, 0.25i", "-0.5 0.25i", "-2^-1 + 2^-2 i"}) {
    EXPECT_EQ(parse_complex(text, "it"), point("-0.5", "0.25")) << text;
  }
  for (const auto& [text, re, im] : {std::tuple("i", "0", "1"),
                                     {"-i", "0", "-1"},
                                     {"1 - j", "1", "-1"},
                                     {"1 + -2i", "1", "-2"},
                                     {"-2", "-2", "0"},
                                     {"(0,1)", "0", "1"},
                                     {"0 1", "0", "1"},
                                     {"-1.25 0", "-1.25", "0"},
                                     {"0.123 456", "0.123456", "0"},
                                     {"0.5 i", "0", "0.5"}}) {
    EXPECT_EQ(parse_complex(text, "it"), point(re, im)) << text;
  }
  for (const char* text : {"0,1", "1+2", "i+i", "1+2i+3", "1i2", "(1, 2, 3)", "one"})
    EXPECT_NE(message_of([text] { parse_complex(text, "it"); }), "") << text;
}

TEST(TypedPlaces, OpenInAnyWordsAndLayout) {
  for (const char* text :
       {"Real = -1.25\nImaginary = 0.02\nMagnification = 800", "RE: −1.25   IM: 0.02i   ZOOM: 800x",
        "x=-1.25 y=0.02 zoom=8*10^2", "re = -1.25, im = 0.02, zoom = 800", "Re = -1.25\nIm = 0.02\nzoom = 800",
        "real = -1.25\nimag = 0.02\nzoom = 800",
        "My best find so far:\n\nX\t-1.25\nY\t0.02\nRadius\t0.0025\n\nEnjoy! (1920x1080)",
        "Look at -1.25 + 0.02i with a zoom of 800, it is lovely.",
        "It is centred on (-1.25, 0.02). The diameter is 5e-3.", "Center: -1.25, 0.02\nWidth: 0.01\nHeight: 600",
        "The real part is -1.25, the imaginary part is 0.02, at 800x magnification",
        "Re(c) = -1.25; Im(c) = 0.02; mag = 0.0008 million",
        "| Centre X | -1.25 |\n| Centre Y | 0.02 |\n| Zoom level | 800 |",
        "**Real:** -1.25\n**Imag:** 0.02\n**Mag:** 800", "Real:\n-1.25\nImag:\n0.02\nMagnification:\n800",
        R"({"x": "-1.25", "y": "0.02", "zoom": 800})",
        "Center X: \"-1.25\"\nCenter Y: \"0.02\"\nzoomFactor: \"800\"\nSetNumIterations<IterTypeFull>(4096);"}) {
    const Document document = paste(text);
    EXPECT_EQ(document.scene.set, SetKind::mandelbrot) << text;
    EXPECT_EQ(document.scene.view, (View{point("-1.25", "0.02"), Decimal(800)})) << text;
    EXPECT_TRUE(mentions(document.understood, "the Mandelbrot set at -1.25 + 0.02i, zoom 800"));
    EXPECT_TRUE(document.warnings.empty()) << text;
  }
  EXPECT_EQ(paste("x = 0, y = 1, zoom 5, 12 000 iterations").scene.iterations, 12000);
  EXPECT_EQ(paste("Center X: 0\nCenter Y: 1\nzoomFactor: 5\nSetNumIterations<IterTypeFull>(4096);").scene.iterations,
            4096);
}

TEST(TypedPlaces, AreMirroredOnlyWithAKeyThatOnlyKallesFraktalerHas) {
  for (const char* text :
       {"Re: -1.25\nIm: 0.02\nZoom: 800", "Re: -1.25, Im: 0.02, Diameter: 0.005", "Centre: -1.25 + 0.02i\nZoom: 800"})
    EXPECT_EQ(paste(text).scene.view, (View{point("-1.25", "0.02"), Decimal(800)})) << text;
  const Document kalles = paste("Re: -1.25\nIm: 0.02\nZoom: 800\nIterDiv: 1");
  EXPECT_TRUE(kalles.scene.view.mirror);
  EXPECT_TRUE(mentions(kalles.understood, "mirrored"));
}

TEST(TypedPlaces, NameTheirFormulaOrKeepTheOneOnScreen) {
  constexpr std::uint32_t ship = fold_x | fold_y;
  for (const auto& [words, formula] : {std::pair("Power: 3", FoldedPower{3, 0}),
                                       {"z^4 + c", {4, 0}},
                                       {"Multibrot 5", {5, 0}},
                                       {"BurningShip", {2, ship}},
                                       {"Cubic Burning Ship", {3, ship}},
                                       {"Enjoy!", {}}})
    EXPECT_EQ(paste(fmt::format("Re: 0.4\nIm: 0.1\nZoom: 9\n{}", words)).scene.formula, formula) << words;
  EXPECT_EQ(open_pasted("x = -1.7, y = 0, zoom 40", {named_preset("ship").scene}).scene.formula,
            (FoldedPower{2, ship}));
}

TEST(TypedPlaces, SizesInPixelsArePassedOverAndUnitsAreHeeded) {
  EXPECT_EQ(paste("x = 0.1, y = 0.2, zoom 5, rendered at 800 x 600").scene.view,
            (View{point("0.1", "0.2"), Decimal(5)}));
  EXPECT_NEAR(paste("x = 0.1, y = 0.2, zoom 5, angle 1.57 rad").scene.view.rotate, 90, 0.1);
}

TEST(TypedPlaces, APointAloneIsCInAJuliaViewAndTheCentreInAMandelbrotOne) {
  for (const char* text : {"0.3 − 0.5i", "(0.3, -0.5)", "0.3\n-0.5\n", "c = 0.3-0.5j", "Try 0.3 - 0.5i."}) {
    EXPECT_EQ(paste(text).scene.c, point("0.3", "-0.5")) << text;
    EXPECT_EQ(paste(text).scene.set, SetKind::julia);
    EXPECT_EQ(paste(text, SetKind::mandelbrot).scene.view.centre, point("0.3", "-0.5")) << text;
  }
  const Scene named = paste("The Julia set for c = i", SetKind::mandelbrot).scene;
  EXPECT_EQ(std::pair(named.set, named.c), std::pair(SetKind::julia, point("0", "1")));
  const Scene both = paste("c = -1 + 0.1i\ncentre = 0.2 + 0.3i\nZoom: 9").scene;
  EXPECT_EQ(std::tie(both.set, both.c, both.view),
            std::tuple(SetKind::julia, point("-1", "0.1"), View{point("0.2", "0.3"), Decimal(9)}));
}

TEST(TypedPlaces, WrappedDigitsAreJoined) {
  const Point centre = point("-1.2500000000000123456789012345", "0.0200000000000987654321");
  for (const char* text :
       {"Re: -1.2500000000000\n1234567890\n12345\nIm: 0.0200000000000\n  987654321\nZoom: 1e20",
        "Re: -1.2500000000000\n123456789012345\nIm: 0.0200000000000\\\n987654321\nZoom: 1e20\nPower: 2",
        "x = -1.2500000000000\n\n123456789012345 y = 0.0200000000000\n987654321 zoom = 1e20",
        "re = -1.2500000000000\n123456789012345\nim = 0.0200000000000\n987654321\nzoom = 1e20"}) {
    EXPECT_EQ(paste(text).scene.view.centre, centre) << text;
  }
}

TEST(TypedPlaces, HalvesAndRiddlesAreRefusedWithTheCause) {
  for (const auto& [text, cause] : {std::pair("Real = -1.25\nMagnification = 800", "no imaginary part"),
                                    {"Magnification = 800", "no centre"},
                                    {"Across: -1.25\nUp: 0.02\nZoom: 800", "\"across: -1.25\""},
                                    {"Re: 0\nIm: 1\nZoom: 2,500", "two ways"},
                                    {"x = 0, y = 1, zoom = 4k", "\"4k\""},
                                    {"Re: -1.25\n77\nIm: 0.02", "\"77\""},
                                    {"x = 0, y = 1\nx = 1, y = 0", "twice"},
                                    {"x = 0, y = 1, size = 0.01", "\"size: 0.01\""},
                                    {"x = 0, y = 1, at a scale of 0.01", "\"scale of 0.01\""},
                                    {"x = 0, y = 1, zoom 5, wobble = 7", "wobble"},
                                    {"Phoenix\nx = 0, y = 1, zoom 5", "Phoenix"},
                                    {"A user in Buffalo found x = 0, y = 1, zoom 5", "uffalo"},
                                    {"0.25", "only one number"},

                                    {"Good morning", "not a location"}}) {
    EXPECT_TRUE(mentions(message_of([typed = text] { paste(typed); }), cause)) << text;
  }
}

TEST(Toml, KeepsTextAndNumbersExactly) {
  TomlTree tree(
      "a = \"\\u006041 = 1.5, é\\u00e9é\"\nb = 0x1e\nc = -.75\nd = [ # 1.5\n 1e999, −2]\n7 = 007\nE = '''\nx = 3 '''");
  EXPECT_EQ(tree.text("a"), "`41 = 1.5, ééé");
  EXPECT_EQ(tree.whole("b"), 30);
  EXPECT_EQ(tree.decimal("c"), Decimal::parse("-0.75"));
  EXPECT_EQ(tree.decimal("d.0"), Decimal::parse("1e999"));
  EXPECT_EQ(tree.whole("d.1"), -2);
  EXPECT_EQ(tree.whole("7"), 7);
  EXPECT_EQ(tree.text("e"), "x = 3 ");
}

}  // namespace
}  // namespace escapade::testing
