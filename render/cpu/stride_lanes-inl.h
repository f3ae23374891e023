// Any walker's plain stretches in SIMD lanes. The walker's own scalar code does all the rest, and a lane whose pixel
// ends is refilled at once.
//
// The walker has a Stride, which is all that a pixel needs for such a stretch, in numbers of one type; and
// - `strides_for(pixel)`: how many strides the pixel may take now, if any;
// - `stride_of(pixel)`, and `end_strides(pixel, stride, count)` to put it back;
// - `take_stride(formula, stride)`, which has no branches, so that the compiler can make a vector of it. If it refuses,
//   the stride is as it was and the pixel counts as stopped;
// - `is_due(stride)`: whether it must be put back now.

// Highway includes this once for each instruction set.
#if defined(ESCAPADE_STRIDE_LANES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef ESCAPADE_STRIDE_LANES_INL_H
#undef ESCAPADE_STRIDE_LANES_INL_H
#else
#define ESCAPADE_STRIDE_LANES_INL_H
#endif

#include "render/cpu/direct_lanes-inl.h"
#include "render/cpu/power_strides-inl.h"

HWY_BEFORE_NAMESPACE();
namespace escapade::HWY_NAMESPACE {

template <class Walker>
class StrideLanes {
 public:
  StrideLanes(const Walker& walker, const Pass& pass, TileQueue& queue) : walker_(walker), pass_(pass), queue_(queue) {}

  /// Returns when there is a free lane for the next.
  void add(const Errand<Walker>& errand, Status status) {
    const auto lane = static_cast<std::size_t>(std::countr_one(live_));
    errands_[lane] = errand;
    place(lane, status);
    while (live_ == all_lanes) advance();
  }

  void finish() {
    while (live_ != 0) advance();
  }

 private:
  using Stride = typename Walker::Stride;
  using Real = typename Walker::Real;
  using Words = std::array<Real, sizeof(Stride) / sizeof(Real)>;
  using Tag = hn::CappedTag<Real, 16>;
  static constexpr std::size_t width = hn::MaxLanes(Tag());
  static constexpr std::size_t lanes = width < 4 ? 8 : 2 * width;
  static constexpr std::uint64_t all_lanes = (std::uint64_t{1} << lanes) - 1;
  /// A float counts these exactly.
  static constexpr std::int64_t most_strides = 1 << 22;
  using Row = std::array<Real, lanes>;

  [[nodiscard]] HWY_INLINE Stride load(std::size_t lane) const {
    Words words{};
    ESCAPADE_UNROLL
    for (std::size_t i = 0; i < words.size(); ++i) words[i] = rows_[i][lane];
    return bits_as<Stride>(words);
  }

  HWY_INLINE void store(const Stride& stride, std::size_t lane) {
    const auto words = bits_as<Words>(stride);
    ESCAPADE_UNROLL
    for (std::size_t i = 0; i < words.size(); ++i) rows_[i][lane] = words[i];
  }

  HWY_NOINLINE HWY_FLATTEN void place(std::size_t lane, Status status) {
    Errand<Walker>& errand = errands_[lane];
    const auto can_stride = [this](const auto& pixel) HWY_ATTR { return walker_.strides_for(pixel) > 0; };
    if (!walk_alone(walker_, pass_, queue_, errand, status, can_stride)) {
      live_ &= ~(std::uint64_t{1} << lane);
      return;
    }
    live_ |= std::uint64_t{1} << lane;
    allowed_[lane] = static_cast<Real>(std::min({walker_.strides_for(errand.pixel), errand.quota, most_strides}));
    taken_[lane] = 0;
    store(walker_.stride_of(errand.pixel), lane);
  }

  /// Strides until some lanes need attention, and returns those.
  template <ChannelLoop kind>
  HWY_NOINLINE HWY_FLATTEN std::uint64_t stride() {
    if constexpr (std::is_same_v<Walker, DirectWalker<Real, NoTracker, FoldedPower>>) {
      if (walker_.formula.degree() != 2) return stride_by_power();
    }
    if constexpr (kind == ChannelLoop::none) {
      return walker_.formula.specialised([this](const auto& known) HWY_ATTR { return stride_by<kind>(known); });
    } else {
      return stride_by<kind>(walker_.formula);
    }
  }

  template <ChannelLoop kind, class Step>
  HWY_INLINE std::uint64_t stride_by(const Step formula) {
    for (;;) {
      // The general loop asks questions at each step, which would keep it out of vectors. So each pattern goes ahead
      // in a loop of its own.
      constexpr bool is_general = kind == ChannelLoop::general;
      if constexpr (is_general) follow_patterns();
      for (std::size_t lane = 0; lane < lanes; ++lane) {
        Stride own = load(lane);
        const bool went = walker_.template take_stride<is_general ? ChannelLoop::derivative : kind>(formula, own);
        if constexpr (is_general) {
          ESCAPADE_UNROLL
          for (std::size_t i = 0; i < marks_.size(); ++i)
            own.tracked.numbers[i] = went ? marks_[i][lane] : own.tracked.numbers[i];
        }
        store(own, lane);
        went_[lane] = went ? 1 : 0;
        count_stride(own, lane);
      }
      if (const std::uint64_t events = needy_lanes(); events != 0) return events;
    }
  }

  /// Puts into `marks_` what they would be after a stride.
  HWY_NOINLINE HWY_FLATTEN void follow_patterns() {
    for (int slot = 0; slot < most_patterns; ++slot) {
      walker_.channel_settings.patterns.slots[slot].with_known_kind([this, slot]<class Kind>(Kind)
                                                                        HWY_ATTR { follow<Kind::value>(slot); });
    }
  }

  template <PatternKind kind>
  HWY_INLINE void follow(int slot) {
    constexpr std::size_t z_row = offsetof(Stride, z) / sizeof(Real);
    constexpr std::size_t c_row = offsetof(Stride, c) / sizeof(Real);
    constexpr std::size_t marks_row =
        (offsetof(Stride, tracked) + offsetof(decltype(Stride::tracked), numbers)) / sizeof(Real);
    const Patterns& patterns = walker_.channel_settings.patterns;
    const Pattern pattern = patterns.slots[slot];
    Row re = rows_[z_row];
    Row im = rows_[z_row + 1];
    std::array<float, lanes> values{};
    std::array<float, lanes> extras{};
    const std::size_t first = std::size_t{2} * slot;
    std::ranges::copy(rows_[marks_row + first], values.begin());
    std::ranges::copy(rows_[marks_row + first + 1], extras.begin());
    walker_.formula.specialised([&](const auto formula) HWY_ATTR {
      ESCAPADE_NO_UNROLL
      for (int step = 0; step < Walker::stride_length; ++step) {
        ESCAPADE_NO_UNROLL
        for (std::size_t lane = 0; lane < lanes; ++lane) {
          const Complex<Real> z{re[lane], im[lane]};
          const Complex<Real> c{rows_[c_row][lane], rows_[c_row + 1][lane]};
          const Mark mark =
              pattern.next<kind>(formula, patterns.stencil, {values[lane], extras[lane]}, z, complex_from<float>(c));
          const Complex<Real> next = formula.quick_step(z, c);
          values[lane] = mark.value;
          extras[lane] = mark.extra;
          re[lane] = next.re;
          im[lane] = next.im;
        }
      }
    });
    std::ranges::copy(values, marks_[first].begin());
    std::ranges::copy(extras, marks_[first + 1].begin());
  }

  HWY_INLINE std::uint64_t stride_by_power() {
    static_assert(offsetof(Stride, z) == 0 && offsetof(Stride, c) == 2 * sizeof(Real));
    for (;;) {
      stride_at_power(Tag(), walker_.formula, Walker::stride_length, walker_.run_norm, rows_, went_);
      for (std::size_t lane = 0; lane < lanes; ++lane) count_stride(load(lane), lane);
      if (const std::uint64_t events = needy_lanes(); events != 0) return events;
    }
  }

  HWY_INLINE void count_stride(const Stride& stride, std::size_t lane) {
    taken_[lane] += went_[lane];
    goes_on_[lane] = (taken_[lane] < allowed_[lane]) & !Walker::is_due(stride) ? went_[lane] : 0;
  }

  [[nodiscard]] HWY_INLINE std::uint64_t needy_lanes() const {
    std::uint64_t events = 0;
    for (std::size_t at = 0; at < lanes; at += width)
      events |= std::uint64_t{lane_bits(Tag(), hn::Eq(hn::Load(Tag(), goes_on_.data() + at), hn::Zero(Tag())))} << at;
    return events & live_;
  }

  void advance() {
    const auto stride_as = [this]<class Kind>(Kind) HWY_ATTR { return stride<Kind::value>(); };
    for (std::uint64_t events = with_known_loop<typename Walker::Tracking>(walker_.channel_settings.loop, stride_as);
         events != 0; events &= events - 1) {
      const auto lane = static_cast<std::size_t>(std::countr_zero(events));
      const auto taken = static_cast<std::int64_t>(taken_[lane]);
      const Status status = walker_.end_strides(errands_[lane].pixel, load(lane), taken);
      errands_[lane].quota -= taken;
      place(lane, status == Status::running && went_[lane] == 0 ? Status::stopped : status);
    }
  }

  alignas(64) std::array<Row, std::tuple_size_v<Words>> rows_{};
  alignas(64) Row allowed_{}, taken_{}, went_{}, goes_on_{};
  alignas(64) std::array<Row, std::size_t{2} * most_patterns> marks_{};
  std::array<Errand<Walker>, lanes> errands_{};
  const Walker walker_;
  const Pass pass_;
  TileQueue& queue_;
  std::uint64_t live_ = 0;
};

}  // namespace escapade::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
