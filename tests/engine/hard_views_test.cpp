// Views whose counts run far past what plain steps could do: nested minibrots, long orbits and very many digits.
#include "render/math/walk/built_in_walkers.h"
#include "render/navigate/minibrot.h"
#include "tests/support/fixtures.h"
#include "tests/support/hard_scenes.h"
#include "tests/support/nested.h"

namespace escapade::testing {
namespace {

constexpr Size size{192, 108};

std::uint32_t cycle_period(const Plan& plan) {
  return with_walker_type(plan.job.key, [&]<class Walker>(std::type_identity<Walker>) -> std::uint32_t {
    if constexpr (Walker::key.method == Method::perturbed) return plan.job.as<Walker>().period_map.period;
    return 0;
  });
}

class HardViews : public OnEachBackend {
 protected:
  /// Gives the reference of the last family.
  std::shared_ptr<const Reference> check(const Scene& scene, int pixels, std::optional<std::int64_t> period = {}) {
    const std::vector<Truth> truth = sample_truth(scene, size, pixels, Rule::long_orbit);
    std::shared_ptr<const Reference> reference;
    for (const Family family : {Family::with_double, Family::float_only}) {
      Planner planner(backend(), {family}, 0);
      const Plan plan = planner.plan(scene, size, scene.iterations.value_or(0), {});
      const Score result = score(truth, render_part(backend(), plan, size, box_of(size)));
      EXPECT_TRUE(result.passes()) << result << " in " << plan.arithmetic.name() << '\n' << write_scene(scene);
      if (period) {
        EXPECT_EQ(cycle_period(plan), period) << write_scene(scene);
      }
      reference = planner.references().reference();
    }
    return reference;
  }
};

INSTANTIATE_TEST_SUITE_P(On, HardViews, ::testing::Values("cpu", "cuda"), [](const auto& each) { return each.param; });

TEST_P(HardViews, WholePeriodsOfAMinibrotAtAnyDepth) {
  for (const char* zoom : {"1e8", "1e30"}) {
    const Minibrot minibrot = minibrot_near_i(zoom);
    check(within(minibrot, {-0.5, 0}, 1.2, 100), 150, minibrot.period);
    check(within(minibrot, {-0.7453, 0.1127}, 400, 300), 100, minibrot.period);
  }
  const Minibrot far = minibrot_near_i("1e180");
  check(within(far, {-0.16, 1.035}, 60, 60), 80, far.period);
}

TEST_P(HardViews, JuliaSetsOfAMinibrot) {
  for (const char* zoom : {"1e8", "1e30"}) {
    const Minibrot minibrot = minibrot_near_i(zoom);
    for (const Complex<double> place : {Complex<double>{-0.8, 0.156}, {-0.123, 0.745}}) {
      const Scene parameter = within(minibrot, place, 1, 400);
      const Decimal root = zoom_from(wide_exp2(parameter.view.log2_zoom() / 2));
      check(julia(parameter.view.centre, {}, root.text(), parameter.iterations), 80, minibrot.period);
    }
  }
}

TEST_P(HardViews, MinibrotsFoundOffCentreNearEachOther) {
  Minibrot minibrot = minibrot_near_i("1e7");
  for (const Complex<double> place : {Complex<double>{-0.1, 0.95}, {-0.16, 1.035}}) {
    minibrot = find_minibrot(within(minibrot, place, 60, 100), size);
    check(within(minibrot, {-0.5, 0.3}, 0.8, 60), 120);
  }
}

TEST_P(HardViews, AReferenceThatJumpsWholePeriods) {
  const Minibrot minibrot = minibrot_near_i("1e52");
  const auto reference = check(within(minibrot, {-0.75, 0.01}, 3e4, 500), 40);
  EXPECT_GT(power_reference(reference).orbits().critical->gaps().size(), 20);
}

TEST_P(HardViews, StoredCountsOfTheBenchmarksScenes) {
  for (const HardScene& hard : hard_scenes()) {
    const auto references = std::make_shared<ReferenceCache>();
    for (const Family family : {Family::with_double, Family::float_only}) {
      const Score result = score_hard(backend(), hard, {.family = family, .references = references});
      EXPECT_GE(result.escaping, 3) << hard.name;
      EXPECT_EQ(result.wrong, 0) << hard.name << (family == Family::float_only ? " without double" : "");
    }
  }
}

TEST_P(HardViews, WholePicturesOfManyDigitsAreAsWithAPlainReference) {
  const Scene scene = plain_preset("deep-8e4406");
  const EngineOptions plain{.references = std::make_shared<ReferenceCache>(std::size_t{4} << 30, no_shortcuts)};
  EXPECT_GT(agreement(render_counts(backend(), scene, size).values, render_counts(backend(), scene, size, plain).values,
                      1000),
            0.99);
}

TEST_P(HardViews, AJumpGivesWayWhereTheOrbitLeavesItsMinibrot) {
  Scene scene = thrice_nested_scene();
  scene.iterations = 600'000;
  ASSERT_EQ(true_count(scene, {16, 9}, 3, 2), -1);
  for (const Family family : {Family::with_double, Family::float_only})
    EXPECT_EQ(render_counts(backend(), scene, {16, 9}, {family}).values, std::vector<std::int64_t>(144, -1));
}

TEST_P(HardViews, WholePeriodsAllowForTheErrorsOfACompressedOrbit) {
  EXPECT_EQ(try_shortcuts(backend(), nested_scene(50)).scores.back().wrong, 0);
}

TEST_P(HardViews, EachShortcutOfAReferenceKeepsTheCountsOfNestedMinibrots) {
  int jumping = 0;
  for (unsigned seed = 0; seed < 6; ++seed) {
    const NestedResult result = try_shortcuts(backend(), nested_scene(seed));
    jumping += result.has_jumped ? 1 : 0;
    for (std::size_t i = 0; i < shortcut_trials.size(); ++i)
      EXPECT_TRUE(result.scores[i].passes())
          << result.scores[i] << ", seed " << seed << ", " << shortcut_trials[i].name;
  }
  EXPECT_GE(jumping, 2);
}

}  // namespace
}  // namespace escapade::testing
