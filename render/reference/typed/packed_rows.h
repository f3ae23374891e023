// A typed reference's rows, rounded to the pixels' precision and packed into one block.
#pragma once

#include "render/reference/typed/block.h"
#include "render/reference/typed/orbit_set.h"

namespace escapade {

class PackedRows {
 public:
  /// Throws BudgetError.
  PackedRows(const OrbitRows& rows, Precision precision, MemoryBudget& budget);

  /// To be read into.
  PackedRows() = default;

  /// Throws BudgetError.
  void transfer(Archive& archive, MemoryBudget& budget);

  [[nodiscard]] std::span<const std::byte> bytes() const { return block_.bytes(); }
  [[nodiscard]] std::size_t rows() const { return rows_; }

  /// As it lies in a copy of the block at `base`.
  template <class Real>
  [[nodiscard]] TypedTable<Real> table(const std::byte* base) const {
    TypedTable<Real> table{rows_at_.in<Row<Real>>(base),
                           values_at_.in<Wide<Real>>(base),
                           quick_rows_at_.in<Real>(base),
                           dips_at_.in<Dip<Real>>(base),
                           jumps_at_.in<Jump<Real>>(base),
                           skips_at_.in<TypedSkip>(base),
                           skip_slopes_at_.in<Slopes<Real>>(base),
                           skip_prev_slopes_at_.in<Slopes<Real>>(base),
                           linear_parts_at_.in<LinearMap<Real>>(base),
                           split_rows_,
                           row_length_,
                           asymptote_row_,
                           {}};
    std::ranges::copy(level_starts_, table.level_starts);
    return table;
  }

 private:
  template <class Real>
  void pack(const OrbitRows& rows);
  template <class Real>
  void pack_quick_rows(const OrbitRows& rows);

  Block block_;
  MemoryBudget::Lease lease_;
  Block::Place rows_at_;
  Block::Place values_at_;
  Block::Place quick_rows_at_;
  Block::Place dips_at_;
  Block::Place jumps_at_;
  Block::Place skips_at_;
  Block::Place skip_slopes_at_;
  Block::Place skip_prev_slopes_at_;
  Block::Place linear_parts_at_;
  std::size_t rows_ = 0;
  std::uint32_t split_rows_ = 0;
  std::uint32_t row_length_ = 0;
  std::uint32_t asymptote_row_ = 0;
  std::array<std::uint32_t, most_skip_level + 2> level_starts_{};
};

}  // namespace escapade
