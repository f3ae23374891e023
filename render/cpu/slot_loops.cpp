// The SIMD loops of the interpreter, one for each operation.
#include "render/cpu/interpreter.h"
#include "render/math/typed/functions.h"

#undef HWY_DISABLED_TARGETS
#define HWY_DISABLED_TARGETS ESCAPADE_UNUSED_TARGETS
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "render/cpu/slot_loops.cpp"
#include <hwy/foreach_target.h>
// foreach_target.h has to come first.
#include <hwy/contrib/math/math-inl.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace escapade::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

template <Hardware T>
class SlotLoops {
 public:
  SlotLoops(T* const* slots, int lanes) : slots_(slots), lanes_(lanes) {}

  HWY_INLINE void operate(const SlotOperation& operation) const {
    // Highway's functions hold only within these.
    constexpr T most_exponent = std::is_same_v<T, double> ? 700 : 87;
    constexpr T most_angle = 30'000;
    constexpr T least = std::numeric_limits<T>::min();
    constexpr T most = std::numeric_limits<T>::max();
    switch (operation.op) {
      case RealOp::negate: return each(operation, [](V a, V, V) HWY_ATTR { return hn::Neg(a); });
      case RealOp::absolute: return each(operation, [](V a, V, V) HWY_ATTR { return hn::Abs(a); });
      case RealOp::reciprocal:
        return each(operation,
                    [](V a, V, V) HWY_ATTR { return hn::MulAdd(a, hn::Zero(d), hn::Div(hn::Set(d, 1), a)); });
      case RealOp::floor: return each(operation, [](V a, V, V) HWY_ATTR { return hn::Floor(a); });
      case RealOp::divide: return each(operation, [](V a, V b, V) HWY_ATTR { return hn::Div(a, b); });
      case RealOp::sqrt: return each(operation, [](V a, V, V) HWY_ATTR { return hn::Sqrt(a); });
      case RealOp::add: return each(operation, [](V a, V b, V) HWY_ATTR { return hn::Add(a, b); });
      case RealOp::subtract: return each(operation, [](V a, V b, V) HWY_ATTR { return hn::Sub(a, b); });
      case RealOp::multiply: return each(operation, [](V a, V b, V) HWY_ATTR { return hn::Mul(a, b); });
      case RealOp::with_sign_of:
        return each(operation, [](V a, V b, V) HWY_ATTR { return hn::Xor(hn::And(a, hn::SignBit(d)), b); });
      case RealOp::multiply_add: return each(operation, [](V a, V b, V c) HWY_ATTR { return hn::MulAdd(a, b, c); });
      case RealOp::multiply_subtract:
        return each(operation, [](V a, V b, V c) HWY_ATTR { return hn::NegMulAdd(a, b, c); });
      case RealOp::if_negative:
        return each(operation, [](V a, V b, V c) HWY_ATTR { return hn::IfThenElse(hn::Lt(a, hn::Zero(d)), b, c); });
      case RealOp::exp:
        return function(
            operation, -most_exponent, most_exponent, [](V a) HWY_ATTR { return hn::Exp(d, a); },
            [](T a) { return std::exp(a); });
      case RealOp::expm1:
        return function(
            operation, -most_exponent, most_exponent, [](V a) HWY_ATTR { return hn::Expm1(d, a); },
            [](T a) { return std::expm1(a); });
      case RealOp::log:
        return function(
            operation, least, most, [](V a) HWY_ATTR { return hn::Log(d, a); }, [](T a) { return std::log(a); });
      case RealOp::sin:
        return function(
            operation, -most_angle, most_angle, [](V a) HWY_ATTR { return hn::Sin(d, a); },
            [](T a) { return std::sin(a); });
      case RealOp::cos:
        return function(
            operation, -most_angle, most_angle, [](V a) HWY_ATTR { return hn::Cos(d, a); },
            [](T a) { return std::cos(a); });
      case RealOp::angle: return each(operation, [](V y, V x, V) HWY_ATTR { return angle(y, x); });
      default: return each(operation, [](V a, V, V) HWY_ATTR { return a; });
    }
  }

  /// Most steps end no lane, which is quicker to find out one test at a time.
  [[nodiscard]] HWY_INLINE bool all_pass(std::span<const LoopStep::Test> tests) const {
    const int whole = lanes_ / width * width;
    for (const auto& [lesser, greater] : tests) {
      const T* const a = slots_[lesser];
      const T* const b = slots_[greater];
      auto passes = hn::FirstN(d, width);
      if (whole < lanes_)
        passes = hn::Or(hn::Not(hn::FirstN(d, lanes_ - whole)), hn::Lt(hn::Load(d, a + whole), hn::Load(d, b + whole)));
      for (int first = 0; first < whole; first += width)
        passes = hn::And(passes, hn::Lt(hn::Load(d, a + first), hn::Load(d, b + first)));
      if (!hn::AllTrue(d, passes)) return false;
    }
    return true;
  }

  int find_failures(std::span<const LoopStep::Test> tests, int* failed) const {
    int count = 0;
    for (int first = 0; first < lanes_; first += width) {
      auto passes = hn::FirstN(d, width);
      for (const auto& [lesser, greater] : tests)
        passes = hn::And(passes, hn::Lt(hn::Load(d, slots_[lesser] + first), hn::Load(d, slots_[greater] + first)));
      if (hn::AllTrue(d, passes)) continue;
      std::array<std::uint8_t, 8> bits{};
      hn::StoreMaskBits(d, passes, bits.data());
      for (int i = 0; i < width && first + i < lanes_; ++i) {
        failed[count] = first + i;
        count += (bits[i / 8] >> (i % 8) & 1) ^ 1;
      }
    }
    return count;
  }

 private:
  static constexpr hn::ScalableTag<T> d{};
  static constexpr int width = hn::MaxLanes(d);
  using V = hn::Vec<hn::ScalableTag<T>>;

  /// From the arc tangent of the lesser part over the greater.
  static HWY_INLINE V angle(V y, V x) {
    const V size = hn::Abs(x);
    const V small =
        hn::Atan(d, hn::Div(hn::Min(y, size), hn::Max(hn::Max(y, size), hn::Set(d, std::numeric_limits<T>::min()))));
    const V acute = hn::IfThenElse(hn::Lt(size, y), hn::Sub(hn::Set(d, T(1.5707963267948966)), small), small);
    return hn::IfThenElse(hn::Lt(x, hn::Zero(d)), hn::Sub(hn::Set(d, T(3.141592653589793)), acute), acute);
  }

  /// Four vectors at a time, of which a slot holds a whole number.
  template <class Function>
  HWY_INLINE void each(const SlotOperation& operation, const Function& function) const {
    const T* const a = slots_[operation.a];
    const T* const b = slots_[operation.b];
    const T* const c = slots_[operation.c];
    T* const result = slots_[operation.result];
    const int lanes = lanes_;
    for (int first = 0; first < lanes; first += 4 * width) {
      ESCAPADE_UNROLL
      for (int i = first; i < first + 4 * width; i += width)
        hn::Store(function(hn::Load(d, a + i), hn::Load(d, b + i), hn::Load(d, c + i)), d, result + i);
    }
  }

  /// `scalar` takes what lies outside the range of `vector`.
  template <class Vector, class Scalar>
  HWY_INLINE void function(const SlotOperation& operation, T low, T high, const Vector& vector,
                           const Scalar& scalar) const {
    const T* const a = slots_[operation.a];
    T* const result = slots_[operation.result];
    for (int first = 0; first < lanes_; first += width) {
      const V x = hn::Load(d, a + first);
      const auto is_within = hn::And(hn::Ge(x, hn::Set(d, low)), hn::Le(x, hn::Set(d, high)));
      hn::Store(vector(hn::IfThenElse(is_within, x, hn::Set(d, 1))), d, result + first);
      if (hn::AllTrue(d, is_within)) continue;
      for (int i = first; i < std::min(first + width, lanes_); ++i) {
        if (!(a[i] >= low && a[i] <= high)) result[i] = scalar(a[i]);
      }
    }
  }

  T* const* slots_;
  int lanes_;
};

template <Hardware T>
HWY_INLINE int run_step(const SlotStep& step, T* const* slots, int lanes, int* failed) {
  const SlotLoops<T> loops(slots, lanes);
  for (const SlotOperation& operation : step.operations) loops.operate(operation);
  return loops.all_pass(step.tests) ? 0 : loops.find_failures(step.tests, failed);
}

int run_float_step(const SlotStep& step, float* const* slots, int lanes, int* failed) {
  return run_step(step, slots, lanes, failed);
}

int run_double_step(const SlotStep& step, double* const* slots, int lanes, int* failed) {
  return run_step(step, slots, lanes, failed);
}

}  // namespace escapade::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace escapade {

HWY_EXPORT(run_float_step);
HWY_EXPORT(run_double_step);

int run_slot_step(const SlotStep& step, float* const* slots, int lanes, int* failed) {
  return HWY_DYNAMIC_DISPATCH(run_float_step)(step, slots, lanes, failed);
}

int run_slot_step(const SlotStep& step, double* const* slots, int lanes, int* failed) {
  return HWY_DYNAMIC_DISPATCH(run_double_step)(step, slots, lanes, failed);
}

}  // namespace escapade
#endif
