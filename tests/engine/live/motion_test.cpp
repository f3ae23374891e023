// Frames of scripted movements, at a small fixed budget of work, against the pictures that they would settle to.
#include <set>

#include "render/navigate/follow.h"
#include "tests/support/fixtures.h"
#include "tests/support/flaws.h"
#include "tests/support/metered_backend.h"
#include "tests/support/viewer.h"

namespace escapade::testing {
namespace {

constexpr Size size{384, 240};
constexpr Seconds budget{0.008};
constexpr Flaws most_flaws{.pattern = 2, .seam = 2.5, .flash = 32};

using Script = std::function<void(Scene&)>;

/// With the limit and the colours fixed, so that frames differ from the truth only by their samples.
Scene calibrated_preset(const char* name) {
  Scene scene = plain_preset(name);
  const Calibration calibration = StillRenderer(*make_cpu_backend(), {}).calibrate(scene, size);
  scene.iterations = calibration.limit;
  scene.look.levels = calibration.levels;
  return scene;
}

class InMotion : public ::testing::Test {
 protected:
  /// Settles on the scene, and from then on has time for `share` of the pixels in a frame.
  void start(const Scene& first, double share) {
    scene = first;
    backend.cost = {};
    while (frame(), viewer.renderer.status().is_busy()) continue;
    backend.cost = budget / (share * static_cast<double>(size.area()));
  }

  Image frame() {
    const Seconds begun = backend.now;
    viewer.renderer.show({scene, size});
    viewer.renderer.work(budget);
    longest_frame = std::max(longest_frame, backend.now - begun);
    backend.now = begun + Seconds(1.0 / 60);
    return viewer.paint();
  }

  Image settled() { return render_image(*cpu, scene, {size}, options); }

  /// Checks every fourth frame, and gives the coarsest spacing of the last half.
  double play(const Script& script, int frames = 48) {
    std::vector<Image> strip;
    double coarsest = 0;
    for (int i = 1; i <= frames; ++i) {
      script(scene);
      const Image image = frame();
      const std::optional<double> spacing = viewer.renderer.status().spacing;
      // The first frame cannot know yet what its samples cost.
      EXPECT_TRUE(spacing || i == 1) << "frame " << i << " leaves some of the screen without samples of its scene";
      if (2 * i > frames) coarsest = std::max(coarsest, spacing.value_or(0));
      if (i % 4 != 0) continue;
      expect_clean(image, i);
      strip.push_back(image);
    }
    EXPECT_LT(longest_frame, 1.7 * budget);
    save_filmstrip(::testing::UnitTest::GetInstance()->current_test_info()->name(), strip);
    return coarsest;
  }

  void expect_clean(const Image& image, int number) {
    const Flaws flaws = flaws_of(image, settled());
    EXPECT_LT(flaws.pattern, most_flaws.pattern) << "frame " << number;
    EXPECT_LT(flaws.seam, most_flaws.seam) << "frame " << number;
    EXPECT_LT(flaws.flash, most_flaws.flash) << "frame " << number;
  }

  std::unique_ptr<Backend> cpu = make_cpu_backend();
  EngineOptions options;
  MeteredBackend backend{{}};
  Viewer viewer{backend, options, [this] { return backend.now; }};
  Scene scene;
  Seconds longest_frame{};
};

TEST_F(InMotion, TheMeasuresSeeAMeshABandAndAFlashButNotSoftness) {
  scene = calibrated_preset("seahorse");
  const Image truth = settled();
  const Image soft = [&] {
    start(default_scene(), 0.05);
    scene = calibrated_preset("seahorse");
    frame();
    return frame();
  }();
  const auto mixed = [&](const std::function<bool(int, int)>& is_sharp) {
    Image image = soft;
    for (std::size_t i = 0; i < image.rgb.size(); ++i) {
      if (is_sharp(static_cast<int>(i / 3 % size.width), static_cast<int>(i / 3 / size.width)))
        image.rgb[i] = truth.rgb[i];
    }
    return image;
  };
  expect_clean(soft, 0);
  EXPECT_GT(flaws_of(mixed([](int x, int y) { return x % 4 == 0 && y % 4 == 0; }), truth).pattern,
            2 * most_flaws.pattern);
  EXPECT_GT(flaws_of(mixed([](int, int y) { return y > 80 && y < 160; }), truth).seam, 2 * most_flaws.seam);
  scene.look.offset += 0.2;
  EXPECT_GT(flaws_of(settled(), truth).flash, 2 * most_flaws.flash);
}

TEST_F(InMotion, ZoomingIn) {
  start(calibrated_preset("seahorse"), 0.05);
  // One frame's samples alone would be 4.5 pixels apart.
  EXPECT_LT(play([](Scene& next) { next.view = next.view.zoomed(0.04, {0.68, -0.03}); }), 3.5);
}

TEST_F(InMotion, ZoomingOut) {
  start(calibrated_preset("seahorse"), 0.05);
  // The coarsest are along the edges, where new ground comes in.
  EXPECT_LT(play([](Scene& next) { next.view = next.view.zoomed(-0.04, {-0.3, 0.1}); }), 17);
}

TEST_F(InMotion, ZoomingHeadlong) {
  start(calibrated_preset("deep-1e14"), 0.05);
  scene.view = scene.view.zoomed(-8);
  frame();
  EXPECT_LT(play([](Scene& next) { next.view = next.view.zoomed(0.6); }, 16), 7);
}

TEST_F(InMotion, Panning) {
  start(calibrated_preset("seahorse"), 0.02);
  EXPECT_LT(play([](Scene& next) { next.view = next.view.dragged({7.0 / size.height, -3.0 / size.height}); }), 9);
}

TEST_F(InMotion, Turning) {
  start(calibrated_preset("spirals"), 0.05);
  EXPECT_LT(play([](Scene& next) { next.view = next.view.turned(1.5); }), 9);
}

TEST_F(InMotion, DraggingC) {
  start(calibrated_preset("spirals"), 0.08);
  frame();
  EXPECT_LT(play([](Scene& next) { next.c = next.c.moved(wide(0.0004, 0.0002), 6); }), 7);
}

TEST_F(InMotion, DraggingCInAnEmbeddedJuliaSetShowsEachNewC) {
  start(calibrated_preset("flake-julia"), 0.08);
  const Image before = settled();
  const Wide<double> scale = c_drag_scale(scene, Following::on);
  play([&](Scene& next) { next.c = next.c.moved(scale * wide(0.04, 0.01), places_for_moves_of(scale)); }, 16);
  // The drag was two thirds of the window high: the picture is another, but no less rich.
  const Image after = settled();
  EXPECT_GT(mean_difference(before, after), 10);
  EXPECT_GT(std::set(after.rgb.begin(), after.rgb.end()).size(), 200);
}

TEST_F(InMotion, AtRestEveryFrameIsBetterThanTheLastAndTheFocusComesFirst) {
  start(default_scene(), 0.06);
  scene = calibrated_preset("seahorse");
  const Image truth = settled();
  const ScreenOffset focus{0.45, 0.2};
  const Complex<double> near = middle(size) + scaled(conjugate(focus), 1.0 * size.height);
  const Complex<double> opposite = scaled(middle(size), 2.0) - near;
  viewer.renderer.look_at(focus);
  std::vector<Image> strip{frame()};
  bool has_led = false;
  while (viewer.renderer.status().is_busy()) {
    const Image image = frame();
    EXPECT_LE(mean_difference(image, truth), mean_difference(strip.back(), truth) + 0.01) << strip.size();
    expect_clean(image, static_cast<int>(strip.size()));
    has_led = has_led ||
              (difference_around(image, truth, near, 16) < 0.5 && difference_around(image, truth, opposite, 16) > 3);
    strip.push_back(image);
  }
  EXPECT_TRUE(has_led);
  EXPECT_EQ(strip.back(), truth);
  // Drafts add little to the 17 frames that the pixels take.
  EXPECT_LE(strip.size(), 21);
  save_filmstrip("AtRest", strip);
}

TEST_F(InMotion, SamplesThatStandInTakeOnANewLookAtOnce) {
  start(calibrated_preset("seahorse"), 0.01);
  scene.view = scene.view.zoomed(0.3);
  frame();
  scene.look.palette = named_palette("ember");
  expect_clean(frame(), 0);
}

}  // namespace
}  // namespace escapade::testing
