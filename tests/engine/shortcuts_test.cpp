// Each way of doing less work gives the picture that doing all of it does.
#include "app/export/film_renderer.h"
#include "tests/support/fixtures.h"
#include "tests/support/scenes.h"

namespace escapade::testing {
namespace {

constexpr Size size{160, 90};

Scene in_colouring(const char* preset, const char* colouring) {
  Scene scene = plain_preset(preset);
  colour_as(scene.look, colouring);
  return scene;
}

class Shortcuts : public OnEachBackend {};
ESCAPADE_ON_EACH_BACKEND(Shortcuts);

TEST_P(Shortcuts, SkipsKeepEveryLook) {
  EngineOptions plain = options();
  plain.skipping = Skipping::off;
  for (const char* colouring : {"stripes", "trap", "relief"}) {
    for (const char* preset : {"deep-1e14", "julia-1e100"}) {
      Scene scene = in_colouring(preset, colouring);
      scene.look.density = 0.2;
      // Chaotic pixels would otherwise move the levels, and with them every colour.
      scene.look.levels = StillRenderer(backend(), plain).calibrate(scene, size).levels;
      EXPECT_GT(smooth_share_alike(render_image(backend(), scene, {size}, options()),
                                   render_image(backend(), scene, {size}, plain)),
                0.98)
          << preset << ' ' << colouring;
    }
  }
}

TEST_P(Shortcuts, SymmetryKeepsEveryLook) {
  for (const char* colouring : {"stripes", "trap", "relief", "distance"}) {
    for (const char* preset : {"rabbit", "overview"}) {
      const Scene scene = in_colouring(preset, colouring);
      Scene askew = scene;
      askew.view = scene.view.dragged({1e-7, 1e-7});
      EXPECT_LT(mean_difference(render_image(backend(), scene, {size}, options()),
                                render_image(backend(), askew, {size}, options())),
                0.3)
          << preset << ' ' << colouring;
    }
  }
}

TEST_P(Shortcuts, AdaptiveSamplesKeepThinFilaments) {
  EngineOptions every = options();
  every.sampling = Sampling::every;
  Scene two_tone = in_colouring("dendrite", "two-tone");
  two_tone.iterations = 18;
  for (const Scene& scene : {plain_preset("dendrite"), plain_preset("filaments"), two_tone}) {
    const Image all = render_image(backend(), scene, {size, 16}, every);
    const double lost = mean_difference(render_image(backend(), scene, {size, 16}, options()), all);
    EXPECT_LT(lost, 1);
    EXPECT_LT(lost, mean_difference(render_image(backend(), scene, {size, 1}, options()), all) / 3);
  }
}

TEST_P(Shortcuts, KeyFramesHandSamplesDownAndPartsOfTheFilmAreTheSame) {
  constexpr Size small{64, 36};
  Scene scene = in_colouring("seahorse", "distance");
  scene.view.zoom = Decimal(200);
  scene.iterations = 300;
  const Film film({FilmKind::zoom, {scene}, 3, 30, Easing::linear, small, 4});
  const auto frame_of = [](FilmRenderer& renderer, int frame) {
    std::vector<std::uint8_t> rgb;
    renderer.render(frame, [&](std::span<const std::uint8_t> rows) { rgb.insert(rgb.end(), rows.begin(), rows.end()); },
                    {});
    return rgb;
  };
  FilmRenderer whole(backend(), options(), film);
  FilmRun run;
  int oldest = 0;
  for (int frame = 0; frame < film.frames(); ++frame) {
    if (frame == run.end) run = next_run(film, run, {});
    oldest = std::max(oldest, run.generation);
    const std::vector<std::uint8_t> rgb = frame_of(whole, frame);
    if (frame % 11 != 0) continue;
    FilmRenderer part(backend(), options(), film);
    EXPECT_EQ(frame_of(part, frame), rgb) << frame;
    EXPECT_LT(mean_difference({small, rgb}, render_image(backend(), film.scene(frame), {small, 64}, options())), 7)
        << frame;
  }
  EXPECT_GE(oldest, 8);
}

}  // namespace
}  // namespace escapade::testing
