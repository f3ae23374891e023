// Patterns: values that follow an orbit step by step. Averages and traps fade older steps out; otherwise the steps
// that all pixels of a deep view share would drown the rest. docs/looks.md defines each.
#pragma once

#include "render/math/channels/trap.h"
#include "render/math/formula/step.h"

namespace escapade {

enum class PatternKind : std::uint8_t { none, stripes, triangle, curvature, trap, image_trap, domain };

/// The share of an average that its latest term has.
constexpr float average_weight = 0.12F;
/// A trap's distance fades towards 1 by growing away from -trap_floor.
constexpr float trap_growth = 1.08F;
constexpr float trap_floor = 0.025F;
/// An atom domain ends where log2 |z|^2 falls by this much, so that rounding does not decide among equals.
constexpr float domain_margin = 0.004F;
/// Periods of atom domains are kept modulo this, which a float holds exactly.
constexpr std::int64_t domain_modulus = 1 << 23;

constexpr int usual_stripe_frequency = 4;
/// Frequencies are even, so that z and -z have the same stripe.
constexpr int most_stripe_frequency = 12;

/// What a pattern remembers of an orbit.
struct Mark {
  float value;  ///< An average, the distance to a trap, or the least log2 |z|^2.
  float extra;  ///< The last Hit, or the steps since that least.
};

ESCAPADE_HD float with_term(float average, float term) { return mul_add(term - average, average_weight, average); }

ESCAPADE_HD float with_approach(float distance, float approach) {
  return lesser(lesser(mul_add(distance, trap_growth, (trap_growth - 1) * trap_floor), 1.0F), approach);
}

/// `z` may have any scale from 2^-24 up.
ESCAPADE_HD float usual_stripe(Complex<float> z) {
  // sin(4 arg z), from the fourth power.
  const Complex<float> square = z * z;
  return 0.5F + quick_quotient(square.re * square.im, greater(norm(square), 1e-30F));
}

/// Where |z| lies between the least and the most that the triangle inequality allows for f + c.
ESCAPADE_HD float triangle_term(Complex<float> z, Complex<float> c) {
  constexpr float slack = 1e-3F;
  const Complex<float> f = z - c;
  const float f_size = quick_root(norm(f));
  const float c_size = quick_root(norm(c));
  // |z| less its least value, in a form that does not cancel when z is large.
  const float above = quick_quotient(2 * mul_add(f_size, c_size, mul_add(f.re, c.re, f.im * c.im)),
                                     quick_root(norm(z)) + fabsf(f_size - c_size) + 1e-6F);
  return quick_quotient(above + slack / 2, mul_add(2.0F, lesser(f_size, c_size), slack));
}

/// By what share of a half turn an orbit bends from one stride to the next.
ESCAPADE_HD float bend_term(Complex<float> first, Complex<float> second) {
  const Complex<float> turn = second * conjugate(first);
  // The arc tangent of the lesser part over the greater, in half turns, by a polynomial that is good to 1e-4.
  const float across = fabsf(turn.im);
  const float along = fabsf(turn.re);
  const float t = quick_quotient(lesser(across, along), greater(across, along) + 1e-30F);
  const float small = t * mul_add(mul_add(mul_add(-0.01241F, t * t, 0.04656F), t * t, -0.10223F), t * t, 0.31806F);
  const float acute = across > along ? 0.5F - small : small;
  const float bend = turn.re < 0 ? 1 - acute : acute;
  // At a fixed point, rounding would decide the angle.
  return mul_add(bend - 0.5F, quick_quotient(norm(first), norm(first) + 1e-8F), 0.5F);
}

/// That of the two steps after z.
template <FormulaStep Step>
ESCAPADE_HD float curvature_term(const Step& formula, Complex<float> z, Complex<float> c) {
  // Far out only the direction matters, and a power must not overflow.
  const auto within_reach = [reach = power_of_two<float>(24 / formula.degree())](Complex<float> v) ESCAPADE_INLINED {
    return scaled(v, lesser(1.0F, quick_quotient(reach, fabsf(v.re) + fabsf(v.im) + 1e-20F)));
  };
  const Complex<float> from = within_reach(z);
  const Complex<float> next = formula.step(from, c);
  const Complex<float> via = within_reach(next);
  return bend_term(next - from, formula.step(via, c) - via);
}

class Pattern {
 public:
  Pattern() = default;

  /// Of a kind that has no parameter.
  explicit Pattern(PatternKind kind) : kind_(kind) {}

  static Pattern stripes(int frequency = usual_stripe_frequency) {
    // sin(k x) = sin(x) U(cos x), where U is Chebyshev's polynomial of the second kind and degree k - 1.
    Pattern earlier;
    Pattern pattern(PatternKind::stripes);
    pattern.wave_[0] = 0.5F;
    for (int k = 1; k < frequency / 2; ++k) {
      Pattern next(PatternKind::stripes);
      for (int i = 0; i < terms; ++i) next.wave_[i] = (i > 0 ? 2 * pattern.wave_[i - 1] : 0) - earlier.wave_[i];
      earlier = pattern;
      pattern = next;
    }
    return pattern;
  }

  /// `kind` is that of a shape or of an image.
  static Pattern trap(const TrapOutline& outline = {}, PatternKind kind = PatternKind::trap) {
    Pattern pattern(kind);
    pattern.outline_ = outline;
    return pattern;
  }

  [[nodiscard]] ESCAPADE_HD PatternKind kind() const { return kind_; }
  [[nodiscard]] ESCAPADE_HD const TrapOutline& outline() const { return outline_; }
  [[nodiscard]] ESCAPADE_HD bool is_average() const { return kind_ <= PatternKind::curvature; }

  [[nodiscard]] ESCAPADE_HD Mark start() const {
    if (kind_ == PatternKind::domain) return {1e30F, 0};
    return {is_average() ? 0.5F : 1, Hit::none};
  }

  /// Takes in z, for a kind that the compiler knows.
  template <PatternKind kind, FormulaStep Step, Hardware T>
  [[nodiscard]] ESCAPADE_HD Mark next(const Step& formula, const Stencil& stencil, Mark mark, Complex<T> fine,
                                      Complex<float> c) const {
    const Complex<float> z = complex_from<float>(fine);
    if constexpr (kind == PatternKind::stripes) {
      mark.value = with_term(mark.value, stripe(z));
    } else if constexpr (kind == PatternKind::triangle) {
      mark.value = with_term(mark.value, triangle_term(z, c));
    } else if constexpr (kind == PatternKind::curvature) {
      mark.value = with_term(mark.value, curvature_term(formula, z, c));
    } else if constexpr (kind == PatternKind::trap) {
      mark.value = with_approach(mark.value, outline_.distance(z));
    } else if constexpr (kind == PatternKind::image_trap) {
      const float hit = stencil.hit(outline_.own(z));
      mark = {with_approach(mark.value, hit < 0 ? 1 : 0), hit < 0 ? mark.extra : hit};
    } else if constexpr (kind == PatternKind::domain) {
      // Scaled up, since a double's square can be far below the range of a float.
      mark = with_least(mark, {quick_log2(static_cast<float>(norm(fine) * T(0x1p100)) + 0x1p-120F) - 100, 1}, 1);
    }
    return mark;
  }

  template <FormulaStep Step, Hardware T>
  [[nodiscard]] ESCAPADE_HD Mark next(const Step& formula, const Stencil& stencil, Mark mark, Complex<T> z,
                                      Complex<float> c) const {
    with_known_kind([&]<class Kind>(Kind) ESCAPADE_INLINED { mark = next<Kind::value>(formula, stencil, mark, z, c); });
    return mark;
  }

  /// The same at any size of z.
  template <FormulaStep Step>
  [[nodiscard]] ESCAPADE_HD Mark next(const Step& formula, const Stencil& stencil, Mark mark, Wide<float> z,
                                      Complex<float> c) const {
    if (kind_ == PatternKind::domain) return with_least(mark, {2 * log2_abs(z), 1}, 1);
    z.exponent = kind_ == PatternKind::stripes ? 0 : lesser(z.exponent, 30);
    return next(formula, stencil, mark, narrowed(z), c);
  }

  /// What a stretch of no steps does to a mark. Following a stretch from this gives the stretch's *trace*.
  [[nodiscard]] Mark empty_trace() const { return is_average() ? Mark{0, 0} : start(); }

  /// The mark after a stretch of `length` steps that has this trace. Wherever a skip holds, a pixel's z is the
  /// reference's.
  [[nodiscard]] ESCAPADE_HD Mark after(Mark mark, Mark trace, std::uint32_t length) const {
    if (kind_ == PatternKind::domain) return with_least(mark, trace, static_cast<float>(length & (domain_modulus - 1)));
    const auto steps = static_cast<float>(lesser(length, 256U));
    // The logarithms are those of 1 - average_weight and of trap_growth.
    if (is_average()) return {mul_add(mark.value, exp2f(-0.18442457F * steps), trace.value), 0};
    return {lesser(mul_add(mark.value + trap_floor, exp2f(0.11103131F * steps), -trap_floor), trace.value),
            trace.extra < 0 ? mark.extra : trace.extra};
  }

  /// The pattern's plane, for a pixel that escapes at `count`. `last` is the mark after the escaping z, which counts in
  /// part, so that the value does not jump where the count does.
  [[nodiscard]] ESCAPADE_HD float finish(Mark mark, Mark last, float overshoot, std::int64_t count) const {
    if (kind_ == PatternKind::domain)
      return static_cast<float>((count - static_cast<std::int64_t>(mark.extra)) & (domain_modulus - 1));
    if (kind_ == PatternKind::image_trap) return mark.value < 1 ? mark.extra : Hit::none;
    return mul_add(last.value - mark.value, clamped(1 - overshoot, 0, 1), mark.value);
  }

  /// Calls `function` with the std::integral_constant of its kind, unless that is none.
  template <class Function>
  ESCAPADE_HD void with_known_kind(const Function& function) const {
    switch (kind_) {
      case PatternKind::stripes: function(Known<PatternKind::stripes>{}); break;
      case PatternKind::triangle: function(Known<PatternKind::triangle>{}); break;
      case PatternKind::curvature: function(Known<PatternKind::curvature>{}); break;
      case PatternKind::trap: function(Known<PatternKind::trap>{}); break;
      case PatternKind::image_trap: function(Known<PatternKind::image_trap>{}); break;
      case PatternKind::domain: function(Known<PatternKind::domain>{}); break;
      case PatternKind::none: break;
    }
  }

  bool operator==(const Pattern&) const = default;

 private:
  template <PatternKind kind>
  using Known = std::integral_constant<PatternKind, kind>;

  static constexpr int terms = most_stripe_frequency / 2;

  [[nodiscard]] ESCAPADE_HD float stripe(Complex<float> z) const {
    const Complex<float> doubled = scaled(z * z, quick_quotient(1.0F, greater(norm(z), 1e-30F)));
    float wave = wave_[terms - 1];
    ESCAPADE_UNROLL
    for (int i = terms - 2; i >= 0; --i) wave = mul_add(wave, doubled.re, wave_[i]);
    return mul_add(wave, doubled.im, 0.5F);
  }

  ESCAPADE_HD static Mark with_least(Mark mark, Mark later, float steps) {
    constexpr auto modulus = static_cast<float>(domain_modulus);
    const float age = mark.extra + steps;
    const bool is_less = later.value < mark.value - domain_margin;
    return {is_less ? later.value : mark.value, is_less ? later.extra : age - (age < modulus ? 0 : modulus)};
  }

  TrapOutline outline_;
  float wave_[terms]{};  // NOLINT(*-avoid-c-arrays): device code cannot index a std::array.
  PatternKind kind_ = PatternKind::none;
};

/// Each costs every pixel two numbers, while it runs and while it is paused.
constexpr int most_patterns = 2;

// NOLINTBEGIN(*-avoid-c-arrays): device code cannot index a std::array.

/// One for each of a look's patterns.
struct Marks {
  Mark of[most_patterns];
};

/// All that a look follows along an orbit. Unused slots come last.
struct Patterns {
  Pattern slots[most_patterns];
  Stencil stencil;

  [[nodiscard]] ESCAPADE_HD bool empty() const { return slots[0].kind() == PatternKind::none; }

  /// Takes in z, which is a Complex or a Wide.
  template <FormulaStep Step, class Number>
  [[nodiscard]] ESCAPADE_HD Marks next(const Step& formula, Marks marks, Number z, Complex<float> c) const {
    ESCAPADE_UNROLL
    for (int i = 0; i < most_patterns; ++i) marks.of[i] = slots[i].next(formula, stencil, marks.of[i], z, c);
    return marks;
  }

  [[nodiscard]] ESCAPADE_HD Marks after(Marks marks, Marks traces, std::uint32_t length) const {
    ESCAPADE_UNROLL
    for (int i = 0; i < most_patterns; ++i) {
      if (slots[i].kind() != PatternKind::none) marks.of[i] = slots[i].after(marks.of[i], traces.of[i], length);
    }
    return marks;
  }

  [[nodiscard]] Marks empty_traces() const { return {{slots[0].empty_trace(), slots[1].empty_trace()}}; }

  bool operator==(const Patterns&) const = default;
};

// NOLINTEND(*-avoid-c-arrays)

/// `Patterns::next` for steps that are too rare to be worth a copy of the code.
template <FormulaStep Step, class Number>
ESCAPADE_HD_ONCE Marks marks_after_step(const Patterns& patterns, Step formula, Marks marks, Number z,
                                        Complex<float> c) {
  return patterns.next(formula, marks, z, c);
}

}  // namespace escapade
