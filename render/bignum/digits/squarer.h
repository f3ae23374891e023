// Squares rows of digits exactly, by the method that suits their length.
#pragma once

#include <map>

#include "render/bignum/digits/loops.h"

namespace escapade {

class Squarer {
 public:
  /// For up to `size` digits of `digit_bits` each.
  Squarer(int size, int digit_bits);

  /// The widest digits whose products, `size` to a sum, a double still holds exactly.
  static int digit_bits_for(int size);

  /// With fewer digits than this, handing them from core to core takes longer than it saves.
  static constexpr int least_shared_size = 4096;
  /// A transform has no more parts.
  static constexpr unsigned most_threads = 7;

  /// The first `size` digits of the square of the first `size` of z, not carried. They last until the next call.
  Digits& square(const Digits& z, int size, ThreadPool* helpers = nullptr);
  /// result <- product + addend, with every digit back in its range.
  void carry(const Digits& product, const Digits& addend, int size, Digits& result) const {
    loops_.carry(product, addend, size, base_, result);
  }

 private:
  void square_in_halves(const Digits& z, int size, const Transform& transform);

  DigitLoops loops_ = digit_loops();
  double base_;
  Digits work_;
  Digits product_;
  std::map<int, Transform> transforms_;  ///< By length.
};

}  // namespace escapade
