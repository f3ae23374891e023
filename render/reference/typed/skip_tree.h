// Joins the linear steps of a typed reference's rows, two by two, into skips.
#pragma once

#include <vector>

#include "render/math/typed/tracker.h"
#include "render/reference/typed/linear_maps.h"

namespace escapade {

class SkipTree {
 public:
  struct Skip {
    LinearStretch stretch;
    /// It is linear to 2^-t for offsets of z and of c that are t below these.
    double log2_z_radius;
    double log2_c_radius;
    Marks trace;
  };

  SkipTree(const Patterns& patterns, Complex<float> c, bool reads_prev)
      : patterns_(patterns), c_(c), reads_prev_(reads_prev) {}

  /// For the next row. A radius of 0 lets no skip pass it.
  void add(const Slopes<double>& slopes, Wide<double> radius, Wide<double> point);

  /// From least_skip_level up.
  [[nodiscard]] const std::vector<std::vector<Skip>>& levels() const { return levels_; }

 private:
  [[nodiscard]] Skip joined(const Skip& first, const Skip& second, std::uint32_t second_length) const;

  Patterns patterns_;
  Complex<float> c_;
  bool reads_prev_;
  Trail trail_{};
  std::uint32_t rows_ = 0;
  std::vector<Skip> halves_;  ///< That wait for their second halves, the longest first.
  std::vector<std::vector<Skip>> levels_;
};

}  // namespace escapade
