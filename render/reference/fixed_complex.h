// The arithmetic of reference orbits: z^2 + c in fixed point, directly on GMP's limbs.
#pragma once

#include <vector>

#include "render/scene/decimal.h"

namespace escapade {

/// Each part is a sign and a magnitude whose top limb is the whole part. A step costs two multiplications and no
/// rounding or normalising, and may use fewer limbs than the number has.
class FixedComplex {
 public:
  FixedComplex(const Point& point, int limbs);

  /// Limbs needed for an absolute error of 2^-bits.
  static int limbs_for(double bits) { return 2 + static_cast<int>(greater(bits, 1.0) / GMP_NUMB_BITS); }

  [[nodiscard]] int limbs() const { return static_cast<int>(re_.limbs.size()); }
  /// z <- z^2 + c in the top `active` limbs, for |z| below 2^31. Both numbers have the same length.
  void step(const FixedComplex& c, int active);
  [[nodiscard]] Wide<double> to_wide() const;
  /// |z|^2 - `value`, rounded only at the end.
  [[nodiscard]] Wide<double> norm_less(double value) const;

 private:
  struct Part {
    std::vector<mp_limb_t> limbs;
    bool negative = false;
  };

  static Part part_from(const Decimal& value, int limbs);
  static void set_sum(Part& result, const mp_limb_t* product, bool negative, const Part& addend, int active);

  Part re_;
  Part im_;
  int active_;  ///< Limbs below the top `active_` are zero.
  std::vector<mp_limb_t> scratch_;
};

}  // namespace escapade
