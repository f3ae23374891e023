// Ways of getting lost, and the ways back.
#include "app/explorer/control/grid.h"
#include "render/engine/still/scout.h"
#include "render/navigate/minibrot.h"
#include "tests/explorer/user.h"
#include "tests/support/fixtures.h"
#include "tests/support/oracle.h"
#include "tests/support/typed_scenes.h"

namespace escapade::testing {
namespace {

class NeverLost : public ::testing::Test {
 protected:
  Sketch sketch(const Scene& scene) { return sketch_of(renderer, scene, plain.window); }
  bool has_structure(const Scene& scene) { return sketch(scene).landmarks().size() >= 3; }

  /// Shows the user a sketch twice a second, as a slow machine would.
  void watch(User& user) {
    user.see({.sketch = std::make_shared<Sketch>(sketch(user.scene()))});
    for (int frame = 0; frame < 5; ++frame) user.tick(Seconds(0.1));
  }

  std::unique_ptr<Backend> cpu = make_cpu_backend();
  StillRenderer renderer{*cpu, {}};
};

TEST_F(NeverLost, ANewCTakesAZoomedJuliaViewAlongOrShowsTheWholeSet) {
  for (const char* preset : {"julia-1e100", "flake-julia"}) {
    User user(named_preset(preset).scene);
    user.swap_sets();
    user.move({330, 130}, {});
    const Point c = user.pointed_at().value_or(Point{});
    EXPECT_TRUE(has_structure(user.inset_scene())) << preset;
    user.swap_sets();
    user.rest();
    EXPECT_EQ(user.scene().c, c);
    EXPECT_TRUE(has_structure(user.scene())) << preset;
    EXPECT_EQ(user.scene().view.log2_zoom() > 50, preset == std::string("julia-1e100"));
  }
}

TEST_F(NeverLost, ATypedCLeavesAViewThatWasTypedBeforeIt) {
  User user;
  Scene wanted = user.scene();
  wanted.view = named_preset("julia-1e100").scene.view;
  user.type(wanted);
  wanted.c = point("0.3", "0.5");
  user.type(wanted);
  user.rest();
  EXPECT_EQ(user.scene(), wanted);
}

TEST_F(NeverLost, BesideADeepViewThePreviewShowsTheEmbeddedPattern) {
  User user(named_preset("deep-1e14").scene);
  user.move({200, 200}, {});
  const Scene first = user.inset_scene();
  user.move({600, 400}, {});
  EXPECT_TRUE(has_structure(first));
  EXPECT_GT(mean_difference(render_image(*cpu, first, {{64, 48}}), render_image(*cpu, user.inset_scene(), {{64, 48}})),
            5);
}

TEST_F(NeverLost, AFlatViewIsToldForWhatItIsAndDetailIsFound) {
  const Scene outside = mandelbrot(point("0.5", "0.5"), "1e40", {});
  const Scene inside = mandelbrot(point("-0.2", "0.1"), "1e9", {});
  Scene starved = named_preset("deep-1e14").scene;
  starved.iterations = 50;
  EXPECT_EQ(sketch(outside).flatness(), Flatness::outside);
  EXPECT_EQ(sketch(inside).flatness(), Flatness::inside);
  EXPECT_EQ(sketch(starved).flatness(), Flatness::undecided);
  EXPECT_TRUE(escapes_later(renderer, starved, plain.window));
  EXPECT_FALSE(escapes_later(renderer, inside, plain.window));
  Scene beside = named_preset("julia-1e100").scene;
  beside.view = beside.view.dragged({0.31, 0.23}).zoomed(25);
  for (Scene lost : {outside, inside, beside}) {
    const double depth = lost.view.log2_zoom();
    lost.view = nearest_detail(renderer, lost, plain.window);
    EXPECT_TRUE(has_structure(lost));
    EXPECT_GT(lost.view.log2_zoom(), depth > 300 ? 325 : 1);
  }
  EXPECT_EQ(sketch(default_scene()).flatness(), Flatness::none);
}

class Dives : public NeverLost, public ::testing::WithParamInterface<std::pair<const char*, unsigned>> {};
INSTANTIATE_TEST_SUITE_P(Seeded, Dives,
                         ::testing::Values(std::pair("overview", 1), std::pair("overview", 2), std::pair("classic", 3),
                                           std::pair("triskelion", 4)),
                         [](const auto& each) { return each.param.first + std::to_string(each.param.second); });

TEST_P(Dives, KeepStructureInViewTo1e100) {
  User user(named_preset(GetParam().first).scene);
  user.start_autopilot(GetParam().second);
  for (int look = 0; user.scene().view.log2_zoom() < 333; ++look) {
    ASSERT_LT(look, 700);
    watch(user);
    if (look % 10 == 0) {
      ASSERT_TRUE(has_structure(user.scene())) << write_scene(user.scene());
    }
  }
  user.wheel(1, {});
  EXPECT_FALSE(user.is_on_autopilot());
}

TEST_F(NeverLost, TheAutopilotKeepsOutOfTheNoiseOfFoldedFormulas) {
  for (const unsigned seed : {1, 2, 3, 4}) {
    const FoldedPower formula{2, seed % 2 == 0 ? fold_re : fold_x | fold_y};
    User user(fresh_scene(default_scene(), SetKind::mandelbrot, formula));
    user.start_autopilot(seed);
    for (int look = 0; look < 50; ++look) watch(user);
    const Counts counts = render_counts(*cpu, user.scene(), {96, 54});
    double pairs = 0;
    double alike = 0;
    for (std::size_t i = 1; i < counts.values.size(); ++i) {
      const auto [low, high] = std::minmax(counts.values[i - 1], counts.values[i]);
      pairs += low >= 0 ? 1 : 0;
      alike += low >= 0 && 10 * (high - low) <= low ? 1 : 0;
    }
    EXPECT_GT(alike, pairs / 2) << write_scene(user.scene());
    EXPECT_GT(user.scene().view.log2_zoom(), 25) << seed;
    EXPECT_TRUE(has_structure(user.scene())) << write_scene(user.scene());
  }
}

TEST_F(NeverLost, TheAutopilotDivesIntoTypedFormulas) {
  for (const char* formula : {"nova", "phoenix"}) {
    User user(typed_scene(formula));
    user.start_autopilot(1);
    for (int look = 0; look < 40; ++look) watch(user);
    EXPECT_GT(user.scene().view.log2_zoom(), 20) << formula;
    EXPECT_TRUE(has_structure(user.scene())) << write_scene(user.scene());
  }
}

TEST_F(NeverLost, AZoomThatCannotBeDrawnStopsAndBacksOut) {
  User user(typed_scene("nova"));
  user.start_autopilot(1);
  for (int look = 0; look < 10; ++look) watch(user);
  const double depth = user.scene().view.log2_zoom();
  const RenderStatus refusal{.stage = Stage::failed,
                             .failure = "too deep",
                             .fault = Fault::too_deep,
                             .sketch = std::make_shared<Sketch>(sketch(user.scene()))};
  user.see(refusal);
  user.see(refusal);
  EXPECT_FALSE(user.is_on_autopilot());
  EXPECT_NEAR(user.scene().view.log2_zoom(), depth - 4, 0.01);
}

TEST_F(NeverLost, AHeldZoomSteersFromBlankToDetail) {
  for (const Cursor blank : {Cursor(700, 80), Cursor(470, 300)}) {
    User user(named_preset("overview").scene);
    user.move(blank, {});
    user.hold_zoom(1);
    while (user.scene().view.log2_zoom() < 12) {
      user.see({.sketch = std::make_shared<Sketch>(sketch(user.scene()))});
      user.tick(Seconds(0.05));
    }
    EXPECT_TRUE(has_structure(user.scene())) << blank.x;
  }
}

TEST(Minibrots, TheOneNearAPlaceIsPreferred) {
  const Scene scene = mandelbrot(point("-0.6", "0"), "1.4", {});
  EXPECT_EQ(find_minibrot(scene, plain.window).period, 1);
  for (const auto& [place, period] : {std::pair(point("-1.77", "0.01"), 3), {point("-0.16", "1.04"), 4}})
    EXPECT_EQ(find_minibrot_near(scene.view.locate(place), scene, plain.window).period, period);
}

TEST(Gestures, ATouchpadsSmallStepsAddUpEvenlyThoughTheCursorTrembles) {
  User user;
  for (int step = 0; step < 400; ++step) {
    user.move({300 + step % 2, 200}, {});
    user.wheel(step % 5 == 0 ? 0 : 0.0125, {});
    user.tick(Seconds(0.008));
    EXPECT_NEAR(user.scene().view.log2_zoom() - default_scene().view.log2_zoom(), 0.005 * step, 0.05);
  }
  user.rest();
  EXPECT_NEAR(user.scene().view.zoom.to_double(), 6, 1e-4);
}

TEST(SideBySide, EachSetHasItsOwnZoomAndTheRingTakesTheJuliaViewAlong) {
  const Scene start = named_preset("julia-1e100").scene;
  User user(start);
  user.set_layout({plain, Arrangement::side_by_side, {200}});
  const Cursor ring = user.ring().value_or(Cursor{});
  const double whole = user.place().view_of(SetKind::mandelbrot).zoom.to_double();
  EXPECT_LT(whole, 0.7);
  user.scroll(ring, 8);
  EXPECT_NEAR(user.place().view_of(SetKind::mandelbrot).zoom.to_double(), whole * 16, 1e-6);
  EXPECT_EQ(user.place().view_of(SetKind::julia), start.view);
  const View map = user.place().view_of(SetKind::mandelbrot);
  user.drag(Button::left, ring, ring + Cursor(6, 0));
  EXPECT_EQ(user.place().view_of(SetKind::mandelbrot), map);
  EXPECT_NEAR(user.scene().c.re.to_double() - start.c.re.to_double(), 0.04 / (whole * 16), 1e-9);
  EXPECT_EQ(user.place().view_of(SetKind::julia), follow_c(start, user.scene().c).view);
  user.undo();
  EXPECT_EQ(user.place().scene_of(SetKind::julia), start);
}

TEST(Grids, LabelsAreRoundAndLieOnTheirLinesAtAnyDepth) {
  for (const char* preset : {"overview", "seahorse", "deep-1e1086", "rigging-1e55"}) {
    for (const double turn : {0, 37}) {
      const View view = named_preset(preset).scene.view.turned(turn);
      const Grid grid = grid_for(view, 0.8);
      for (const auto& [lines, part] : {std::pair(&grid.of_re, &Point::re), {&grid.of_im, &Point::im}}) {
        ASSERT_GE(lines->size(), 3) << preset;
        for (const GridLine& line : *lines) {
          const Decimal miss = view.point_at(line.label_place + line.direction).*part - line.value;
          EXPECT_LT(log2_abs(miss.to_wide()), log2_abs(view.height()) - 14) << preset;
          EXPECT_LE(line.value.places(), view.log2_zoom() * 0.302 + 2);
        }
      }
    }
  }
  const Grid deep = grid_for({point("-0.75", "0.1"), Decimal::parse("4e21")}, 0.5);
  EXPECT_EQ(deep.of_im.at(1).label, "…99998i");
  EXPECT_EQ(deep.of_im.at(3).label, "…00002i");
  EXPECT_TRUE(mentions(deep.legend.at(0), "-0.7500000000000000000000 in steps of 2e-22"));
}

}  // namespace
}  // namespace escapade::testing
