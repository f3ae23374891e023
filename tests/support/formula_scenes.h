// Deep places in other formulas, for the tests and the benchmark: nuclei, and in Julia sets preimages of 0.
#pragma once

#include "tests/support/scenes.h"

namespace escapade::testing {

inline std::vector<std::pair<std::string, Scene>> formula_scenes() {
  const auto with = [](Scene scene, FoldedPower formula, Stretch stretch = {}) {
    scene.formula = formula;
    scene.view.stretch = stretch;
    return scene;
  };
  constexpr FoldedPower ship{2, fold_x | fold_y};
  return {
      {"ship", with(mandelbrot(point("0.9368766323189716465269669412693418517484",
                                     "-1.6233211774529976556795371063636047517472"),
                               "3e37", 1000),
                    ship, {0.5, -60})},
      {"needle", with(mandelbrot(point("-1.8812345678901234534101594914583", "-1e-31"), "1e31", 3000), ship, {0.6, 0})},
      {"skewed", with(mandelbrot(point("-1.616350896818803323791133747216609734075",
                                       "-0.000013785605176776319908834025080950015"),
                                 "1e34", 5000),
                      ship, {7.2, -89.976})},
      {"cubic", with(mandelbrot(point("-0.5873529135388492631677066700302587921387",
                                      "0.6128467153319237517306096823066041439681"),
                                "7e37", 2000),
                     {3, 0})},
      {"celtic", with(mandelbrot(point("-1.6489017060016922271807198620489194072954",
                                       "-0.8147035357234158781541520219984727347941"),
                                 "3e37", 1000),
                      {2, fold_re}, {0.2, 36})},
      {"ship julia",
       with(julia(point("0.644623141008", "-0.983066895009"),
                  point("-0.051154543919553846849764495370717", "-0.339889789740009811997330227624532"), "2e30", 2000),
            ship)},
      {"cubic julia",
       with(julia(point("-0.5722534918", "0.2238051521"),
                  point("-0.6295470982873669075618461907612", "-0.6710015287150304049203395271974"), "3e28", 2000),
            {3, 0})}};
}

}  // namespace escapade::testing
