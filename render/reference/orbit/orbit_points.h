// The points of a reference orbit, kept so that a longer orbit can share them with the one that it carries on.
//
// A long orbit is compressed, as Imagina's are: iterating in double finds most points again, and only those where that
// has drifted are stored. Each point is checked against the true one as it is dropped.
#pragma once

#include <memory>
#include <vector>

#include "render/math/numbers/wide.h"
#include "render/reference/memory_budget.h"
#include "render/reference/store/archive.h"

namespace escapade {

/// A copy shares every chunk. Points in a chunk never change, and adding to a copy costs at most one chunk more.
class OrbitPoints {
  struct Chunk;

 public:
  /// Quickest when it goes through neighbouring points. It must not outlive them, and they must not grow meanwhile.
  class Reader {
   public:
    explicit Reader(const OrbitPoints& orbit) : orbit_(orbit) {}

    Wide<double> operator[](std::size_t index) {
      if (index / chunk_points != chunk_) open(index / chunk_points);
      return points_[index % chunk_points];
    }

   private:
    void open(std::size_t chunk);

    const OrbitPoints& orbit_;
    std::size_t chunk_ = SIZE_MAX;
    const Wide<double>* points_ = nullptr;
    std::vector<Wide<double>> unpacked_;
  };

  /// These are never compressed.
  OrbitPoints() : OrbitPoints({}, SIZE_MAX) {}
  /// For an orbit of z^2 + c. Points are compressed after the first `plain_points`.
  OrbitPoints(Complex<double> c, std::size_t plain_points) : c_(c), plain_points_(plain_points) {}

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] const Wide<double>& back() const { return chunks_.back()->points.back(); }

  /// That the points up to `index` are good to, each.
  [[nodiscard]] int bits_up_to(std::size_t index) const {
    return index + chunk_points > plain_points_ ? compressed_bits : 52;
  }

  /// Throws BudgetError.
  void push_back(Wide<double> point, MemoryBudget& budget) {
    if (size_ % chunk_points == 0 || chunks_.back().use_count() > 1) start_chunk(budget);
    chunks_.back()->points.push_back(point);
    ++size_;
  }

  /// Only new points, with the same c, can be read into. Throws BudgetError.
  void transfer(Archive& archive, MemoryBudget& budget);

 private:
  static constexpr std::size_t chunk_points = 2048;
  /// Far more than a skip's.
  static constexpr int compressed_bits = 40;

  struct Chunk {
    MemoryBudget::Lease lease;
    std::vector<Wide<double>> points;
    std::vector<std::uint16_t> places;  ///< Of those points, if they are not all there.

    [[nodiscard]] std::size_t bytes() const {
      return places.empty() ? chunk_points * sizeof(Wide<double>)
                            : points.size() * (sizeof(Wide<double>) + 2 * sizeof(std::uint16_t));
    }
  };

  void start_chunk(MemoryBudget& budget);
  [[nodiscard]] std::shared_ptr<Chunk> compressed(const Chunk& chunk, MemoryBudget& budget) const;

  Complex<double> c_;
  std::size_t plain_points_;
  std::vector<std::shared_ptr<Chunk>> chunks_;
  std::size_t size_ = 0;
};

}  // namespace escapade
