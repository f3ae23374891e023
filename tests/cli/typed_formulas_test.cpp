// Typed formulas on the command line: their flags, and the files that are made of them.
#include "tests/cli/cli.h"

namespace escapade::testing {
namespace {

class TypedFormulas : public Cli {
 protected:
  Image picture(const Words& words) {
    EXPECT_EQ(run(Words{"render", "--backend", "cpu", "-o", folder / "out.png"} + words), 0) << errors;
    return read_png(folder / "out.png");
  }
};

TEST_F(TypedFormulas, EachParameterHasItsFlagAndTheSceneKeepsThem) {
  const Scene scene = info({"--formula", "a z^2 + b z + c", "--param", "a=2", "--param", "b=0.5-i"});
  EXPECT_EQ(scene.formula.spec().parameters, (Parameters{{"a", point("2", "0")}, {"b", point("0.5", "-1")}}));
  const Scene changed = info({write_file(folder / "a.escapade", output).string(), "--param", "a=3"});
  EXPECT_EQ(changed.formula.spec().parameters, (Parameters{{"a", point("3", "0")}, {"b", point("0.5", "-1")}}));
  EXPECT_EQ(changed.view, scene.view);
}

TEST_F(TypedFormulas, AMistakeIsBadInputAndIsMarked) {
  for (const auto& [words, cause] : std::vector<std::pair<Words, std::string>>{
           {{"--formula", "z^2 + (c"}, "never closed\n  z^2 + (c\n        ^"},
           {{"--formula", "burning-shp"}, "no formula is called"},
           {{"--formula", "z^2 + c + a", "--param", "b=1"}, "no parameter"},
           {{"--formula", "nova", "--power", "3"}, "applies only to the names of powers"},
           {{"--formula", "nova", "--start", "z"}, "without z"}}) {
    EXPECT_EQ(run(Words{"info"} + words), 2);
    EXPECT_TRUE(mentions(errors, cause));
  }
}

TEST_F(TypedFormulas, RootsAreColouredAgainFromRawSamples) {
  const Words newton{"--formula", "newton", "--size", "96x64", "--samples", "1"};
  ASSERT_EQ(run(Words{"render", "--backend", "cpu", "-o", folder / "a.exr"} + newton), 0) << errors;
  EXPECT_LT(
      mean_difference(picture({folder / "a.exr", "--layers", "root"}), picture(newton + Words{"--layers", "root"})),
      0.5);
}

TEST_F(TypedFormulas, AZoomEndsOnItsScene) {
  const Words place{"--formula", "lambda", "--set",  "julia", "--c",          "3+0.4i", "--centre",  "0",
                    "--zoom",    "1e20",   "--size", "48x32", "--iterations", "400",    "--samples", "16"};
  ASSERT_EQ(run(Words{"video", "--backend", "cpu", "--seconds", "1", "--fps", "6", "-o", folder / "zoom"} + place), 0)
      << errors;
  const Image last = read_png(folder / "zoom/frame-000005.png");
  EXPECT_LT(mean_difference(last, picture(place)), 8);
  EXPECT_GT(mean_difference(last, read_png(folder / "zoom/frame-000000.png")), 20);
}

}  // namespace
}  // namespace escapade::testing
