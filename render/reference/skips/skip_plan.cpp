#include "render/reference/skips/skip_plan.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <numeric>

namespace escapade {
namespace {

constexpr Depth shallowest_dip = 5;
constexpr int linear_depths = 128;
/// Dips within this many halvings of each other count as equals, among which the tree is balanced.
constexpr int depths_per_class = 2;

/// Long orbits have longer leaves, which keeps their table smaller than their points.
int leaf_length(std::size_t points) { return points < (1U << 21) ? 8 : points < (1U << 25) ? 24 : 48; }

/// Only so many points are taken as dips that they do not add much to the number of leaves.
Depth dip_depth(std::span<const Depth> depths) {
  std::array<std::size_t, barrier + 1> counts{};
  for (const Depth depth : depths) ++counts[depth];
  const std::size_t most = depths.size() / static_cast<std::size_t>(2 * leaf_length(depths.size()));
  std::size_t dips = 0;
  int depth = barrier;
  while (depth > certain_dip || (depth > shallowest_dip && dips + counts[depth - 1] <= most)) dips += counts[--depth];
  return static_cast<Depth>(depth);
}

/// Ranks cuts by their class, and within one as the marks of a ruler are ranked.
class Ranker {
 public:
  std::uint16_t next(int depth_class) {
    while (!runs_.empty() && runs_.back().depth_class < depth_class) runs_.pop_back();
    if (runs_.empty() || runs_.back().depth_class > depth_class) runs_.push_back({depth_class, 0});
    return static_cast<std::uint16_t>(32 * depth_class + std::countr_zero(++runs_.back().cuts));
  }

 private:
  /// The cuts of one class since the last deeper one.
  struct Run {
    int depth_class;
    std::uint32_t cuts;
  };

  std::vector<Run> runs_;
};

}  // namespace

Depth depth_of(std::int32_t exponent) {
  if (exponent >= -linear_depths) return static_cast<Depth>(std::max(-exponent, 0));
  return static_cast<Depth>(std::min(linear_depths + 8 * std::log2(-1.0 * exponent / linear_depths), barrier - 1.0));
}

std::vector<Leaf> plan_leaves(std::span<const Depth> depths) {
  const int longest = leaf_length(depths.size());
  const Depth dip = dip_depth(depths);
  Ranker ranker;
  std::vector<Leaf> leaves;
  leaves.reserve(3 * depths.size() / static_cast<std::size_t>(2 * longest) + 4);
  for (std::uint32_t index = 0; index < depths.size();) {
    Leaf leaf{index, 0, false, 0};
    // The last point is a barrier, which ends this loop.
    for (; leaf.length < longest && depths[index] < dip; ++index) ++leaf.length;
    const Depth end = depths[index];
    leaf.ends_in_dip = end >= dip;
    if (leaf.ends_in_dip) ++index;
    leaf.rank = ranker.next(leaf.ends_in_dip ? 1 + end / depths_per_class : 0);
    if (end == barrier) leaf.rank = barrier_rank;
    leaves.push_back(leaf);
  }
  return leaves;
}

std::vector<std::uint32_t> plan_entries(std::span<const Leaf> leaves, std::uint32_t most_for_a_leaf) {
  std::vector<std::uint32_t> entries(leaves.size() + 1);
  // The ranks at which the longest skips after a leaf end, nearest last.
  std::vector<std::uint16_t> following;
  for (std::size_t number = leaves.size(); number-- > 0;) {
    std::uint32_t skips = leaves[number].length > 0 ? 1 : 0;
    std::uint16_t end_rank = leaves[number].rank;
    for (; end_rank < start_rank_of(leaves, number); ++skips) {
      end_rank = following.back();
      following.pop_back();
    }
    following.push_back(end_rank);
    entries[number] = std::min(skips, most_for_a_leaf);
  }
  std::exclusive_scan(entries.begin(), entries.end(), entries.begin(), 0U);
  return entries;
}

}  // namespace escapade
