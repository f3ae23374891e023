// Formulas and stretches in scene files, and in those of other programs.
#include <fmt/format.h>

#include "render/io/formats.h"
#include "render/io/native/scene_file.h"
#include "render/io/open.h"
#include "render/io/peers/types.h"
#include "tests/support/fixtures.h"
#include "tests/support/oracle.h"

namespace escapade::testing {
namespace {

constexpr FoldedPower ship{2, fold_x | fold_y};

Scene opened(const std::string& text) { return open_pasted(text, {default_scene()}).scene; }

void expect_offset(const View& view, ScreenOffset offset, Complex<double> expected) {
  EXPECT_LT(norm(narrowed(view.plane_offset(offset)) - expected), 1e-20) << offset.re << ' ' << offset.im;
}

TEST(FormulaFiles, AFormulaIsANameOrLetters) {
  EXPECT_TRUE(mentions(write_scene(Scene{.formula = {3, ship.folds()}}), "formula = \"burning-ship\"\npower = 3\n"));
  EXPECT_TRUE(mentions(write_scene(Scene{.formula = {2, fold_x | flip_re}}), "folds = \"xr\"\npower = 2\n"));
  EXPECT_EQ(read_scene("formula = 'Burning Ship'").scene.formula, ship);
  EXPECT_TRUE(mentions(message_of([] { read_scene("power = 17"); }), "must be from 2 to 16"));
  EXPECT_TRUE(mentions(message_of([] { read_scene("folds = 'xq'"); }), "xyXYri"));
}

TEST(FormulaFiles, EveryFormulaAndStretchComesBackFromEachFormatThatIsWritten) {
  Scene scene = mandelbrot(point("-1.75", "-0.03"), "4", 500);
  scene.view.rotate = 20;
  scene.view.stretch = {1.25, 35};
  for (int i = 0; i < 15 * 64; ++i) {
    scene.formula = {2 + i / 64, static_cast<std::uint32_t>(i % 64)};
    scene.view.mirror = i % 3 == 0;
    ASSERT_EQ(read_scene(write_scene(scene)).scene, scene);
    for (const FileFormat* format : {&kfr_format, &fraktaler_format}) {
      const Scene back = format->read(format->write({scene}).text, {default_scene()}).scene;
      ASSERT_TRUE(are_alike(back.formula.power(), scene.formula.power())) << title_of(scene.formula);
      ASSERT_EQ(back.view, scene.view);
    }
  }
}

TEST(FormulaFiles, OtherProgramsNamesAreKnown) {
  const std::string kalles = "Re: 0\nIm: 0\nZoom: 1\n";
  const std::string fraktaler = "program = \"fraktaler-3\"\n[[formula]]\n";
  const std::vector<std::pair<std::string, FoldedPower>> cases{
      {kalles + "FractalType: 1\nPower: 4\n", {4, ship.folds()}},
      {kalles + "FractalType: 4\nPower: 3\n", {3, flip_re}},
      {kalles + "FractalType: 19\nPower: 4\n", {4, fold_x | fold_re}},
      {kalles + "UseHybridFormula: 1\nHybridFormula: 0/1|0,0,1,0,3,1,0;0,0,0,0,0,0,0;0\n", {3, flip_re}},
      {kalles + "The Perpendicular Burning Ship, near its bow\n", {2, fold_y | flip_im}},
      {fraktaler + "abs_x = true\nabs_y = true\n", ship},
      {fraktaler + "neg_x = true\npower = 4\n", {4, flip_im}},
      {fraktaler + "opcodes = \"negx sqr absx add\"\n", {2, fold_re | flip_im}},
      {fraktaler + "opcodes = \"absx absy store sqr mul add\"\n", {3, ship.folds()}},
      {"(initstate)\n(formula 'mbar)\n(view 0 0 3 3)\n", {2, flip_im}},
      {"(initstate)\n(formula 'mandel9)\n(view 0 0 3 3)\n", {9, 0}},
      {"a { reset type=julzpower params=0.3/0.6/5/0 center-mag=0/0/1 }", {5, 0}},
      {"a { reset type=mandel4 center-mag=0/0/1 }", {4, 0}},
      {"a { reset type=burning-ship params=0/0/3 center-mag=0/0/1 }", {3, ship.folds() | flip_im}},
      {"app=Fractadyne\nfractal=Multibrot 4\ncenter_re=0\ncenter_im=0\nzoom=1\n", {4, 0}},
      {"app=Fractadyne\nfractal=Buffalo\ncenter_re=0\ncenter_im=0\nzoom=1\n", {2, fold_re | fold_im}},
      {"real = \"0\"\nimag = \"0\"\nzoom = \"1\"\nfractal_type = \"BurningShip\"\n", ship},
      {"gnofract4d parameter file\nsize=4\n[function]\nfunction=Mandelbar\n@a=(3.0,0.0)\n[endsection]\n",
       {3, flip_im}}};
  for (const auto& [text, formula] : cases) EXPECT_EQ(opened(text).formula, formula) << text;

  for (const std::string& text : {kalles + "FractalType: 103\n", fraktaler + "opcodes = \"sqr mul add\"\n"})
    EXPECT_TRUE(mentions(message_of([&] { opened(text); }), "which Escapade does not have")) << text;
}

TEST(FormulaFiles, HybridsOpenWithTheirStepsInOrderAndComeBack) {
  const FoldedPower cube{3, 0};
  const std::vector<std::pair<std::string, std::vector<FoldedPower>>> cases{
      {"program = \"fraktaler-3\"\n[[formula]]\nabs_x = true\nabs_y = true\n[[formula]]\npower = 3\n", {ship, cube}},
      {"Re: 0\nIm: 0\nZoom: 1\nUseHybridFormula: 1\n"
       "HybridFormula: 0/2|0,0,0,0,3,1,0;0,0,0,0,0,0,0;0/1|1,1,0,0,2,1,0;0,0,0,0,0,0,0;0\n",
       {cube, cube, ship}}};
  for (const auto& [text, steps] : cases) {
    const Scene scene = opened(text);
    EXPECT_EQ(steps_of_hybrid(scene.formula, "this"), steps) << text;
    for (const FileFormat* format : {&kfr_format, &fraktaler_format})
      EXPECT_EQ(format->read(format->write({scene}).text, {default_scene()}).scene.formula, scene.formula);
  }
}

TEST(FormulaFiles, StepsThatAreNoFoldedPowerOpenAsTypedFormulas) {
  const std::string kalles = "Re: 0\nIm: 0\nZoom: 1\nUseHybridFormula: 1\nHybridFormula: 0/1|";
  const std::string fraktaler = "program = \"fraktaler-3\"\n[[formula]]\n";
  const std::vector<std::pair<std::string, std::string>> cases{
      {kalles + "0,0,0,0,2,1,0;1,1,0,0,2,1,0;2", "z^2 abs(z)^2 + c"},
      {kalles + "0,0,1,0,3,0.5,2;0,1,0,0,1,1,0;1", "(0.5 + 2i)(-conj(z))^3 - re(z) - i abs(im(z)) + c"},
      {fraktaler + "opcodes = \"store absx mul add\"", "z (abs(re(z)) + i im(z)) + c"},
      {fraktaler + "opcodes = \"rot{90} absx absy sqr add\"", "abs(i z)^2 + c"},
      {fraktaler + "power = 17", "z^17 + c"}};
  const std::unique_ptr<Backend> backend = make_cpu_backend();
  for (const auto& [text, step] : cases) {
    Scene scene = opened(text);
    scene.iterations = 30;
    const Counts counts = render_counts(*backend, scene, {48, 32});
    scene.formula = Formula(FormulaSpec{step});
    EXPECT_GT(agreement(counts.values, render_counts(*backend, scene, {48, 32}).values), 0.995) << text;
  }
}

TEST(FormulaFiles, EveryTypeOfKallesFraktalerAndXaosOpensAndDraws) {
  std::vector<std::string> texts;
  for (int number = 0; number <= 102; ++number)
    texts.push_back(
        fmt::format("Re: 0\nIm: 0\nZoom: 0.5\nSmoothMethod: 1\nPower: 3\nFactorAR: 0.2\nFractalType: {}\n", number));
  for (const FormulaType& type : formula_types()) {
    if (type.peer == Peer::xaos) texts.push_back(fmt::format("(initstate)\n(formula '{})\n", type.names));
  }
  const std::unique_ptr<Backend> backend = make_cpu_backend();
  for (const std::string& text : texts) {
    Scene scene = opened(text);
    scene.iterations = 30;
    const std::vector<std::int64_t> counts = render_counts(*backend, scene, {32, 24}).values;
    EXPECT_NE(std::ranges::min(counts), std::ranges::max(counts)) << text;
  }
}

TEST(FormulaFiles, StepsThatComeOnlyOnceBelongToTheStart) {
  // Twice z^3 + c, and then z^2 + c for ever.
  Scene scene = opened(
      "Re: 0\nIm: 0\nZoom: 1\nIterations: 30\nUseHybridFormula: 1\n"
      "HybridFormula: 1/2|0,0,0,0,3,1,0;0,0,0,0,0,0,0;0/1|0,0,0,0,2,1,0;0,0,0,0,0,0,0;0\n");
  const std::unique_ptr<Backend> backend = make_cpu_backend();
  const Counts counts = render_counts(*backend, scene, {48, 32});
  scene.formula = Formula(FormulaSpec{"z^2 + c", "c^3 + c"});
  EXPECT_GT(agreement(counts.values, render_counts(*backend, scene, {48, 32}).values), 0.995);
}

TEST(FormulaFiles, AFileWithoutAFormulaIsOfTheSquareWhateverWasOpen) {
  Scene base = default_scene();
  base.formula = ship;
  EXPECT_EQ(open_bytes("Re: 0\nIm: 1\nZoom: 10\n", "a.kfr", {base}).scene.formula, FoldedPower{});
}

TEST(FormulaFiles, StretchesMeanWhatTheyDoInEachProgram) {
  // Kalles Fraktaler turns first, and its imaginary axis points down.
  const View kalles = opened("Re: 0\nIm: 0\nZoom: 4\nRotateAngle: 90\nStretchAngle: 0\nStretchAmount: 1\n").view;
  expect_offset(kalles, {1, 0}, {0, 0.5});
  expect_offset(kalles, {0, 1}, {2, 0});
  // Fraktaler 3 stretches first.
  const View fraktaler = opened("location.zoom = \"4\"\ntransform.rotate = 90\ntransform.stretch_amount = 100\n").view;
  expect_offset(fraktaler, {1, 0}, {0, 2});
  expect_offset(fraktaler, {0, 1}, {-0.5, 0});
  const View skewed = opened("a { reset type=mandel center-mag=0/0/2/-2/90/45 }").view;
  expect_offset(skewed, {1, 0}, {0, 0.5});
  expect_offset(skewed, {0, 1}, {1, -1});
  const View corners = opened("a { reset type=mandel corners=0/5/0/1/1/0 }").view;
  expect_offset(corners, {4.0 / 3, 0}, {4, 0});
  expect_offset(corners, {0, 1}, {-1, 1});
}

}  // namespace
}  // namespace escapade::testing
