#include "render/bignum/digits/squarer.h"

#include <algorithm>
#include <cassert>

namespace escapade {
namespace {

/// Rounding errors are noise. If none of a product's is past this, none has reached 1/2.
constexpr double most_round_off = 0.3;

}  // namespace

Squarer::Squarer(int size, int digit_bits)
    : base_(power_of_two<double>(digit_bits)), work_(Transform::length_for(size)), product_(size) {}

int Squarer::digit_bits_for(int size) { return (51 - bit_length(size - 1)) / 2; }

Digits& Squarer::square(const Digits& z, int size, ThreadPool* helpers) {
  assert(size % digit_block == 0 && size <= product_.size());
  if (size <= loops_.most_short_size) {
    loops_.square_short(z, size, work_, product_);
    return product_;
  }
  const int length = Transform::length_for(size);
  const Transform& transform = transforms_.try_emplace(length, length, loops_.lanes).first->second;
  const bool is_in_range = std::abs(z.re()[0]) + std::abs(z.im()[0]) <= base_;
  if (size < least_shared_size) helpers = nullptr;
  if (!is_in_range || loops_.square_long(z, size, transform, work_, product_, helpers) > most_round_off)
    square_in_halves(z, size, transform);
  return product_;
}

/// Digits that repeat, as those of 0.4 do, add up instead of cancelling, and so does the transform's rounding. With
/// z = u h + l, where h and l have digits of half the bits, the squares of h, l and h + l are safe, and give that of z.
void Squarer::square_in_halves(const Digits& z, int size, const Transform& transform) {
  const double unit = power_of_two<double>(exponent_of(base_) / 2);
  const auto square_of = [&](double of_high, double of_low) {
    const auto mixed = [&](double digit) {
      const double high = std::round(digit / unit);
      return of_high * high + of_low * (digit - high * unit);
    };
    Digits part(size);
    std::transform(z.re(), z.re() + size, part.re(), mixed);
    std::transform(z.im(), z.im() + size, part.im(), mixed);
    loops_.square_long(part, size, transform, work_, part, nullptr);
    return part;
  };
  const Digits high = square_of(1, 0);
  const Digits low = square_of(0, 1);
  const Digits both = square_of(1, 1);
  for (int i = 0; i < size; ++i) {
    product_.re()[i] = (high.re()[i] * unit + (both.re()[i] - high.re()[i] - low.re()[i])) * unit + low.re()[i];
    product_.im()[i] = (high.im()[i] * unit + (both.im()[i] - high.im()[i] - low.im()[i])) * unit + low.im()[i];
  }
}

}  // namespace escapade
