#include "render/engine/plan/typed_arithmetic.h"

#include <algorithm>

#include "render/engine/plan/frame.h"
#include "render/scene/formula/orbits.h"

namespace escapade {
namespace {

constexpr int typed_probes = 16;
/// For all the probes together, in instructions, so that a frame is not held up.
constexpr int probe_budget = 40'000;
/// A move of 1/64 pixel, and more for the pixels that no probe is.
constexpr double typed_spare_bits = 10;
/// A float cannot tell a shorter stride from the rounding of z.
constexpr double least_float_converge = 1e-4;
/// In a wider view, a pixel would soon leave its reference for doubles anyway.
constexpr double log2_widest_perturbed = -12;

/// The move of a pixel that the rounding along its orbit is worth, in units of one rounding.
double rounding_as_move(RoughOrbits& orbits, const Scene& scene, Complex<double> point, double pixel) {
  const TypedFormula& formula = *scene.formula.typed();
  const bool is_julia = scene.set == SetKind::julia;
  const Complex<double> move{0.8, 0.6};
  StepInputs<Complex<double>> slopes{move, {}, is_julia ? Complex<double>{} : move};
  StepInputs<Complex<double>> errors{point, {}, is_julia ? scene.c.to_complex() : point};
  double most_slope = is_julia ? 1 : 1e-300;
  double most_error = norm(point);
  Complex<double> turn{1, 0};
  const int steps = probe_budget * formula.phases() / static_cast<int>(formula.instructions().size()) / typed_probes;
  orbits.end_of(point, std::max(steps, 32), [&](Evaluation<Complex<double>>& step) {
    slopes = {step.tangent_of(slopes), slopes.z, slopes.c};
    const auto rounding = [&](std::size_t index) {
      return step.value(index) * (turn = turn * Complex<double>{-0.6, 0.8});
    };
    errors = {step.tangent_of(errors, rounding), errors.z, errors.c};
    const double size = std::max(1.0, norm(step.result()));
    if (!std::isfinite(norm(slopes.z) + norm(errors.z) + size)) return false;
    most_slope = std::max(most_slope, norm(slopes.z) / size);
    most_error = std::max(most_error, norm(errors.z) / size);
    return most_slope * pixel * pixel < 1;
  });
  // An orbit that never spreads its neighbours has a count that rounding does not change.
  return std::sqrt(most_error / std::max(most_slope, 1.0));
}

double probed_bits(const Scene& scene, Size size, const Scale& scale) {
  RoughOrbits orbits(scene.iteration());
  std::array<double, typed_probes> moves{};
  for (int i = 0; i < typed_probes; ++i) {
    const Complex<double> place = evenly_spread(i + 1);
    const Wide<double> offset = scene.view.plane_offset({(place.re - 0.5) * size.width / size.height, place.im - 0.5});
    moves[i] =
        rounding_as_move(orbits, scene, scene.view.centre.to_complex() + narrowed(offset), std::exp2(scale.log2_pixel));
  }
  // The very neediest would make the choice jump about as the view moves.
  std::ranges::sort(moves, std::greater());
  return std::log2(moves[1]) - scale.log2_pixel + typed_spare_bits;
}

}  // namespace

Arithmetic choose_typed_arithmetic(const Scene& scene, Size size, Family family) {
  const Scale scale(scene.view, size);
  double bits = std::max(0.0, log2_abs(scene.view.centre.to_wide())) - scale.log2_pixel + typed_spare_bits;
  if (bits <= bits_of<double>) bits = std::max(bits, probed_bits(scene, size, scale));
  const double converge = scene.formula.typed()->spec().converge;
  if (bits <= bits_of<float> && (converge == 0 || converge >= least_float_converge))
    return {Method::direct, Precision::float32};
  const bool prefers_floats = family == Family::float_only && scale.log2_radius < log2_widest_perturbed &&
                              scale.log2_radius - scale.log2_pixel + 12 <= bits_of<float>;
  if (prefers_floats) return {Method::perturbed, Precision::float32};
  return {bits <= bits_of<double> ? Method::direct : Method::perturbed, Precision::float64};
}

}  // namespace escapade
