// Makes a FoldedPower of operations on z that a file lists one by one.
#pragma once

#include "render/io/document.h"

namespace escapade {

class StepBuilder {
 public:
  void fold(bool re, bool im) {
    const bool is_after = power_ > 1;
    // A fold erases an earlier flip of its part.
    if (re) folds_ = (folds_ & ~flip_re) | (is_after ? fold_re : fold_x);
    if (im) folds_ = (folds_ & ~flip_im) | (is_after ? fold_im : fold_y);
  }

  void flip(bool re, bool im) { folds_ ^= (re ? flip_re : 0U) | (im ? flip_im : 0U); }

  /// False if that cannot be one step.
  [[nodiscard]] bool raise(double power) {
    if (power == 1) return true;
    if ((folds_ & (fold_re | fold_im)) != 0) return false;
    // Flips so far move past the power: -z and conj(z) give (-1)^n z^n and conj(z^n).
    const bool negates = (folds_ & flip_re) != 0;
    const bool conjugates = negates != ((folds_ & flip_im) != 0);
    const bool is_negative = negates && std::fmod(power, 2) != 0;
    folds_ &= fold_x | fold_y;
    flip(is_negative, is_negative != conjugates);
    power_ *= power;
    return power > 1;
  }

  [[nodiscard]] FoldedPower formula() const { return import_formula(power_, folds_); }

 private:
  double power_ = 1;
  std::uint32_t folds_ = 0;
};

}  // namespace escapade
