#include <numeric>
#include <random>

#include "render/navigate/follow.h"
#include "render/navigate/minibrot.h"
#include "render/navigate/point_orbit.h"
#include "render/scene/flight.h"
#include "tests/support/fixtures.h"
#include "tests/support/oracle.h"

namespace escapade::testing {
namespace {

TEST(Decimal, ReadsTheShapesOfRealFiles) {
  for (const auto& [text, expected] : {std::pair("1.00e014", "1e14"),
                                       {"4.00000000000E533", "4e533"},
                                       {" +.50 ", "0.5"},
                                       {"-0", "0"},
                                       {"12.", "12"},
                                       {"-1.351727E-05", "-0.00001351727"},
                                       {"010", "10"}}) {
    EXPECT_EQ(Decimal::parse(text).text(), expected);
  }
}

TEST(Decimal, RefusesWhatIsNoNumber) {
  for (const char* text :
       {"", "-", ".", "1e", "e5", "nan", "inf", "0,5", "1 2", "0x10", "--1", "1e99999999999999999999"}) {
    EXPECT_TRUE(mentions(message_of([text] { Decimal::parse(text, "re"); }), "re ")) << text;
  }
}

TEST(Decimal, TextRoundTripsAndSumsAreExact) {
  std::mt19937 random(4);
  const auto any = [&random] {
    std::string digits = random() % 2 == 0 ? "-" : "";
    for (auto count = 1 + random() % 300; count > 0; --count) digits += static_cast<char>('0' + random() % 10);
    return Decimal::parse(digits + "e" + std::to_string(static_cast<int>(random() % 700) - 500));
  };
  for (int i = 0; i < 500; ++i) {
    const Decimal a = any();
    const Decimal b = any();
    ASSERT_EQ(Decimal::parse(a.text()), a);
    ASSERT_EQ(a + b - b, a);
  }
}

TEST(View, FollowsTheConventions) {
  View view{{}, Decimal(2)};
  EXPECT_EQ(view.point_at({0.5, 0.5}), point("1", "1"));
  view.rotate = 90;
  EXPECT_EQ(view.point_at({0.5, 0}), point("0", "1"));
  view.mirror = true;
  EXPECT_EQ(view.point_at({0, 0.5}), point("1", "0"));
}

TEST(View, ZoomKeepsItsAnchorAtAnyDepth) {
  View view{point("-0.75", "0.1"), Decimal::parse("1e5000"), 33, true};
  const Point anchor = view.point_at({0.3, -0.2});
  view = view.zoomed(7.5, {0.3, -0.2});
  EXPECT_NEAR(view.locate(anchor).re, 0.3, 1e-7);
  EXPECT_NEAR(view.locate(anchor).im, -0.2, 1e-7);
  EXPECT_EQ(view.zoomed(1e7).zoom.text(), "1e1000000");
  EXPECT_EQ(view.zoomed(-1e6).zoom.text(), "0.001");
}

TEST(Palette, BlendsInOklabAndWrapsRound) {
  const Palette palette{"", {{0.25, {0, 0, 0}}, {0.75, {255, 255, 255}}}};
  // Half of OKLab's lightness is an eighth of the light.
  EXPECT_NEAR(palette.at(0.5).green, 0.125, 1e-3);
  EXPECT_NEAR(palette.at(0).green, 0.125, 1e-3);
  EXPECT_EQ(to_colour(palette.at(1.75)), (Colour{255, 255, 255}));
}

TEST(Minibrot, FindsKnownNuclei) {
  const Minibrot three = find_minibrot(mandelbrot(point("-1.76", "0.01"), "30", {}), {160, 100});
  EXPECT_EQ(three.period, 3);
  EXPECT_NEAR(three.nucleus.re.to_double(), -1.7548776662466927, 1e-14);
  EXPECT_NEAR(narrowed(three.size).re, 0.0190355, 1e-6);
  const Minibrot four = find_minibrot(mandelbrot(point("-0.16", "1.03"), "60", {}), {160, 100});
  EXPECT_EQ(four.period, 4);
  EXPECT_NEAR(four.nucleus.im.to_double(), 1.0322471089228318, 1e-14);
  EXPECT_EQ(find_minibrot(mandelbrot(point("-0.5", "0"), "1", {}), {160, 100}).period, 1);
}

TEST(Minibrot, PassesOverBulbsAndReportsAnEmptyView) {
  EXPECT_GT(find_minibrot(mandelbrot(point("-0.12", "0.92"), "10", {}), {100, 100}).period, 3);
  EXPECT_TRUE(mentions(
      message_of<std::runtime_error>([] { find_minibrot(mandelbrot(point("1", "1"), "100", {}), {100, 100}); }),
      "no minibrot"));
  EXPECT_TRUE(mentions(message_of([] { find_minibrot(default_scene(), {100, 100}); }), "Julia"));
}

TEST(Minibrot, FramesOneFoundAt1e100) {
  const Scene start = mandelbrot(point("0", "1"), "1e100", {});
  const Minibrot found = find_minibrot(start, {160, 100});
  EXPECT_LT(norm(start.view.locate(found.nucleus)), 1);
  EXPECT_EQ(trace_critical({.c = found.nucleus}, 100000).number, found.period);
  Scene framed = framing(start, found);
  framed.iterations = 60 * found.period;
  EXPECT_GT(framed.view.log2_zoom(), 600);
  EXPECT_EQ(true_count(framed, {101, 101}, 51, 51), -1);
  EXPECT_GT(true_count(framed, {101, 101}, 0, 0), found.period);
}

TEST(PointOrbit, TellsCountsAndPeriods) {
  using Fate = PointOrbit::Fate;
  for (const auto& [re, im, period] : {std::tuple("0", "0", 1),
                                       {"0.2", "0.1", 1},
                                       {"-0.7", "0", 1},
                                       {"-1", "0", 2},
                                       {"-0.123", "0.745", 3},
                                       {"-1.31", "0", 4},
                                       {"-0.5", "0.56", 5}}) {
    const PointOrbit orbit = trace_critical({.c = point(re, im)}, 100000);
    EXPECT_EQ(orbit.fate, Fate::cycles) << re;
    EXPECT_EQ(orbit.number, period) << re;
  }
  EXPECT_EQ(trace_critical({.c = point("1", "0"), .bailout = 2}, 100).number, 3);
  for (const auto& [c, period] : {std::pair(point("0", "1"), 2), {point("-2", "0"), 1}}) {
    const PointOrbit orbit = trace_critical({.c = c}, 1000);
    EXPECT_EQ(std::tie(orbit.fate, orbit.number, orbit.landing_step), std::tuple(Fate::lands, period, 2));
  }
  EXPECT_EQ(trace_critical({.c = point("1e-60", "1")}, 1000).fate, Fate::escapes);
  // The overlay on the Mandelbrot set and the note on c tell of one orbit.
  const Point dust = point("-0.8", "0.156");
  EXPECT_EQ(trace_critical({.c = dust}, 1000).number, trace_point(mandelbrot(dust, "1", 1000), dust, 1000).number);
  EXPECT_EQ(trace_point(julia(point("0", "0"), {}, "1", {}), point("2", "0"), 100).number, 4);
}

/// The correlation of two pictures' logarithmic counts.
double likeness(const Scene& a, const Scene& b) {
  const auto backend = make_cpu_backend();
  const auto centred = [&](const Scene& scene) {
    const std::vector<std::int64_t> counts = render_counts(*backend, scene, {48, 32}).values;
    const std::int64_t least = std::ranges::min(counts);
    std::vector<double> values;
    double mean = 0;
    for (const std::int64_t count : counts)
      mean +=
          values.emplace_back(std::log(static_cast<double>(count - least + 1))) / static_cast<double>(counts.size());
    for (double& value : values) value -= mean;
    return values;
  };
  const std::vector<double> x = centred(a);
  const std::vector<double> y = centred(b);
  const auto dot = [](const auto& u, const auto& v) { return std::inner_product(u.begin(), u.end(), v.begin(), 0.0); };
  return dot(x, y) / std::sqrt(dot(x, x) * dot(y, y) + 1e-9);
}

TEST(Follow, KeepsTheStructureInPlaceAtDepth) {
  const Point c = point("-0.8", "0.156");
  for (const long digits : {30, 100, 400}) {
    Scene scene = julia(c, on_julia_set(c, digits), "1e" + std::to_string(digits), 100000);
    Scene left_behind = scene;
    left_behind.c = point("-0.7995", "0.157");
    EXPECT_LT(likeness(scene, left_behind), 0.2);
    for (int step = 0; step < 10; ++step) {
      const Scene next = follow_c(scene, scene.c.moved(wide(0.0005, 0.001), 10));
      ASSERT_GT(likeness(scene, next), 0.75) << digits << " step " << step;
      scene = next;
    }
  }
}

TEST(Follow, AViewOfZeroStaysAndScalesTheDrag) {
  const Scene scene = named_preset("flake-julia").scene;
  EXPECT_EQ(follow_c(scene, point("-1", "0")).view, scene.view);
  EXPECT_NEAR(log2_abs(c_drag_scale(scene, Following::on)), -2 * scene.view.log2_zoom(), 10);
}

TEST(Flight, MovesSmoothlyBetweenAnyTwoPlaces) {
  for (const auto& [from, to] : {std::pair("overview", "deep-5e113"),
                                 {"deep-1e50", "flake"},
                                 {"seahorse", "spiral"},
                                 {"deep-1e14", "overview"}}) {
    const Flight flight(named_preset(from).scene, named_preset(to).scene);
    const int steps = static_cast<int>(flight.length() * 8);
    Scene last = flight.at(0);
    for (int i = 1; i <= steps; ++i) {
      const Scene next = flight.at(1.0 * i / steps);
      ASSERT_LT(norm(last.view.locate(next.view.centre)), 0.04) << from << ' ' << i;
      ASSERT_NEAR(next.view.log2_zoom(), last.view.log2_zoom(), 0.14);
      last = next;
    }
    EXPECT_EQ(last, named_preset(to).scene);
  }
}

TEST(CPath, ComesRoundToWhereItBegan) {
  const Point c = point("-0.80000000000000000000001", "0.156");
  const CPath circle = c_path_for({.c = c}, {}, Following::on);
  EXPECT_EQ(circle.at(1), c);
  EXPECT_LT(norm(circle.at(0.5).to_complex() + c.to_complex()), 1e-20);
  const CPath cardioid = CPath::round_body(point("0.3", "0"), {}, 1);
  EXPECT_EQ(cardioid.at(0), point("0.3", "0"));
  EXPECT_NEAR(cardioid.at(1e-4).re.to_double(), 0.3, 1e-3);
  EXPECT_NEAR(CPath::round_body(point("0.25", "0"), {}, 1).at(0.5).re.to_double(), -0.75, 1e-9);
}

}  // namespace
}  // namespace escapade::testing
