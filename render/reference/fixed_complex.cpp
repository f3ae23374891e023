#include "render/reference/fixed_complex.h"

#include <algorithm>

namespace escapade {
namespace {

static_assert(GMP_NUMB_BITS == 64);

/// Writes |a - b|, and says whether b was the larger.
bool subtract_magnitudes(mp_limb_t* result, const mp_limb_t* a, const mp_limb_t* b, mp_size_t size) {
  const bool swapped = mpn_cmp(a, b, size) < 0;
  mpn_sub_n(result, swapped ? b : a, swapped ? a : b, size);
  return swapped;
}

/// The product of two numbers of `size` limbs, right from limb size - 1 upwards but for a few units in that limb.
/// Between the sizes below, leaving out the partial products under that limb beats GMP's full product.
void multiply_high(mp_limb_t* product, const mp_limb_t* a, const mp_limb_t* b, mp_size_t size) {
  if (size < 14 || size > 72) {
    mpn_mul_n(product, a, b, size);
    return;
  }
  mp_limb_t* const base = product + size - 2;
  base[2] = mpn_mul_1(base, a + size - 2, 2, b[0]);
  for (mp_size_t row = 1; row < size - 1; ++row)
    base[row + 2] = mpn_addmul_1(base, a + size - 2 - row, row + 2, b[row]);
  base[size + 1] = mpn_addmul_1(base + 1, a, size, b[size - 1]);
}

}  // namespace

FixedComplex::FixedComplex(const Point& point, int limbs)
    : re_(part_from(point.re, limbs)),
      im_(part_from(point.im, limbs)),
      active_(limbs),
      scratch_(6 * static_cast<std::size_t>(limbs)) {}

FixedComplex::Part FixedComplex::part_from(const Decimal& value, int limbs) {
  BigFloat binary = value.to_big(long{GMP_NUMB_BITS} * limbs);
  mpfr_mul_2si(binary.get(), binary.get(), long{GMP_NUMB_BITS} * (limbs - 1), MPFR_RNDN);
  mpz_class whole;
  mpfr_get_z(whole.get_mpz_t(), binary.get(), MPFR_RNDN);
  Part part{std::vector<mp_limb_t>(static_cast<std::size_t>(limbs)), value.sign() < 0};
  for (int i = 0; i < limbs; ++i) part.limbs[static_cast<std::size_t>(i)] = mpz_getlimbn(whole.get_mpz_t(), i);
  return part;
}

void FixedComplex::set_sum(Part& result, const mp_limb_t* product, bool negative, const Part& addend, int active) {
  const std::ptrdiff_t unused = std::ssize(result.limbs) - active;
  mp_limb_t* const sum = result.limbs.data() + unused;
  result.negative = negative;
  if (negative == addend.negative) {
    mpn_add_n(sum, product, addend.limbs.data() + unused, active);
  } else if (subtract_magnitudes(sum, product, addend.limbs.data() + unused, active)) {
    result.negative = !negative;
  }
}

void FixedComplex::step(const FixedComplex& c, int active) {
  // Only the result may be cut to `active` limbs; z is read whole.
  const int size = std::max(active, active_);
  const mp_limb_t* const x = re_.limbs.data() + (limbs() - size);
  const mp_limb_t* const y = im_.limbs.data() + (limbs() - size);
  mp_limb_t* const sum = scratch_.data();
  mp_limb_t* const difference = sum + size;
  mp_limb_t* const real = difference + size;
  mp_limb_t* const imaginary = real + 2 * static_cast<std::ptrdiff_t>(size);

  mpn_add_n(sum, x, y, size);
  const bool real_negative = subtract_magnitudes(difference, x, y, size);
  multiply_high(real, sum, difference, size);
  mpn_add_n(sum, x, x, size);
  multiply_high(imaginary, sum, y, size);

  const bool imaginary_negative = re_.negative != im_.negative;
  const int first = 2 * size - 1 - active;
  set_sum(re_, real + first, real_negative, c.re_, active);
  set_sum(im_, imaginary + first, imaginary_negative, c.im_, active);
  for (Part* part : {&re_, &im_}) std::fill(part->limbs.end() - size, part->limbs.end() - active, 0);
  active_ = active;
}

Wide<double> FixedComplex::norm_less(double value) const {
  const auto square = [](const Part& part) {
    mpz_class whole;
    mpz_import(whole.get_mpz_t(), part.limbs.size(), -1, sizeof(mp_limb_t), 0, 0, part.limbs.data());
    return mpz_class(whole * whole);
  };
  const mpz_class sum = square(re_) + square(im_);
  BigFloat result(2L * GMP_NUMB_BITS * limbs());
  mpfr_set_z_2exp(result.get(), sum.get_mpz_t(), -2L * GMP_NUMB_BITS * (limbs() - 1), MPFR_RNDN);
  mpfr_sub_d(result.get(), result.get(), value, MPFR_RNDN);
  return result.to_wide();
}

Wide<double> FixedComplex::to_wide() const {
  auto top = static_cast<std::size_t>(limbs() - 1);
  while (top > 1 && (re_.limbs[top] | im_.limbs[top]) == 0) --top;
  const auto leading_limbs = [top](const Part& part) {
    const double value = static_cast<double>(part.limbs[top]) + static_cast<double>(part.limbs[top - 1]) * 0x1p-64;
    return part.negative ? -value : value;
  };
  return normalised(Complex<double>{leading_limbs(re_), leading_limbs(im_)},
                    GMP_NUMB_BITS * (static_cast<int>(top) + 1 - limbs()));
}

}  // namespace escapade
