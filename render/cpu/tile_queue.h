// Shares a pass's tiles out among threads, until they or the time run out.
#pragma once

#include <atomic>

#include "render/engine/backend.h"

namespace escapade {

/// In the pass's lattice.
struct Tile {
  int left = 0;
  int top = 0;
  int right = 0;
  int bottom = 0;
};

class TileQueue {
 public:
  static constexpr int tile_height = 4;

  TileQueue(const Pass& pass, int tile_width, Sweep sweep, Seconds budget)
      : pass_(pass),
        tile_width_(tile_width),
        across_((pass.columns() + tile_width - 1) / tile_width),
        down_((pass.rows() + tile_height - 1) / tile_height),
        budget_(budget),
        first_(sweep.next_tile),
        next_(sweep.next_tile),
        left_work_(sweep.left_work) {}

  /// A tile that has been taken must be finished. The first is given however short the time.
  bool take(Tile& tile) {
    if (next_ != first_ && clock_.elapsed() > budget_) return false;
    const auto index = static_cast<int>(next_++);
    if (index >= across_ * down_) return false;
    const int left = index % across_ * tile_width_;
    const int top = band_from_middle(index / across_, down_, pass_.symmetry) * tile_height;
    tile = {left, top, lesser(left + tile_width_, pass_.columns()), lesser(top + tile_height, pass_.rows())};
    return true;
  }

  [[nodiscard]] PixelAddress address(int column, int row) const {
    return {static_cast<std::uint16_t>(column * pass_.stride), static_cast<std::uint16_t>(row * pass_.stride)};
  }

  void note_left_work() { left_work_.store(true, std::memory_order_relaxed); }

  [[nodiscard]] Sweep sweep() const {
    return {next_, static_cast<std::uint32_t>(across_ * down_), left_work_, clock_.elapsed()};
  }

 private:
  const Pass& pass_;
  int tile_width_;
  int across_;
  int down_;
  Stopwatch clock_;
  Seconds budget_;
  std::uint32_t first_;
  alignas(64) std::atomic<std::uint32_t> next_;
  std::atomic<bool> left_work_;
};

}  // namespace escapade
