// What a partial input takes from beneath it.
#include "render/io/native/scene_keys.h"

#include "render/io/native/film_file.h"
#include "render/io/native/scene_file.h"
#include "tests/support/fixtures.h"
#include "tests/support/scenes.h"

namespace escapade::testing {
namespace {

Scene over(const char* preset, std::string_view text) {
  return open_bytes(text, "a.escapade", {named_preset(preset).scene}).scene;
}

TEST(SceneKeys, APartialFileChangesOnlyWhatItNames) {
  Scene expected = named_preset("ship").scene;
  expected.view.zoom = Decimal(500);
  EXPECT_EQ(over("ship", "zoom = 500"), expected);
  expected = named_preset("seahorse").scene;
  expected.look.density = 3;
  expected.look.has_lines = true;
  EXPECT_EQ(over("seahorse", "density = 3\nlines = true"), expected);
  EXPECT_EQ(over("rabbit", "c_re = -1").c.im, named_preset("rabbit").scene.c.im);
}

TEST(SceneKeys, ACompleteFileTakesNothingFromBeneath) {
  EXPECT_EQ(over("ship", "set = 'mandelbrot'\nre = 0\nim = 1\nzoom = 9"), mandelbrot(point("0", "1"), "9", {}));
}

TEST(SceneKeys, WithNothingBeneathHalfAPairIsZeroAndACentreIsInTheMandelbrotSet) {
  EXPECT_EQ(read_scene("c_re = -1").scene.c, point("-1", "0"));
  const Scene scene = read_scene("im = 1\nzoom = 100").scene;
  EXPECT_EQ(std::pair(scene.set, scene.view.centre), std::pair(SetKind::mandelbrot, point("0", "1")));
  EXPECT_EQ(read_scene("re = 0.1\nc_re = 0.2").scene.set, SetKind::julia);
}

TEST(SceneKeys, AFormulaAloneGetsItsOwnFrameAndC) {
  const FoldedPower ship{2, fold_x | fold_y};
  EXPECT_EQ(read_scene("formula = 'burning-ship'").scene.c, home_c(ship));
  EXPECT_EQ(read_scene("set = 'mandelbrot'\nformula = 'burning-ship'").scene.view,
            upright_home(SetKind::mandelbrot, ship));
  EXPECT_FALSE(read_scene("formula = 'burning-ship'\nre = -1.7").scene.view.mirror);
}

TEST(SceneKeys, AnUnknownKeyIsRefusedAndTheNearOneSuggested) {
  for (const auto& [text, near] :
       {std::pair("zom = 3", "zoom?"), {"real = 0\nzoom = 2", "re?"}, {"set = 'julia'\nc = '1'", "c_re and c_im"}})
    EXPECT_TRUE(mentions(message_of([bad = text] { read_scene(bad); }), near));
}

TEST(SceneKeys, APartialKeyFrameGoesOnFromTheOneBefore) {
  const Storyboard keys =
      read_film("[[key]]\ntime = 0\nset = 'mandelbrot'\nre = -0.75\npower = 3\n[[key]]\ntime = 1\nzoom = 100");
  Scene expected = keys.at(0).scene;
  expected.view.zoom = Decimal(100);
  EXPECT_EQ(keys.at(1).scene, expected);
  EXPECT_TRUE(mentions(message_of([] { read_film("set = 'mandelbrot'\n[[key]]\ntime = 0\nzoom = 1"); }), "\"set\""));
}

TEST(SceneKeys, AllAreWrittenSoThatNoFileDependsOnALaterDefault) {
  const std::string text = write_scene(Document{.scene = default_scene(),
                                                .name = "n",
                                                .credit = "c",
                                                .period = 3,
                                                .preperiod = 2,
                                                .lesson = Lesson{.other_view = View{}, .overlays = {.caption = "c"}}});
  for (const SceneKey& key : scene_keys()) {
    const std::string name = key.name;
    const bool applies = key.use == KeyUse::stored && name != "folds" && name != "param" && name != "functions";
    EXPECT_EQ(text.find("\n" + name + " = ") != std::string::npos, applies) << name;
  }
}

}  // namespace
}  // namespace escapade::testing
