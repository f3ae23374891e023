#include "render/reference/typed/skip_tree.h"

#include <algorithm>

namespace escapade {

SkipTree::Skip SkipTree::joined(const Skip& first, const Skip& second, std::uint32_t second_length) const {
  // Such a skip serves no pixel, so it need not be worked out.
  constexpr double hopeless = zero_exponent / 2.0;
  if (std::min(first.log2_z_radius, second.log2_z_radius) < hopeless) return {{}, zero_exponent, zero_exponent, {}};
  const auto growth = [](const Slopes<double>& slopes) { return most_gain(slopes.by_z) + most_gain(slopes.by_prev); };
  const LinearStretch& way = first.stretch;
  const Wide<double> by_z = growth(way.z) + (reads_prev_ ? growth(way.prev) : wide(0));
  const Wide<double> by_c = most_gain(way.z.by_c) + (reads_prev_ ? most_gain(way.prev.by_c) : wide(0));
  return {way.then(second.stretch), std::min(first.log2_z_radius, second.log2_z_radius - log2_abs(by_z)),
          std::min({first.log2_c_radius, second.log2_c_radius, second.log2_z_radius - log2_abs(by_c)}),
          patterns_.after(first.trace, second.trace, second_length)};
}

void SkipTree::add(const Slopes<double>& slopes, Wide<double> radius, Wide<double> point) {
  trail_.marks = patterns_.empty_traces();
  if (!patterns_.empty()) trail_ = trail_.after(patterns_, wide_from<float>(point), c_);
  Skip skip{LinearStretch::of_step(slopes), log2_abs(radius), log2_abs(radius), trail_.marks};
  ++rows_;
  for (int level = 1; rows_ % (1U << level) == 0; ++level) {
    skip = joined(halves_.back(), skip, 1U << (level - 1));
    halves_.pop_back();
    if (level < least_skip_level) continue;
    levels_.resize(std::max<std::size_t>(levels_.size(), level - least_skip_level + 1));
    levels_[level - least_skip_level].push_back(skip);
  }
  halves_.push_back(skip);
}

}  // namespace escapade
