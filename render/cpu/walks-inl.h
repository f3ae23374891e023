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

template <class Walker>
HWY_FLATTEN void walk_one_by_one(const Walker& walker, const Pass& pass, TileQueue& queue) {
  walk_each(walker, pass, queue);
}

template <class Walker>
void walk_in_strides(const Walker& walker, const Pass& pass, TileQueue& queue) {
  StrideLanes<Walker> lanes(walker, pass, queue);
  const auto add = [&](const Errand<Walker>& errand, Status status) HWY_ATTR { lanes.add(errand, status); };
  for (Tile tile; queue.take(tile);) open_each(walker, pass, queue, tile, add);
  lanes.finish();
}

/// Neighbours take their whole periods each by itself, then along the reference as a packet, and at last run free in
/// lanes.
template <class Step>
void walk_in_packets(const PerturbWalker<double, NoTracker, Step>& walker, const Pass& pass, TileQueue& queue) {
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
  const auto leave_periods = [&](Errand<Walker>& errand, Status status) HWY_ATTR HWY_FLATTEN {
    const auto has_left = [&](const auto& pixel) HWY_ATTR { return walker.regime_of(pixel) != Regime::whole_periods; };
    return Walker::is_quadratic ? walk_alone(walker, pass, queue, errand, status, has_left) : status == Status::running;
  };
  const auto gather = [&](Errand<Walker>& errand, Status status) HWY_ATTR {
    if (!leave_periods(errand, status)) return;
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

/// An x86 CPU from before AVX2 has no fused multiply-add, and gets SIMD only for plain z^2 + c.
constexpr bool is_old_target = HWY_ARCH_X86 && HWY_TARGET > HWY_AVX2;

/// Does nothing for a walker of another group.
template <LoopGroup group>
void walk_in_group(const WalkJob& job, const Pass& shared_pass, TileQueue& queue) {
  with_walker_type(job.key, [&]<class Walker>(std::type_identity<Walker>) HWY_ATTR {
    constexpr KernelKey key = Walker::key;
    if constexpr (loop_group(key) == group) {
      // Local copies tell the compiler that no store to a sample changes them.
      [[maybe_unused]] const Walker walker = job.as<Walker>();
      const Pass pass = shared_pass;
      if constexpr (has_direct_lanes(key)) {
        DirectLanes<typename Walker::Real>(walker, pass, queue).run();
      } else if constexpr (is_old_target) {
        walk_tiles_plainly(job, pass, queue);
      } else if constexpr (group == LoopGroup::scalar) {
        walk_one_by_one(walker, pass, queue);
      } else if constexpr (key.method == Method::perturbed && key.yield == Yield::counts) {
        walk_in_packets(walker, pass, queue);
      } else {
        walk_in_strides(walker, pass, queue);
      }
    }
  });
}

}  // namespace escapade::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
