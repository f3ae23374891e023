// Direct iteration in SIMD lanes. Several vectors run untested in flight; a lane that ends is refilled at once, and
// its last run is replayed later together with those of other lanes.

// Highway includes this once for each instruction set.
#if defined(ESCAPADE_DIRECT_LANES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef ESCAPADE_DIRECT_LANES_INL_H
#undef ESCAPADE_DIRECT_LANES_INL_H
#else
#define ESCAPADE_DIRECT_LANES_INL_H
#endif

#include <hwy/highway.h>

#include <array>
#include <bit>

#include "render/cpu/tile_queue.h"

HWY_BEFORE_NAMESPACE();
namespace escapade::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

/// A mask of up to 16 lanes, as bits.
template <class Tag, class Mask>
HWY_INLINE std::uint32_t lane_bits(Tag tag, Mask mask) {
  std::array<std::uint8_t, 8> bytes{};
  hn::StoreMaskBits(tag, mask, bytes.data());
  return hn::MaxLanes(Tag()) > 8 ? bytes[0] | static_cast<std::uint32_t>(bytes[1]) << 8 : bytes[0];
}

template <class Real>
class DirectLanes {
 public:
  using Walker = DirectWalker<Real>;

  DirectLanes(const Walker& walker, const Pass& pass, TileQueue& queue) : walker_(walker), pass_(pass), queue_(queue) {}

  void run() {
    for (std::size_t lane = 0; lane < lanes; ++lane) refill(lane);
    while (live_ != 0) {
      std::uint64_t overshot = 0;
      for (std::uint64_t events = advance(overshot); events != 0; events &= events - 1) {
        const auto lane = static_cast<std::size_t>(std::countr_zero(events));
        if (!handle(lane, (overshot >> lane & 1U) != 0)) refill(lane);
      }
    }
    replay();
  }

 private:
  using Tag = hn::CappedTag<Real, 16>;
  using Vector = hn::Vec<Tag>;
  static constexpr std::size_t width = hn::MaxLanes(Tag());
  /// Enough independent chains to hide the latency of a multiply-add.
  static constexpr std::size_t vectors = width <= 8 ? 6 : 4;
  static constexpr std::size_t lanes = width * vectors;
  /// Looking at the lanes costs about as much as 16 steps, and views that need double have the longer orbits.
  static constexpr int run_length = std::is_same_v<Real, double> ? 32 : 16;
  static constexpr std::int64_t first_landmark = std::is_same_v<Real, double> ? 512 : 128;
  using Row = std::array<Real, lanes>;

  struct Lane {
    PixelAddress at;
    std::int64_t event;  ///< The count at which `runs_` reaches zero.
    std::int64_t stop;   ///< The count at which the quota is used up.
  };

  struct Replay {
    PixelAddress at;
    std::int64_t count;
  };

  static HWY_INLINE void step(Vector& x, Vector& y, Vector cx, Vector cy) {
    const Vector twice_x = hn::Add(x, x);
    x = hn::MulAdd(x, x, hn::NegMulAdd(y, y, cx));
    y = hn::MulAdd(twice_x, y, cy);
  }

  static HWY_INLINE Vector load(const Row& row, std::size_t vector) {
    return hn::Load(Tag(), row.data() + vector * width);
  }
  static HWY_INLINE void store(Vector value, Row& row, std::size_t vector) {
    hn::Store(value, Tag(), row.data() + vector * width);
  }

  /// Runs until some lanes need attention, and returns those. An overshot lane stays where its last run began.
  std::uint64_t advance(std::uint64_t& overshot) {
    const Tag tag;
    for (;;) {
      Vector x[vectors];  // NOLINT(*-avoid-c-arrays)
      Vector y[vectors];  // NOLINT(*-avoid-c-arrays)
      for (std::size_t v = 0; v < vectors; ++v) {
        x[v] = load(x_, v);
        y[v] = load(y_, v);
      }
      for (int i = 0; i < run_length; ++i) {
        for (std::size_t v = 0; v < vectors; ++v) step(x[v], y[v], load(cx_, v), load(cy_, v));
      }
      std::uint64_t events = 0;
      for (std::size_t v = 0; v < vectors; ++v) {
        const auto kept = hn::Le(hn::MulAdd(x[v], x[v], hn::Mul(y[v], y[v])), hn::Set(tag, walker_.run_norm));
        const Vector runs = hn::Sub(load(runs_, v), hn::IfThenElseZero(kept, hn::Set(tag, 1)));
        const auto periodic = hn::And(hn::Eq(x[v], load(landmark_x_, v)), hn::Eq(y[v], load(landmark_y_, v)));
        store(hn::IfThenElse(kept, x[v], load(x_, v)), x_, v);
        store(hn::IfThenElse(kept, y[v], load(y_, v)), y_, v);
        store(runs, runs_, v);
        overshot |= std::uint64_t{lane_bits(tag, hn::Not(kept))} << (v * width);
        events |= std::uint64_t{lane_bits(tag, hn::Or(periodic, hn::Eq(runs, hn::Zero(tag))))} << (v * width);
      }
      events = (events | overshot) & live_;
      if (events != 0) return events;
    }
  }

  [[nodiscard]] HWY_INLINE typename Walker::Pixel pixel_in(std::size_t lane) const {
    return {{{x_[lane], y_[lane]}, {landmark_x_[lane], landmark_y_[lane]}},
            {cx_[lane], cy_[lane]},
            lanes_[lane].event - static_cast<std::int64_t>(runs_[lane]) * run_length};
  }

  /// Says whether the lane goes on with its pixel.
  HWY_INLINE bool handle(std::size_t lane, bool overshot) {
    typename Walker::Pixel pixel = pixel_in(lane);
    const PixelAddress at = lanes_[lane].at;
    if (overshot) {
      if (walker_.run_norm < 0)
        return pass_.close(walker_, at, pixel, Status::stopped) == Status::running && place(lane, pixel);
      defer(at, pixel);
      return false;
    }
    if (pixel.state.z.re == pixel.state.landmark.re && pixel.state.z.im == pixel.state.landmark.im) {
      pass_.store(at, Sample::interior(pixel.count));
      return false;
    }
    if (pixel.count >= first_landmark && ((pixel.count - run_length) ^ pixel.count) > pixel.count - run_length)
      pixel.state.landmark = pixel.state.z;
    return place(lane, pixel);
  }

  /// Puts a running pixel in its lane, unless it is at its limit or quota.
  HWY_INLINE bool place(std::size_t lane, typename Walker::Pixel& pixel) {
    Lane& own = lanes_[lane];
    while (pixel.count > walker_.limit - run_length) {
      if (pass_.close(walker_, own.at, pixel, Status::stopped) == Status::idle) return false;
    }
    if (pixel.count >= own.stop) {
      pass_.pause(walker_, own.at, pixel);
      queue_.note_left_work();
      return false;
    }
    const std::int64_t landmark = greater(first_landmark, std::int64_t{1} << bit_length(pixel.count));
    const std::int64_t runs = lesser<std::int64_t>(
        lesser(lesser(landmark, own.stop) - pixel.count + run_length - 1, walker_.limit - pixel.count) / run_length,
        1 << 22);
    own.event = pixel.count + runs * run_length;
    runs_[lane] = static_cast<Real>(runs);
    x_[lane] = pixel.state.z.re;
    y_[lane] = pixel.state.z.im;
    landmark_x_[lane] = pixel.state.landmark.re;
    landmark_y_[lane] = pixel.state.landmark.im;
    cx_[lane] = pixel.c.re;
    cy_[lane] = pixel.c.im;
    return true;
  }

  HWY_INLINE bool next_address(PixelAddress& at) {
    if (++column_ >= tile_.right) {
      if (++row_ >= tile_.bottom) {
        drained_ = drained_ || !queue_.take(tile_);
        if (drained_) return false;
        row_ = tile_.top;
      }
      column_ = tile_.left;
    }
    at = queue_.address(column_, row_);
    return true;
  }

  HWY_INLINE void refill(std::size_t lane) {
    Lane& own = lanes_[lane];
    while (next_address(own.at)) {
      typename Walker::Pixel pixel{};
      Status status = pass_.open(walker_, own.at, pixel);
      if (status == Status::interior) status = pass_.close(walker_, own.at, pixel, status);
      own.stop = pixel.count + std::int64_t{pass_.run_quota} * run_length;
      if (status != Status::idle && place(lane, pixel)) {
        live_ |= std::uint64_t{1} << lane;
        return;
      }
    }
    live_ &= ~(std::uint64_t{1} << lane);
    x_[lane] = y_[lane] = cx_[lane] = cy_[lane] = 0;
  }

  HWY_INLINE void defer(PixelAddress at, const typename Walker::Pixel& pixel) {
    replays_[waiting_] = {at, pixel.count};
    replay_x_[waiting_] = pixel.state.z.re;
    replay_y_[waiting_] = pixel.state.z.im;
    replay_cx_[waiting_] = pixel.c.re;
    replay_cy_[waiting_] = pixel.c.im;
    if (++waiting_ == lanes) replay();
  }

  /// Finds the exact step at which each deferred pixel escaped.
  void replay() {
    const Tag tag;
    const Vector bailout = hn::Set(tag, walker_.bailout_norm);
    alignas(64) Row steps{};
    alignas(64) Row sizes{};
    for (int i = 0; i <= run_length; ++i) {
      auto any = hn::FirstN(tag, 0);
      for (std::size_t v = 0; v < vectors; ++v) {
        Vector x = load(replay_x_, v);
        Vector y = load(replay_y_, v);
        const auto was_inside = hn::Le(load(sizes, v), bailout);
        const Vector size = hn::IfThenElse(was_inside, hn::MulAdd(x, x, hn::Mul(y, y)), load(sizes, v));
        const auto inside = hn::Le(size, bailout);
        store(size, sizes, v);
        store(hn::Add(load(steps, v), hn::IfThenElseZero(inside, hn::Set(tag, 1))), steps, v);
        step(x, y, load(replay_cx_, v), load(replay_cy_, v));
        store(x, replay_x_, v);
        store(y, replay_y_, v);
        any = hn::Or(any, inside);
      }
      if (hn::AllFalse(tag, any)) break;
    }
    for (std::size_t i = 0; i < waiting_; ++i) {
      pass_.store(replays_[i].at,
                  Sample::escaped(replays_[i].count + static_cast<int>(steps[i]), static_cast<float>(sizes[i])));
    }
    waiting_ = 0;
  }

  alignas(64) Row x_{}, y_{}, cx_{}, cy_{}, landmark_x_{}, landmark_y_{}, runs_{};
  alignas(64) Row replay_x_{}, replay_y_{}, replay_cx_{}, replay_cy_{};
  std::array<Lane, lanes> lanes_{};
  std::array<Replay, lanes> replays_{};
  const Walker walker_;
  const Pass pass_;
  TileQueue& queue_;
  Tile tile_;
  int column_ = 0;
  int row_ = 0;
  bool drained_ = false;
  std::size_t waiting_ = 0;
  std::uint64_t live_ = 0;
};

}  // namespace escapade::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
