// Reference orbits as the pixel loops read them, with the table of bilinear approximations that skips iterations.
#pragma once

#include "render/math/wide.h"

namespace escapade {

/// `length` steps at once: delta <- A delta + B d.
template <class Real>
struct alignas(16) Skip {
  Complex<Real> a;
  Complex<Real> b;
  std::int32_t a_exponent;
  std::int32_t b_exponent;
  std::uint32_t length;
};

/// The exponents that delta and d, each divided by the tolerance, must stay below for a Skip to hold. Neither depends
/// on the view, so one table serves every zoom.
struct alignas(8) SkipBound {
  std::int32_t delta;
  std::int32_t offset;
};

/// The shortest skip is 2^skip_shift steps. Leaf i starts at orbit index 1 + (i << skip_shift).
constexpr int skip_shift = 2;
constexpr int skip_levels = 30 - skip_shift;

ESCAPADE_HD bool starts_leaf(std::uint32_t index) { return (index & ((1U << skip_shift) - 1)) == 1; }

/// The highest level with an entry at `leaf`. The entry of level k spans up to 2^k leaves.
ESCAPADE_HD int top_level(std::uint32_t leaf) { return trailing_zeros(leaf | (1U << (skip_levels - 1))); }

/// Entries that start at one leaf lie side by side, shortest first, so that a search stays in one cache line.
ESCAPADE_HD std::uint32_t first_entry(std::uint32_t leaf) {
  return leaf == 0 ? 0 : skip_levels + 2 * (leaf - 1) - ones(leaf - 1);
}

/// Orbit points smaller than this are stored at this size, with the rest of their exponent apart.
template <class Real>
constexpr int smallest_stored_exponent = std::is_same_v<Real, double> ? -600 : -80;

/// A skip errs by less than 2^-this of delta, and by less still where the view needs that.
constexpr int least_tolerance_bits = 22;

/// A point of an orbit so near the bailout circle that rounded numbers cannot tell on which side a pixel lies.
template <class Real>
struct Graze {
  Complex<Real> point;
  Wide<Real> margin;  ///< |point|^2 less the bailout's square, taken before rounding.
};

/// The orbit of 0 comes first. For a Julia set, the orbit of the view's centre follows it.
template <class Real>
struct SkipTable {
  const Complex<Real>* points;    ///< NaN for a Graze, which ends any run of plain steps.
  const std::int32_t* exponents;  ///< What the points leave out. A positive one is the number of a Graze, from 1.
  const Graze<Real>* grazes;
  const SkipBound* bounds;
  const Skip<Real>* skips;
  std::uint32_t critical_last;
  std::uint32_t centre_first;
  std::uint32_t last;

  [[nodiscard]] ESCAPADE_HD bool is_end(std::uint32_t index) const { return index == critical_last || index == last; }

  [[nodiscard]] ESCAPADE_HD const Graze<Real>* graze_at(std::uint32_t index) const {
    return exponents[index] > 0 ? grazes + (exponents[index] - 1) : nullptr;
  }

  [[nodiscard]] ESCAPADE_HD Wide<Real> point_at(std::uint32_t index) const {
    const Graze<Real>* const graze = graze_at(index);
    return graze != nullptr ? normalised(graze->point) : normalised(load_aligned(points + index), exponents[index]);
  }

  /// The longest skip from `index` that holds for exponents up to `need` and is at most `room` steps, or null.
  [[nodiscard]] ESCAPADE_HD const Skip<Real>* find(std::uint32_t index, SkipBound need, std::int64_t room) const {
    const std::uint32_t leaf = index >> skip_shift;
    const std::uint32_t first = first_entry(leaf);
    const auto holds = [&](int level) {
      const SkipBound bound = bounds[first + level];
      return need.delta < bound.delta && need.offset < bound.offset;
    };
    int high = lesser(top_level(leaf), bit_length(room) - 1 - skip_shift);
    if (high < 0 || !holds(0)) return nullptr;
    // Bounds never grow with the level. The longest entry is the likeliest; after it, bisect.
    int low = 0;
    for (int level = high; low < high; level = (low + high + 1) >> 1) {
      if (holds(level)) {
        low = level;
      } else {
        high = level - 1;
      }
    }
    return skips + first + low;
  }
};

}  // namespace escapade
