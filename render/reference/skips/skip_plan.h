// Where the skips of an orbit begin and end.
//
// A skip fails first where the orbit dips towards 0, and near a minibrot that happens once in every period. So the
// orbit is cut into leaves at its dips, and leaves are joined across shallow dips before deep ones. One skip then spans
// a whole period, at each level of nesting.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace escapade {

/// How near to 0 a point is: 0 from size 1 up, and then a step for each halving, coarser further down.
using Depth = std::uint8_t;
Depth depth_of(std::int32_t exponent);
/// No skip crosses a point of this depth: it is the start or the end of an orbit.
constexpr Depth barrier = 255;
/// From this depth on, a point is always a dip. So a leaf's products stay within the range of a double.
constexpr Depth certain_dip = 24;

struct Leaf {
  std::uint32_t first;
  std::uint8_t length;  ///< Without the dip. It can be 0.
  bool ends_in_dip;
  /// Of the cut at its end. A skip goes on over cuts that rank lower than the one that it starts from.
  std::uint16_t rank;
};

constexpr std::uint16_t barrier_rank = 0xffff;

/// The leaves cover every point, in order.
std::vector<Leaf> plan_leaves(std::span<const Depth> depths);

inline std::uint16_t start_rank_of(std::span<const Leaf> leaves, std::size_t number) {
  return number == 0 ? barrier_rank : leaves[number - 1].rank;
}

/// The number of each leaf's first skip, and then of the skips in all.
std::vector<std::uint32_t> plan_entries(std::span<const Leaf> leaves, std::uint32_t most_for_a_leaf);

}  // namespace escapade
