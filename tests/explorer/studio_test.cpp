// The studio's tools and the sidebar's numbers, without a window.
#include "app/explorer/control/fields.h"
#include "app/explorer/control/session.h"
#include "app/explorer/control/shown_orbit.h"
#include "render/io/native/film_file.h"
#include "render/navigate/misiurewicz.h"
#include "render/navigate/point_orbit.h"
#include "tests/explorer/user.h"
#include "tests/support/fixtures.h"

namespace escapade::testing {
namespace {

Session session_at(const Scene& scene) {
  Session session(Place(scene), {.fly = false}, {});
  session.controller.set_layout(plain);
  return session;
}

TEST(Numbers, AreDraggedFinelyAndTypedExactly) {
  constexpr NumberRange length{0.01, 1e7, "", Taper::logarithmic, 0, Bounds{1e-6, 1e15}};
  EXPECT_NEAR(length.dragged(100, 1), 101.5, 0.02);
  EXPECT_EQ(length.rounded(length.dragged(100, 0.1)), 100.15);
  EXPECT_EQ(length.dragged(100, 1e4), 1e7);
  EXPECT_NEAR(length.dragged(1e9, -1), 0.985e9, 1e6);
  EXPECT_EQ(length.typed("2,5e9", "Length"), 2.5e9);
  constexpr NumberRange even{2, 12, "", Taper::linear, 2};
  EXPECT_EQ(even.rounded(even.dragged(4, 60)), 6);
  for (const auto& [text, part] : {std::pair("5", "multiple of 2"), {"14", "12"}, {"nan", "Frequency"}})
    EXPECT_TRUE(mentions(message_of([&, typed = text] { static_cast<void>(even.typed(typed, "Frequency")); }), part));

  const Scene deep = named_preset("deep-1e50").scene;
  const Scene moved = with_field_dragged(deep, Field::re, 60, 0);
  EXPECT_NEAR(norm(deep.view.locate(moved.view.centre)), 0.01, 1e-6);
  EXPECT_EQ(with_field_dragged(default_scene(), Field::iterations, 0.1, 100).iterations, 101);
  EXPECT_EQ(with_field_reset(deep, Field::iterations).iterations, std::nullopt);
}

TEST(Layouts, ShowAllOfEachPictureAndTakeTheShapeOfAFrame) {
  const Surface window{{1100, 700}, {2200, 1400}};
  EXPECT_EQ(Layout(window, Arrangement::single, {600, 56}).pane(SetKind::julia).surface.framebuffer,
            (Size{1600, 1344}));
  const Pane framed = Layout(window, Arrangement::single, {600, 56}, Size{1920, 1080}).pane(SetKind::julia);
  EXPECT_EQ(framed.surface.framebuffer, (Size{1600, 900}));
  EXPECT_EQ(framed.middle(), Cursor(700, 336));

  User user(julia(point("-2", "0"), {}, "9", {}));
  user.set_layout({window, Arrangement::single, {600, 56}});
  user.go_home();
  EXPECT_LT(user.scene().view.locate(point("2", "0")).re, user.pane().half_width());
}

TEST(Controls, LoseNothingThatTheUserHasChosen) {
  User user(named_preset("deep-1e14").scene);
  user.choose_formula({});
  EXPECT_EQ(user.scene(), named_preset("deep-1e14").scene);
  user.go_to(named_preset("spirals").scene, Arrival::jump);
  EXPECT_EQ(user.place().other, Scene::home_view(SetKind::mandelbrot));

  for (const auto& [needed, kept] :
       {std::pair<std::int64_t, std::int64_t>(first_automatic_limit, 50), {1 << 20, 1 << 20}}) {
    user.go_to(mandelbrot({}, "1", 50), Arrival::jump);
    user.start_autopilot(1);
    user.see({.limit = needed});
    user.wheel(1, {});
    EXPECT_EQ(user.scene().iterations, kept);
  }
  user.go_to(mandelbrot({}, "1e-3", 50), Arrival::jump);
  EXPECT_EQ(user.take_remark(), "");
  user.wheel(-1, {});
  EXPECT_TRUE(mentions(user.take_remark(), "1e-3"));
}

TEST(Progress, WaitsForALimitThatRises) {
  Progress progress;
  const Request request{default_scene(), {8, 8}};
  progress.follow(request, {Stage::sampling, 0.9});
  const double before = progress.share();
  progress.follow(request, {Stage::reference, 0.1});
  EXPECT_EQ(progress.share(), before);
  progress.follow({default_scene(), {9, 9}}, {Stage::reference, 0.1});
  EXPECT_LT(progress.share(), 0.1);
}

TEST(MorphSteps, KeepToTheirPatternWhenAnEarlierOneIsFound) {
  Session session = session_at(mandelbrot(point("-1.768778833", "-0.001738996"), "1.7e6", {}));
  MorphStudio& studio = session.start_morphing();
  session.controller.move({500, 250}, {});
  EXPECT_EQ(session.request().warp.count, 1);
  session.keep_morph_step();
  EXPECT_EQ(session.request().warp.count, 1);
  studio.keep({0.1, 0.3});
  studio.keep({0.3, 0.3});
  studio.undo();
  const Complex<float> feature = studio.warp()({0, 0});
  const auto answer = [&studio] {
    studio.answer(find_morph_step(studio.question()->scene, studio.question()->click));
  };  // NOLINT(*-optional-access)
  answer();
  EXPECT_LT(norm(studio.warp()({0, 0}) - feature), 1e-10);

  session.morph_state = Morphing::leaving;
  session.tick({});
  EXPECT_EQ(session.morph_minibrot(), nullptr);
  answer();
  session.tick({});
  EXPECT_NE(session.morph_minibrot(), nullptr);
  EXPECT_EQ(session.request().warp.count, 0);
  session.controller.undo();
  EXPECT_EQ(session.start_morphing().steps().size(), 2);
}

TEST(EndlessZooms, StayWithinOneLapAndKeepTheirColours) {
  User user(mandelbrot(point("0.01", "1.01"), "50", 500));
  const SelfSimilarity found = find_misiurewicz(user.scene(), plain.window);
  const ZoomLoop loop(found, user.scene());
  const ScreenOffset place = user.scene().view.locate(found.point);
  user.see({.levels = Levels{40, 41, 42, 43, 44, 45, 46, 47, 48, 49, 50, 51, 52, 53, 54, 55, 56}});
  user.zoom_for_ever(found);
  user.tick(Seconds(0.001));
  EXPECT_LT(norm(user.scene().view.locate(found.point) - place), 1e-8);
  std::optional<double> colour_depth;
  for (int i = 0; i < 3000; ++i) {
    user.tick(Seconds(0.1));
    const Scene& scene = user.scene();
    ASSERT_LT(scene.view.log2_zoom(), loop.at(1.001).view.log2_zoom());
    if (!scene.look.levels) continue;
    const double depth =
        (*scene.look.levels)[0] - scene.view.log2_zoom() / loop.lap().octaves * static_cast<double>(loop.lap().counts);
    ASSERT_NEAR(depth, colour_depth.value_or(depth), 1e-6);
    colour_depth = depth;
  }
  EXPECT_GT(user.lap(), 20);
  user.nudge(1, 0);
  EXPECT_FALSE(user.is_zooming_for_ever() || user.scene().look.levels);
}

TEST(Timelines, KeysTakeTimesThatSuitThemAndStayInOrder) {
  Timeline timeline;
  for (const char* zoom : {"1e20", "2e20", "1e113"}) timeline.add(mandelbrot(point("0", "1"), zoom, {}));
  const auto times = [&timeline] { return std::pair(timeline.keys()[1].time, timeline.length()); };
  EXPECT_EQ(times(), std::pair(3.0, 107.0));
  timeline.move(1, 10, LaterKeys::follow);
  EXPECT_EQ(times(), std::pair(10.0, 114.0));
  timeline.move(1, -3, LaterKeys::follow);
  EXPECT_EQ(times(), std::pair(0.1, 104.1));
  EXPECT_EQ(timeline.move(1, 104.1, LaterKeys::stay), 1);
  EXPECT_EQ(timeline.move(1, 200, LaterKeys::stay), 2);
  EXPECT_EQ(timeline.scene().view.zoom.text(), "2e20");
  timeline.remove(0);
  EXPECT_EQ(times(), std::pair(95.9, 95.9));
}

TEST(Timelines, PlayFromAnywhereAndRestOnlyAtEasedKeys) {
  Session session = session_at(default_scene());
  Timeline& timeline = session.timeline;
  timeline =
      Timeline({{mandelbrot({}, "1", {}), 0}, {mandelbrot({}, "1024", {}), 10}, {mandelbrot({}, "1048576", {}), 20}});
  const auto speed_at = [&](double time) {
    session.seek(time - 0.05);
    const double before = session.controller.scene().view.log2_zoom();
    timeline.play();
    session.tick(Seconds(0.1));
    return 10 * (session.controller.scene().view.log2_zoom() - before);
  };
  EXPECT_LT(speed_at(10), 0.05);
  timeline.set_easing(1, Easing::linear);
  EXPECT_NEAR(speed_at(10), speed_at(5), 0.02);
  EXPECT_EQ(read_film(write_film(timeline.keys())), timeline.keys());
  session.controller.nudge(1, 0);
  session.tick(Seconds(0.1));
  EXPECT_FALSE(timeline.is_playing());
}

TEST(Lessons, OpenAsTheTeacherSawThemAndCountAsAPupilDoes) {
  Session teacher = session_at(julia(point("1", "0"), {}, "1", {}));
  teacher.settings.side_by_side = true;
  teacher.controller.inset_view() = named_preset("rigging-1e55").scene.view;
  teacher.overlays = {true, true, OrbitOf::c, point("0.25", "-1e-40"), 3, "Why does 0 → 1 → 2 → 5 \"escape\"? 100%"};
  const Document opened =
      read_scene(write_scene(Document{.scene = teacher.controller.scene(), .lesson = teacher.lesson()}));
  Session pupil = session_at(opened.scene);
  pupil.teach(opened.lesson.value_or(Lesson{}));
  EXPECT_EQ(pupil.lesson(), teacher.lesson());
  EXPECT_FALSE(read_scene(write_scene(default_scene())).lesson);

  pupil.controller.set_layout({plain, Arrangement::side_by_side});
  const ShownOrbit shown = shown_orbit(pupil.overlays, pupil.controller).value_or(ShownOrbit{});
  EXPECT_EQ(shown.panes.size(), 2);
  EXPECT_EQ(trace_point(shown.scene, shown.point, 100).number, 3);
}

TEST(Formulas, AreWrittenOut) {
  EXPECT_EQ(written_out(FoldedPower{}), "z² + c");
  EXPECT_EQ(written_out(FoldedPower{12, flip_im}), "conj(z)¹² + c");
  EXPECT_EQ(written_out(FoldedPower{2, fold_x | fold_y}), "(|x| + i|y|)² + c");
  EXPECT_EQ(written_out(FoldedPower{3, fold_re}), "|Re z³| + i Im z³ + c");
}

}  // namespace
}  // namespace escapade::testing
