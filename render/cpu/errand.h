// Takes pixels through the scalar code of their walker, which the GPU runs too. It is always inlined, and so takes on
// the instruction set of its caller.
#pragma once

#include "render/cpu/tile_queue.h"

namespace escapade {

/// An open pixel, and the runs that it may still take in this pass.
template <class Walker>
struct Errand {
  typename Walker::Pixel pixel;
  PixelAddress at;
  std::int64_t quota;
};

/// Takes a pixel on until `is_wanted` says so. False if it ended or paused before that.
template <class Walker, class Test>
ESCAPADE_HD bool walk_alone(const Walker& walker, const Pass& pass, TileQueue& queue, Errand<Walker>& errand,
                            Status status, const Test& is_wanted) {
  while (status != Status::idle) {
    if (status != Status::running) {
      status = pass.close(walker, errand.at, errand.pixel, status);
    } else if (errand.quota <= 0) {
      pass.pause(walker, errand.at, errand.pixel);
      queue.note_left_work();
      return false;
    } else if (is_wanted(errand.pixel)) {
      return true;
    } else {
      status = walker.advance(errand.pixel);
    }
    --errand.quota;
  }
  return false;
}

/// Calls `take(errand, status)` for each pixel of a tile that needs work.
template <class Walker, class Take>
ESCAPADE_HD void open_each(const Walker& walker, const Pass& pass, const TileQueue& queue, Tile tile,
                           const Take& take) {
  for (int row = tile.top; row < tile.bottom; ++row) {
    for (int column = tile.left; column < tile.right; ++column) {
      Errand<Walker> errand{{}, queue.address(column, row), pass.run_quota};
      const Status status = pass.open(walker, errand.at, errand.pixel);
      if (status != Status::idle) take(errand, status);
    }
  }
}

/// One pixel at a time.
template <class Walker>
ESCAPADE_HD void walk_each(const Walker& walker, const Pass& pass, TileQueue& queue) {
  const auto to_the_end = [&](Errand<Walker>& errand, Status status) ESCAPADE_INLINED {
    walk_alone(walker, pass, queue, errand, status, [](const auto&) { return false; });
  };
  for (Tile tile; queue.take(tile);) open_each(walker, pass, queue, tile, to_the_end);
}

}  // namespace escapade
