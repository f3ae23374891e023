#include "render/engine/plan/arithmetic.h"

#include <algorithm>
#include <cassert>

#include "render/engine/plan/frame.h"

namespace escapade {
namespace {

constexpr double float_bits = 24;
constexpr double pair_bits = 44;
constexpr double double_bits = 53;
constexpr double longest_gate_in_float = 4000;
constexpr int probe_steps = 4096;
constexpr int probe_pixels = 48;
constexpr double probe_spare_bits = 2;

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
  const int power = scene.formula.degree();
  for (int n = 0; n < probe_steps && radius < 0.25 && norm(z) < 16; ++n) {
    radius *= power * std::pow(std::sqrt(norm(z)), power - 1) + std::pow(radius, power - 1);
    z = scene.formula.power().step(z, c);
    // Shrinking without end is the interior, where rounding does no harm.
    if (radius < std::pow(start, power) * 0x1p-20) return 0;
    least = std::min(least, radius);
  }
  return std::log2(start / least);
}

/// The bits that one pixel's orbit needs, or none if it does not escape soon. Rounding z or c by e at step n is worth a
/// move of the pixel by e / |D|, where D is the derivative there. The sum of those moves does no harm while it is far
/// under 1/64 pixel, or so far under the width of the pixel's band that it hardly ever changes a count.
std::optional<double> bits_for_orbit(const FoldedPower& formula, Complex<double> z, Complex<double> c, double pixel) {
  double derivative = 1;
  double moves = 1;
  for (int n = 0; n < probe_steps && derivative > 1e-9; ++n) {
    const double size = std::sqrt(norm(z));
    if (size > 100) {
      const double band_width = size * std::log(size) / derivative;
      return std::log2(moves / std::max(pixel / 64, band_width / 256));
    }
    derivative *= std::sqrt(formula.gain(norm(z)));
    moves += 1 / derivative;
    z = formula.step(z, c);
  }
  return std::nullopt;
}

/// Near a minibrot, the orbits of a Julia set pass 0 again and again, each time losing derivative, though the view as a
/// whole does not shrink. Only trying some of its pixels shows that.
double bits_for_pixels(const Scene& scene, Size size, const Scale& scale) {
  const Complex<double> c = scene.c.to_complex();
  const Complex<double> centre = scene.view.centre.to_complex();
  const Complex<double> right = narrowed(scene.view.plane_offset({1.0 * size.width / size.height, 0}));
  const Complex<double> up = narrowed(scene.view.plane_offset({0, 1}));
  std::vector<double> needs;
  for (int i = 1; i <= probe_pixels; ++i) {
    const Complex<double> place = evenly_spread(i);
    const Complex<double> z = centre + scaled(right, place.re - 0.5) + scaled(up, place.im - 0.5);
    if (const auto bits = bits_for_orbit(scene.formula.power(), z, c, std::exp2(scale.log2_pixel)))
      needs.push_back(*bits);
  }
  if (needs.empty()) return 0;
  // The very neediest pixel would make the choice jump about as the view moves.
  const auto typical = needs.begin() + std::ssize(needs) / 12;
  std::ranges::nth_element(needs, typical, std::greater());
  // Those that come nearer to 0 than it lose more, in proportion to the power of the slope.
  return *typical + probe_spare_bits * (scene.formula.degree() - 1);
}

}  // namespace

std::string Arithmetic::name() const {
  const char* type = precision == Precision::float32      ? "float"
                     : precision == Precision::float_pair ? "float-pair"
                                                          : "double";
  return std::string(method == Method::perturbed ? "perturbed " : "") + type;
}

Arithmetic choose_arithmetic(const Scene& scene, Size size, Family family, const CriticalProbe& critical) {
  assert(family != Family::automatic);
  const Scale scale(scene.view, size);
  const bool julia = scene.set == SetKind::julia;
  const double spare = julia ? julia_spare_bits : mandelbrot_spare_bits;
  const double reach = std::max(0.0, log2_abs(scene.view.centre.to_wide()) - 1);
  // A higher power has more roundings in a step.
  double bits = reach + spare + std::log2(scene.formula.degree() / 2.0) - scale.log2_pixel;
  const double bits_for_c = julia ? critical.bits_for_c : 0;
  if (julia && bits < double_bits)
    bits =
        std::max({bits + contraction_bits(scene, scale.log2_radius), bits_for_pixels(scene, size, scale), bits_for_c});

  const Method shallow = scene.channels().has_attraction ? Method::perturbed : Method::direct;
  if (bits <= float_bits) return {shallow, Precision::float32};
  if (family == Family::with_double) return {bits <= double_bits ? shallow : Method::perturbed, Precision::float64};
  // Pairs are quick only for z^2, and exact only for orbits within 2 of the origin.
  const bool is_on_grid = scene.formula.is_quadratic() && (!julia || norm(scene.c.to_complex()) <= 4);
  if (bits <= pair_bits && is_on_grid && shallow == Method::direct) return {Method::direct, Precision::float_pair};
  // Perturbed, only a pixel's offset from the centre needs the mantissa.
  const bool float_serves = scale.log2_radius - scale.log2_pixel + 12 <= float_bits &&
                            (!julia || critical.gate_steps <= longest_gate_in_float);
  return {Method::perturbed, float_serves ? Precision::float32 : Precision::float_pair};
}

}  // namespace escapade
