// Short power series in two variables, u and v, for the terms of a skip beyond the linear ones.
#pragma once

#include <array>

#include "render/math/perturbation/bend.h"

namespace escapade {

/// Calls `visit(i, j)` for each u^i v^j up to that total degree.
template <int degree, class Visit>
ESCAPADE_HD void for_each_power(const Visit& visit) {
  ESCAPADE_UNROLL
  for (int i = 0; i <= degree; ++i) {
    ESCAPADE_UNROLL
    for (int j = 0; j <= degree - i; ++j) visit(i, j);
  }
}

/// Terms past that total degree are left out. It starts as 0.
template <int degree>
class Series {
 public:
  using Term = Complex<double>;

  static Series one() {
    Series series;
    series.at(0, 0) = {1, 0};
    return series;
  }

  /// Of u^i v^j.
  ESCAPADE_HD Term& at(int i, int j) { return terms_[(i + j) * (i + j + 1) / 2 + j]; }
  [[nodiscard]] ESCAPADE_HD Term at(int i, int j) const { return terms_[(i + j) * (i + j + 1) / 2 + j]; }

  /// The series that takes u and v to what this one takes `u_share` u and `v_share` v to.
  [[nodiscard]] Series shrunk(double u_share, double v_share) const {
    std::array<double, degree + 1> of_u{1};
    std::array<double, degree + 1> of_v{1};
    for (int i = 1; i <= degree; ++i) {
      of_u[i] = of_u[i - 1] * u_share;
      of_v[i] = of_v[i - 1] * v_share;
    }
    Series result;
    for_each_power<degree>([&](int i, int j)
                               ESCAPADE_INLINED { result.at(i, j) = scaled(at(i, j), of_u[i] * of_v[j]); });
    return result;
  }

 private:
  std::array<Term, (degree + 1) * (degree + 2) / 2> terms_{};
};

/// A series in v alone, lowest power first.
using SeriesInV = std::array<Complex<double>, bend_degree + 1>;

/// a b + c.
inline SeriesInV mul_add(const SeriesInV& a, const SeriesInV& b, SeriesInV c) {
  for_each_power<bend_degree>([&](int i, int j) ESCAPADE_INLINED { c[i + j] = mul_add(a[i], b[j], c[i + j]); });
  return c;
}

/// a b, up to `degree`, without any terms of b below `b_from`.
template <int degree, int b_from = 0, int a_degree, int b_degree>
ESCAPADE_HD Series<degree> product_of(const Series<a_degree>& a, const Series<b_degree>& b) {
  Series<degree> product;
  for_each_power<a_degree>([&](int i, int j) ESCAPADE_INLINED {
    for_each_power<b_degree>([&](int k, int l) ESCAPADE_INLINED {
      if (k + l >= b_from && i + j + k + l <= degree)
        product.at(i + k, j + l) = mul_add(a.at(i, j), b.at(k, l), product.at(i + k, j + l));
    });
  });
  return product;
}

}  // namespace escapade
