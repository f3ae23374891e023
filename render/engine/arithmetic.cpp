#include "render/engine/arithmetic.h"

#include <algorithm>

namespace escapade {
namespace {

constexpr double float_bits = 24;
constexpr double pair_bits = 46;
constexpr double double_bits = 53;
constexpr int probe_steps = 4096;

/// A rounding error late in an orbit is worth a move of the pixel, smaller by the derivative. That move must stay
/// under 1/64 pixel: six bits, and more for errors that add up and derivatives that dip.
constexpr double mandelbrot_spare_bits = 9;
constexpr double julia_spare_bits = 11;

/// The bits by which the whole view shrinks, at worst, as it passes near 0.
double contraction_bits(const Scene& scene, double log2_radius) {
  const Complex<double> c = scene.c.to_complex();
  Complex<double> z = scene.view.centre.to_complex();
  const double start = std::exp2(log2_radius);
  double radius = start;
  double least = start;
  for (int n = 0; n < probe_steps && radius < 0.25 && norm(z) < 16; ++n) {
    radius *= 2 * std::sqrt(norm(z)) + radius;
    z = formula_step(z, c);
    // Shrinking without end is the interior, where rounding does no harm.
    if (radius < start * start * 0x1p-20) return 0;
    least = std::min(least, radius);
  }
  return std::log2(start / least);
}

/// Where the orbit of 0 creeps through a gate before it escapes, so do most pixels, and their counts hang on the
/// last digits of c. Gives log2 of the change in count for a change in c.
double log2_sensitivity_to_c(const Scene& scene) {
  const Complex<double> c = scene.c.to_complex();
  Complex<double> z = c;
  double gain = 1;
  double sum = 1;
  for (int n = 1; n < 8 * probe_steps; ++n) {
    if (norm(z) > 16) return std::log2(sum * n);
    gain *= 2 * std::sqrt(norm(z));
    if (gain < 1e-14 || gain > 1e14) return 0;
    sum += 1 / gain;
    z = formula_step(z, c);
  }
  return double_bits / 2 + 10;
}

}  // namespace

std::string Arithmetic::name() const {
  const char* type = precision == Precision::float32      ? "float"
                     : precision == Precision::float_pair ? "float-pair"
                                                          : "double";
  return std::string(method == Method::perturbed ? "perturbed " : "") + type;
}

Arithmetic choose_arithmetic(const Scene& scene, Size size, Family family) {
  const Scale scale(scene.view, size);
  const bool julia = scene.set == SetKind::julia;
  const double spare = julia ? julia_spare_bits : mandelbrot_spare_bits;
  const double reach = std::max(0.0, log2_abs(scene.view.centre.to_wide()) - 1);
  double bits = reach + spare - scale.log2_pixel;
  double bits_for_c = 0;
  if (julia) {
    if (bits < double_bits) bits += contraction_bits(scene, scale.log2_radius);
    bits_for_c = log2_sensitivity_to_c(scene) + 6;
  }
  const Method shallow = scene.look.traces_orbits() ? Method::perturbed : Method::direct;
  if (std::max(bits, bits_for_c) <= float_bits) return {shallow, Precision::float32};
  if (family == Family::with_double) return {bits <= double_bits ? shallow : Method::perturbed, Precision::float64};
  if (bits <= pair_bits && shallow == Method::direct) return {Method::direct, Precision::float_pair};
  // Perturbed, only a pixel's offset from the centre needs the mantissa.
  const bool float_serves = scale.log2_radius - scale.log2_pixel + 12 <= float_bits && bits_for_c <= float_bits;
  return {Method::perturbed, float_serves ? Precision::float32 : Precision::float_pair};
}

}  // namespace escapade
