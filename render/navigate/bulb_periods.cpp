#include "render/navigate/bulb_periods.h"

#include <algorithm>
#include <map>
#include <numeric>

#include "render/navigate/point_orbit.h"
#include "render/scene/formula/orbits.h"

namespace escapade {
namespace {

constexpr int period_rows = 100;

/// Up to this log2 of the zoom, doubles tell the points of a cycle apart. They are a hundred times quicker.
constexpr double shallow_octaves = 16;

/// 0 if the orbit of 0 has not settled on a cycle within the limit. It is compared with itself at each power of two.
std::int64_t shallow_period(const FoldedPower& formula, Complex<double> c, std::int64_t limit) {
  Complex<double> z{};
  Complex<double> mark{};
  for (std::int64_t n = 1; n <= 4 * limit && norm(z) <= 8; ++n) {
    z = formula.step(z, c);
    if (norm(z - mark) < 1e-26) {
      // An orbit that spirals in comes this near only after several periods, but far nearer than any other point after
      // one.
      std::int64_t period = 1;
      for (z = formula.step(mark, c); norm(z - mark) >= 1e-20; z = formula.step(z, c)) ++period;
      return period;
    }
    if ((n & (n - 1)) == 0) mark = z;
  }
  return 0;
}

/// The same for a typed formula. It gives a slow orbit time to settle, and then looks for one return.
std::int64_t shallow_typed_period(const Scene& scene, Complex<double> c) {
  constexpr int settling_steps = 400;
  const int phases = scene.formula.typed()->phases();
  int steps = -1;
  int period = 0;
  Complex<double> mark{};
  RoughOrbits(scene.iteration()).end_of(c, 2 * settling_steps, [&](const Evaluation<Complex<double>>& step) {
    const int since = ++steps - settling_steps;
    if (since == 0) mark = step.result();
    if (since > 0 && since % phases == 0 && norm(step.result() - mark) < 1e-16) period = since;
    return period == 0;
  });
  return period;
}

std::int64_t period_of(const Scene& scene, const Point& c, std::int64_t limit, const Watcher& watcher) {
  throw_if_cancelled(watcher.stop);
  constexpr std::int64_t longest_shallow_orbit = 100'000;
  if (scene.view.log2_zoom() < shallow_octaves) {
    if (scene.formula.program() != nullptr) return {};
    if (scene.formula.typed() != nullptr) return shallow_typed_period(scene, c.to_complex());
    return shallow_period(scene.formula.power(), c.to_complex(), std::min(limit, longest_shallow_orbit));
  }
  const PointOrbit orbit = trace_point(scene, c, limit, watcher);
  return orbit.fate == PointOrbit::Fate::cycles ? orbit.number : 0;
}

/// The period at each point of a grid over the view, or 0.
class PeriodGrid {
 public:
  PeriodGrid(const Scene& scene, double aspect, std::int64_t limit, const Watcher& watcher)
      : columns_(static_cast<int>(std::ceil(period_rows * std::min(aspect, 4.0)))) {
    for (int cell = 0; cell < cells(); ++cell)
      periods_.push_back(period_of(scene, scene.view.point_at(place_of(cell)), limit, watcher));
  }

  [[nodiscard]] int cells() const { return columns_ * period_rows; }
  [[nodiscard]] std::int64_t period_at(int cell) const { return periods_[cell]; }
  [[nodiscard]] ScreenOffset place_of(int cell) const {
    const int row = cell / columns_;
    return {(cell % columns_ + 0.5 - 0.5 * columns_) / period_rows, (row + 0.5) / period_rows - 0.5};
  }

  /// The cells of the same period that hang together with this one. They become 0.
  std::vector<ScreenOffset> take_patch(int first) {
    const std::int64_t period = std::exchange(periods_[first], 0);
    std::vector<ScreenOffset> places;
    for (std::vector<int> open{first}; !open.empty();) {
      const int cell = open.back();
      open.pop_back();
      places.push_back(place_of(cell));
      const int column = cell % columns_;
      for (const int next :
           {column > 0 ? cell - 1 : -1, column + 1 < columns_ ? cell + 1 : -1, cell - columns_, cell + columns_}) {
        if (next < 0 || next >= cells() || periods_[next] != period) continue;
        periods_[next] = 0;
        open.push_back(next);
      }
    }
    return places;
  }

 private:
  int columns_;
  std::vector<std::int64_t> periods_;
};

}  // namespace

std::vector<BulbPeriod> bulb_periods(const Scene& scene, double aspect, std::int64_t limit, const Watcher& watcher) {
  PeriodGrid grid(scene, aspect, limit, watcher);
  std::multimap<std::size_t, BulbPeriod, std::greater<>> by_area;
  for (int cell = 0; cell < grid.cells(); ++cell) {
    const std::int64_t period = grid.period_at(cell);
    if (period == 0) continue;
    const std::vector<ScreenOffset> patch = grid.take_patch(cell);
    const ScreenOffset sum = std::accumulate(patch.begin(), patch.end(), ScreenOffset{});
    // Two cells can have hit two tiny bulbs by chance, as mirror images across the real axis do.
    if (patch.size() > 2)
      by_area.emplace(patch.size(),
                      BulbPeriod{scene.view.point_at(scaled(sum, 1 / static_cast<double>(patch.size()))), period});
  }
  std::vector<BulbPeriod> bulbs;
  for (auto& [area, bulb] : by_area) bulbs.push_back(std::move(bulb));
  return bulbs;
}

}  // namespace escapade
