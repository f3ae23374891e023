#include <fmt/format.h>

#include "app/export/film.h"
#include "render/engine/still/scout.h"
#include "render/io/native/film_file.h"
#include "render/io/text/paper.h"
#include "tests/cli/cli.h"

namespace escapade::testing {
namespace {

constexpr Size small{64, 40};

/// The largest change from one frame to the next.
double roughness(const Film& film, int first, int end) {
  const std::unique_ptr<Backend> cpu = make_cpu_backend();
  double worst = 0;
  Image before;
  for (int frame = first; frame < end; ++frame) {
    Scene scene = film.scene(frame);
    colour_as(scene.look, "two-tone");
    scene.iterations = 2000;
    const Image image = render_image(*cpu, scene, {small});
    if (frame > first) worst = std::max(worst, mean_difference(before, image));
    before = image;
  }
  return worst;
}

TEST(Films, ALoopOfCStartsAtTheScenesOwnAndKeepsThePicture) {
  const std::unique_ptr<Backend> cpu = make_cpu_backend();
  StillRenderer renderer(*cpu, {});
  for (const char* preset : {"julia-1e400", "flake-julia", "cubic-julia-1e60", "classic"}) {
    const Scene scene = named_preset(preset).scene;
    const Film film({.kind = FilmKind::circle, .scenes = {scene}, .seconds = 1, .easing = Easing::linear});
    EXPECT_EQ(film.scene(0), scene);
    for (const int frame : {22, 1, 15}) {
      EXPECT_NE(film.scene(frame).c, scene.c);
      EXPECT_EQ(sketch_of(renderer, film.scene(frame), small).flatness(), Flatness::none) << preset << frame;
    }
  }
}

TEST(Films, TheCardioidDoesNotFlash) {
  const Film film({.kind = FilmKind::cardioid, .scenes = {default_scene()}, .easing = Easing::linear});
  EXPECT_EQ(film.scene(0), default_scene());
  EXPECT_LT(roughness(film, 30, 150), 12);
}

TEST(Films, AZoomKeepsLockedColours) {
  Scene scene = named_preset("seahorse").scene;
  scene.look.levels = Levels{1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17};
  EXPECT_EQ(Film({.scenes = {scene}}).scene(100).look, scene.look);
}

TEST(Films, KeyFramesAreMetOnTimeAndCChangesOnTheSpot) {
  const Scene first = named_preset("julia-1e100").scene;
  Scene second = follow_c(first, first.c.moved(wide(0.002, 0.001), 6));
  colour_as(second.look, "stripes");
  FilmSpec spec{.frames_per_second = 101.0 / 5};
  spec.set_keys({{first, 1}, {second, 3}, {default_scene(), 5}});
  const Film film(spec);
  EXPECT_EQ(film.scene(20), first);
  EXPECT_EQ(film.scene(60), second);
  EXPECT_EQ(film.scene(100), default_scene());
  const Scene between = film.scene(40);
  EXPECT_NEAR(between.c.re.to_double(), first.c.re.to_double() + 0.001, 1e-6);
  EXPECT_LT(norm(between.view.locate(follow_c(first, between.c).view.centre)), 1e-3);
  EXPECT_NEAR(film.fade(35).value_or(Fade{}).share, 0.36, 0.05);
}

TEST(Films, OfTheWholeSetMoveAndOfAFragileViewGetRound) {
  const Film whole({.scenes = {default_scene()}});
  EXPECT_NE(whole.scene(0).view, whole.scene(whole.frames() - 1).view);
  Scene fragile = julia(point("0.002540982399627", "1.253179790746355"),
                        point("0.00075086455735462362", "0.91118609762031948515"), "3.579e8", {});
  fragile.formula = {3, fold_x | fold_y};
  Film circle({.kind = FilmKind::circle, .scenes = {fragile}, .easing = Easing::linear});
  circle.rehearse({});
  EXPECT_NE(circle.scene(circle.frames() - 1).c, fragile.c);
}

TEST(FilmFile, KeysAreSortedAndFaultsNamed) {
  const Storyboard keys =
      read_film("film = 1\n[[key]]\ntime = 2.5\nzoom = \"8\"\n[[key]]\ntime = 0\nset = \"mandelbrot\"\n");
  ASSERT_EQ(keys.size(), 2);
  EXPECT_EQ(std::tuple(keys[0].scene.set, keys[1].time, keys[1].scene.view.zoom),
            std::tuple(SetKind::mandelbrot, 2.5, Decimal(8)));
  EXPECT_EQ(read_film(write_film(keys)), keys);
  for (const auto& [text, cause] : {std::pair("film = 99", "format 99"),
                                    {"[[key]]\ntime = 0\nzom = 1", "\"zom\""},
                                    {"[[key]]\nre = 1", "key frame 1: it has no time"},
                                    {"[[key]]\ntime = 1\nre = 0\n[[key]]\ntime = 1\nre = 1", "two key frames"}}) {
    EXPECT_TRUE(mentions(message_of([bad = text] { read_film(bad); }), cause));
  }
}

TEST_F(Cli, AFilmFileIsRenderedWithItsLooksFadingIntoEachOther) {
  Scene lit = default_scene();
  colour_as(lit.look, "relief");
  write_file(folder / "a.film", write_film({{default_scene(), 0}, {lit, 1}}));
  ASSERT_EQ(
      run({"video", folder / "a.film", "--size", "64x40", "--fps", "9", "--easing", "linear", "-o", folder / "frames"}),
      0)
      << errors;
  const std::vector<std::string> names = names_in(folder / "frames");
  ASSERT_EQ(names.size(), 9);
  const auto frame = [&](std::size_t number) { return read_png(folder / "frames" / names[number]); };
  const double whole = mean_difference(frame(0), frame(8));
  EXPECT_GT(whole, 10);
  for (std::size_t i = 1; i < 7; ++i) EXPECT_NEAR(mean_difference(frame(i), frame(i + 1)), whole / 8, whole / 16);
  EXPECT_EQ(run({"render", folder / "a.film"}), 2);
  EXPECT_TRUE(mentions(errors, "escapade video"));
}

TEST(Papers, AreReadAsPeopleWriteThem) {
  EXPECT_EQ(parse_paper("a4").pixels(300), (Size{3508, 2480}));
  for (const char* text : {"10x8in", "254 x 203.2 mm", "25,4×20,32 CM", "10 X 8\""})
    EXPECT_EQ(parse_paper(text).pixels(100), (Size{1000, 800})) << text;
  EXPECT_TRUE(mentions(message_of([] { parse_paper("40x30"); }), "with its unit"));
  EXPECT_TRUE(mentions(message_of([] { static_cast<void>(parse_paper("A0").pixels(2400)); }), "65536"));
}

TEST_F(Cli, APrintStoresItsResolutionAndAJpegItsScene) {
  const Words print{"render", "--paper", "2x1in", "--portrait", "--dpi", "50", "-o"};
  ASSERT_EQ(run(print + Words{folder / "a.png"}), 0) << errors;
  EXPECT_EQ(read_png(folder / "a.png").size, (Size{50, 100}));
  // 1969 dots a metre, each way.
  EXPECT_TRUE(mentions(read_file(folder / "a.png"), std::string_view("pHYs\0\0\x07\xb1\0\0\x07\xb1\x01", 13)));
  // More digits than one comment holds.
  const Words place{"--re", "0." + std::string(70'000, '3')};
  ASSERT_EQ(run(print + Words{folder / "a.JPG"} + place), 0) << errors;
  EXPECT_TRUE(mentions(read_file(folder / "a.JPG"), std::string_view("JFIF\0\x01\x01\x01\0\x32\0\x32", 12)));
  EXPECT_EQ(open_file(folder / "a.JPG", {}).scene, info(place));
  write_file(folder / "cut.jpg", read_file(folder / "a.JPG").substr(0, 3000));
  EXPECT_EQ(run({"info", folder / "cut.jpg"}), 2);
  EXPECT_EQ(run({"render", "--depth", "16", "-o", folder / "b.jpg"}), 2);
}

TEST_F(Cli, APictureGivesItsOwnSizeAndDepth) {
  ASSERT_EQ(run({"render", "--size", "9x20", "--depth", "16", "-o", folder / "tall.png"}), 0);
  ASSERT_EQ(run({"render", folder / "tall.png", "--palette", "ember", "-o", folder / "ember.png"}), 0);
  EXPECT_EQ(read_png(folder / "ember.png").size, (Size{9, 20}));
  EXPECT_EQ(read_file(folder / "ember.png")[24], 16);
}

TEST_F(Cli, RowsAreExactlyThoseOfTheWholePicture) {
  for (const auto& [preset, size] : {std::pair("seahorse", "60x50"), {"rabbit", "45000x50"}}) {
    const Words render{"render", "--preset", preset, "--size", size, "--samples", "2", "-o", folder / "a.png"};
    std::vector<std::uint8_t> joined;
    for (const char* rows : {":7", "7:49", "49:"}) {
      ASSERT_EQ(run(render + Words{"--rows", rows}), 0) << errors;
      std::ranges::copy(read_png(folder / "a.png").rgb, std::back_inserter(joined));
    }
    ASSERT_EQ(run(render), 0);
    EXPECT_TRUE(read_png(folder / "a.png").rgb == joined) << preset;
    EXPECT_EQ(run(render + Words{"--rows", "50:51"}), 2);
  }
}

TEST_F(Cli, RenderTakesSeveralFiles) {
  make_folder(folder / "other");
  for (const char* name : {"rabbit", "seahorse"})
    save_file(folder / fmt::format("{}.escapade", name), named_preset(name));
  save_file(folder / "other/rabbit.escapade", named_preset("overview"));
  const Words both{"render", "--size", "32x20", folder / "rabbit.escapade", folder / "seahorse.escapade"};
  ASSERT_EQ(run(both + Words{"-o", folder / "prints/{}-small.jpg", "--counts", folder / "prints"}), 0) << errors;
  EXPECT_EQ(names_in(folder / "prints"),
            (Words{"rabbit-small.jpg", "rabbit.npy", "seahorse-small.jpg", "seahorse.npy"}));
  EXPECT_EQ(open_file(folder / "prints/seahorse-small.jpg", {}).scene, named_preset("seahorse").scene);
  ASSERT_EQ(run(both + Words{"--stats"}), 0);
  EXPECT_TRUE(mentions(output, "seahorse.escapade\", \"backend\""));
  for (const auto& [words, cause] : {std::pair(Words{"-o", folder / "one.png"}, "{}"),
                                     {{folder / "other/rabbit.escapade", "-o", folder / "out"}, "different names"},
                                     {{folder / "missing.kfr", "-o", folder / "out"}, "missing.kfr"}}) {
    EXPECT_EQ(run(both + words), 2);
    EXPECT_TRUE(mentions(errors, cause));
  }
  EXPECT_FALSE(std::filesystem::exists(folder / "out"));
}

TEST_F(Cli, TheLooksPartsAreFlags) {
  const Look look =
      info({"--colouring", "relief", "--stripe-frequency", "6", "--shading", "both", "--line-width", "2.5"}).look;
  EXPECT_EQ(
      std::tie(look.layers.at(0).source, look.has_relief, look.has_lines, look.layers.at(0).frequency, look.line_width),
      std::tuple(Source::stripes, true, true, 6, 2.5));
  EXPECT_EQ(run({"info", "--stripe-frequency", "5"}), 2);
  EXPECT_EQ(info({"--c", "Basilica"}).c, point("-1", "0"));
}

TEST_F(Cli, AKfrOpensInItsOwnColoursAndKeepsThem) {
  write_file(folder / "a.kfr",
             "Re: 0\nIm: 0\nZoom: 1\nIterDiv: 0.25\nColorMethod: 1\nColorOffset: 256\nColors: 0,0,0,255,255,255,\n");
  ASSERT_EQ(run({"convert", folder / "a.kfr", "-o", folder / "b.kfr"}), 0);
  for (const char* name : {"a.kfr", "b.kfr"}) {
    const Look look = info({folder / name}).look;
    const Layer& layer = look.layers.at(0);
    EXPECT_EQ(std::tie(layer.source, layer.cycle_scale, layer.cycle_length, look.offset),
              std::tuple(Source::cycle, CycleScale::root, 256, 0.25));
  }
}

}  // namespace
}  // namespace escapade::testing
