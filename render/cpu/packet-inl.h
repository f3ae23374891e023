// Perturbed iteration of a block of neighbouring pixels in SIMD lanes.
//
// The pixels share one place on the reference and one exponent, so a table search serves them all and nothing is
// gathered. They rebase together, and only when one of them has to: double has bits to spare for both. A pixel
// leaves the packet, for the scalar walker to finish, when it escapes, looks interior, can run free, or would lose
// too many bits.

// Highway includes this once for each instruction set.
#if defined(ESCAPADE_PACKET_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef ESCAPADE_PACKET_INL_H
#undef ESCAPADE_PACKET_INL_H
#else
#define ESCAPADE_PACKET_INL_H
#endif

#include "render/cpu/direct_lanes-inl.h"
#include "render/cpu/doubles.h"

HWY_BEFORE_NAMESPACE();
namespace escapade::HWY_NAMESPACE {

template <class Step>
class Packet {
 public:
  using Walker = PerturbWalker<double, NoTracker, Step>;
  static constexpr int lanes = 16;
  using Pixels = std::array<typename Walker::Pixel, lanes>;

  /// Takes in those of the first `count` pixels that are in step with the first.
  Packet(const Walker& walker, Pixels& pixels, std::size_t count)
      : walker_(walker), pixels_(pixels), index_(pixels[0].state.index) {
    const auto in_step = [&](std::size_t i) {
      return pixels[i].state.index == index_ && walker.strides_for(pixels[i]) == 0;
    };
    for (std::size_t i = 0; i < count; ++i)
      exponent_ = in_step(i) ? greater(exponent_, pixels[i].state.exponent) : exponent_;
    for (std::size_t i = 0; i < count; ++i) {
      const auto& state = pixels[i].state;
      if (!in_step(i) || state.exponent < exponent_ - 100) continue;
      const Complex<double> w = scaled(state.delta, power_of_two<double>(state.exponent - exponent_));
      wx_[i] = w.re;
      wy_[i] = w.im;
      dx_[i] = pixels[i].offset.re;
      dy_[i] = pixels[i].offset.im;
      gain_[i] = state.gain.mantissa;
      gain_exponent_[i] = state.gain.exponent;
      alive_[i] = 1;
      latest_count_ = greater(latest_count_, pixels[i].count);
      live_ |= 1U << i;
    }
  }

  /// Advances the pixels, and returns the mask of those that used up the quota.
  std::uint32_t run(std::uint32_t quota) {
    for (; quota > 0 && std::popcount(live_) > 1 && room() > 0; --quota) {
      const Skip<double>* const skip = walker_.find_skip(index_, exponent_, room());
      // The scalar walker knows how to test for escape there, to leave a gap, and to begin whole periods.
      if (walker_.table.graze_at(index_) != nullptr || (skip == nullptr && walker_.table.is_gap(index_)) ||
          nears_periods())
        break;
      if (skip != nullptr) {
        apply(skip);
      } else {
        if (!run_plain()) step_wide();
        settle_gains();
      }
      normalise();
    }
    const std::uint32_t stayed = quota == 0 ? live_ : 0;
    release(live_);
    return stayed;
  }

 private:
  using Tag = hn::CappedTag<double, 8>;
  using Vector = hn::Vec<Tag>;
  using Row = std::array<double, lanes>;
  static constexpr std::size_t width = hn::MaxLanes(Tag());
  /// A pixel whose |delta|^2 is this far below |z|^2 would lose 20 bits by rebasing with the others.
  static constexpr double leave_ratio = 0x1p-40;

  /// Gain to spare, so that a pixel does not stop running free at its first pass near 0.
  static constexpr int free_margin = 40;

  struct Pair {
    Vector x;
    Vector y;
  };

  static HWY_INLINE Vector all(double value) { return hn::Set(Tag(), value); }
  static HWY_INLINE Vector load(const Row& row, std::size_t at) { return hn::Load(Tag(), row.data() + at); }
  static HWY_INLINE void store(Vector value, Row& row, std::size_t at) { hn::Store(value, Tag(), row.data() + at); }
  static HWY_INLINE Pair all(Complex<double> z) { return {all(z.re), all(z.im)}; }
  static HWY_INLINE Pair times(Pair z, Vector factor) { return {hn::Mul(z.x, factor), hn::Mul(z.y, factor)}; }
  static HWY_INLINE Pair plus(Pair a, Pair b) { return {hn::Add(a.x, b.x), hn::Add(a.y, b.y)}; }
  static HWY_INLINE Vector size(Pair z) { return hn::MulAdd(z.x, z.x, hn::Mul(z.y, z.y)); }
  static HWY_INLINE Pair multiply_add(Pair a, Pair b, Pair c) {
    return {hn::MulAdd(a.x, b.x, hn::NegMulAdd(a.y, b.y, c.x)), hn::MulAdd(a.x, b.y, hn::MulAdd(a.y, b.x, c.y))};
  }
  static HWY_INLINE double power(std::int32_t exponent) { return power_of_two<double>(exponent); }

  [[nodiscard]] HWY_INLINE Pair w(std::size_t at) const { return {load(wx_, at), load(wy_, at)}; }
  [[nodiscard]] HWY_INLINE Pair d(std::size_t at) const { return {load(dx_, at), load(dy_, at)}; }
  HWY_INLINE void set_w(Pair value, std::size_t at) {
    store(value.x, wx_, at);
    store(value.y, wy_, at);
  }

  /// Rebasing waits until |z|^2 is down to this share of |delta|^2, which costs 6 bits.
  [[nodiscard]] double rebase_ratio() const {
    if constexpr (Walker::is_quadratic) {
      return 0x1p-12;
    } else {
      return std::pow(std::exp2(6.0 / (walker_.formula.degree() - 1)) - 1, -2);
    }
  }

  [[nodiscard]] HWY_INLINE std::int64_t room() const { return walker_.limit - latest_count_ - steps_; }

  [[nodiscard]] HWY_INLINE bool nears_periods() const {
    if (walker_.set != SetKind::julia || walker_.period_map.period == 0) return false;
    const Wide<double> point = walker_.table.point_at(index_);
    return walker_.period_map.holds(point) &&
           greater(point.exponent, exponent_) + exponent_ >= walker_.period_map.least_spread;
  }

  /// Hands pixels back. An empty lane has delta = d = 0, so it follows the reference and disturbs nothing.
  void release(std::uint32_t mask) {
    for (mask &= live_, live_ &= ~mask; mask != 0; mask &= mask - 1) {
      const auto i = static_cast<std::size_t>(std::countr_zero(mask));
      const Wide<double> delta = normalised(Complex<double>{wx_[i], wy_[i]}, exponent_);
      Gain gain{shared_gain_.mantissa,
                static_cast<std::int32_t>(std::clamp<double>(gain_exponent_[i], zero_exponent, -zero_exponent))};
      gain.multiply(gain_[i], shared_gain_.exponent);
      pixels_[i].state = {delta.mantissa, delta.exponent, index_, gain};
      pixels_[i].count += steps_;
      wx_[i] = wy_[i] = dx_[i] = dy_[i] = alive_[i] = 0;
    }
  }

  /// Brings the largest lane to between 1 and 2, and lets go of any that is in danger of underflow.
  HWY_INLINE void normalise() {
    Vector largest = all(0);
    Vector smallest = all(1);
    for (std::size_t at = 0; at < lanes; at += width) {
      const Vector part = hn::Max(hn::Abs(load(wx_, at)), hn::Abs(load(wy_, at)));
      largest = hn::Max(largest, part);
      smallest = hn::Min(smallest, hn::Add(part, hn::Sub(all(1), load(alive_, at))));
    }
    const int shift = exponent_of(hn::GetLane(hn::MaxOfLanes(Tag(), largest)));
    if (!hn::AllFalse(Tag(), hn::Lt(smallest, all(0x1p-200)))) {
      std::uint32_t tiny = 0;
      for (std::size_t i = 0; i < lanes; ++i) tiny |= (std::abs(wx_[i]) + std::abs(wy_[i]) < 0x1p-199 ? 1U : 0U) << i;
      release(tiny);
    }
    const Vector factor = all(power(-shift));
    for (std::size_t at = 0; at < lanes; at += width) set_w(times(w(at), factor), at);
    exponent_ = greater(exponent_ + shift, zero_exponent);
  }

  /// As SkipMove does it: changes delta, and gives a d, so that the skip's linear terms do all that it does.
  HWY_INLINE Pair bend(const Bend& terms, SkipBound unit, bool bends_by_offset, std::size_t at) {
    const auto of = [](Bend::Term term) HWY_ATTR { return all(complex_from<double>(term)); };
    const Pair zero{all(0), all(0)};
    const Pair u = times(w(at), all(power(exponent_ - unit.delta)));
    Pair offset = d(at);
    Pair none{all(1), all(0)};
    Pair first = of(terms.u1);
    Pair second = of(terms.u2);
    if (bends_by_offset) {
      const Pair v = times(offset, all(power(walker_.offset_exponent - unit.offset)));
      const auto cubic = [&](Bend::Term a, Bend::Term b, Bend::Term c, Pair rest) HWY_ATTR {
        return multiply_add(multiply_add(multiply_add(of(c), v, of(b)), v, of(a)), v, rest);
      };
      offset = multiply_add(offset, cubic(terms.q1, terms.q2, terms.q3, none), zero);
      none = cubic(terms.v1, terms.v2, terms.v3, none);
      first = multiply_add(multiply_add(of(terms.u1v2), v, of(terms.u1v1)), v, first);
      second = multiply_add(of(terms.u2v1), v, second);
    }
    const Pair from_second = multiply_add(of(terms.u3), u, second);
    const Pair from_first = multiply_add(from_second, u, first);
    const Pair factor = multiply_add(from_first, u, none);
    const Pair slope = multiply_add(multiply_add(of(terms.u3), u, from_second), u, from_first);
    store(hn::Mul(load(gain_, at), size(multiply_add(slope, u, factor))), gain_, at);
    set_w(multiply_add(w(at), factor, zero), at);
    return offset;
  }

  HWY_INLINE void apply(const Skip<double>* entry) {
    const Skip<double>& skip = *entry;
    const std::ptrdiff_t number = entry - walker_.table.skips;
    const SkipBound unit = walker_.table.bounds[number];
    const bool bends_by_offset = walker_.offset_exponent + walker_.tolerance_bits >= unit.offset;
    const bool bends = bends_by_offset || exponent_ + walker_.tolerance_bits >= unit.delta;
    std::array<Pair, lanes / width> offsets{};
    for (std::size_t at = 0; at < lanes; at += width)
      offsets[at / width] = bends ? bend(walker_.table.bends[number], unit, bends_by_offset, at) : d(at);
    const std::int32_t first = skip.a_exponent + exponent_;
    const std::int32_t second = skip.b_exponent + walker_.offset_exponent;
    exponent_ = greater(first, second);
    const Pair a = all(scaled(skip.a, power(first - exponent_)));
    const Pair b = all(scaled(skip.b, power(second - exponent_)));
    if constexpr (Walker::is_quadratic) {
      for (std::size_t at = 0; at < lanes; at += width)
        set_w(multiply_add(a, w(at), multiply_add(b, offsets[at / width], {all(0), all(0)})), at);
    } else {
      const Twist<double>& twist = walker_.table.twists[number];
      const Pair b_im = all(scaled(twist.b_im, power(second - exponent_)));
      for (std::size_t at = 0; at < lanes; at += width) {
        const Pair delta{w(at).x, twist.reflects ? hn::Neg(w(at).y) : w(at).y};
        const Pair offset = offsets[at / width];
        set_w(multiply_add(a, delta, plus(times(b, offset.x), times(b_im, offset.y))), at);
      }
    }
    shared_gain_.multiply(norm(skip.a), 2 * skip.a_exponent);
    index_ += skip.points;
    steps_ += skip.length;
  }

  /// Deals with escapes and rebasing at z = point + w scale, in units of 2^unit. Says whether the packet rebased.
  bool attend(Complex<double> point, double scale, std::int32_t unit) {
    const Tag tag;
    const Vector bailout = all(walker_.most_plain_norm * power(lesser(-2 * unit, 900)));
    std::uint32_t escaped = 0;
    std::uint32_t needy = 0;
    std::uint32_t fragile = 0;
    for (std::size_t at = 0; at < lanes; at += width) {
      const Pair small = times(w(at), all(scale));
      const Vector z_size = size(plus(all(point), small));
      escaped |= lane_bits(tag, hn::Not(hn::Le(z_size, bailout))) << at;
      needy |= lane_bits(tag, hn::Lt(z_size, hn::Mul(size(small), all(rebase_ratio_)))) << at;
      fragile |= lane_bits(tag, hn::Lt(size(small), hn::Mul(z_size, all(leave_ratio)))) << at;
    }
    release(escaped);
    if (!walker_.table.is_end(index_)) {
      if ((needy & live_) == 0) return false;
      release(fragile);
    }
    for (std::size_t at = 0; at < lanes; at += width)
      set_w(times(plus(all(point), times(w(at), all(scale))), load(alive_, at)), at);
    exponent_ = unit;
    index_ = 0;
    return true;
  }

  /// Plain steps while the reference is in double's range. False if not even one was possible.
  HWY_INLINE bool run_plain() {
    if (walker_.offset_exponent - exponent_ > 20) return false;
    auto most = static_cast<int>(lesser<std::int64_t>(room(), 2 * std::int64_t{Walker::run_length}));
    if (walker_.may_skip(exponent_)) most = lesser(most, walker_.table.steps_to_next_start(index_));
    if constexpr (!Walker::is_quadratic) most = lesser(most, greater(32 / walker_.formula.degree(), 2));
    const Vector bailout = all(walker_.most_plain_norm);
    double scale = power(exponent_);
    double d_scale = power(walker_.offset_exponent - exponent_);
    int steps = 0;
    for (; steps < most; ++steps) {
      Complex<double> point = walker_.table.points[index_];
      if (!(norm(point) >= walker_.least_plain_norm)) break;
      if constexpr (!Walker::is_quadratic) {
        if (walker_.needs_margins(point, index_, exponent_)) break;
      }
      auto trouble = hn::FirstN(Tag(), walker_.table.is_end(index_) ? 1 : 0);
      for (std::size_t at = 0; at < lanes; at += width) {
        const Pair small = times(w(at), all(scale));
        const Vector z_size = size(plus(all(point), small));
        trouble =
            hn::Or(trouble, hn::Or(hn::Gt(z_size, bailout), hn::Lt(z_size, hn::Mul(size(small), all(rebase_ratio_)))));
      }
      if (HWY_UNLIKELY(!hn::AllFalse(Tag(), trouble)) && attend(point, scale, 0)) {
        point = {};
        scale = 1;
        d_scale = power(walker_.offset_exponent);
        most = lesser(most, steps + 5);
      }
      for (std::size_t at = 0; at < lanes; at += width) step_plain(point, scale, times(d(at), all(d_scale)), at);
      shared_gain_.exponent += Step::gain_exponent;
      ++index_;
      ++steps_;
    }
    return steps > 0;
  }

  HWY_INLINE void step_plain(Complex<double> point, double scale, Pair offset, std::size_t at) {
    const Pair z = plus(all(point), times(w(at), all(scale)));
    if constexpr (Walker::is_quadratic) {
      store(hn::Mul(load(gain_, at), size(z)), gain_, at);
      set_w(multiply_add(plus(all(point), z), w(at), offset), at);
    } else {
      using Lanes = Doubles<width>;
      const auto each = [](Complex<double> value)
                            HWY_ATTR { return Complex<Lanes>{Lanes::all(value.re), Lanes::all(value.im)}; };
      const auto of = [](Pair value)
                          HWY_ATTR { return Complex<Lanes>{bits_as<Lanes>(value.x), bits_as<Lanes>(value.y)}; };
      const FoldedPower& formula = walker_.formula;
      const Complex<Lanes> next =
          formula.perturb(StagedOffset<Lanes, double>{each(point), each(walker_.power_at(index_)), of(w(at)), scale,
                                                      power(lesser(-exponent_, Walker::fold_range))},
                          of(offset));
      store(hn::Mul(load(gain_, at), vector_of(formula.gain(bits_as<Lanes>(size(z))))), gain_, at);
      set_w({vector_of(next.re), vector_of(next.im)}, at);
    }
  }

  static HWY_INLINE Vector vector_of(Doubles<width> value) {
    return hn::LoadU(Tag(), reinterpret_cast<const double*>(&value));
  }

  /// Each lane by the scalar code, from a point that is 0 if the packet has just rebased.
  void step_each(Wide<double> point) {
    std::array<Wide<double>, lanes> next{};
    std::int32_t largest = zero_exponent;
    for (std::uint32_t mask = live_; mask != 0; mask &= mask - 1) {
      const auto i = static_cast<std::size_t>(std::countr_zero(mask));
      const Wide<double> delta = normalised(Complex<double>{wx_[i], wy_[i]}, exponent_);
      const Wide<double> slope = walker_.formula.slope(point + delta).factor;
      gain_[i] *= norm(slope.mantissa);
      gain_exponent_[i] += 2.0 * slope.exponent;
      next[i] = FoldedPower::perturb(walker_.formula, point, walker_.margins_at(index_), delta,
                                     Wide<double>{{dx_[i], dy_[i]}, walker_.offset_exponent});
      largest = greater(largest, next[i].exponent);
    }
    exponent_ = largest;
    ++index_;
    ++steps_;
    for (std::size_t i = 0; i < lanes; ++i) {
      const Complex<double> w = scaled(next[i].mantissa, power(next[i].exponent - largest));
      wx_[i] = w.re;
      wy_[i] = w.im;
    }
  }

  /// One step where the reference is near 0, in units of the larger of it and delta.
  void step_wide() {
    const Wide<double> reference = walker_.table.point_at(index_);
    const std::int32_t unit = greater(reference.exponent, exponent_);
    Complex<double> point = scaled(reference.mantissa, power(reference.exponent - unit));
    double scale = power(exponent_ - unit);
    const bool has_rebased = attend(point, scale, unit);
    if constexpr (!Walker::is_quadratic) {
      step_each(has_rebased ? Wide<double>{} : reference);
      return;
    }
    if (has_rebased) {
      point = {};
      scale = 1;
    }
    const std::int32_t first = unit + exponent_;
    exponent_ = greater(first, walker_.offset_exponent);
    for (std::size_t at = 0; at < lanes; at += width) {
      const Pair z = plus(all(point), times(w(at), all(scale)));
      store(hn::Mul(load(gain_, at), size(z)), gain_, at);
      set_w(multiply_add(times(plus(all(point), z), all(power(first - exponent_))), w(at),
                         times(d(at), all(power(walker_.offset_exponent - exponent_)))),
            at);
    }
    shared_gain_.multiply(1.0, 2 * unit + 2);
    ++index_;
    ++steps_;
  }

  /// Moves each lane's gain, and the shared one, into the lane's exponent, and lets go of pixels that look interior
  /// or can run free.
  HWY_INLINE void settle_gains() {
    const hn::RebindToUnsigned<Tag> bits;
    const Vector ceiling = all(walker_.forgets_growth() ? 0 : -zero_exponent);
    const Vector floor = all(walker_.gain_floor - 4 * bit_length(latest_count_ + steps_) - 2);
    // A packet that is still well filled is as quick as free runs, and is not held up by dips as they are.
    const bool may_free = FreeRuns<typename Walker::View>::are_possible && exponent_ > walker_.free_exponent + 2 &&
                          std::popcount(live_) <= lanes / 2;
    const Vector free = all(may_free ? walker_.free_gain + free_margin : 0x1p40);
    std::uint32_t leaving = 0;
    for (std::size_t at = 0; at < lanes; at += width) {
      const auto gain = hn::BitCast(
          bits, hn::Min(hn::Max(hn::Mul(load(gain_, at), all(shared_gain_.mantissa)), all(0x1p-1000)), all(0x1p1000)));
      // The exponent field, as the low bits of 2^52.
      const Vector field = hn::BitCast(Tag(), hn::Or(hn::ShiftRight<52>(gain), hn::BitCast(bits, all(0x1p52))));
      const Vector exponent = hn::Min(
          hn::Add(hn::Sub(field, all(0x1p52)), hn::Add(load(gain_exponent_, at), all(shared_gain_.exponent - 1023))),
          ceiling);
      store(hn::BitCast(Tag(), hn::Or(hn::And(gain, hn::Set(bits, (1ULL << 52) - 1)), hn::BitCast(bits, all(1)))),
            gain_, at);
      store(exponent, gain_exponent_, at);
      leaving |= lane_bits(Tag(), hn::Or(hn::Lt(exponent, floor), hn::Ge(exponent, free))) << at;
    }
    shared_gain_ = {};
    if ((leaving & live_) != 0) release(leaving);
  }

  alignas(64) Row wx_{}, wy_{}, dx_{}, dy_{}, gain_{}, gain_exponent_{}, alive_{};
  const Walker& walker_;
  Pixels& pixels_;
  double rebase_ratio_ = rebase_ratio();
  std::uint32_t live_ = 0;
  std::uint32_t index_;
  std::int64_t latest_count_ = 0;  ///< When the packet was made. Pixels that have taken whole periods differ in theirs.
  std::int64_t steps_ = 0;
  std::int32_t exponent_ = zero_exponent;
  Gain shared_gain_;
};

}  // namespace escapade::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
