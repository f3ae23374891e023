// Builds the SkipTable of one or two orbits, in host memory.
#pragma once

#include <memory>

#include "render/math/perturbation/skip_table.h"
#include "render/platform/system.h"
#include "render/reference/orbit/orbit.h"

namespace escapade {

/// A SkipTable in one block, to be copied to a backend as it is.
class PackedTable {
 public:
  PackedTable() = default;
  /// `centre` is null for the Mandelbrot set. Throws BudgetError or Cancelled.
  PackedTable(Precision precision, const Patterns& patterns, const Orbit& critical, const Orbit* centre,
              MemoryBudget& budget, const Watcher& watcher);

  /// About the least host memory that a point of a long orbit takes, with its share of the table.
  static constexpr std::size_t least_bytes_per_point = 24;

  [[nodiscard]] Precision precision() const { return precision_; }
  /// Whether it serves pixels that follow these.
  [[nodiscard]] bool traces(const Patterns& patterns) const { return patterns.empty() || patterns == patterns_; }
  [[nodiscard]] const std::byte* data() const { return block_.get(); }
  [[nodiscard]] std::size_t points() const { return std::size_t{last_} + 1; }
  [[nodiscard]] std::size_t bytes() const { return bytes_; }

  /// The table as it lies in a copy of the block at `base`.
  template <class Real>
  [[nodiscard]] SkipTable<Real> view(const std::byte* base) const {
    return {reinterpret_cast<const Complex<Real>*>(base + points_at_),
            reinterpret_cast<const std::int32_t*>(base + exponents_at_),
            reinterpret_cast<const Graze<Real>*>(base + grazes_at_),
            reinterpret_cast<const SkipStart*>(base + starts_at_),
            reinterpret_cast<const SkipBound*>(base + bounds_at_),
            reinterpret_cast<const Skip<Real>*>(base),
            has_bends_ ? reinterpret_cast<const Bend*>(base + bends_at_) : nullptr,
            reinterpret_cast<const Marks*>(base + traces_at_),
            reinterpret_cast<const Twist<Real>*>(base + twists_at_),
            reinterpret_cast<const Margins<Real>*>(base + margins_at_),
            reinterpret_cast<const Complex<Real>*>(base + powers_at_),
            critical_last_,
            critical_last_ + 1,
            last_,
            longest_skip_};
  }

 private:
  template <class Real>
  void build(const Orbit& critical, const Orbit* centre, MemoryBudget& budget, const Watcher& watcher);

  Precision precision_{};
  Patterns patterns_;  ///< That the skips trace.
  bool has_bends_ = false;
  MemoryBudget::Lease lease_;
  std::unique_ptr<std::byte, void (*)(void*)> block_{nullptr, free_aligned};
  std::size_t bytes_ = 0;
  std::size_t bends_at_ = 0;
  std::size_t points_at_ = 0;
  std::size_t powers_at_ = 0;
  std::size_t margins_at_ = 0;
  std::size_t twists_at_ = 0;
  std::size_t traces_at_ = 0;
  std::size_t grazes_at_ = 0;
  std::size_t bounds_at_ = 0;
  std::size_t exponents_at_ = 0;
  std::size_t starts_at_ = 0;
  std::uint32_t critical_last_ = 0;
  std::uint32_t last_ = 0;
  std::uint32_t longest_skip_ = 0;
};

}  // namespace escapade
