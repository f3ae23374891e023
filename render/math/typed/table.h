// The reference of a typed formula, as pixels read it: a row for each point of a few orbits, and skips over the rows.
#pragma once

#include "render/math/channels/pattern.h"
#include "render/math/typed/functions.h"

namespace escapade {

// NOLINTBEGIN(*-avoid-c-arrays): device code cannot index a std::array.

/// Row 0 holds the start's own operations. The anchor's orbit begins here.
constexpr std::uint32_t first_row = 1;
/// The shortest skip has 2^this steps.
constexpr int least_skip_level = 3;
constexpr int most_skip_level = 30;
constexpr int series_terms = 8;

template <class Real>
struct Row {
  Wide<Real> point;
  Wide<Real> before;           ///< The point before it.
  Wide<Real> stride;           ///< From that one to this.
  Wide<Real> escape_margin;    ///< |point|^2 less the bailout's square.
  Wide<Real> converge_margin;  ///< |stride|^2 less the threshold's square.
  Real quick_limit;            ///< A quick step from here takes offsets that are smaller than this.
  /// The step's terms are at most these times an offset, and times its square.
  float log2_gain;
  float log2_bend;
  std::uint32_t dip;   ///< 0 for none.
  std::uint32_t jump;  ///< 0 for none.
  bool is_end;
};

/// A linear step, or many as one.
template <class Real>
struct Slopes {
  LinearMap<Real> by_z;
  LinearMap<Real> by_c;
  LinearMap<Real> by_prev;
};

/// A row at which the terms of the step's derivative cancel, so that only the exact derivative knows what is left.
template <class Real>
struct Dip {
  Slopes<Real> slopes;
  std::int32_t reach;  ///< It serves offsets of exponents below this.
  /// Where the second derivative cancels too: the Taylor coefficients from the second on, and their own reach.
  std::int32_t series_reach;
  Wide<Real> series[series_terms - 1];
};

/// Leads to a row of another orbit, for pixels that are nearer to that.
template <class Real>
struct Jump {
  Wide<Real> gap;  ///< This row's point less the other's.
  Wide<Real> gap_before;
  std::uint32_t row;
  bool is_forced;  ///< The orbit ends here, so every pixel takes it.
};

struct TypedSkip {
  /// It is linear to 2^-t for offsets whose exponents are t below these.
  std::int32_t z_radius;
  std::int32_t c_radius;
  Marks trace;
};

/// In a row of `quick_rows`: the next row's limit, then the offset below which a long skip starts there, and then each
/// of the row's numbers as two parts.
enum QuickField : std::uint8_t { next_limit_field, next_skip_field, first_value_field };

/// In backend memory.
template <class Real>
struct TypedTable {
  const Row<Real>* rows;
  const Wide<Real>* values;  ///< `row_length` for each row.
  const Real* quick_rows;
  const Dip<Real>* dips;
  const Jump<Real>* jumps;
  const TypedSkip* skips;
  const Slopes<Real>* skip_slopes;       ///< Of z after each skip.
  const Slopes<Real>* skip_prev_slopes;  ///< Of the point before that, if the formula reads it.
  /// If pixels are to be split: the exact derivative of each of the anchor's points by the anchor.
  const LinearMap<Real>* linear_parts;
  std::uint32_t split_rows;
  std::uint32_t row_length;
  std::uint32_t asymptote_row;  ///< Far out where the step tends to a value; 0 for none.
  /// Skips of 2^level steps start at each multiple of that, and are listed from here.
  std::uint32_t level_starts[most_skip_level + 2];

  [[nodiscard]] ESCAPADE_HD std::uint32_t quick_row_length() const { return first_value_field + 2 * row_length; }
  [[nodiscard]] ESCAPADE_HD const Real* quick_row(std::uint32_t row) const {
    return quick_rows + std::uint64_t{row} * quick_row_length();
  }
  [[nodiscard]] ESCAPADE_HD const Wide<Real>* values_of(std::uint32_t row) const {
    return values + std::uint64_t{row} * row_length;
  }

  /// The level of the longest skip from a row that holds for these exponents and has at most `room` steps; else 0.
  [[nodiscard]] ESCAPADE_HD int skip_level(std::uint32_t row, std::int32_t z_need, std::int32_t c_need,
                                           std::int64_t room) const {
    int found = 0;
    for (int level = least_skip_level; level <= most_skip_level; found = level++) {
      const std::uint32_t length = 1U << level;
      const std::uint32_t index = skip_index(row, level);
      if ((row & (length - 1)) != 0 || length > room || index >= level_starts[level + 1]) break;
      if (z_need >= skips[index].z_radius || c_need >= skips[index].c_radius) break;
    }
    return found;
  }
  [[nodiscard]] ESCAPADE_HD std::uint32_t skip_index(std::uint32_t row, int level) const {
    return level_starts[level] + (row >> level);
  }
};

// NOLINTEND(*-avoid-c-arrays)

}  // namespace escapade
