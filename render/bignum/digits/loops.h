// The loops over digits, for the best instruction set at hand. Each works on the first `size` digits.
#pragma once

#include "render/bignum/digits/transform.h"
#include "render/platform/thread_pool.h"

namespace escapade {

struct DigitLoops {
  int lanes;
  int most_short_size;
  /// The square by long multiplication, up to `most_short_size`. `work` holds `size` digits.
  void (*square_short)(const Digits& z, int size, Digits& work, Digits& product);
  /// The square by a transform, whose length `work` holds. Gives the farthest that a digit was from a whole number.
  /// `helpers` may be null.
  double (*square_long)(const Digits& z, int size, const Transform& transform, Digits& work, Digits& product,
                        ThreadPool* helpers);
  /// result <- product + addend, carried. Any of them may be the same.
  void (*carry)(const Digits& product, const Digits& addend, int size, double base, Digits& result);
};

DigitLoops digit_loops();

}  // namespace escapade
