#include "render/cpu/loops.h"

#include <algorithm>
#include <array>
#include <bit>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "render/cpu/loops.cpp"
#include <hwy/foreach_target.h>
// foreach_target.h has to come first.
#include <hwy/highway.h>

#include "render/cpu/direct_lanes-inl.h"
#include "render/cpu/packet-inl.h"

HWY_BEFORE_NAMESPACE();
namespace escapade::HWY_NAMESPACE {
namespace {

/// Takes an open pixel to its end, or through its quota, by the scalar code that the GPU runs too.
template <class Walker>
void walk_alone(const Walker& walker, const Pass& pass, TileQueue& queue, PixelAddress at, typename Walker::Pixel pixel,
                Status status, std::uint32_t quota) {
  for (; status != Status::idle; --quota) {
    if (quota == 0 && status == Status::running) {
      pass.pause(walker, at, pixel);
      queue.note_left_work();
      return;
    }
    quota = greater(quota, 1U);
    status = status == Status::running ? walker.advance(pixel) : pass.close(walker, at, pixel, status);
  }
}

template <class Walker>
void walk(const Walker& walker, const Pass& pass, TileQueue& queue) {
  for (Tile tile; queue.take(tile);) {
    for (int row = tile.top; row < tile.bottom; ++row) {
      for (int column = tile.left; column < tile.right; ++column) {
        const PixelAddress at = queue.address(column, row);
        typename Walker::Pixel pixel{};
        const Status status = pass.open(walker, at, pixel);
        walk_alone(walker, pass, queue, at, pixel, status, pass.run_quota);
      }
    }
  }
}

template <Hardware Real>
void walk(const DirectWalker<Real>& walker, const Pass& pass, TileQueue& queue) {
  DirectLanes<Real>(walker, pass, queue).run();
}

void walk(const Packet::Walker& walker, const Pass& pass, TileQueue& queue) {
  constexpr int block_width = Packet::lanes / TileQueue::tile_height;
  for (Tile tile; queue.take(tile);) {
    for (int left = tile.left; left < tile.right; left += block_width) {
      std::array<PixelAddress, Packet::lanes> addresses{};
      Packet::Pixels pixels;
      std::size_t count = 0;
      for (int row = tile.top; row < tile.bottom; ++row) {
        for (int column = left; column < lesser(left + block_width, tile.right); ++column) {
          addresses[count] = queue.address(column, row);
          if (pass.open(walker, addresses[count], pixels[count]) != Status::idle) ++count;
        }
      }
      if (count == 0) continue;
      const std::uint32_t stayed = Packet(walker, pixels, count).run(pass.run_quota);
      for (std::size_t i = 0; i < count; ++i) {
        walk_alone(walker, pass, queue, addresses[i], pixels[i], Status::running,
                   (stayed >> i & 1U) != 0 ? 0 : pass.run_quota);
      }
    }
  }
}

}  // namespace

void walk_tiles_for_target(const AnyWalker& any, const Pass& pass, TileQueue& queue) {
  // Local copies tell the compiler that no store to a sample changes them.
  std::visit([&queue, pass](const auto walker) HWY_ATTR { walk(walker, pass, queue); }, any);
}

void run_rows_for_target(const AnyPixelJob& any, int first, int last) {
  std::visit(
      [first, last](const auto job) HWY_ATTR {
        for (int y = first; y < last; ++y) {
          for (int x = 0; x < job.columns(); ++x) job(x, y);
        }
      },
      any);
}

const char* target_name() { return hwy::TargetName(HWY_TARGET); }

}  // namespace escapade::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace escapade {

HWY_EXPORT(walk_tiles_for_target);
HWY_EXPORT(run_rows_for_target);
HWY_EXPORT(target_name);

void walk_tiles(const AnyWalker& walker, const Pass& pass, TileQueue& queue) {
  HWY_DYNAMIC_DISPATCH(walk_tiles_for_target)(walker, pass, queue);
}
void run_rows(const AnyPixelJob& job, int first, int last) {
  HWY_DYNAMIC_DISPATCH(run_rows_for_target)(job, first, last);
}
const char* instruction_set() { return HWY_DYNAMIC_DISPATCH(target_name)(); }

}  // namespace escapade
#endif
