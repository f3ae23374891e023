// The tables of a fast Fourier transform that squares a row of digits.
//
// The digits are the coefficients of a polynomial, which is squared modulo x^length - 1. That is split into 4 to 7
// factors x^n - r, so that the length need not be a power of two. Each x^n - r then splits into x^(n/2) - sqrt(r) and
// x^(n/2) + sqrt(r), and so on, as a tree whose leaves are single numbers.
#pragma once

#include "render/bignum/digits/digits.h"
#include "render/math/numbers/complex.h"

namespace escapade {

struct Transform {
  /// For vectors of `lanes` doubles. `length` is one that `length_for` gave.
  Transform(int length, int lanes);

  /// The least length that holds the square of `size` digits.
  static int length_for(int size);

  int factors;
  int factor_length;
  std::vector<Complex<double>> turns;  ///< The powers of the first factors' root of 1.
  /// sqrt(r) of each node. The first factors are numbered from `factors`, and node i splits into 2i and 2i + 1.
  std::vector<Complex<double>> roots;
  /// The same for nodes no longer than a vector. These go `lanes` subtrees at a time, one in each lane: the vector at
  /// (lanes g + i) is of node i, counted from 1, of the subtrees in group g.
  Digits lane_roots;
};

}  // namespace escapade
