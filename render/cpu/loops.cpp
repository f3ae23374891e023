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
#include "render/cpu/stride_lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace escapade::HWY_NAMESPACE {
namespace {

/// Calls `take(errand, status)` for each pixel of a tile that needs work.
template <class Walker, class Take>
void open_each(const Walker& walker, const Pass& pass, const TileQueue& queue, Tile tile, const Take& take) {
  for (int row = tile.top; row < tile.bottom; ++row) {
    for (int column = tile.left; column < tile.right; ++column) {
      Errand<Walker> errand{{}, queue.address(column, row), pass.run_quota};
      const Status status = pass.open(walker, errand.at, errand.pixel);
      if (status != Status::idle) take(errand, status);
    }
  }
}

/// The types that a GPU without fast doubles uses. A CPU takes them only to show what that GPU would draw.
template <class Walker>
void walk(const Walker& walker, const Pass& pass, TileQueue& queue) {
  const auto to_the_end = [&](Errand<Walker>& errand, Status status) HWY_ATTR HWY_FLATTEN {
    walk_alone(walker, pass, queue, errand, status, [](const auto&) { return false; });
  };
  for (Tile tile; queue.take(tile);) open_each(walker, pass, queue, tile, to_the_end);
}

template <class Walker>
void walk_in_strides(const Walker& walker, const Pass& pass, TileQueue& queue) {
  StrideLanes<Walker> lanes(walker, pass, queue);
  const auto add = [&](const Errand<Walker>& errand, Status status) HWY_ATTR { lanes.add(errand, status); };
  for (Tile tile; queue.take(tile);) open_each(walker, pass, queue, tile, add);
  lanes.finish();
}

template <Hardware Real>
void walk(const DirectWalker<Real>& walker, const Pass& pass, TileQueue& queue) {
  DirectLanes<Real>(walker, pass, queue).run();
}

template <Hardware Real>
void walk(const DirectWalker<Real, Tracker>& walker, const Pass& pass, TileQueue& queue) {
  walk_in_strides(walker, pass, queue);
}

void walk(const PerturbWalker<double, Tracker>& walker, const Pass& pass, TileQueue& queue) {
  walk_in_strides(walker, pass, queue);
}

/// Neighbours go round the cycle each by itself, then along the reference as a packet, and at last run free in lanes.
void walk(const Packet::Walker& walker, const Pass& pass, TileQueue& queue) {
  using Walker = Packet::Walker;
  constexpr int block_width = Packet::lanes / TileQueue::tile_height;
  StrideLanes<Walker> lanes(walker, pass, queue);
  std::array<Errand<Walker>, Packet::lanes> errands{};
  Packet::Pixels pixels;
  std::size_t count = 0;
  const auto run_packet = [&]() HWY_ATTR {
    if (count == 0) return;
    const std::uint32_t stayed = Packet(walker, pixels, count).run(pass.run_quota);
    for (std::size_t i = 0; i < count; ++i)
      lanes.add({pixels[i], errands[i].at, (stayed >> i & 1U) != 0 ? 0 : pass.run_quota}, Status::running);
    count = 0;
  };
  const auto leave_cycle = [&](Errand<Walker>& errand, Status status) HWY_ATTR HWY_FLATTEN {
    const auto has_left = [&](const Walker::Pixel& pixel) HWY_ATTR { return !walker.is_in_cycle(pixel); };
    return walk_alone(walker, pass, queue, errand, status, has_left);
  };
  const auto gather = [&](Errand<Walker>& errand, Status status) HWY_ATTR {
    if (!leave_cycle(errand, status)) return;
    pixels[count] = errand.pixel;
    errands[count++] = errand;
    if (count == Packet::lanes) run_packet();
  };
  for (Tile tile; queue.take(tile); run_packet()) {
    for (int left = tile.left; left < tile.right; left += block_width)
      open_each(walker, pass, queue, tile.cut_to({left, tile.top, left + block_width, tile.bottom}), gather);
  }
  lanes.finish();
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
