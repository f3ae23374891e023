// Long complex numbers as rows of digits in doubles, on which SIMD multiply-adds are exact.
//
// Digit 0 is the whole part, and each later one is worth 2^-bits of the one before. Digits have either sign and are at
// most about half the base, so a number has no sign of its own, and a carry never runs further than two places.
#pragma once

#include <array>
#include <vector>

namespace escapade {

/// Counts of digits are multiples of this, which is the widest vector.
constexpr int digit_block = 8;

/// Both parts of a number, or of a product that has not been carried. They start as zero.
class Digits {
 public:
  explicit Digits(int size) : size_(size), blocks_(2 * static_cast<std::size_t>(size / digit_block + 1)) {}

  [[nodiscard]] int size() const { return size_; }
  /// A block of zeros lies before each part.
  [[nodiscard]] double* re() { return reinterpret_cast<double*>(blocks_.data() + 1); }
  [[nodiscard]] const double* re() const { return reinterpret_cast<const double*>(blocks_.data() + 1); }
  [[nodiscard]] double* im() { return re() + size_ + digit_block; }
  [[nodiscard]] const double* im() const { return re() + size_ + digit_block; }

 private:
  struct alignas(64) Block {
    std::array<double, digit_block> digits;
  };

  int size_;
  std::vector<Block> blocks_;
};

}  // namespace escapade
