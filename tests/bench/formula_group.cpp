// What a step of another formula costs, beside one of z^2 + c.
#include <fmt/format.h>

#include "tests/bench/groups.h"
#include "tests/support/formula_scenes.h"
#include "tests/support/oracle.h"

namespace escapade::bench {

namespace {

/// The same steps through the typed engine. A start that is not quite 0 keeps them from being recognised.
Formula as_typed(const FoldedPower& power) { return Formula(FormulaSpec{expression_of(power), "1e-300"}); }

}  // namespace

void run_formulas(Backend& backend, Report& report) {
  const Size size = backend.info().shares_host_memory ? Size{240, 135} : Size{1920, 1080};
  // With skipping off, a pixel that escapes has done every iteration. Just past the cusp of the main body all do, and
  // slowly.
  const auto step_time = [&](const FoldedPower& power, const Formula& formula, const char* zoom, Family family) {
    const Complex<double> cusp = main_body_point(power, 0, 1);
    Scene scene = testing::mandelbrot(Point{}.moved(wide(cusp.re + 4e-6), 9), zoom, 100'000);
    scene.formula = formula;
    scene.view = scene.view.dragged({0, 1e-4});
    StillRenderer renderer(backend, {.family = family, .skipping = Skipping::off});
    const double time = median_of(3, [&] { return renderer.render(scene, {size}, {}).kernels.count(); });
    double steps = 0;
    for (const std::int64_t count : testing::render_counts(backend, scene, size).values) {
      if (count < 0) throw std::logic_error("a pixel past the cusp has not escaped");
      steps += static_cast<double>(count);
    }
    return time / steps;
  };
  const auto times = [&](const FoldedPower& power, const Formula& formula) {
    return std::array{step_time(power, formula, "2e9", Family::with_double),
                      step_time(power, formula, "1e20", Family::with_double),
                      step_time(power, formula, "1e20", Family::float_only)};
  };
  const auto plain = times({}, {});
  const auto add = [&](const char* title, const FoldedPower& power, const Formula& formula) {
    const auto own = times(power, formula);
    report.add(title, title_of(power),
               {{"direct_double", own[0] / plain[0]},
                {"perturbed_double", own[1] / plain[1]},
                {"perturbed_float", own[2] / plain[2]}});
  };
  for (const FoldedPower power :
       {FoldedPower{2, flip_im}, {2, fold_x | fold_y}, {2, fold_re}, {2, fold_re | fold_im}, {3, 0}, {8, 0}})
    add("a step, over that of z^2", power, power);
  for (const FoldedPower power : {FoldedPower{}, {2, fold_re}, {3, 0}, {8, 0}})
    add("a typed step, over the tuned one of z^2", power, as_typed(power));
  for (const auto& [name, scene] : testing::formula_scenes()) {
    const StillStats usual = time_render(backend, scene, size, {Family::with_double}, 3);
    const StillStats consumer = time_render(backend, scene, size, {Family::float_only}, 3);
    report.add(fmt::format("formulas {}x{}", size.width, size.height), name,
               {{"pixel_ms", milliseconds(usual.pixels)},
                {"reference_ms", milliseconds(usual.reference)},
                {"float_only_pixel_ms", milliseconds(consumer.pixels)}});
  }
}

}  // namespace escapade::bench
