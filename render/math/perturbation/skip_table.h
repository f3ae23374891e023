// Reference orbits as the pixel loops read them, with the table of approximations that skips iterations.
#pragma once

#include "render/math/channels/pattern.h"
#include "render/math/formula/folded_power.h"
#include "render/math/perturbation/bend.h"

namespace escapade {

/// `length` steps at once: delta <- A delta + B d, and whatever its Bend adds.
template <class Real>
struct alignas(16) Skip {
  Complex<Real> a;
  Complex<Real> b;
  std::int32_t a_exponent;
  std::int32_t b_exponent;
  std::uint32_t length;
  std::uint32_t points;  ///< That it passes in the table: fewer than its steps, if it crosses a gap.
};

/// What a Skip lacks where steps can reflect: delta <- A delta or A conj(delta), + B re(d) + B_im im(d).
template <class Real>
struct Twist {
  Complex<Real> b_im;  ///< With the exponent of B.
  bool reflects;
};

/// The exponents of a delta and a d that would make a Skip's higher terms as large as its linear ones. It holds some
/// bits below them. Neither depends on the view, so one table serves every zoom.
struct alignas(8) SkipBound {
  std::int32_t delta;
  std::int32_t offset;
};

/// What starts at one point of an orbit: some skips, side by side and shortest first, or none.
class SkipStart {
 public:
  static constexpr int count_bits = 6;
  static constexpr std::uint32_t most_skips = (1U << count_bits) - 1;
  static constexpr std::uint32_t most_entries = 1U << (32 - count_bits);

  SkipStart() = default;
  static SkipStart of(std::uint32_t first, std::uint32_t count) { return SkipStart(first << count_bits | count); }
  static SkipStart none_for(std::uint32_t steps) { return of(steps, 0); }

  [[nodiscard]] ESCAPADE_HD int count() const { return static_cast<int>(bits_ & most_skips); }
  [[nodiscard]] ESCAPADE_HD std::uint32_t first() const { return bits_ >> count_bits; }
  /// Where there is none: the steps to the next point that has some.
  [[nodiscard]] ESCAPADE_HD int gap() const { return static_cast<int>(first()); }

 private:
  explicit SkipStart(std::uint32_t bits) : bits_(bits) {}

  std::uint32_t bits_;
};

/// Orbit points smaller than this are stored at this size, with the rest of their exponent apart.
template <class Real>
constexpr int smallest_stored_exponent = std::is_same_v<Real, double> ? -600 : -80;

/// A skip errs by less than 2^-this of delta, and by less still where the view needs that.
constexpr int least_tolerance_bits = 22;

/// How many bits below its bounds a skip with a Bend errs by less than 2^-`tolerance_bits`.
constexpr int margin_with_bend(int tolerance_bits) {
  constexpr int bits_of_its_terms = 19;
  const int for_degree = (tolerance_bits + 2 + bend_degree) / (bend_degree + 1);
  return for_degree > tolerance_bits - bits_of_its_terms ? for_degree : tolerance_bits - bits_of_its_terms;
}

/// In place of a point's exponent. Such a point follows a dip, and the next one is the dip a whole period later.
constexpr std::int32_t gap_mark = INT32_MAX;

/// A point of an orbit so near the bailout circle that rounded numbers cannot tell on which side a pixel lies.
template <class Real>
struct Graze {
  Complex<Real> point;
  Wide<Real> margin;  ///< |point|^2 less the bailout's square, taken before rounding.
};

/// The orbit of 0 comes first. For a Julia set, the orbit of the view's centre follows it.
template <class Real>
struct SkipTable {
  const Complex<Real>* points;    ///< NaN for a Graze or a gap, which ends any run of plain steps.
  const std::int32_t* exponents;  ///< What the points leave out. A positive one is the number of a Graze, from 1.
  const Graze<Real>* grazes;
  const SkipStart* starts;
  const SkipBound* bounds;
  const Skip<Real>* skips;
  const Bend* bends;             ///< Beside the skips, unless the formula reflects.
  const Marks* traces;           ///< Beside the skips, if the table was made for any pattern.
  const Twist<Real>* twists;     ///< Beside the skips, for any formula but z^2.
  const Margins<Real>* margins;  ///< Beside the points, for a folded formula.
  const Complex<Real>* powers;   ///< The last two of each point's margins, in hardware numbers.
  std::uint32_t critical_last;
  std::uint32_t centre_first;
  std::uint32_t last;
  std::uint32_t longest_skip;

  [[nodiscard]] ESCAPADE_HD bool is_end(std::uint32_t index) const { return index == critical_last || index == last; }

  [[nodiscard]] ESCAPADE_HD const Graze<Real>* graze_at(std::uint32_t index) const {
    return exponents[index] > 0 && !is_gap(index) ? grazes + (exponents[index] - 1) : nullptr;
  }

  [[nodiscard]] ESCAPADE_HD bool is_gap(std::uint32_t index) const { return exponents[index] == gap_mark; }

  /// At a gap it gives c, and leaves out the square of the dip before.
  [[nodiscard]] ESCAPADE_HD Wide<Real> point_at(std::uint32_t index) const {
    const std::int32_t exponent = exponents[index];
    const Complex<Real>* const point = exponent <= 0          ? points + index
                                       : exponent == gap_mark ? points + 1
                                                              : &grazes[exponent - 1].point;
    return normalised(*point, lesser(exponent, 0));
  }

  [[nodiscard]] ESCAPADE_HD int steps_to_next_start(std::uint32_t index) const {
    const SkipStart next = starts[index + 1];
    return next.count() > 0 ? 1 : 1 + next.gap();
  }

  /// The longest skip of `start` that holds for exponents up to `need` and is at most `room` steps, or null.
  [[nodiscard]] ESCAPADE_HD const Skip<Real>* find(SkipStart start, SkipBound need, std::int64_t room) const {
    const auto holds = [&](int level) {
      const SkipBound bound = bounds[start.first() + level];
      return need.delta < bound.delta && need.offset < bound.offset;
    };
    // Bounds never grow with the level. The longest entry is the likeliest; after it, bisect.
    int low = -1;
    for (int high = start.count() - 1, level = high; low < high; level = (low + high + 1) >> 1) {
      if (holds(level)) {
        low = level;
      } else {
        high = level - 1;
      }
    }
    const Skip<Real>* const shortest = skips + start.first();
    while (room < longest_skip && low >= 0 && shortest[low].length > room) --low;
    return low < 0 ? nullptr : shortest + low;
  }
};

}  // namespace escapade
