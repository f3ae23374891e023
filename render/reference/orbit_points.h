// The points of a reference orbit, kept so that a longer orbit can share them with the one that it carries on.
#pragma once

#include <vector>

#include "render/math/wide.h"
#include "render/reference/memory_budget.h"

namespace escapade {

/// A copy shares every chunk. Points in a chunk never change, and adding to a copy costs at most one chunk more.
class OrbitPoints {
 public:
  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] const Wide<double>& back() const { return chunks_.back()->points.back(); }

  const Wide<double>& operator[](std::size_t index) const {
    return chunks_[index / chunk_points]->points[index % chunk_points];
  }

  /// Throws BudgetError.
  void push_back(Wide<double> point, MemoryBudget& budget) {
    const bool is_full = size_ % chunk_points == 0;
    if (is_full || chunks_.back().use_count() > 1) {
      auto chunk = std::make_shared<Chunk>(Chunk{budget.take(chunk_points * sizeof(Wide<double>)), {}});
      chunk->points.reserve(chunk_points);
      if (!is_full) {
        chunk->points = chunks_.back()->points;
        chunks_.pop_back();
      }
      chunks_.push_back(std::move(chunk));
    }
    chunks_.back()->points.push_back(point);
    ++size_;
  }

 private:
  static constexpr std::size_t chunk_points = 2048;

  struct Chunk {
    MemoryBudget::Lease lease;
    std::vector<Wide<double>> points;
  };

  std::vector<std::shared_ptr<Chunk>> chunks_;
  std::size_t size_ = 0;
};

}  // namespace escapade
