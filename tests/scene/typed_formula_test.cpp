// The language of typed formulas, and what is chosen for them.
#include <complex>
#include <random>

#include "render/io/native/scene_file.h"
#include "render/scene/formula/library.h"
#include "render/scene/formula/parser.h"
#include "render/scene/formula/usual_spec.h"
#include "render/scene/limits.h"
#include "tests/support/fixtures.h"
#include "tests/support/typed_scenes.h"

namespace escapade::testing {
namespace {

using Plain = std::complex<double>;

TEST(Language, ItIsOrdinaryMaths) {
  const Plain i(0, 1);
  const Plain c(0.3, -0.2);
  const Plain prev(-0.4, 0.9);
  for (const Plain z : {Plain(0.7, 0.4), Plain(-1.3, 0.6), Plain(-0.2, -1.7)}) {
    const std::vector<std::pair<const char*, Plain>> cases{
        {"z^3 + c*z + 1", z * z * z + c * z + 1.0},
        {"z - (z^3-1)/(3z^2) + c", z - (z * z * z - 1.0) / (3.0 * z * z) + c},
        {"z² + c − 0.5 zprev", z * z + c - 0.5 * prev},
        {"cz(1 - z)", c * z * (1.0 - z)},
        {"Z = C Sin[Z]", c * std::sin(z)},
        {"-z^2", -(z * z)},
        {"z^-2 + z⁻¹", 1.0 / (z * z) + 1.0 / z},
        {"2^3^z", std::pow(2.0, std::pow(3.0, z))},
        {"z**2.5 + z^(1 + i)", std::pow(z, 2.5) + std::pow(z, 1.0 + i)},
        {"e^z + 2e-1z + pi i", std::exp(z) + 0.2 * z + std::numbers::pi * i},
        {"|z| + abs(z) + conj(z)", std::abs(z) + Plain(std::abs(z.real()), std::abs(z.imag())) + std::conj(z)},
        {"re(z) im(z) + arg(z)", z.real() * z.imag() + std::arg(z)},
        {"sqrt(z) + ln(z) + cos(z)", std::sqrt(z) + std::log(z) + std::cos(z)},
        {"sinh(z) + 2cosh(z) + 3tan(z) + 4tanh(z)",
         std::sinh(z) + 2.0 * std::cosh(z) + 3.0 * std::tan(z) + 4.0 * std::tanh(z)},
        {"asin(z) + 2acos(z) + 3atan(z)", std::asin(z) + 2.0 * std::acos(z) + 3.0 * std::atan(z)},
        {"asinh(z) + 2acosh(z) + 3atanh(z)", std::asinh(z) + 2.0 * std::acosh(z) + 3.0 * std::atanh(z)},
        {"a z + p1", 0.5 * z + 0.5}};
    for (const auto& [text, expected] : cases) {
      const TypedFormula formula({text});
      const auto own = [](Plain value) { return Complex<double>{value.real(), value.imag()}; };
      EXPECT_LT(norm(formula.rough_step(0).take({own(z), own(prev), own(c)}) - own(expected)), 1e-24) << text;
      BigStep big = formula.big_step(0, 100);
      ASSERT_TRUE(big.take({normalised(own(z)), 100}, {normalised(own(prev)), 100}, {normalised(own(c)), 100}));
      EXPECT_LT(norm(narrowed(big.result().to_wide()) - own(expected)), 1e-24) << text;
    }
  }
}

TEST(Language, AMistakeIsMarkedAtItsPlace) {
  for (const auto& [text, marked, cause] : std::vector<std::tuple<std::string, const char*, const char*>>{
           {"z^2 + (c", "(", "never closed"},
           {"z^2) + c", ")", "closes nothing"},
           {"z^2 +", "+", "missing after"},
           {"z^2 + * c", "*", "missing before"},
           {"c sine(z)", "sine", "no function"},
           {"sin z", "sin", "needs brackets"},
           {"z^2 + 0,5", ",", "decimal with a point"},
           {"z^2 € c", "€", "no meaning"},
           {"c/2z", "z", "above the line"},
           {"z^2 3", "3", "two numbers"},
           {"z^2 + c;c + 1", "c + 1", "must have z"},
           {"mandelbrot;burnig-ship", "burnig-ship", "no formula is called"},
           {"z + 1e999999", "1e999999", "large"}}) {
    try {
      parse_steps(text);
      ADD_FAILURE() << text;
    } catch (const FormulaError& error) {
      EXPECT_EQ(text.substr(error.span.first, error.span.end - error.span.first), marked) << text;
      EXPECT_TRUE(mentions(error.what(), cause)) << text;
    }
  }
}

TEST(Language, LimitsAreNamed) {
  const auto nested = [](int levels) { return std::string(levels, '(') + "z" + std::string(levels, ')'); };
  const auto refusal = [](const std::string& text) { return message_of([&] { TypedFormula({text}); }); };
  EXPECT_EQ(refusal(nested(limits::formula_nesting)), "");
  EXPECT_TRUE(mentions(refusal(nested(limits::formula_nesting + 1)), "200 levels"));
  EXPECT_TRUE(mentions(refusal(std::string(30'000, '-') + "z"), "200 levels"));
  EXPECT_TRUE(mentions(refusal("z" + std::string(limits::formula_bytes, ' ')), "64 KiB"));
  EXPECT_TRUE(mentions(refusal(std::string(20'000, 'z')), "4096 operations"));
  EXPECT_TRUE(mentions(refusal("z + 1/0"), "divides by 0"));
}

TEST(Language, AnyTextIsReadOrRefused) {
  constexpr std::array pieces{"z", "c", "i", "2", "0",    ".5",   "1e", "+", "-", "*",     "/", "^",    "(",
                              ")", "|", ";", " ", "sin(", "log(", "²",  "⁻", "a", "zprev", "=", "\xe2", "nova"};
  std::mt19937 random(5);
  int read = 0;
  for (int trial = 0; trial < 6000; ++trial) {
    std::string text;
    for (auto length = 1 + random() % 7; length > 0; --length) text += pieces[random() % pieces.size()];
    try {
      const Formula formula(usual_spec(text));
      EXPECT_EQ(Formula(formula.spec()), formula) << text;
      ++read;
    } catch (const FormulaError& error) {
      EXPECT_LE(error.span.first, error.span.end);
      EXPECT_LE(error.span.end, text.size());
    }
  }
  EXPECT_GT(read, 60);
}

TEST(UsualSpec, TheStartIsACriticalPointAndTheTestsSuitTheFormula) {
  for (const auto& [text, start, has_bailout, converges] :
       std::vector<std::tuple<const char*, const char*, bool, bool>>{{"z^3 + c z + 1", "sqrt(-c/3)", true, false},
                                                                     {"z^3 + a z + c", "sqrt(-a/3)", true, false},
                                                                     {"z^3 - z + c", "sqrt(1/3)", true, false},
                                                                     {"z^3 - 3z^2 + 3z + c", "1", true, false},
                                                                     {"nova", "1", false, true},
                                                                     {"newton", "c", false, true},
                                                                     {"magnet-1", "0", true, true},
                                                                     {"magnet-2", "0", true, true},
                                                                     {"lambda", "1/2", true, false},
                                                                     {"sine", "pi/2", true, false},
                                                                     {"exponential", "c", true, true},
                                                                     {"mcmullen", "c^(1/6)", true, false},
                                                                     {"phoenix", "0", true, false},
                                                                     {"z^2.5 + c", "0", true, false}}) {
    const FormulaSpec spec = usual_spec(text);
    EXPECT_EQ(std::tuple(spec.start, spec.has_bailout, spec.converge > 0), std::tuple(start, has_bailout, converges))
        << text;
  }
}

TEST(UsualSpec, EveryFormulaOfTheLibraryHasAFirstViewWithDetail) {
  const std::unique_ptr<Backend> cpu = make_cpu_backend();
  for (const LibraryFormula& known : library_formulas) {
    for (const char* set : {"mandelbrot", "julia"}) {
      const Image image = render_image(*cpu, typed_scene(known.id, {{"set", set}, {"iterations", "100"}}), {{32, 24}});
      EXPECT_GT(std::set(image.rgb.begin(), image.rgb.end()).size(), 40) << known.id << ", " << set;
    }
  }
}

TEST(Recognition, APowerKeepsItsTunedPathHoweverItIsSpelled) {
  for (const char* text : {"z^2+c", "c + z z", "z² + c; mandelbrot", "(z + 1)^2 - 2z - 1 + c", "sqr(z) + 3c/3",
                           "re(z)^2 - im(z)^2 + 2i re(z) im(z) + c"})
    EXPECT_TRUE(typed_scene(text).formula.is_quadratic()) << text;
  for (int power : {2, 3, 7}) {
    for (std::uint32_t folds = 0; folds < 64; folds += power)
      EXPECT_TRUE(are_alike(Formula(FormulaSpec{expression_of({power, folds})}).power(), {power, folds}))
          << power << ", " << folds;
  }
  for (const char* text : {"z^2 + c + 1e-400", "z^2 + c + 1e-15 z", "z^2 + 1.0000000000000000000001c",
                           "z^2 + c + abs(re(z) - 900) + re(z) - 900"})
    EXPECT_NE(typed_scene(text, {{"start", "0"}}).formula.typed(), nullptr) << text;
  EXPECT_NE(typed_scene("mandelbrot", {{"start", "0.1"}}).formula.typed(), nullptr);
  EXPECT_NE(typed_scene("mandelbrot", {{"converge", "1e-6"}}).formula.typed(), nullptr);
}

TEST(FormulaKeys, ASceneHoldsAllOfItsFormula) {
  const Scene scene =
      typed_scene("z^p + a c; tricorn",
                  {{"param", "a=1+0.25i; P=3.5"}, {"start", "c/2"}, {"bailout", "none"}, {"converge", "1e-5"}});
  EXPECT_EQ(
      scene.formula.spec(),
      (FormulaSpec{"z^p + a c; tricorn", "c/2", {{"a", point("1", "0.25")}, {"p", point("3.5", "0")}}, 1e-5, false}));
  EXPECT_EQ(read_scene(write_scene({scene})).scene, scene);
  EXPECT_EQ(typed_scene("mandelbrot; tricorn", {{"power", "3"}}).formula.spec().text, "z^3 + c; conj(z^3) + c");
  EXPECT_TRUE(mentions(message_of([] { typed_scene("c sin(z)", {{"power", "3"}}); }), "only to the names"));
  EXPECT_TRUE(mentions(message_of([] { typed_scene("c sin(z)", {{"param", "a=1"}}); }), "no parameter \"a\""));
  EXPECT_TRUE(mentions(message_of([] { typed_scene("c sin(z)", {{"start", "z"}}); }), "without z"));
  EXPECT_TRUE(mentions(message_of([] { typed_scene("z² + (c"); }), "\n  z² + (c\n       ^"));
}

}  // namespace
}  // namespace escapade::testing
