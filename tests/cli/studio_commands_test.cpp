// morph, misiurewicz, and the films that go with them.
#include <fmt/format.h>

#include "app/export/film_renderer.h"
#include "app/export/picture_export.h"
#include "render/navigate/misiurewicz.h"
#include "tests/cli/cli.h"
#include "tests/support/programs.h"

namespace escapade::testing {
namespace {

TEST_F(Cli, MorphStepsCanBeTakenOneAtATime) {
  const Words start{"morph", "--centre", "-1.768778833-0.001738996i", "--zoom", "1.7e6", "--size", "800x600"};
  ASSERT_EQ(run(start + Words{"--at", "560,306"}), 0) << errors;
  const Document first = read_scene(output);
  const Scene before = mandelbrot(point("-1.768778833", "-0.001738996"), "1.7e6", {});
  EXPECT_LT(norm(before.view.locate(first.scene.view.centre) - ScreenOffset{160.5 / 600, -6.5 / 600}), 0.04 * 0.04);
  ASSERT_EQ(
      run({"morph", write_file(folder / "first.escapade", output).string(), "--size", "800x600", "--at", "380,130"}), 0)
      << errors;
  const std::string second = output;
  ASSERT_EQ(run(start + Words{"--at", "560,306", "--at", "380,130"}), 0) << errors;
  EXPECT_EQ(output, second);
  EXPECT_GT(read_scene(second).period, first.period);

  for (const char* bad : {"800,1", "5", "a,b"}) EXPECT_EQ(run(start + Words{"--at", bad}), 2) << bad;
  EXPECT_EQ(run(start), 2);
  EXPECT_EQ(run({"morph", "--preset", "rabbit", "--at", "1,1"}), 2);
  EXPECT_EQ(run({"morph", "--centre", "1+i", "--zoom", "1e3", "--at", "1,1"}), 1);
  EXPECT_TRUE(mentions(errors, "step 1"));
}

TEST_F(Cli, ALoopAtAMisiurewiczPointHasNoSeam) {
  ASSERT_EQ(run({"misiurewicz", "--centre", "0.01+1.01i", "--zoom", "50"}), 0) << errors;
  const Document found = read_scene(output);
  EXPECT_EQ(std::tuple(found.scene.view.centre, found.preperiod, found.period), std::tuple(point("0", "1"), 2, 2));
  const std::string file = write_file(folder / "i.escapade", output).string();
  ASSERT_EQ(run({"video", file, "--kind", "loop", "--backend", "cpu", "--size", "32x20", "--fps", "2", "-o",
                 folder / "loop"}),
            0)
      << errors;
  EXPECT_GE(names_in(folder / "loop").size(), 4);

  const std::unique_ptr<Backend> cpu = make_cpu_backend();
  for (const Words& look : std::vector<Words>{{},
                                              {"--colouring", "bands"},
                                              {"--colouring", "stripes"},
                                              {"--colouring", "relief"},
                                              {"--colouring", "histogram"},
                                              {"--cycle-length", "7"},
                                              {"--cycle-scale", "root", "--cycle-length", "1"}}) {
    const Scene scene = info(Words{"--centre", "-0.1+0.956i", "--zoom", "500"} + look);
    // With so many frames, the last is next to where the first would come again.
    const Film film({.kind = FilmKind::loop,
                     .scenes = {scene},
                     .seconds = 1000,
                     .frames_per_second = 1000,
                     .size = {96, 60},
                     .samples = 1,
                     .similarity = find_misiurewicz(scene, {96, 60})});
    const auto frame = [&](int number) {
      const Calibration fit = StillRenderer(*cpu, {}).calibrate(film.scene(0), film.spec().size);
      return render_image(*cpu,
                          film.zoom_loop()->advanced(calibrated(film.scene(0), fit), 1.0 * number / film.frames()),
                          {film.spec().size});
    };
    EXPECT_LT(mean_difference(frame(0), frame(film.frames() - 1)), 1) << write_scene(scene);
    EXPECT_GT(mean_difference(frame(0), frame(film.frames() / 7)), 3) << write_scene(scene);
  }
}

TEST(ZoomFilms, HaveASpeedAStartAHoldSpinAndDrift) {
  const Scene goal = mandelbrot(point("0", "1"), "1048576", {});
  const Film film({.scenes = {goal},
                   .frames_per_second = 10,
                   .easing = Easing::linear,
                   .speed = 2,
                   .zoom = {.start = Decimal(1024), .hold = 1, .spin = 10, .drift = 0.05, .has_depth_caption = true}});
  ASSERT_EQ(film.frames(), 60);
  EXPECT_EQ(film.scene(0).view, (View{goal.view.centre, Decimal(1024), -50}));
  EXPECT_NEAR(film.scene(0).look.offset, -0.295, 1e-9);
  EXPECT_EQ(film.scene(49).view, goal.view);
  EXPECT_EQ(film.scene(59), goal);
  EXPECT_EQ(film.caption(59), "Zoom 1.05e6");
}

TEST(KeyFilms, DissolveFromOneSetIntoTheOther) {
  FilmSpec spec{.frames_per_second = 10, .size = {48, 32}, .samples = 1};
  spec.set_keys({{default_scene(), 0}, {fresh_scene(default_scene(), SetKind::mandelbrot), 4}});
  const Film film(spec);
  const std::unique_ptr<Backend> cpu = make_cpu_backend();
  FilmRenderer renderer(*cpu, {}, film);
  std::vector<Image> frames(film.frames(), {spec.size, {}});
  for (int i = 0; i < film.frames(); ++i)
    renderer.render(i, [&](std::span<const std::uint8_t> rows) { frames[i].rgb.assign(rows.begin(), rows.end()); }, {});
  for (int i = 1; i < film.frames(); ++i)
    EXPECT_LT(mean_difference(frames[i - 1], frames[i]), 0.35 * mean_difference(frames[0], frames.back())) << i;
}

TEST_F(Cli, AVideoTakesACaptionAQualityAndSound) {
  const Words zoom{"video",  "--backend", "cpu", "--centre", "i", "--zoom",  "1e3", "--size",
                   "160x96", "--samples", "1",   "--fps",    "5", "--speed", "5"};
  ASSERT_EQ(run(zoom + Words{"--frames", "0:1", "-o", folder / "plain"}), 0) << errors;
  ASSERT_EQ(run(zoom + Words{"--frames", "0:1", "--depth-caption", "-o", folder / "marked"}), 0) << errors;
  const Image bare = read_png(folder / "plain/frame-000000.png");
  const Image marked = read_png(folder / "marked/frame-000000.png");
  EXPECT_GT(mean_difference(bare, marked), 0.3);
  EXPECT_EQ(bare.at(80, 20), marked.at(80, 20));
  for (const Words& bad : std::vector<Words>{{"--seconds", "2"},
                                             {"--start-zoom", "1e4"},
                                             {"--hold", "-1"},
                                             {"--kind", "loop", "--spin", "3"},
                                             {"--quality", "9"},
                                             {"--sound", folder / "none.wav"}})
    EXPECT_EQ(run(zoom + bad + Words{"-o", folder / "bad.mp4"}), 2) << bad[0];

#ifndef _WIN32
  const std::string tone = folder / "a tone.wav";
  ASSERT_EQ(run_program({"ffmpeg", "-f", "lavfi", "-i", "sine=duration=0.5", tone}).status, 0);
  for (const char* quality : {"low", "best"})
    ASSERT_EQ(run(zoom + Words{"--hold", "1", "--sound", tone, "--quality", quality, "-o",
                               folder / fmt::format("{}.mp4", quality)}),
              0)
        << errors;
  EXPECT_LT(std::filesystem::file_size(folder / "low.mp4"), std::filesystem::file_size(folder / "best.mp4"));
  const Outcome probe =
      run_program({"sh", "-c", "ffprobe -v error -show_entries stream=codec_type,duration -of csv \"$0\" >&2",
                   folder / "best.mp4"});
  EXPECT_TRUE(mentions(probe.text, "video,2.8"));
  EXPECT_TRUE(mentions(probe.text, "audio,2.8"));
  EXPECT_EQ(run(zoom + Words{"--sound", tone, "-o", folder / "a.gif"}), 2);
  EXPECT_EQ(
      run(zoom + Words{"--sound", write_file(folder / "text.wav", "no sound").string(), "-o", folder / "bad.mp4"}), 2);
  EXPECT_FALSE(std::filesystem::exists(folder / "bad.mp4"));
#endif
}

}  // namespace
}  // namespace escapade::testing
