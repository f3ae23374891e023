// Programs on each backend, against the same orbits in MPC or spelt out in C++.
#include <complex>
#include <set>

#include "render/engine/plan/typed_jobs.h"
#include "tests/support/fixtures.h"
#include "tests/support/oracle.h"
#include "tests/support/typed_scenes.h"

namespace escapade::testing {
namespace {

using Number = std::complex<long double>;

constexpr Size program_size{64, 48};
constexpr int program_limit = 90;

Scene framed(const std::string& formula, Keys keys = {}) {
  keys.insert(keys.end(),
              {{"set", "mandelbrot"}, {"re", "-0.4"}, {"im", "0.013"}, {"zoom", "1.3"}, {"mirror", "false"}});
  Scene scene = typed_scene(formula, keys);
  scene.iterations = program_limit;
  return scene;
}

class Programs : public OnEachBackend {
 protected:
  /// `count_at` takes a pixel's point, and whether its square is white.
  void expect_counts(const Scene& scene, const std::function<int(Number, bool)>& count_at) {
    std::vector<std::int64_t> expected;
    const long double pixel = 4 / 1.3L / program_size.height;
    for (int y = 0; y < program_size.height; ++y) {
      for (int x = 0; x < program_size.width; ++x)
        expected.push_back(count_at({-0.4L + (x - 31.5L) * pixel, 0.013L + (23.5L - y) * pixel}, (x + y) % 2 == 1));
    }
    EXPECT_GT(std::set(expected.begin(), expected.end()).size(), 8U);
    EXPECT_GE(agreement(expected, render_counts(backend(), scene, program_size, options()).values), 0.995)
        << scene.formula.spec().text;
  }
};

/// The first step that gives false.
int count_of(const std::function<bool()>& step) {
  for (int count = 1; count <= program_limit; ++count) {
    if (!step()) return count;
  }
  return -1;
}

TEST_P(Programs, VariablesBranchesAndTheScreenAreKeptFromRunToRun) {
  const std::string text =
      "z = pixel, c = pixel, n = 0:\n"
      "n = n + 1\n"
      "if (whitesq), c = c*p1 + z/16\n"
      "elseif (n > 70), c = c + 0.01\n"
      "endif\n"
      "z = sqr(z) + c\n"
      "|z| <= 4";
  expect_counts(framed(text, {{"param", "p1=0.9"}}), [](Number c, bool is_white) {
    Number z = c;
    int n = 0;
    return count_of([&] {
      ++n;
      c = is_white ? c * 0.9L + z / 16.0L : n > 70 ? c + 0.01L : c;
      z = z * z + c;
      return std::norm(z) <= 4;
    });
  });
}

TEST_P(Programs, FunctionsAreThoseThatWereChosen) {
  const Scene scene = framed("z = pixel: z = fn1(z)*z + fn2(pixel), |real(z)| < 30", {{"functions", "sinh tan"}});
  expect_counts(scene, [](Number c, bool) {
    Number z = c;
    return count_of([&] {
      z = std::sinh(z) * z + std::tan(c);
      return z.real() * z.real() < 30;
    });
  });
}

TEST_P(Programs, ATypedFormulaTakesAnotherPlaneAndTest) {
  const Scene scene = framed("z^2 + c", {{"plane", "1/c"}, {"test", "manhattan"}, {"bailout", "3"}});
  expect_counts(scene, [](Number point, bool) {
    Number z;
    return count_of([&] {
      z = z * z + 1.0L / point;
      return std::abs(z.real()) + std::abs(z.imag()) < 3;
    });
  });
}

TEST_P(Programs, WhatIsNotANumberEndsTheOrbit) {
  const Scene scene = framed("z = pixel, c = 0/0: z = z/c, |z| < 4");
  EXPECT_EQ(render_counts(backend(), scene, {1, 1}, options()).at(0, 0), 1);
}

TEST_P(Programs, APlainStepGoesToAnyDepthAndAnyOtherSaysWhereItStops) {
  const Scene typed = dived(*make_cpu_backend(), framed("z^3 + c z + 0.6", {{"start", "0"}, {"bailout", "8"}}), 70, 1)
                          .value_or(Scene{});
  ASSERT_GT(typed.view.log2_zoom(), 69);
  Scene scene = typed;
  scene.formula = Formula(FormulaSpec{"z = 0, c = pixel: w = z*z, z = w*z + c*z + 0.6, |z| < 64"});
  const Counts counts = render_counts(backend(), scene, program_size, options());
  const Score found = score_in_chaos(typed, sample_truth(typed, program_size, 40), counts);
  EXPECT_TRUE(found.passes()) << found;

  scene.formula = Formula(FormulaSpec{"z = 0, c = pixel: c = c/2, z = z*z + c, |z| < 4"});
  EXPECT_TRUE(mentions(message_of<BeyondReach>([&] { render_counts(backend(), scene, program_size, options()); }),
                       "only as deep as a double"));
}

ESCAPADE_ON_EACH_BACKEND(Programs);

}  // namespace
}  // namespace escapade::testing
