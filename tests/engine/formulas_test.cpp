// Every formula against plain MPFR iteration, in both planes and both families.
#include <numeric>
#include <random>

#include "render/navigate/follow.h"
#include "render/navigate/minibrot.h"
#include "render/navigate/unskew.h"
#include "tests/support/fixtures.h"
#include "tests/support/formula_scenes.h"
#include "tests/support/oracle.h"
#include "tests/support/scenes.h"

namespace escapade::testing {
namespace {

constexpr Size size{192, 108};

class Formulas : public OnEachBackend {
 protected:
  void check(const Scene& scene, int pixels = 150) {
    const std::vector<Truth> truth = sample_truth(scene, size, pixels);
    for (const auto& [device, family] : arithmetics()) {
      const Counts counts = render_counts(*device, scene, size, {family});
      const Score result = scene.formula.is_folded() ? score_in_chaos(scene, truth, counts) : score(truth, counts);
      EXPECT_TRUE(result.is_accurate()) << result << " in " << counts.stats.arithmetic.name() << '\n'
                                        << write_scene(scene).substr(0, 1400);
      ++checks_;
      telling_ += result.is_telling() ? 1 : 0;
    }
  }

  /// Views that are found by search can be chaos, with too few stable pixels. Most must not be.
  void TearDown() override { EXPECT_GE(telling_ * 10, checks_ * 6) << telling_ << " of " << checks_; }

 private:
  int checks_ = 0;
  int telling_ = 0;
};

INSTANTIATE_TEST_SUITE_P(On, Formulas, ::testing::Values("cpu", "cuda"), [](const auto& each) { return each.param; });

Scene whole(SetKind set, const FoldedPower& formula) {
  Scene scene = default_scene();
  scene.set = set;
  scene.formula = formula;
  scene.view = Scene::home_view(set, formula);
  scene.c = inviting_c(formula);
  scene.iterations = 300;
  return scene;
}

/// Zooms again and again towards a pixel that is slower than those around it, and so has some of the set beside it.
Scene descended(Scene scene, double octaves) {
  const std::unique_ptr<Backend> cpu = make_cpu_backend();
  constexpr Size small{24, 14};
  while (scene.view.log2_zoom() < octaves) {
    const Counts counts = render_counts(*cpu, scene, small, {Family::with_double});
    std::vector<std::int64_t> escaping = counts.values;
    std::erase(escaping, -1);
    std::ranges::sort(escaping);
    // The very slowest lead into chaos.
    const std::int64_t slow = escaping.at(escaping.size() * 7 / 8);
    const auto misfit = [&](int index) {
      const int x = index % small.width;
      const int y = index / small.width;
      if (x == 0 || y == 0 || x == small.width - 1 || y == small.height - 1 || counts.at(x, y) < 0) return INT64_MAX;
      const auto [low, high] =
          std::minmax({counts.at(x - 1, y), counts.at(x + 1, y), counts.at(x, y - 1), counts.at(x, y + 1)});
      const bool is_peak = counts.at(x, y) >= high && counts.at(x, y) > low + 1;
      return std::abs(counts.at(x, y) - slow) + (is_peak ? 0 : 1'000'000);
    };
    std::vector<int> pixels(small.area());
    std::iota(pixels.begin(), pixels.end(), 0);
    const int pixel = std::ranges::min(pixels, {}, misfit);
    const int row = pixel / small.width;
    scene.view =
        scene.view.dragged({(11.5 - pixel % small.width) / small.height, (row - 6.5) / small.height}).zoomed(2);
    scene.iterations = 2 * escaping[escaping.size() / 2] + 200;
  }
  return scene;
}

TEST_P(Formulas, WholeSetsOfEveryName) {
  for (const NamedPower& name : named_powers) {
    for (const SetKind set : {SetKind::mandelbrot, SetKind::julia}) {
      for (const int power : {2, 3}) check(whole(set, {power, name.folds}), 300);
    }
  }
}

TEST_P(Formulas, EveryNamePast1e30) {
  for (const NamedPower& name : std::span(named_powers).subspan(1)) {
    for (const SetKind set : {SetKind::mandelbrot, SetKind::julia}) {
      const Scene middle = descended(whole(set, {2, name.folds}), 26);
      check(middle, 80);
      check(descended(middle, 103), 80);
    }
  }
}

TEST_P(Formulas, HighPowersAndUnnamedFolds) {
  for (const FoldedPower formula : {FoldedPower{3, fold_x | fold_im | flip_im},
                                    {4, fold_y | fold_re},
                                    {5, flip_re},
                                    {8, fold_x | fold_y},
                                    {11, fold_re | fold_im},
                                    {16, 0}}) {
    for (const SetKind set : {SetKind::mandelbrot, SetKind::julia}) {
      Scene scene = whole(set, formula);
      scene.bailout = formula.degree() % 2 == 0 ? 1e9 : 256;
      colour_as(scene.look, formula.degree() % 4 == 0 ? "relief" : "smooth");
      check(scene, 400);
      check(descended(scene, 103), 40);
    }
  }
}

TEST_P(Formulas, KnownPlacesAndTheirPitfalls) {
  for (auto [name, scene] : formula_scenes()) {
    // A view centred on a nucleus never rebases.
    scene.view = scene.view.dragged({0.2, 0.27});
    check(scene);
  }
  // Here the power's real part is far smaller than the rounding of z.
  Scene corner =
      mandelbrot(point("1.00000000000000000000000000000054", "-0.99999999999999999999999999999951"), "1.5e30", 500);
  corner.formula = {2, fold_re | fold_im};
  check(corner);
}

TEST_P(Formulas, PixelsThatLeaveChaosByChanceAreUnstable) {
  Scene scene = julia(point("-1.506613281611", "-0.424855979256"), {}, "1.5", 4096);
  scene.formula = {2, fold_re | fold_im};
  check(scene, 3000);
}

TEST_P(Formulas, PastTheRangeOfADouble) {
  // Each of these is at a repelling fixed point, so its view has many counts at any depth.
  for (const char* zoom : {"1e45", "1e320"}) {
    Scene needle = mandelbrot(point("-2", "0"), zoom, 2000);
    needle.formula = {2, fold_x | fold_y};
    needle.view = needle.view.dragged({-0.3, 0.2});
    check(needle, 60);
    Scene cubic = julia(point("0.528", "0"), point("-1.2", "0"), zoom, 2000);
    cubic.formula = {3, 0};
    check(cubic, 60);
  }
}

TEST_P(Formulas, JuliaViewsOfZero) {
  for (const auto& [name, parameter] : formula_scenes()) {
    if (name != "ship" && name != "cubic") continue;
    const Decimal root = zoom_from(wide_exp2(parameter.view.log2_zoom() / parameter.formula.degree() - 1));
    Scene scene = julia(parameter.view.dragged({0.2, 0.27}).centre, {}, root.text(), parameter.iterations);
    scene.formula = parameter.formula;
    check(scene);
  }
}

TEST_P(Formulas, LooksAreTheSameDirectAndPerturbed) {
  for (const char* colouring : {"smooth", "distance", "relief", "stripes", "trap"}) {
    for (auto [name, scene] : formula_scenes()) {
      if (name != "ship" && name != "cubic" && name != "celtic") continue;
      scene.view.zoom = Decimal(1'000'000);
      scene.look.levels = StillRenderer(backend(), {}).calibrate(scene, size).levels;
      colour_as(scene.look, colouring);
      scene.look.density = 0.2;
      const Image direct = render_image(backend(), scene, {size}, {Family::with_double});
      EXPECT_GT(smooth_share_alike(direct, render_image(backend(), scene, {size}, {Family::float_only})), 0.98)
          << name << colouring;
    }
  }
}

TEST(Formulas, DistanceAndReliefFollowTheStretchedPicture) {
  // Relief is lit by the direction in which the smooth count falls, so the two must agree on screen.
  const std::unique_ptr<Backend> cpu = make_cpu_backend();
  for (const FoldedPower formula : {FoldedPower{}, {2, fold_x | fold_y}, {5, fold_im | flip_re}}) {
    Scene scene = whole(SetKind::mandelbrot, formula);
    scene.view = {point("0.9", "0.8"), Decimal(40), 25, true, {1.2, 70}};
    colour_as(scene.look, "distance");
    Planner planner(*cpu, {}, 0);
    MemoryPool pool(*cpu);
    SampleRaster raster(pool);
    raster.reshape({3, 3}, scene.look.channels());
    const Plan plan = planner.plan(scene, {9, 9}, 100, {});
    while (!raster.is_complete()) raster.advance(plan, {.corner = {-1, 1}}, Seconds(1));
    const auto count = [&](int slot) {
      const Sample sample = raster.raster().samples[slot];
      return static_cast<double>(sample.count()) + sample.fraction(16);
    };
    const Complex<double> falling{(count(3) - count(5)) / 2, (count(7) - count(1)) / 2};
    const PlaneValues values = raster.raster().planes.at(4);
    EXPECT_NEAR(std::remainder(values[Plane::direction] - std::atan2(falling.im, falling.re), radians(360)), 0, 0.05)
        << title_of(formula);
    EXPECT_NEAR(std::exp2(values[Plane::distance]) * 9 * std::log(formula.degree()) * std::sqrt(norm(falling)), 1, 0.05)
        << title_of(formula);
  }
}

TEST(Formulas, MinibrotsAreFoundAgainWithTheirStretch) {
  for (const auto& [name, scene] : formula_scenes()) {
    if (scene.set == SetKind::julia) continue;
    Scene wider = scene;
    wider.view = scene.view.zoomed(-6).dragged({0.1, -0.2});
    const Scene found = framing(wider, find_minibrot(wider, size));
    Scene patient = found;
    patient.iterations = 10'000;
    const auto inside = std::ranges::count(render_counts(*make_cpu_backend(), patient, {32, 18}).values, -1);
    EXPECT_TRUE(inside > 8 && inside < 300) << name << ' ' << inside;
    // The needle has another nucleus in view.
    if (name == "needle") continue;
    EXPECT_LT(norm(scene.view.locate(found.view.centre)), 0.01) << name;
    for (const Stretch stretch : {found.view.stretch, unskewed(scene).stretch}) {
      EXPECT_NEAR(stretch.octaves, scene.view.stretch.octaves, 0.1) << name;
      EXPECT_NEAR(std::remainder(stretch.angle - scene.view.stretch.angle, 180), 0, 1.5) << name;
    }
  }
}

TEST(Formulas, DeepJuliaViewsFollowC) {
  const std::unique_ptr<Backend> cpu = make_cpu_backend();
  for (const FoldedPower formula :
       {FoldedPower{2, fold_x | fold_y}, {2, flip_im}, {2, fold_re}, {3, 0}, {5, fold_y | flip_im}}) {
    const std::string name = title_of(formula);
    Scene scene = descended(whole(SetKind::julia, formula), 90);
    scene.iterations.reset();
    const Counts start = render_counts(*cpu, scene, size);
    const Scene nudged = follow_c(scene, scene.c.moved(wide(1e-7, 1e-7), 12));
    EXPECT_GT(smooth_agreement(start.values, render_counts(*cpu, nudged, size).values), 0.97) << name;
    const auto travel = [&scene](int moves) {
      while (moves-- > 0) scene = follow_c(scene, scene.c.moved(wide(0.0006, -0.0008), 12));
    };
    travel(formula.degree() == 5 ? 2 : 20);
    std::vector<std::int64_t> counts = render_counts(*cpu, scene, size).values;
    std::ranges::sort(counts);
    EXPECT_GT(std::unique(counts.begin(), counts.end()) - counts.begin(), 10) << name;
    // That of power 5 then fills in, which must not drive the view ever deeper.
    travel(10);
    EXPECT_LT(scene.view.log2_zoom(), 500) << name;
  }
}

TEST(Formulas, TheAutomaticLimitWaitsOutTheGatesOfFoldedJuliaSets) {
  const std::unique_ptr<Backend> cpu = make_cpu_backend();
  for (const char* re : {"0.25000001", "0.2500001", "0.250001"}) {
    for (const std::uint32_t folds : {fold_x | fold_y, fold_re | 0U}) {
      Scene scene = julia(point(re, "0"), {}, "1.5", {});
      scene.formula = {2, folds};
      Scene patient = scene;
      patient.iterations = 1'000'000;
      const auto black = [&](const Scene& drawn) {
        return std::ranges::count(render_counts(*cpu, drawn, {32, 24}).values, -1);
      };
      EXPECT_LE(black(scene), black(patient) + 4) << re << ' ' << folds;
    }
  }
}

/// Whether the black at this pixel reaches the edge of the picture. It erases what it visits.
bool reaches_edge(Counts& counts, int x, int y) {
  for (std::vector open{std::pair(x, y)}; !open.empty();) {
    std::tie(x, y) = open.back();
    open.pop_back();
    if (x < 0 || y < 0 || x == counts.size.width || y == counts.size.height) return true;
    if (std::exchange(counts.values[y * counts.size.width + x], 0) == -1)
      open.insert(open.end(), {{x + 1, y}, {x - 1, y}, {x, y + 1}, {x, y - 1}});
  }
  return false;
}

TEST(Formulas, TheSearchFindsMinibrotsAndNoBulbs) {
  const std::unique_ptr<Backend> cpu = make_cpu_backend();
  std::mt19937 random(4);
  int found = 0;
  for (int trial = 0; trial < 24; ++trial) {
    const FoldedPower formula{3 + trial % 3, trial % 2 == 0 ? 0U : flip_im};
    Scene scene = whole(SetKind::mandelbrot, formula);
    scene.view = scene.view.dragged({0, 0.01 * static_cast<double>(random() % 20)}).turned(37.0 * trial);
    scene = descended(scene, 3 + trial % 4);
    if (trial == 0) scene.view = {point("0.5915653", "0.4544365"), Decimal(21)};
    Minibrot minibrot;
    if (!message_of<std::runtime_error>([&] { minibrot = find_minibrot(scene, size); }).empty() || minibrot.period == 1)
      continue;
    ++found;
    Scene around = framing(scene, minibrot);
    around.iterations = 300 * minibrot.period;
    Counts counts = render_counts(*cpu, around, {96, 96});
    EXPECT_EQ(counts.at(48, 48), -1);
    EXPECT_FALSE(reaches_edge(counts, 48, 48)) << write_scene(scene);
  }
  EXPECT_GE(found, 12);
}

TEST(Formulas, TheAutomaticLimitGivesUpOnChaos) {
  const std::unique_ptr<Backend> cpu = make_cpu_backend();
  Scene scene = whole(SetKind::mandelbrot, {2, fold_x | fold_y});
  scene.iterations.reset();
  EXPECT_LE(StillRenderer(*cpu, {}).calibrate(scene, size).limit, 1 << 16);
}

}  // namespace
}  // namespace escapade::testing
