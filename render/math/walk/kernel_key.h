// What tells one kernel that iterates from another, and the one list from which every backend builds them.
#pragma once

#include "render/math/numbers/real.h"

namespace escapade {

enum class Method : std::uint8_t { direct, perturbed };
/// The list below has the first two. The kernels of the others are linked with their formula's loops at run time.
enum class StepKind : std::uint8_t { quadratic, general, typed, program };
enum class Yield : std::uint8_t { counts, channels };

struct KernelKey {
  Method method;
  Precision precision;
  StepKind step;
  Yield yield;

  bool operator==(const KernelKey&) const = default;

  [[nodiscard]] constexpr bool needs_loops() const { return step == StepKind::typed || step == StepKind::program; }
  [[nodiscard]] constexpr bool has_power_loop() const {
    return method == Method::direct && step == StepKind::general && yield == Yield::counts;
  }
};

template <class Real, class TrackerType, class Step>
constexpr KernelKey key_of(Method method) {
  constexpr Precision single = std::is_same_v<Real, float> ? Precision::float32 : Precision::float_pair;
  return {method, std::is_same_v<Real, double> ? Precision::float64 : single,
          Step::is_always_quadratic ? StepKind::quadratic : StepKind::general,
          TrackerType::active ? Yield::channels : Yield::counts};
}

// NOLINTBEGIN(*-macro-usage, *-macro-parentheses): a CUDA kernel needs a name, which only a macro can make.
#define ESCAPADE_BOTH_YIELDS(KERNEL, method, precision, step) \
  KERNEL(method, precision, step, counts) KERNEL(method, precision, step, channels)

/// Only z^2 is ever iterated directly in pairs.
#define ESCAPADE_WHOLE_KERNELS(KERNEL)                           \
  ESCAPADE_BOTH_YIELDS(KERNEL, direct, float32, quadratic)       \
  ESCAPADE_BOTH_YIELDS(KERNEL, direct, float_pair, quadratic)    \
  ESCAPADE_BOTH_YIELDS(KERNEL, direct, float64, quadratic)       \
  KERNEL(direct, float32, general, channels)                     \
  KERNEL(direct, float64, general, channels)                     \
  ESCAPADE_BOTH_YIELDS(KERNEL, perturbed, float32, quadratic)    \
  ESCAPADE_BOTH_YIELDS(KERNEL, perturbed, float_pair, quadratic) \
  ESCAPADE_BOTH_YIELDS(KERNEL, perturbed, float64, quadratic)    \
  ESCAPADE_BOTH_YIELDS(KERNEL, perturbed, float32, general)      \
  ESCAPADE_BOTH_YIELDS(KERNEL, perturbed, float_pair, general)   \
  ESCAPADE_BOTH_YIELDS(KERNEL, perturbed, float64, general)

/// The last two come with a loop that was written for their power and folds, which a backend may use.
#define ESCAPADE_WALK_KERNELS(KERNEL) \
  ESCAPADE_WHOLE_KERNELS(KERNEL) KERNEL(direct, float32, general, counts) KERNEL(direct, float64, general, counts)

#define ESCAPADE_KEY(method, precision, step, yield) \
  KernelKey { Method::method, Precision::precision, StepKind::step, Yield::yield }
// NOLINTEND(*-macro-usage, *-macro-parentheses)

}  // namespace escapade
