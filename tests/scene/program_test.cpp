// Fractint's language: what its statements mean, and what is refused.
#include "render/scene/program/program.h"

#include <numbers>

#include "render/scene/formula/formula.h"
#include "tests/support/fixtures.h"

namespace escapade::testing {
namespace {

/// z after those statements, at the pixel 3 + 4i in column 5 and row 2.
Complex<double> z_after(const std::string& statements) {
  const Routine routine = Program({":" + statements + ", 1"}).routine({});
  RoutineOrbit orbit(routine, {3, 4}, {5, 2}, {8, 6});
  orbit.step();
  return orbit.z();
}

TEST(ProgramText, MeansWhatItDoesInFractint) {
  const std::vector<std::pair<std::string, Complex<double>>> cases{
      {"z = |pixel|", {25, 0}},
      {"z = cabs(pixel)", {5, 0}},
      {"z = -pixel^2", {-7, 24}},
      {"z = 2^3^2", {64, 0}},
      {"z = abs(-pixel) + flip(pixel)", {7, 7}},
      {"z = never + (1, 2)", {1, 2}},
      {"Z = A = B = Pixel, z = a + b ; a comment\n", {6, 8}},
      {"z = (pixel < 4) + 2*(pixel == 3) + 4*(pixel >= 3.5)", {3, 0}},
      {"z = 1 || 0 && 0", {0, 0}},
      {"z = 0 && (a = 7), z = a", {7, 0}},
      {"a = sqr(pixel), z = lastsqr", {25, 0}},
      {"z = whitesq + scrnpix + 10*scrnmax", {86, 62}},
      {"z = round(pixel/2) + trunc(-pixel/2)", {1, 0}},
      {"z = (pixel - pixel)^0.5", {0, 0}},
      {"z = fn2(pixel)", {-7, 24}},
      {"if (pixel > 5), z = 1, elseif (pixel > 2), if (0), z = 2, else, z = 3, endif, else, z = 4, endif", {3, 0}},
      {"z = log(-1)", {0, std::numbers::pi}},
      {"a = 1, z = log(-a)", {0, -std::numbers::pi}}};
  for (const auto& [text, expected] : cases) EXPECT_LT(norm(z_after(text) - expected), 1e-24) << text;
}

TEST(ProgramText, TheStartReadsWhatItSetsLaterUnlessThatBuildsOnItself) {
  const std::vector<std::pair<std::string, double>> cases{{"z = a, a = pixel + 1: 1", 4},
                                                          {"a = a + 1, z = a: 1", 1},
                                                          {"z = a, a = pixel + 1: a = 2*a", 0},
                                                          {"pixel = 2*pixel, z = a, a = pixel: 1", 6}};
  for (const auto& [text, expected] : cases) {
    const Routine routine = Program({text}).routine({});
    EXPECT_EQ(RoutineOrbit(routine, {3, 0}).z().re, expected) << text;
  }
}

TEST(ProgramText, ADivisionByZeroEndsTheOrbitEvenIfZNeverSeesIt) {
  const Routine routine = Program({"n = 3: n = n - 1, unused = 1/n, z = z/2, |z| < 4"}).routine({});
  RoutineOrbit orbit(routine, {0, 0});
  EXPECT_TRUE(orbit.step());
  EXPECT_TRUE(orbit.step());
  EXPECT_FALSE(orbit.step());
}

TEST(ProgramText, MistakesAndLimitsAreNamed) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"z = rand: z", "random numbers"},   {"z = 0: if (z), z = 1", "no endif"},
      {"z = 0: else", "belongs to no if"}, {"z = 0: z = sine(z)", "no function"},
      {"z = 0: z = (z", "never closed"},   {"z = 0:", "step is missing"},
      {"z = 0: z : z", "only one colon"},  {":" + std::string(5000, '(') + "z", "nesting"}};
  for (const auto& [text, part] : cases) {
    const FormulaSpec spec{text};
    EXPECT_TRUE(mentions(message_of([&] { Program{spec}; }), part)) << text.substr(0, 40);
  }
}

TEST(ProgramText, OnlyAPlainStepHasAPlainForm) {
  const auto has_one = [](const char* text) { return Program({text}).plain_form({}, {0.1, 0.1}).has_value(); };
  EXPECT_TRUE(has_one("z = 0, c = pixel: w = z*z, z = w*z + c, |z| < 4"));
  EXPECT_FALSE(has_one("z = 0, c = pixel: c = c/2, z = z*z + c, |z| < 4"));
  EXPECT_FALSE(has_one("z = 0: z = z*z + pixel, |real(z)| < 4"));
}

TEST(TypedText, WavesOfHugeAndTinyAnglesAreRead) {
  for (const char* text : {"cos(z/cos(z)) + c", "sin(exp(exp(z))) + c", "exp(i cosh(z^2)) + c"})
    EXPECT_NE(Formula(FormulaSpec{text}).typed(), nullptr) << text;
}

}  // namespace
}  // namespace escapade::testing
