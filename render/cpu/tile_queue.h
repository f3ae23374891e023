// Shares a pass's tiles out among threads, until they or the time run out.
#pragma once

#include <atomic>

#include "render/backend/backend.h"

namespace escapade {

/// In the pass's lattice.
using Tile = PixelBox;

class TileQueue {
 public:
  static constexpr int tile_height = 4;

  TileQueue(const Pass& pass, std::int64_t limit, int tile_width, Sweep sweep, Seconds budget)
      : pass_(pass),
        limit_(limit),
        tile_width_(is_listed() ? lesser(tile_width, block_side) : tile_width),
        across_(((is_listed() ? block_side : pass.columns()) + tile_width_ - 1) / tile_width_),
        down_(((is_listed() ? block_side : pass.rows()) + tile_height - 1) / tile_height),
        tiles_(across_ * down_ * (is_listed() ? static_cast<int>(pass.blocks.count) : 1)),
        budget_(budget),
        first_(sweep.next_tile),
        next_(sweep.next_tile),
        left_work_(sweep.left_work) {}

  /// A tile that has been taken must be finished. The first is given however short the time.
  bool take(Tile& tile) {
    do {
      if (next_ != first_ && clock_.elapsed() > budget_) return false;
      const auto index = static_cast<int>(next_++);
      if (index >= tiles_) return false;
      tile = tile_at(index).cut_to({0, 0, pass_.columns(), pass_.rows()});
    } while (tile.empty());
    opened_.fetch_add(pixels_in_need(tile), std::memory_order_relaxed);
    return true;
  }

  [[nodiscard]] PixelAddress address(int column, int row) const {
    return {static_cast<std::uint16_t>(column * pass_.stride), static_cast<std::uint16_t>(row * pass_.stride)};
  }

  void note_left_work() { left_work_.store(true, std::memory_order_relaxed); }

  [[nodiscard]] Sweep sweep() const {
    const auto tiles = static_cast<std::uint32_t>(tiles_);
    return {lesser<std::uint32_t>(next_, tiles), tiles, left_work_, clock_.elapsed(), opened_};
  }

 private:
  [[nodiscard]] bool is_listed() const { return pass_.blocks.corners != nullptr; }

  [[nodiscard]] std::uint32_t pixels_in_need(Tile tile) const {
    if (pass_.contents == Contents::garbage) return static_cast<std::uint32_t>(tile.area());
    std::uint32_t count = 0;
    for (int row = tile.top; row < tile.bottom; ++row) {
      for (int column = tile.left; column < tile.right; ++column) {
        const PixelAddress at = address(column, row);
        count += pass_.raster.samples[pass_.raster.slot(at.x, at.y)].is_final_for(limit_) ? 0 : 1;
      }
    }
    return count;
  }

  [[nodiscard]] Tile tile_at(int index) const {
    int left = index % across_ * tile_width_;
    int top = 0;
    if (is_listed()) {
      const PixelAddress corner = pass_.blocks.corners[index / (across_ * down_)];
      left += corner.x;
      top = corner.y + index / across_ % down_ * tile_height;
    } else {
      top = band_from_middle(index / across_, down_, pass_.symmetry) * tile_height;
    }
    return {left, top, left + tile_width_, top + tile_height};
  }

  const Pass& pass_;
  std::int64_t limit_;
  int tile_width_;
  int across_;  ///< The tiles of a block, or without a list those of the whole pass.
  int down_;
  int tiles_;
  Stopwatch clock_;
  Seconds budget_;
  std::uint32_t first_;
  alignas(64) std::atomic<std::uint32_t> next_;
  std::atomic<std::uint32_t> opened_ = 0;
  std::atomic<bool> left_work_;
};

}  // namespace escapade
