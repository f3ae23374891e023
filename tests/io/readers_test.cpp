#include <random>

#include "render/io/formats.h"
#include "render/io/open.h"
#include "render/io/text/text.h"
#include "render/platform/atomic_file.h"
#include "tests/support/fixtures.h"

namespace escapade::testing {
namespace {

using namespace std::string_literals;

Document open_as(std::string_view text, std::string_view name = "", const std::string& entry = "") {
  return open_bytes(text, name, {default_scene(), {400, 300}, entry});
}

std::string refusal(std::string_view text, std::string_view name = "", const std::string& entry = "") {
  return message_of([&] { open_as(text, name, entry); });
}

/// Checks the point that is half a view height to the right of the centre, and the one that far above it.
void expect_frame(const View& view, Complex<double> right, Complex<double> up) {
  EXPECT_LT(norm(view.point_at({0.5, 0}).to_complex() - right), 1e-18);
  EXPECT_LT(norm(view.point_at({0, 0.5}).to_complex() - up), 1e-18);
}

constexpr auto fixtures = std::to_array<std::pair<const char*, const char*>>(
    {{"a.escapade",
      "format = 1\nset = \"mandelbrot\"\nre = \"-0.75\"\nzoom = 1e400\nstops = [\n  [0.5, \"#102030\"],\n]\n"},
     {"a.kfr", "Re: -0.75\nIm: 0.1\nZoom: 2.5E3\nIterations: 900\nColors: 1,2,3,40,50,60,\n"},
     {"a.kfp", "Colors: 1,2,3,40,50,60,\nSmooth: 1\n"},
     {"a.f3.toml", "program = \"fraktaler-3\"\nlocation.real = \"\"\"\n-0.7\\\n5\"\"\"\nlocation.zoom = \"8\"\n"},
     {"a.xpf", "; A comment (with a bracket\n(initstate)\n(formula 'mandel)\n(view -1 0.25 0.5 0.5)\n"},
     {"a.par", "One { ; first\n  reset type=mandel center-mag=-0.7\\\n    5/0.1/4\n  colors=000<2>zzz\n}\n"},
     {"a.map", "0 0 0\n255 128 7 orange\n"},
     {"a.ugr", "a {\ngradient:\n  title=\"a\" smooth=no index=0\n  color=255 index=200 color=65280\n}\n"},
     {"a.ggr", "GIMP Gradient\nName: a\n1\n0 0.5 1 0 0 0 1 1 1 1 1 0 0\n"},
     {"a.gpl", "GIMP Palette\nName: a\n1 2 3 dark\n9 8 7\n"},
     {"a.upr", "a {\nmapping:\n center=-1/0.2 magn=3\nformula:\n entry=\"Mandelbrot\" maxiter=9\n}\n"},
     {"a.fct", "gnofract4d parameter file\nx=-1\ny=0\nsize=2\n[colors]\ncolorlist=[\n0.5=102030ff\n]\n"},
     {"a.fdn", "app=Fractadyne\ncenter_re=-1\ncenter_im=0.2\nzoom=3\n"},
     {"a.toml", "real = \"-1\"\nimag = \"0.2\"\nzoom = \"3\"\n"},
     {"locations.txt", "64 48 -1.1 0.2 -0.9 0.3 500 1 a\n"},
     {"a.ini", "[location]\nreal = -1\nimag = 0.2\nzoom = 3\ndepth = 90\n"},
     {"a.hex", "#102030\n#ff8000\n"},
     {"a.text", "A find\nReal = -1.1\nImag = 0.2\nRadius = 2^-7\n"}});

std::string with_line_ends(std::string_view text, std::string_view line_end) { return replaced(text, "\n", line_end); }

TEST(Open, FilesAsPeopleSaveThemReadLikeCleanOnes) {
  for (const auto& [name, clean] : fixtures) {
    const std::string text = clean;
    std::string little = "\xff\xfe";
    std::string big = "\xfe\xff";
    for (const char letter : with_line_ends(text, "\r\n")) {
      little += {letter, '\0'};
      big += {'\0', letter};
    }
    const Scene expected = open_as(text, name).scene;
    EXPECT_NE(expected, default_scene());
    for (const std::string& variant :
         {with_line_ends(text, "\r\n"), with_line_ends(text, "\r"), "\xef\xbb\xbf" + text, little, big,
          little.substr(2), "\n\n" + text + "\n\n", text.substr(0, text.size() - 1), text + "\x1a"}) {
      EXPECT_EQ(open_as(variant, name).scene, expected) << name;
    }
    if (!std::string_view(name).ends_with(".toml")) {
      EXPECT_EQ(open_as(with_line_ends(text, " \t\n\n"), name).scene, expected) << name;
    }
    std::string unbreakable;
    for (const char letter : text) unbreakable += letter == ' ' ? "\xc2\xa0" : std::string(1, letter);
    EXPECT_EQ(open_as(unbreakable, name).scene, expected) << name;
    EXPECT_EQ(open_pasted("```toml\n" + text + "```\n", {default_scene(), {400, 300}}).scene.view, expected.view)
        << name;
    EXPECT_EQ(open_as(text, "a.txt").scene, expected) << name << " by its content";
  }
}

TEST(Open, TakesOddPathsAndUpperCaseExtensions) {
  const TempFolder folder;
  write_file(folder / "ünï code %s.KFP", fixtures[1].second);
  const OpenContext context{default_scene()};
  EXPECT_EQ(open_file(folder / "ünï code %s.KFP", context).scene.view, default_scene().view);
  write_file(folder / "a b.kfr", fixtures[1].second);
  EXPECT_EQ(open_pasted("file:///" + (folder / "a%20b.kfr").generic_string() + "\r\n", context).scene.iterations, 900);
  EXPECT_TRUE(mentions(message_of([&] { open_file(folder / "none.kfr", context); }), "No such file"));
  EXPECT_TRUE(mentions(message_of([&] { open_file(folder.path(), context); }), "folder"));
}

TEST(Open, CutOrScrambledFilesNeverDoWorseThanRefuse) {
  std::mt19937 random(6);
  int refused = 0;
  for (const auto& fixture : fixtures) {
    const std::string text = fixture.second;
    for (std::size_t at = 0; at < text.size(); ++at) {
      std::string scrambled = text;
      scrambled[at] = static_cast<char>(random());
      for (const std::string& broken : {text.substr(0, at), scrambled})
        refused += refusal(broken, fixture.first).empty() ? 0 : 1;
    }
  }
  EXPECT_GT(refused, 500);
}

TEST(Open, RefusesOversizedAndDeeplyNestedInput) {
  EXPECT_TRUE(mentions(refusal(std::string((16 << 20) + 1, ' ')), "16 MiB"));
  EXPECT_TRUE(mentions(refusal("format = " + std::string(100000, '['), "a.escapade"), "nested"));
  EXPECT_TRUE(mentions(refusal(with_line_ends(std::string(100000, '\n'), "\"a,\".") + "a = 1", "a.f3.toml"), "nested"));
  EXPECT_TRUE(mentions(refusal(std::string(100000, '('), "a.xpf"), "nested"));
  EXPECT_TRUE(mentions(refusal("GIF89a\0\0\1"s), "neither text"));
  EXPECT_TRUE(mentions(refusal(" \n"), "empty"));
}

TEST(Open, WhatFuzzingFoundIsRefusedOrRead) {
  // Letters outside ASCII, where TOML allows them and where it does not.
  for (const char* text : {"re = ж", "re = 0 €"}) EXPECT_TRUE(mentions(refusal(text, "a.escapade"), "line "));
  EXPECT_TRUE(mentions(refusal("zoom = 2\né = 1", "a.escapade"), "é"));
  EXPECT_EQ(open_as("re = 0 # жé\nname = 'жé `41'", "a.escapade").name, "жé `41");
}

TEST(SceneFile, RoundTripsEverything) {
  for (const Preset& preset : presets()) {
    EXPECT_TRUE(preset.document.warnings.empty()) << preset.id;
    EXPECT_EQ(read_scene(write_scene(preset.document)).scene, preset.document.scene);
  }
  Document document = named_preset("deep-1e1086");
  document.name = "\"quoted\" \\ naïve {} %s\n";
  document.scene.view.rotate = 0.1 + 0.2;
  document.scene.look = {.palette = {"ü", {{1.0 / 3, {1, 2, 3}, 4}}},
                         .density = 1e-3,
                         .offset = 0.7,
                         .inside = {4, 5, 6},
                         .outside = {7, 8, 9},
                         .levels = Levels{},
                         .layers = {Layer::of(Source::trap), Layer::of(Source::waves)},
                         .inside_layers = {{.source = Source::period, .cycle_length = 3}},
                         .lamps = {{12, 34}, {}}};
  const Document again = read_scene(write_scene(document));
  EXPECT_EQ(again.scene, document.scene);
  EXPECT_EQ(again.name, document.name);
}

/// Files of format 1 are in users' hands. This one has every key, and must always open like this.
TEST(SceneFile, Format1StaysReadable) {
  const Document document = read_scene(R"(format = 1
name = "n"
credit = "c"
set = "mandelbrot"
re = "-0.75"
im = "0.1"
zoom = "1e500"
rotate = 30.0
mirror = true
c_re = "0.25"
c_im = "-1"
iterations = 1000000000000
bailout = 4.0
period = 7
colouring = "two-tone"
interior = "cycle"
density = 2.0
offset = 0.5
inside = "#010203"
outside = "#040506"
light_angle = 10.0
light_height = 20.0
levels = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16]
palette = "mine"
stops = [[0.25, "#ff8000"]]
)");
  const Levels levels{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16};
  const Look look{.palette = {"mine", {{0.25, {255, 128, 0}}}},
                  .density = 2,
                  .offset = 0.5,
                  .inside = {1, 2, 3},
                  .outside = {4, 5, 6},
                  .levels = levels,
                  .layers = {{.source = Source::none}},
                  .inside_layers = {{.source = Source::attraction, .opacity = 0.3}},
                  .lamps = {{10, 20}}};
  EXPECT_EQ(
      document.scene,
      (Scene{.set = SetKind::mandelbrot,
             .view = {.centre = point("-0.75", "0.1"), .zoom = Decimal::parse("1e500"), .rotate = 30, .mirror = true},
             .c = point("0.25", "-1"),
             .iterations = 1'000'000'000'000,
             .bailout = 4,
             .look = look}));
  EXPECT_EQ(document.period, 7);
  EXPECT_TRUE(document.warnings.empty());
}

TEST(SceneFile, PlainNumbersKeepEveryDigit) {
  const Scene scene =
      read_scene("re = -0.743_643887037151234567890123456789 # here\nzoom = 1e1000\niterations = 1e6").scene;
  EXPECT_EQ(scene.view.centre.re.text(), "-0.743643887037151234567890123456789");
  EXPECT_EQ(scene.view.zoom.text(), "1e1000");
  EXPECT_EQ(scene.iterations, 1000000);
}

TEST(SceneFile, NamesWhatIsWrong) {
  for (const auto& [text, cause] : {std::pair("format = 99\nre = []", "format 99"),
                                    {"re = \"1,500\"", "two ways"},
                                    {"re = nan", "re (line 1)"},
                                    {"\nre = \"1", "line 2"},
                                    {"zoom = 1e1000001", "1e1000000"},
                                    {"zoom = 0", "1e-3"},
                                    {"iterations = 0", "from 1 to"},
                                    {"iterations = 1000000000001", "1000000000000"},
                                    {"set = \"newton\"", "julia, mandelbrot"},
                                    {"re = 0\nbailout = 1", "bailout"},
                                    {"# title", "none of the keys"}}) {
    EXPECT_TRUE(mentions(refusal(text, "a.escapade"), cause));
  }
}

TEST(Library, HasEnoughToStartFrom) {
  EXPECT_GE(built_in_palettes().size(), 12);
  EXPECT_GE(std::ranges::count(built_in_palettes(), true, &PaletteFile::colour_blind_safe), 3);
  EXPECT_GE(presets().size(), 20);
  EXPECT_NEAR(narrowed(named_preset("seahorse").scene.view.height()).re, 4.096e-5, 1e-18);
}

TEST(Kalles, KeepsFramingAxisAndRotation) {
  expect_frame(open_as("Re: 1\nIm: 2\nZoom: 2\nRe: 9", "a.kfr").scene.view, {2, 2}, {1, 1});
  expect_frame(open_as("Re: 1\nIm: 2\nZoom: 2\nRotateAngle: 90").scene.view, {1, 3}, {2, 2});
  expect_frame(open_as("Re: 1\nIm: 2\nZoom: 2\nRotateAngle: 90\nImagPointsUp: 1").scene.view, {1, 1}, {2, 2});
  EXPECT_EQ(open_as("Zoom: 1\nSmoothMethod: 1").scene.bailout, 2);
  EXPECT_EQ(open_as("Zoom: 1\nSmoothMethod: 1\nBailoutRadiusPreset: 3\nBailoutRadiusCustom: 7").scene.bailout, 7);
  EXPECT_TRUE(mentions(refusal("Re: 1\nZoom: 2", "a.kfr"), "no Im"));
  const Document coloured = open_as("Colors: 100,7,0,\nSlopes: 1", "a.kfp");
  EXPECT_EQ(coloured.scene.look.palette.stops[0].colour, (Colour{0, 7, 100}));
  EXPECT_TRUE(mentions(coloured.warnings.at(0), "shading"));
}

TEST(Fraktaler, KeepsFramingAxisAndRotation) {
  expect_frame(
      open_as("[location]\nreal = \"1\"\nimag = \"0\"\nzoom = \"2\"\n[transform]\nrotate = 90\n[[formula]]").scene.view,
      {1, 1}, {0, 0});
  expect_frame(open_as("transform.reflect = true\ntransform.rotate = 90.0").scene.view, {0, -2}, {-2, 0});
  const Document shaded = open_as("program = \"fraktaler-3\"\ncolour.shader = \"\"\"\nlocation.real = \"5\"\n\"\"\"");
  EXPECT_EQ(shaded.scene.view.centre, Point{});
  EXPECT_EQ(shaded.scene.iterations, 1024);
  EXPECT_TRUE(mentions(shaded.warnings.at(0), "shader"));
}

TEST(Peers, WhatIsWrittenReadsBackWithEveryDigit) {
  for (const bool mirror : {false, true}) {
    Scene scene = named_preset("deep-1e1086").scene;
    scene.view.rotate = 25;
    scene.view.mirror = mirror;
    for (const std::string& text : {kfr_format.write({scene}).text, fraktaler_format.write({scene}).text}) {
      const Scene again = open_as(text).scene;
      EXPECT_EQ(std::tie(again.view, again.iterations, again.bailout),
                std::tie(scene.view, scene.iterations, scene.bailout));
    }
    EXPECT_EQ(with_line_ends(decode_text(kfr_format.write({scene}).text), "\r\n"), kfr_format.write({scene}).text);
    EXPECT_TRUE(mentions(fraktaler_format.write({scene}).text, "maximum_perturb_iterations = 600100"));
  }
  EXPECT_TRUE(mentions(message_of([] { kfr_format.write({default_scene()}).text; }), "no Julia"));
}

TEST(Xaos, KeepsFramingAxisAndRotation) {
  expect_frame(open_as("(view 1 2 2 2)").scene.view, {2, 2}, {1, 1});
  expect_frame(open_as("(view 0 0 8 1)(angle 90)").scene.view, {0, -3}, {-3, 0});
  const Scene scene =
      open_as("(initstate)(juliaseed 0.3 -0.01)(julia #t)(bailout 100)(load \"x)\")(view 0 0 1 1)").scene;
  EXPECT_EQ(std::tie(scene.set, scene.c, scene.iterations, scene.bailout),
            std::tuple(SetKind::julia, point("0.3", "-0.01"), 170, 10));
}

TEST(Fractint, KeepsFramingAxisAndRotation) {
  expect_frame(open_as("a { type=mandel center-mag=+1/2/1/1/90 }").scene.view, {1, 1}, {2, 2});
  expect_frame(open_as("a { type=mandel center-mag=1/2/1/-1 }").scene.view, {0, 2}, {1, 3});
  expect_frame(open_as("a { type=mandel }").scene.view, {1, 0}, {-0.5, 1.5});
  expect_frame(open_as("a { type=mandel corners=-1.5/1.5/2/-2/1.5/-2 }").scene.view, {0, 1.5}, {-1.5, 0});
  expect_frame(open_as("a { type=mandel corners=-2/2/1.5/-1.5 }").scene.view, {1.5, 0}, {0, -1.5});
  const std::vector<Stop> stops = open_as("a { type=julia colors=00z<2>z00#102030 }").scene.look.palette.stops;
  EXPECT_EQ(stops.at(1).colour, (Colour{85, 0, 170}));
  EXPECT_EQ(stops.at(4).colour, (Colour{16, 32, 48}));
}

TEST(Fractint, DamagedColoursCostOnlyTheColours) {
  const Document document = open_as("a { type=mandel center-mag=-1/0.25/8 colors=000zL }");
  EXPECT_EQ(document.scene.view.centre, point("-1", "0.25"));
  EXPECT_TRUE(mentions(document.warnings.at(0), "colours"));
}

TEST(Fractint, EntriesAreChosenByNameOrNumber) {
  const char* const text = "First one { type=julia }\nfrm:x { z = 1 }\nSecond { type=mandel }";
  EXPECT_TRUE(mentions(message_of<ChoiceNeeded>([&] { open_as(text); }), "\"First one\", \"Second\""));
  EXPECT_EQ(open_as(text, "", "first ONE").scene.c, point("0.3", "0.6"));
  EXPECT_EQ(open_as(text, "", "2").scene.set, SetKind::mandelbrot);
  EXPECT_TRUE(mentions(refusal(text, "", "third"), "no entry"));
}

TEST(Peers, TypesComeWithTheirStartAndPlane) {
  const auto spec_in = [](const char* text) { return open_as(text).scene.formula.spec(); };
  EXPECT_EQ(spec_in("(initstate)(plane 1)").plane, "1/c");
  EXPECT_EQ(spec_in("a { type=mandel invert=2/0/0 }").plane, "2/conj(c)");
  EXPECT_TRUE(mentions(spec_in("FractalType: 0\nSeedR: 0.1").start, "0.1"));
  EXPECT_TRUE(mentions(spec_in("(initstate)(perturbation 0.25 0)").start, "0.25"));
  EXPECT_EQ(spec_in("(formula 'newton)").converge, 0.001);
  EXPECT_EQ(spec_in("a { type=manzpower params=0/0/4.0000001 }").parameters.at("p2"), point("4.0000001", "0"));
  EXPECT_EQ(open_as("(formula 'user)(usrform \"powi(rabs(z)+i*rabs(im(z)),2)+c\")").scene.formula,
            (FoldedPower{2, fold_x | fold_y}));
  EXPECT_EQ(open_as("gnofract4d parameter file\nsize=4\n[function]\nfunction=Quadratic\n@b=(0,0)\n[endsection]\n")
                .scene.formula,
            FoldedPower{});
}

TEST(Peers, WhatWeLackIsRefusedByName) {
  for (const auto& [text, cause] : {std::pair("FractalType: 0\nPower: 17", "power 17"),
                                    {"FractalType: 103", "103"},
                                    {"location.real = \"1\"", "one part"},

                                    {"Re: 0\nUseHybridFormula: 1\nHybridFormula: 0/1|1,1", "hybrid"},

                                    {"transform.exponential_map = true", "exponential"},
                                    {"(formula 'lava)", "lava"},
                                    {"(formula 'user)(usrform \"z + rnd\")", "rnd"},
                                    {"a { type=formula formulaname=Mine }", "Mine"},
                                    {"a { type=mandel", "cut short"}}) {
    EXPECT_TRUE(mentions(refusal(text), cause));
  }
}

TEST(Palettes, HaveTheirColoursInTheRightPlaces) {
  const auto at = [](std::string_view text, double position) {
    return to_colour(open_as(text).scene.look.palette.at(position));
  };
  EXPECT_EQ(at("0 0 0\nno colour\n255 128 7 orange", 0.5), (Colour{255, 128, 7}));
  EXPECT_EQ(at("a {\ngradient:\ntitle=\"x index=9 y\" index=-100 color=16711680 index=0 color=255\nopacity:\nindex=5 "
               "opacity=9 }",
               0.75),
            (Colour{0, 0, 255}));
  EXPECT_EQ(at("0 0 0\n300 256 1000", 0.5), (Colour{255, 255, 255}));
  EXPECT_EQ(at("#000000, #FF8000", 0.5), (Colour{255, 128, 0}));
  EXPECT_EQ(at("GIMP Gradient\n1\n0 0.25 1 0 0 0 1 1 1 1 1 0 0", 0.25), (Colour{128, 128, 128}));
  EXPECT_EQ(at("GIMP Gradient\n1\n0 0.5 1 1 0 0 1 1 0 0 1 0 2", 1.0 / 3), (Colour{0, 0, 255}));
  EXPECT_EQ(at("GIMP Gradient\n2\n0 0.2 0.5 0 0 0 1 1 0 0 1 0 0\n+0.75 1 1 1 0 1 0 0", 0.75), (Colour{255, 128, 0}));
  EXPECT_TRUE(mentions(refusal("GIMP Gradient\n2\n0 0.5 1 0 0 0 1 1 1 1 1 0 0"), "cut short"));
}

}  // namespace
}  // namespace escapade::testing
