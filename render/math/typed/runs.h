// What a typed walker and a formula's own inner loops agree on. A loop takes steps in hardware numbers until one of its
// tests fails, or it has taken as many as it was asked to.
#pragma once

#include "render/math/numbers/complex.h"
#include "render/math/walk/kernel_key.h"

namespace escapade {

enum class LoopKind : std::uint8_t {
  direct,  ///< Of z itself. It halts after a step that escapes, converges or leaves the range.
  power,   ///< Of a power and its folds. Each of its steps is a run of them, and is dropped if it has escaped.
  quick,   ///< Of an offset along a reference's rows. It halts where the next row does not allow a quick step.
};

/// A complex number takes two.
enum Register : std::uint8_t {
  z_register = 0,
  prev_register = 2,
  c_register = 4,
  older_register = 6,       ///< In a direct loop: the point before `prev`.
  power_c_register = 2,     ///< In a power's loop: c,
  most_norm_register = 4,   ///< and the |z|^2 at which it halts.
  place_register = 0,       ///< At a program's start: the pixel's column and row,
  screen_register = 2,      ///< and the picture's size.
  nearest_register = 6,     ///< In a program: the least |z|^2 so far, and its step.
  scale_register = 6,       ///< In a quick loop: the unit of the three offsets,
  skip_scale_register = 7,  ///< and that over a skip's tolerance.
  slope_register = 8,       ///< The derivative of z, in two columns.
  prev_slope_register = 12,
  unit_register = 16,  ///< The derivative of c, in the same unit.
};

constexpr int register_count(Yield yield) { return yield == Yield::counts ? slope_register : unit_register + 2; }

/// The first of a Code's loop constants. The formula's own follow, each as two parts.
enum LoopConstant : std::uint8_t {
  most_norm_constant,
  converge_norm_constant,
  asymptote_constant,  ///< Two parts.
  asymptote_norm_constant = asymptote_constant + 2,
  first_formula_constant,
};

/// The exponents within which a direct loop keeps z, and a quick one its offsets in their unit. Derivatives too.
template <Hardware T>
constexpr int loop_range = std::is_same_v<T, double> ? 200 : 40;

template <Hardware T, Yield yield>
struct alignas(8) Run {
  T registers[register_count(yield)];  // NOLINT(*-avoid-c-arrays): device code cannot index a std::array.
  std::int32_t steps;                  ///< Going in, the most that it may take; coming out, those that it took.
  std::int32_t has_halted;             ///< Whether a test failed.
  std::int32_t phase;
  std::int32_t padding;

  [[nodiscard]] ESCAPADE_HD Complex<T> at(int first) const { return {registers[first], registers[first + 1]}; }
  ESCAPADE_HD void set(int first, Complex<T> value) {
    registers[first] = value.re;
    registers[first + 1] = value.im;
  }
};

constexpr int power_register_count = most_norm_register + 1;

/// A GPU passes up to 48 bytes to a function in its registers, and more through memory.
template <Hardware T>
struct PowerRun {
  T registers[power_register_count];  // NOLINT(*-avoid-c-arrays)
  std::int32_t steps;
  std::int32_t has_halted;
};

}  // namespace escapade
