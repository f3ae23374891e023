// The terms of a skip beyond the linear ones. With them it holds until delta is about a hundredth of Z, and not a
// ten-millionth.
#pragma once

#include "render/math/numbers/wide.h"

namespace escapade {

/// Of P and Q below. A skip with a Bend is a polynomial of one degree more.
constexpr int bend_degree = 3;

/// A skip takes delta to A delta (1 + P(u, v)) + B d (1 + Q(v)), where u and v are delta and d in the units of its
/// SkipBound. Where it holds, P and Q are so small that a float serves for them.
struct alignas(16) Bend {
  using Term = Complex<float>;

  /// P, Q and their derivatives at one place.
  struct Values {
    Term p;
    Term q;
    Term by_u;    ///< Of u P, by u.
    Term by_v;    ///< Of v Q, by v.
    Term p_by_v;  ///< Of P, by v.
  };

  // P's, by the powers that they go with.
  Term u1, u2, u3;
  Term v1, v2, v3;
  Term u1v1, u1v2, u2v1;
  // Q's.
  Term q1, q2, q3;

  /// For most deep views, where d is far too small to bend anything.
  [[nodiscard]] ESCAPADE_HD Values at(Term u) const { return in_u(u, {}, u1, u2); }

  [[nodiscard]] ESCAPADE_HD Values at(Term u, Term v) const {
    const Term of_one = mul_add(mul_add(v3, v, v2), v, v1);
    const Term of_u = mul_add(u1v2, v, u1v1);
    Values values = in_u(u, of_one * v, mul_add(of_u, v, u1), mul_add(u2v1, v, u2));
    values.q = mul_add(mul_add(q3, v, q2), v, q1) * v;
    values.by_v = mul_add(mul_add(scaled(q3, 4), v, scaled(q2, 3)), v, scaled(q1, 2)) * v;
    values.p_by_v =
        mul_add(mul_add(u2v1, u, mul_add(u1v2, v, of_u)), u, mul_add(mul_add(scaled(v3, 2), v, v2), v, of_one));
    return values;
  }

 private:
  /// For a P of `none` + `first` u + `second` u^2 + u3 u^3.
  [[nodiscard]] ESCAPADE_HD Values in_u(Term u, Term none, Term first, Term second) const {
    const Term from_second = mul_add(u3, u, second);
    const Term from_first = mul_add(from_second, u, first);
    const Term p = mul_add(from_first, u, none);
    const Term slope = mul_add(mul_add(u3, u, from_second), u, from_first);
    return {p, {}, mul_add(slope, u, p), {}, {}};
  }
};

}  // namespace escapade
