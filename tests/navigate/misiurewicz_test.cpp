// Points where the picture repeats, and the periods of bulbs.
#include "render/navigate/misiurewicz.h"

#include <random>
#include <set>

#include "render/navigate/bulb_periods.h"
#include "tests/support/fixtures.h"
#include "tests/support/nested.h"
#include "tests/support/oracle.h"

namespace escapade::testing {
namespace {

constexpr Size size{48, 32};

TEST(Misiurewicz, FindsTheKnownPoints) {
  struct Known {
    Point point;
    const char* zoom;
    std::int64_t preperiod;
    std::int64_t period;
    double multiplier;
  };
  for (const Known& known : {Known{point("0", "1"), "50", 2, 2, std::sqrt(32)},
                             {point("0", "1"), "1e200", 2, 2, std::sqrt(32)},
                             {point("-2", "0"), "1", 2, 1, 4},
                             {point("-1.5436890126920764", "0"), "400", 3, 1, 1.6785735104283224},
                             {point("-0.1010963638456222", "0.9562865108091415"), "1000", 4, 1, 1.3283323}}) {
    Scene scene = mandelbrot(known.point, known.zoom, {});
    scene.view = scene.view.dragged({0.13, -0.21});
    const SelfSimilarity found = find_misiurewicz(scene, size);
    EXPECT_EQ(std::pair(found.preperiod, found.period), std::pair(known.preperiod, known.period)) << known.zoom;
    EXPECT_LT(norm(narrowed(found.point.offset_from(known.point))), 1e-30) << known.zoom;
    EXPECT_NEAR(std::exp2(found.round.octaves), known.multiplier, 1e-4);
  }
  EXPECT_EQ(find_misiurewicz(plain_preset("overview"), {1920, 1080}).point, point("-2", "0"));
  EXPECT_TRUE(
      mentions(message_of<std::runtime_error>([] { find_misiurewicz(mandelbrot({}, "100", {}), size); }), "no point"));
}

TEST(Misiurewicz, HasTheDigitsForAnyDepthThatItIsFoundAt) {
  Scene scene = mandelbrot(point("-0.1011", "0.9563"), "1000", {});
  for (const char* zoom : {"1e140", "1e280", "1e420"}) {
    scene.view = {find_misiurewicz(scene, size).point, Decimal::parse(zoom)};
    const SelfSimilarity found = find_misiurewicz(scene, size);
    EXPECT_EQ(std::pair(found.preperiod, found.period), (std::pair<std::int64_t, std::int64_t>(4, 1)));
    EXPECT_LT(norm(scene.view.locate(found.point)), 1e-12);
  }
}

/// In plain MPFR, a lap later, each count is higher by the lap's.
void expect_repeats(const Scene& scene, ScreenOffset place) {
  const ZoomLoop loop(find_misiurewicz_near(place, scene, size), scene);
  Scene first = loop.start();
  first.iterations = 100'000;
  const Scene last = loop.advanced(first, 1);
  int alike = 0;
  std::set<std::int64_t> counts;
  constexpr int pixels = 40;
  for (int i = 0; i < pixels; ++i) {
    const std::int64_t count = true_count(first, size, i * 7 % size.width, i * 5 % size.height);
    counts.insert(count);
    alike += true_count(last, size, i * 7 % size.width, i * 5 % size.height) ==
                     (count < 0 ? count : count + loop.lap().counts)
                 ? 1
                 : 0;
  }
  EXPECT_GE(alike, pixels - 3) << write_scene(first);
  EXPECT_GE(counts.size(), 3) << write_scene(first);
  EXPECT_GE(loop.lap().octaves, 1.99);
}

TEST(Misiurewicz, ALapEndsOnItsFirstPicture) {
  std::mt19937 random(5);
  std::uniform_real_distribution any(-0.4, 0.4);
  for (const char* preset :
       {"seahorse", "elephants", "deep-1e14", "spirals", "rabbit", "julia-1e100", "triskelion", "mini-tricorn"}) {
    Scene scene = plain_preset(preset);
    scene.view.mirror = any(random) > 0;
    expect_repeats(scene, {any(random), any(random)});
  }
  Scene ship = mandelbrot(point("-1.765", "-0.04"), "80", {});
  ship.formula = {2, fold_x | fold_y};
  expect_repeats(ship, {0.1, 0.2});
}

TEST(BulbPeriods, AreThoseOfTheTextbook) {
  const std::vector<BulbPeriod> bulbs = bulb_periods(mandelbrot(point("-0.6", "0"), "1.5", {}), 1.2, 2000);
  const auto period_near = [&bulbs](double re, double im) {
    return std::ranges::min(
               bulbs, {},
               [=](const BulbPeriod& bulb) { return norm(bulb.middle.to_complex() - Complex<double>{re, im}); })
        .period;
  };
  EXPECT_EQ(bulbs.at(0).period, 1);
  EXPECT_EQ(period_near(-1, 0), 2);
  EXPECT_EQ(period_near(-0.12, -0.75), 3);
  EXPECT_EQ(period_near(-1.31, 0), 4);
  EXPECT_EQ(period_near(0.28, 0.53), 4);
  EXPECT_EQ(period_near(-0.5, 0.56), 5);

  const Minibrot deep = minibrot_near_i("1e20");
  const std::vector<BulbPeriod> copies = bulb_periods(within(deep, {-0.5, 0}, 0.5, 100), 0.5, 100 * deep.period);
  EXPECT_EQ(std::pair(copies.at(0).period, copies.at(1).period), std::pair(deep.period, 2 * deep.period));
}

}  // namespace
}  // namespace escapade::testing
