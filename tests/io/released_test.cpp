// The files in tests/data/released were written by earlier releases, and must always open like this.
#include "app/explorer/control/settings.h"
#include "render/io/native/film_file.h"
#include "render/io/native/scene_file.h"
#include "tests/support/fixtures.h"
#include "tests/support/scenes.h"

namespace escapade::testing {
namespace {

std::string_view released(std::string_view name) { return embedded(name, test_data()); }

TEST(Released, Format1ScenesBookmarksAndPalettes) {
  Scene expected = mandelbrot(point("-0.75", "0.1"), "1e500", 5000);
  expected.view.rotate = 30;
  expected.view.mirror = true;
  expected.look.has_relief = true;
  expected.look.layers[0].range = CountRange::raised;
  expected.look.density = 2;
  expected.look.palette = {"mine", {{0.25, {255, 128, 0}}, {0.5, {1, 2, 3}}}};
  const Document document = read_scene(released("format-1.escapade"));
  EXPECT_EQ(std::tie(document.scene, document.name, document.period), std::tuple(expected, "A bookmark", 7));
  EXPECT_EQ(read_palette(released("format-1.palette")).palette, expected.look.palette);
  EXPECT_EQ(write_palette(expected.look.palette), released("format-1.palette"));
}

TEST(Released, Format2ScenesAndPictures) {
  for (const char* name : {"format-2.escapade", "format-2.png", "format-2.jpg"}) {
    const Scene scene = open_bytes(released(name), name, {named_preset("flake").scene}).scene;
    EXPECT_EQ(
        std::tie(scene.formula, scene.view, scene.iterations),
        std::tuple(FoldedPower{3, fold_x | fold_y}, View{point("0.4", "-1"), Decimal(8), 0, true, {1.5, -30}}, 300));
    EXPECT_EQ(
        scene.look.layers,
        (std::vector{Layer{.source = Source::stripes, .drift = 0.5, .range = CountRange::bright, .frequency = 6}}));
    EXPECT_EQ(std::tie(scene.look.has_relief, scene.look.has_lines, scene.look.line_width),
              std::tuple(true, true, 2.5));
    EXPECT_EQ(scene.look.palette, named_palette("ember"));
  }
}

TEST(Released, Format1Films) {
  // The second key leaves out the formula, the stretch and the look's parts, and must not take them from the first.
  Scene rabbit = plain_preset("rabbit");
  set_key(rabbit.look, "interior", "cycle");
  EXPECT_EQ(read_film(released("format-1.film")),
            (Storyboard{{read_scene(released("format-2.escapade")).scene, 0}, {rabbit, 4}}));
}

TEST(Released, Format1Settings) {
  std::vector<std::string> complaints;
  const Settings settings = read_settings(released("format-1-settings.toml"), complaints);
  EXPECT_EQ(std::tie(settings.window, settings.samples, settings.fly), std::tuple(Size{320, 200}, 0, true));
  EXPECT_TRUE(complaints.empty());
}

}  // namespace
}  // namespace escapade::testing
