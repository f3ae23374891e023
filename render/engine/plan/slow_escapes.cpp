#include "render/engine/plan/slow_escapes.h"

#include <algorithm>
#include <array>
#include <vector>

#include "render/engine/plan/frame.h"

namespace escapade {
namespace {

/// Of the points that are left, so many are followed up to so many steps.
struct Round {
  std::size_t points;
  std::int64_t steps;
};
constexpr std::array rounds{Round{1024, 1 << 10}, Round{32, 1 << 15}, Round{6, 1 << 18}, Round{2, 1 << 20}};

}  // namespace

std::int64_t slowest_escape(const FoldedPower& formula, Complex<double> c) {
  // The first is 0, which the deep views of any c lead to.
  std::vector<Complex<double>> left(1);
  while (left.size() < rounds[0].points)
    left.push_back(scaled(evenly_spread(static_cast<int>(left.size())) - Complex<double>{0.5, 0.5}, 4.0));

  std::int64_t slowest = 0;
  std::int64_t count = 0;
  for (const Round round : rounds) {
    left.resize(std::min(left.size(), round.points));
    for (; count < round.steps && !left.empty(); ++count) {
      for (Complex<double>& z : left) z = formula.step(z, c);
      if (std::erase_if(left, [](Complex<double> z) { return norm(z) > 16; }) > 0) slowest = count + 1;
    }
  }
  return slowest;
}

}  // namespace escapade
