#include "app/export/film_renderer.h"
#include "app/export/forecast.h"
#include "render/io/native/scene_keys.h"
#include "render/io/text/text.h"
#include "tests/cli/cli.h"
#include "tests/support/oracle.h"
#include "tests/support/spy_backend.h"

namespace escapade::testing {
namespace {

TEST_F(Cli, HelpVersionAndDevices) {
  EXPECT_EQ(run({"--help"}), 0);
  EXPECT_TRUE(mentions(output, "--screenshot-dir"));
  EXPECT_EQ(run({"render", "--help"}), 0);
  EXPECT_TRUE(mentions(output, "--counts"));
  EXPECT_EQ(run({"--version"}), 0);
  EXPECT_TRUE(mentions(output, "escapade 1."));
  EXPECT_EQ(run({"devices"}), 0);
  EXPECT_TRUE(mentions(output, "cuda: "));
  EXPECT_TRUE(mentions(output, "cpu: "));
  EXPECT_EQ(run({"cache"}), 0);
  EXPECT_TRUE(mentions(output, "references: "));
  EXPECT_EQ(run({"help", "video"}), 0);
  EXPECT_TRUE(mentions(output, "--fps"));
  EXPECT_EQ(run({"rendr"}), 2);
  EXPECT_TRUE(mentions(errors, "did you mean render?"));
}

TEST_F(Cli, EveryListedNameIsTakenByItsFlag) {
  for (const auto& [what, flag] :
       {std::pair("presets", "--preset"), {"palettes", "--palette"}, {"looks", "--look"}, {"formulas", "--formula"}}) {
    ASSERT_EQ(run({"list", what}), 0);
    const std::string names = output;
    EXPECT_GE(words(names).size(), 8);
    for (const std::string_view name : words(names)) EXPECT_EQ(run({"info", flag, std::string(name)}), 0) << errors;
  }
}

TEST_F(Cli, EveryKeyOfASceneIsAFlag) {
  for (const char* preset : {"rigging-1e55", "classic", "stalks"}) {
    const Document& document = named_preset(preset);
    Words flags;
    for (const SceneKey& key : scene_keys()) {
      // A flag has the items of a list between semicolons.
      std::string value = replaced(key.write(document), "\",\n", ";");
      std::erase_if(value, [](char letter) { return std::string_view("[]\"\n").find(letter) != nowhere; });
      if (!value.empty()) flags.push_back("--" + replaced(key.name, "_", "-") + "=" + value);
    }
    EXPECT_EQ(info(flags), document.scene);
  }
}

TEST_F(Cli, WhatFlagsAndPartialFilesLackComesFromBeneath) {
  write_file(folder / "a.escapade", "zoom = 500");
  EXPECT_EQ(info({"--preset", "seahorse", folder / "a.escapade"}).view,
            (View{named_preset("seahorse").scene.view.centre, Decimal(500)}));
  EXPECT_EQ(info({"--c-re", "-1"}).c, point("-1", "0"));
  EXPECT_FALSE(info({"--preset", "ship", "--mirror=false"}).view.mirror);
}

TEST_F(Cli, FlagsOverrideTheFileAndTakeNegativeValues) {
  EXPECT_EQ(info({}), default_scene());
  EXPECT_EQ(info({"--set", "mandelbrot"}).view, Scene::home_view(SetKind::mandelbrot));
  save_file(folder / "a.escapade", named_preset("seahorse"));
  const Scene scene = info({"--re", "-1.25e-3", folder / "a.escapade", "--im=-.5", "--c-re", "-.25", "--rotate", "-30",
                            "--palette", "ember", "--iterations=auto"});
  EXPECT_EQ(scene.view, (View{point("-0.00125", "-0.5"), Decimal::parse("97656.25"), -30}));
  EXPECT_EQ(scene.c.re.text(), "-0.25");
  EXPECT_EQ(scene.look.palette, named_palette("ember"));
  EXPECT_FALSE(scene.iterations);
}

TEST_F(Cli, PointsAndNumbersMayBeTypedAsPeopleWriteThem) {
  const Scene scene = info({"--c", "-i", "--center", "(−0.5, 0.25)", "--zoom", "2^10", "--iterations", "20 000"});
  EXPECT_EQ(std::tie(scene.c, scene.view, scene.iterations),
            std::tuple(point("0", "-1"), View{point("-0.5", "0.25"), Decimal(1024)}, 20000));
  EXPECT_EQ(errors, "");
  EXPECT_EQ(info({"--centre=-0.5+0.25i"}).set, SetKind::mandelbrot);
}

TEST_F(Cli, BadInputIsNamedAndExitsWith2) {
  for (const auto& [flags, cause] :
       std::vector<std::pair<Words, std::string>>{{{"--re", "nan"}, "--re"},
                                                  {{"--zoom", "1e1000001"}, "1e1000000"},
                                                  {{"--size", "65537x1"}, "65536"},
                                                  {{"--size", "0x5"}, "width"},
                                                  {{"--iterations", "1e20"}, "not \"1e20\""},
                                                  {{"--im", "1e400"}, "not 1e400"},
                                                  {{"--re", "1000000.0000000000001"}, "not 1000000.0000000000001"},
                                                  {{"--zoom", "1." + std::string(60, '3') + "e1000001"}, "e1000001"},
                                                  {{"--samples", "1025"}, "1024"},
                                                  {{"--iterations", "2.5"}, "whole"},
                                                  {{"--preset", "x"}, "seahorse"},
                                                  {{"--palette", "x"}, "ember"},
                                                  {{"--backend", "gl"}, "auto, cuda, cpu"},
                                                  {{"--nonsense"}, "--nonsense"},
                                                  {{"missing.kfr"}, "missing.kfr"},
                                                  {{"-o", folder / "a.tiff"}, "PNG"}}) {
    EXPECT_EQ(run(Words{"render", "--stats"} + flags), 2);
    EXPECT_TRUE(mentions(errors, cause));
    EXPECT_EQ(output, "");
  }
}

TEST_F(Cli, RenderWritesThePictureItsSceneCountsAndStats) {
  ASSERT_EQ(run({"render", "--preset", "classic", "--size", "33x7", "-o", folder / "a.png", "--counts",
                 folder / "a.npy", "--stats"}),
            0)
      << errors;
  for (const char* key : {R"("backend": "cpu")", R"("arithmetic": "float")", R"("reference_cached": false)",
                          "\"reference_ms\"", "\"pixel_ms\"", "\"total_ms\""})
    EXPECT_TRUE(mentions(output, key));
  EXPECT_EQ(errors, "escapade: using the CPU: no card today\n");
  const Scene scene = open_file(folder / "a.png", {}).scene;
  EXPECT_EQ(scene, named_preset("classic").scene);
  const std::string array = read_file(folder / "a.npy");
  EXPECT_TRUE(mentions(array, "{'descr': '<i8', 'fortran_order': False, 'shape': (7, 33), }"));
  ASSERT_EQ(array.size(), 128 + 8 * 33 * 7);
  const Image image = read_png(folder / "a.png");
  for (int i = 0; i < 33 * 7; ++i) {
    std::int64_t count = 0;
    std::memcpy(&count, &array[128 + 8 * i], 8);
    const int row = i / 33;
    if (count >= 0 && count < 30) {
      EXPECT_EQ(count, true_count(scene, {33, 7}, i % 33, row));
    }
    EXPECT_EQ(image.at(i % 33, row), count < 0 ? (Colour{255, 0, 0}) : Colour{});
  }
}

TEST_F(Cli, SixteenBitsShowTheSamePicture) {
  ASSERT_EQ(run({"render", "--size", "90x50", "-o", folder / "8.png"}), 0);
  ASSERT_EQ(run({"render", "--size", "90x50", "-o", folder / "16.png", "--depth", "16"}), 0);
  EXPECT_EQ(read_file(folder / "16.png")[24], 16);
  EXPECT_LT(mean_difference(read_png(folder / "8.png"), read_png(folder / "16.png")), 1);
}

TEST_F(Cli, ANamedBackendMustRunButAutoSurvivesAFault) {
  EXPECT_EQ(run({"render", "--backend", "cuda", "--stats"}), 1);
  EXPECT_TRUE(mentions(errors, "no card today"));
  const std::atomic<bool> broken = true;
  make_cuda = [&] { return std::make_unique<SpyBackend>(make_cpu_backend(), &broken); };
  EXPECT_EQ(run({"render", "--size", "8x8", "-o", folder / "a.png"}), 0);
  EXPECT_TRUE(mentions(errors, "injected fault"));
  EXPECT_EQ(read_png(folder / "a.png").size, (Size{8, 8}));
}

TEST_F(Cli, MinibrotPrintsASceneWithItsPeriod) {
  ASSERT_EQ(run({"minibrot", "--re", "-1.76", "--zoom", "40"}), 0) << errors;
  const Document document = read_scene(output);
  EXPECT_EQ(document.period, 3);
  EXPECT_TRUE(document.warnings.empty());
}

TEST_F(Cli, ConvertFixesAnAutomaticLimitForOtherPrograms) {
  ASSERT_EQ(
      run({"convert", "--preset", "deep-5e113", "--iterations", "auto", "--size", "64x36", "-o", folder / "a.KFR"}), 0)
      << errors;
  EXPECT_GT(open_file(folder / "a.KFR", {}).scene.iterations, 20000);
}

TEST_F(Cli, APngRunResumesButKeepsNoFrameOfAnotherFilm) {
  const Words words = film() + Words{"-o", folder / "f%03d.png", "--frames", "0:5"};
  ASSERT_EQ(run(words), 0);
  const std::string second = read_file(folder / "f002.png");
  write_file(folder / "f002.png", second.substr(0, second.size() / 2));
  ASSERT_EQ(run(words), 0);
  EXPECT_TRUE(mentions(errors, "4 frames were there already"));
  EXPECT_EQ(read_file(folder / "f002.png"), second);
  EXPECT_EQ(run(words + Words{"--palette", "ember"}), 2);
  EXPECT_TRUE(mentions(errors, "--overwrite"));
  EXPECT_EQ(read_file(folder / "f002.png"), second);
  ASSERT_EQ(run(words + Words{"--palette", "ember", "--frames", "0:2", "--overwrite"}), 0);
  EXPECT_EQ(names_in(folder.path()), (Words{"f000.png", "f001.png"}));
}

TEST_F(Cli, AllThatDecidesAFrameTellsFilmsApart) {
  const Words circle{"video", "--kind", "circle", "--c", "0.3", "--size", "8x6", "--frames", "0:2", "-o", folder / "d"};
  ASSERT_EQ(run(circle), 0);
  for (const Words& change : {Words{"--turns", "-1"}, {"--radius", "0.1"}, {"--easing", "smooth"}, {"--samples", "2"}})
    EXPECT_EQ(run(circle + change), 2) << change[0];
  EXPECT_EQ(run({"video", "-o", "-"}), 2);
}

TEST_F(Cli, OnlyRenderingsAreReplacedWithoutLeave) {
  const Words render{"render", "--size", "8x6"};
  for (const Words& words :
       {render + Words{"-o", folder / "a.png"}, render + Words{"-o", folder / "a.jpg"},
        render + Words{"--counts", folder / "a.txt"}, Words{"convert", "-o", folder / "a.escapade"}}) {
    write_file(words.back(), "precious");
    EXPECT_EQ(run(words), 2);
    EXPECT_TRUE(mentions(errors, "--overwrite"));
    EXPECT_EQ(read_file(words.back()), "precious");
    EXPECT_EQ(run(words + Words{"--overwrite"}), 0) << errors;
    EXPECT_EQ(run(words), 0) << errors;
  }
  EXPECT_EQ(run({"convert", "--zoom", "9", "-o", folder / "a.escapade"}), 2);
}

using Video = OnEachBackend;
ESCAPADE_ON_EACH_BACKEND(Video);

TEST_P(Video, FramesDependOnlyOnTheFilmAndDoNotFlicker) {
  Scene scene = mandelbrot(point("0", "1"), "1e20", {});
  const Film film({FilmKind::zoom, {scene}, 40, 30, Easing::linear, {64, 40}, 2});
  const auto draw = [](FilmRenderer& renderer, int frame) {
    Image image{{64, 40}, {}};
    renderer.render(frame, [&image](std::span<const std::uint8_t> rows) { image.rgb.assign(rows.begin(), rows.end()); },
                    {});
    return image;
  };
  FilmRenderer renderer(backend(), options(), film);
  Image last = draw(renderer, 1099);
  for (int frame = 1100; frame < 1200; ++frame) {
    const Image image = draw(renderer, frame);
    ASSERT_LT(mean_difference(image, last), 9) << frame;
    last = image;
  }
  FilmRenderer fresh(backend(), options(), film);
  EXPECT_EQ(draw(fresh, 1199), last);
  EXPECT_LT(mean_difference(last, render_image(backend(), scene, {{64, 40}, 16}, options())), 6);
}

TEST(Forecast, AReferenceIsGivenItsLikelyTimeAndItsLongest) {
  EXPECT_TRUE(mentions(time_left({Seconds(2), 0.001}), "too early"));
  EXPECT_EQ(time_left({Seconds(2), 0.2}), "Perhaps 8 s left");
  EXPECT_EQ(time_left({Seconds(2), 0.2, 0.02}), "Perhaps 8 s left, at most 1 min 38 s");
  EXPECT_EQ(time_left({Seconds(2), 0.2, 0.2}), "At most 8 s left");
  EXPECT_EQ(time_left({Seconds(2), 1, 0.02}), "At most 1 min 38 s left");
}

TEST(Forecast, LeavesThePreparationOutOfTheTimeLeft) {
  Forecast forecast;
  EXPECT_EQ(forecast.describe(0, Seconds(300)), "Preparing");
  EXPECT_EQ(forecast.describe(0.01, Seconds(300.5)), "1%");
  EXPECT_EQ(forecast.describe(0.2, Seconds(320)), "20%  1 min 20 s left");
}

}  // namespace
}  // namespace escapade::testing
