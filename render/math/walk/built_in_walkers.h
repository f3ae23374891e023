// The type of walker that each key stands for.
#pragma once

#include <stdexcept>

#include "render/math/perturbation/walker.h"
#include "render/math/walk/direct.h"

namespace escapade {

template <Method method, Precision precision, StepKind step, Yield yield>
struct WalkerOf {
  using Real = std::conditional_t<precision == Precision::float64, double,
                                  std::conditional_t<precision == Precision::float32, float, FloatPair>>;
  using Step = std::conditional_t<step == StepKind::quadratic, Quadratic, FoldedPower>;
  using Tracking = std::conditional_t<yield == Yield::counts, NoTracker, Tracker<step == StepKind::quadratic ? 1 : 2>>;
  using Type = std::conditional_t<method == Method::direct, DirectWalker<Real, Tracking, Step>,
                                  PerturbWalker<Real, Tracking, Step>>;
};

// NOLINTBEGIN(*-macro-usage, *-macro-parentheses)
#define ESCAPADE_WALKER(method, precision, step, yield) \
  WalkerOf<Method::method, Precision::precision, StepKind::step, Yield::yield>::Type

/// Calls `function` with the std::type_identity of the key's walker.
template <class Function>
auto with_walker_type(KernelKey key, const Function& function) {
#define CASE(...) \
  if (key == ESCAPADE_KEY(__VA_ARGS__)) return function(std::type_identity<ESCAPADE_WALKER(__VA_ARGS__)>{});
  ESCAPADE_WALK_KERNELS(CASE)
#undef CASE
  throw std::logic_error("no kernel has this key");
}
// NOLINTEND(*-macro-usage, *-macro-parentheses)

}  // namespace escapade
