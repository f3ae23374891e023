// Typed formulas against plain iteration in MPC.
#include "render/io/native/scene_file.h"
#include "render/scene/formula/library.h"
#include "tests/support/fixtures.h"
#include "tests/support/oracle.h"
#include "tests/support/typed_scenes.h"

namespace escapade::testing {
namespace {

constexpr Size typed_size{96, 64};

class Typed : public OnEachBackend {
 protected:
  /// In both families. Gives the score of the last.
  Score check(const Scene& scene, int pixels, std::string_view what) {
    const std::vector<Truth> truth = sample_truth(scene, typed_size, pixels);
    Score found;
    for (const Family family : {Family::with_double, Family::float_only}) {
      const Counts counts = render_counts(backend(), scene, typed_size, {family});
      found = score_in_chaos(scene, truth, counts);
      EXPECT_LE(found.wrong * 100, found.stable)
          << what << ", " << counts.stats.arithmetic.name() << ": " << found << "\n"
          << meaning_of(scene);
    }
    return found;
  }

  /// Both planes, whole and deep. Gives the number of deep views that had structure to check.
  int check_planes(const std::string& formula, double octaves, unsigned seed, int pixels) {
    int telling = 0;
    for (const char* set : {"mandelbrot", "julia"}) {
      Scene scene = typed_scene(formula, {{"set", set}, {"iterations", "150"}});
      check(scene, 2 * pixels, formula);
      if (const std::optional<Scene> deep = dived(*scout_, scene, octaves, seed))
        telling += check(*deep, pixels, formula).different_counts >= 3 ? 1 : 0;
    }
    return telling;
  }

  std::unique_ptr<Backend> scout_ = make_cpu_backend();
};

TEST_P(Typed, DeepViewsThatEachNeedAPartOfTheMethod) {
  for (const auto& [name, scene] : hard_typed_places()) EXPECT_TRUE(check(scene, 48, name).is_telling()) << name;
}

TEST_P(Typed, EveryFormulaOfTheLibraryInBothPlanes) {
  int telling = 0;
  for (const LibraryFormula& known : library_formulas) telling += check_planes(known.id, 66, 1, 24);
  EXPECT_GE(telling, 20);
}

TEST_P(Typed, SeededRandomFormulasInBothPlanes) {
  int telling = 0;
  for (unsigned seed = 0; seed < 16; ++seed) telling += check_planes(random_formula(seed), 57, seed, 24);
  EXPECT_GE(telling, 16);
}

TEST_P(Typed, BesideMinibrotsWhereTheWritingHidesACriticalPoint) {
  for (const char* formula : {"z^3 - 3z^2 + 3z + c", "nova", "cosh(z) + c", "z^2 + c/z^2"}) {
    std::optional<Scene> found;
    for (unsigned seed = 1; seed < 8 && !found; ++seed) {
      found = dived(*scout_, typed_scene(formula, {{"set", "mandelbrot"}}), 48, seed);
      if (found) found = beside_minibrot(*found);
    }
    const Scene scene = found.value_or(Scene{});
    EXPECT_GT(scene.view.log2_zoom(), 60);
    EXPECT_GE(check(scene, 32, formula).different_counts, 3) << formula;
  }
}

TEST_P(Typed, BothSidesOfABranchCut) {
  // The first step from the real axis lands on the cut, and each side has its own pattern.
  Scene scene = typed_scene("z^2 + 0.2 log(z) + c", {{"c_re", "-0.8"}, {"c_im", "0.3"}, {"iterations", "2000"}});
  Decimal inside = Decimal::parse("-0.5");
  Decimal outside(-3);
  const auto count_at = [&scene](const Decimal& re) {
    scene.view = {{re, {}}, Decimal::parse("1e40")};
    return true_count(scene, {1, 1}, 0, 0);
  };
  for (int i = 0; i < 100; ++i) {
    const Decimal middle = (inside + outside) * Decimal::parse("0.5");
    (count_at(middle) >= 0 && count_at(middle) < count_at(inside) ? outside : inside) = middle;
  }
  scene.view = {{inside, {}}, Decimal::parse("1e25")};
  EXPECT_GE(check(scene, 100, "a cut").different_counts, 2);
}

TEST_P(Typed, FarBelowTheRangeOfADouble) {
  const Scene scene = typed_scene(
      "c z(1 - z)", {{"c_re", "3"}, {"c_im", "0.4"}, {"zoom", "1e400"}, {"iterations", "1500"}, {"re", "0"}});
  EXPECT_GE(check(scene, 40, "the fixed point 0").different_counts, 3);
}

TEST_P(Typed, SkippingChangesNoStableCountAndPausingNone) {
  for (const auto& [name, scene] : hard_typed_places()) {
    const std::vector<std::int64_t> usual = render_counts(backend(), scene, {48, 32}).values;
    EXPECT_GT(smooth_agreement(usual, render_counts(backend(), scene, {48, 32}, {.skipping = Skipping::off}).values),
              0.98)
        << name;
    EXPECT_EQ(usual, render_counts(backend(), scene, {48, 32}, {.slice = Seconds(1e-5)}).values) << name;
  }
}

INSTANTIATE_TEST_SUITE_P(On, Typed, ::testing::Values("cpu", "cuda"), [](const auto& each) { return each.param; });

}  // namespace
}  // namespace escapade::testing
