// The levels that fit the palette to a live picture. They follow the view gently, so that colours never jump.
#pragma once

#include <algorithm>

#include "render/engine/sampling/colour_mapper.h"

namespace escapade {

class EasedLevels {
 public:
  [[nodiscard]] const Levels& value() const { return value_; }
  [[nodiscard]] bool are_moving() const { return value_ != target_; }

  void aim(const Levels& target) { target_ = target; }

  /// `now` is on any steady clock.
  void ease(Seconds now) {
    const Seconds elapsed = std::min(now - eased_at_, easing_time / 2);
    eased_at_ = now;
    if (!are_moving()) return;
    const double unit = std::min(spread(value_), spread(target_));
    const double gap = (std::abs(value_[0] - target_[0]) + std::abs(spread(value_) - spread(target_))) / unit;
    // However fast the view changes, the levels never fall further behind than their own spread.
    const double share = std::max(1 - std::exp(-elapsed / easing_time), 1 - 1 / gap);
    value_ = gap < 0.02 ? target_ : blend(value_, target_, share);
  }

 private:
  static constexpr Seconds easing_time{0.07};

  Levels value_{};
  Levels target_{};
  Seconds eased_at_{};
};

}  // namespace escapade
