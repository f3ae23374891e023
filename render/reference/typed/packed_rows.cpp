#include "render/reference/typed/packed_rows.h"

#include <algorithm>

namespace escapade {
namespace {

/// A shorter skip is not worth leaving a quick loop for.
constexpr int least_halting_level = least_skip_level + 1;

template <class Real>
LinearMap<Real> in_precision(const Map& map) {
  return {complex_from<Real>(map.plain), complex_from<Real>(map.mirrored), map.exponent};
}

template <class Real>
Slopes<Real> in_precision(const Slopes<double>& slopes) {
  return {in_precision<Real>(slopes.by_z), in_precision<Real>(slopes.by_c), in_precision<Real>(slopes.by_prev)};
}

/// A loop compares it with offsets that may have underflowed, so it must be far from that.
template <class Real>
Real usable(double size, Real otherwise) {
  return size > 0x1p16 * std::numeric_limits<Real>::min() ? static_cast<Real>(std::min(size, 1e30)) : otherwise;
}

std::int32_t whole_radius(double log2_radius) {
  return static_cast<std::int32_t>(std::floor(std::clamp<double>(log2_radius, 2 * zero_exponent, 0)));
}

}  // namespace

PackedRows::PackedRows(const OrbitRows& rows, Precision precision, MemoryBudget& budget)
    : rows_(rows.rows.size()),
      split_rows_(static_cast<std::uint32_t>(std::max<std::ptrdiff_t>(std::ssize(rows.linear_parts) - first_row, 0))),
      row_length_(static_cast<std::uint32_t>(rows.values.size() / rows_)),
      asymptote_row_(rows.asymptote_row) {
  const std::size_t doubles = rows_ * (sizeof(Row<double>) + sizeof(SkipTree::Skip) / 4 + 16) +
                              rows.values.size() * 40 + rows.dips.size() * sizeof(Dip<double>) +
                              rows.jumps.size() * sizeof(Jump<double>) + rows.linear_parts.size() * sizeof(Map) + 4096;
  const std::size_t most_bytes = precision == Precision::float32 ? doubles * 3 / 4 : doubles;
  lease_ = budget.take(most_bytes);
  block_.reserve(most_bytes);
  precision == Precision::float32 ? pack<float>(rows) : pack<double>(rows);
}

void PackedRows::transfer(Archive& archive, MemoryBudget& budget) {
  std::size_t bytes = block_.bytes().size();
  archive(bytes, rows_at_, values_at_, quick_rows_at_, dips_at_, jumps_at_, skips_at_, skip_slopes_at_,
          skip_prev_slopes_at_, linear_parts_at_, rows_, split_rows_, row_length_, asymptote_row_, level_starts_);
  archive.check();
  if (archive.is_reading()) lease_ = budget.take(bytes);
  block_.transfer(archive);
  archive.check();
}

template <class Real>
void PackedRows::pack(const OrbitRows& rows) {
  constexpr auto rounded = wide_from<Real, double>;
  rows_at_ = block_.add(rows.rows, [](const Row<double>& row) {
    return Row<Real>{rounded(row.point),
                     rounded(row.before),
                     rounded(row.stride),
                     rounded(row.escape_margin),
                     rounded(row.converge_margin),
                     usable(row.quick_limit, Real(0)),
                     row.log2_gain,
                     row.log2_bend,
                     row.dip,
                     row.jump,
                     row.is_end};
  });
  values_at_ = block_.add(rows.values, rounded);
  pack_quick_rows<Real>(rows);
  dips_at_ = block_.add(rows.dips, [](const Dip<double>& dip) {
    Dip<Real> own{in_precision<Real>(dip.slopes), dip.reach, dip.series_reach, {}};
    std::ranges::transform(dip.series, own.series, rounded);
    return own;
  });
  jumps_at_ = block_.add(rows.jumps, [](const Jump<double>& jump) {
    return Jump<Real>{rounded(jump.gap), rounded(jump.gap_before), jump.row, jump.is_forced};
  });
  linear_parts_at_ = block_.add(rows.linear_parts, [](const Map& map) { return in_precision<Real>(map); });

  const auto& levels = rows.skips.levels();
  const auto add_skips = [&](const auto& convert) {
    const Block::Place place = block_.begin_array();
    for (const auto& level : levels) {
      for (const SkipTree::Skip& skip : level) block_.push(convert(skip));
    }
    return place;
  };
  skips_at_ = add_skips([](const SkipTree::Skip& skip) {
    return TypedSkip{whole_radius(skip.log2_z_radius), whole_radius(skip.log2_c_radius), skip.trace};
  });
  skip_slopes_at_ = add_skips([](const SkipTree::Skip& skip) { return in_precision<Real>(skip.stretch.z); });
  skip_prev_slopes_at_ = add_skips([](const SkipTree::Skip& skip) { return in_precision<Real>(skip.stretch.prev); });
  for (std::size_t i = 0; least_skip_level + i + 1 < level_starts_.size(); ++i) {
    const auto count = static_cast<std::uint32_t>(i < levels.size() ? levels[i].size() : 0);
    level_starts_[least_skip_level + i + 1] = level_starts_[least_skip_level + i] + count;
  }
}

template <class Real>
void PackedRows::pack_quick_rows(const OrbitRows& rows) {
  const auto& levels = rows.skips.levels();
  const auto skip_radius = [&levels](std::size_t row) {
    constexpr std::size_t level = least_halting_level - least_skip_level;
    const std::size_t index = row >> least_halting_level;
    const bool has_skip = index << least_halting_level == row && level < levels.size() && index < levels[level].size();
    return has_skip ? std::exp2(whole_radius(levels[level][index].log2_z_radius)) : 0;
  };
  quick_rows_at_ = block_.begin_array();
  for (std::size_t row = 0; row < rows_; ++row) {
    block_.push(usable(row + 1 < rows_ ? rows.rows[row + 1].quick_limit : 0, Real(0)));
    block_.push(usable(skip_radius(row + 1), Real(-1)));
    for (const Wide<double> value : std::span(rows.values).subspan(row * row_length_, row_length_))
      block_.push(narrowed(wide_from<Real>(value)));
  }
}

}  // namespace escapade
