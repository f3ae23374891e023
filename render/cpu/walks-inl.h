// The loop that takes a walker over the tiles of a queue, for each kind of walker.

// Highway includes this once for each instruction set.
#if defined(ESCAPADE_WALKS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef ESCAPADE_WALKS_INL_H
#undef ESCAPADE_WALKS_INL_H
#else
#define ESCAPADE_WALKS_INL_H
#endif

#include "render/cpu/direct_lanes-inl.h"
#include "render/cpu/packet-inl.h"
#include "render/cpu/stride_lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace escapade::HWY_NAMESPACE {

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

/// One pixel at a time.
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

template <Hardware Real, class TrackerType>
void walk(const DirectWalker<Real, TrackerType, Formula>& walker, const Pass& pass, TileQueue& queue) {
  walk_in_strides(walker, pass, queue);
}

template <std::same_as<double> Real>
void walk(const PerturbWalker<Real, Tracker>& walker, const Pass& pass, TileQueue& queue) {
  walk_in_strides(walker, pass, queue);
}

/// Neighbours go round the cycle each by itself, then along the reference as a packet, and at last run free in lanes.
template <class Step>
void walk(const PerturbWalker<double, NoTracker, Step>& walker, const Pass& pass, TileQueue& queue) {
  using Walker = PerturbWalker<double, NoTracker, Step>;
  using Packet = HWY_NAMESPACE::Packet<Step>;
  constexpr int block_width = Packet::lanes / TileQueue::tile_height;
  StrideLanes<Walker> lanes(walker, pass, queue);
  std::array<Errand<Walker>, Packet::lanes> errands{};
  typename Packet::Pixels pixels;
  std::size_t count = 0;
  const auto run_packet = [&]() HWY_ATTR {
    if (count == 0) return;
    const std::uint32_t stayed = Packet(walker, pixels, count).run(pass.run_quota);
    for (std::size_t i = 0; i < count; ++i)
      lanes.add({pixels[i], errands[i].at, (stayed >> i & 1U) != 0 ? 0 : pass.run_quota}, Status::running);
    count = 0;
  };
  const auto leave_cycle = [&](Errand<Walker>& errand, Status status) HWY_ATTR HWY_FLATTEN {
    const auto has_left = [&](const auto& pixel) HWY_ATTR { return !walker.is_in_cycle(pixel); };
    return Walker::is_quadratic ? walk_alone(walker, pass, queue, errand, status, has_left) : status == Status::running;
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

/// Does nothing for a walker of another group.
template <LoopGroup group>
void walk_in_group(const AnyWalker& any, const Pass& pass, TileQueue& queue) {
  // Local copies tell the compiler that no store to a sample changes them.
  std::visit(
      [&queue, pass]<class Walker>(const Walker walker) HWY_ATTR {
        if constexpr (loop_group<Walker> == group) walk(walker, pass, queue);
      },
      any);
}

}  // namespace escapade::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
