#include "render/bignum/digits/transform.h"

#include <bit>
#include <numbers>

namespace escapade {
namespace {

int factor_length_of(int length) { return static_cast<int>(std::bit_floor(static_cast<unsigned>(length))) / 4; }

/// In long double, so that the result is good to its last bit.
Complex<double> turn(long double share) {
  const long double angle = 2 * std::numbers::pi_v<long double> * share;
  return {static_cast<double>(std::cos(angle)), static_cast<double>(std::sin(angle))};
}

}  // namespace

int Transform::length_for(int size) {
  const int unit = factor_length_of(2 * size);
  return (2 * size + unit - 1) / unit * unit;
}

Transform::Transform(int length, int lanes)
    : factors(length / factor_length_of(length)), factor_length(factor_length_of(length)), lane_roots(length) {
  // The angle of each node's r, as a share of a turn.
  std::vector<long double> angles(static_cast<std::size_t>(length));
  for (int i = 0; i < factors; ++i) turns.push_back(turn(angles[factors + i] = static_cast<long double>(i) / factors));
  for (int node = 2 * factors; node < length; ++node) angles[node] = (angles[node / 2] + node % 2) / 2;

  const int long_nodes = length / lanes;
  for (int node = 0; node < long_nodes; ++node) roots.push_back(turn(angles[node] / 2));
  for (int subtree = 0; subtree < long_nodes; ++subtree) {
    for (int i = 1; i < lanes; ++i) {
      const auto level = static_cast<int>(std::bit_floor(static_cast<unsigned>(i)));
      const Complex<double> root = turn(angles[(long_nodes + subtree) * level + i - level] / 2);
      const int place = (subtree / lanes * lanes + i) * lanes + subtree % lanes;
      lane_roots.re()[place] = root.re;
      lane_roots.im()[place] = root.im;
    }
  }
}

}  // namespace escapade
