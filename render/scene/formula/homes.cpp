#include "render/scene/formula/homes.h"

#include <algorithm>
#include <set>

#include "render/scene/formula/library.h"
#include "render/scene/formula/orbits.h"
#include "render/scene/formula/usual_spec.h"

namespace escapade {
namespace {

/// A long formula gets fewer, so that the search takes about as long.
int steps_for(const TypedFormula& formula) {
  const auto length = static_cast<int>(formula.instructions().size()) / formula.phases();
  return std::clamp(1500 / length, 4, 60);
}

struct Square {
  Complex<double> centre;
  double radius;
};

/// The orbits of a grid of points.
class Glance {
 public:
  struct Detail {
    Complex<double> point;
    RoughOrbits::End end;
  };

  Glance(const Iteration& iteration, Square square, int side) : spacing_(2 * square.radius / side) {
    RoughOrbits orbits(iteration);
    const int limit = steps_for(iteration.formula);
    std::vector<RoughOrbits::End> ends;
    for (int i = 0; i < side * side; ++i) {
      const int row = i / side;
      const Complex<double> point = square.centre + Complex<double>{spacing_ * (i % side + 0.5) - square.radius,
                                                                    spacing_ * (row + 0.5) - square.radius};
      const RoughOrbits::End end = ends.emplace_back(orbits.end_of(point, limit));
      if ((i % side > 0 && differ(end, ends[i - 1])) || (row > 0 && differ(end, ends[i - side])))
        details_.push_back({point, end});
      if (end.fate != OrbitFate::open) counts_.insert(end.count);
    }
  }

  /// Points whose orbits are unlike a neighbour's.
  [[nodiscard]] const std::vector<Detail>& details() const { return details_; }

  /// Much detail is good, and so are many different counts.
  [[nodiscard]] std::size_t richness() const { return details_.size() * counts_.size(); }

  /// Half the width and the height of all the detail, and its middle. There must be some.
  [[nodiscard]] std::pair<Complex<double>, Complex<double>> extent() const {
    const auto [left, right] = std::ranges::minmax(details_, {}, [](const Detail& each) { return each.point.re; });
    const auto [low, high] = std::ranges::minmax(details_, {}, [](const Detail& each) { return each.point.im; });
    const Complex<double> first{left.point.re - spacing_, low.point.im - spacing_};
    const Complex<double> last{right.point.re, high.point.im};
    return {halved(last - first + Complex<double>{spacing_, spacing_}), halved(last + first)};
  }

 private:
  static bool differ(const RoughOrbits::End& a, const RoughOrbits::End& b) {
    return a.fate != b.fate || std::abs(a.count - b.count) > 2 + std::min(a.count, b.count) / 4 ||
           (a.fate == OrbitFate::converged && norm(a.z - b.z) > 1);
  }

  double spacing_;
  std::vector<Detail> details_;
  std::set<int> counts_;
};

View view_of(Complex<double> centre, double height) {
  return {Point{}.moved(normalised(centre), height < 0.5 ? 3 : 2), Decimal::significant(wide(4 / height), 2)};
}

/// Detail that goes on for ever is shown round 0.
View whole_view(const Iteration& iteration) {
  constexpr int side = 32;
  bool has_seen_detail = false;
  for (const double radius : {3.0, 9.0, 0.5}) {
    if (radius < 1 && has_seen_detail) break;
    const Glance glance(iteration, {{}, radius}, side);
    if (glance.details().empty()) continue;
    has_seen_detail = true;
    auto [half, middle] = glance.extent();
    if (std::max(std::abs(middle.re) + half.re, std::abs(middle.im) + half.im) > 0.97 * radius) continue;
    const Glance closer(iteration, {middle, 1.3 * std::max(half.re, half.im)}, side);
    if (!closer.details().empty()) std::tie(half, middle) = closer.extent();
    return view_of(middle, 2.5 * std::max(half.im, 0.75 * half.re));
  }
  return view_of({}, iteration.formula.power_law(0) ? 3.2 : 8);
}

Point richest_c(const Iteration& iteration, const View& map) {
  constexpr std::size_t most_trials = 16;
  const double radius = 0.5 * narrowed(map.height()).re;
  std::vector<Glance::Detail> details = Glance(iteration, {map.centre.to_complex(), radius}, 24).details();
  // Those that end last lie nearest to the edge.
  std::ranges::stable_sort(details, std::greater(), [](const Glance::Detail& each) {
    return each.end.fate == OrbitFate::open ? 0 : each.end.count;
  });
  details.resize(std::min(details.size(), most_trials));
  Point best = map.centre;
  std::size_t best_richness = 0;
  for (const Glance::Detail& detail : details) {
    const Point c = Point{}.moved(normalised(detail.point), map.centre.re.places() + 3);
    const std::size_t richness =
        Glance({iteration.formula, SetKind::julia, c, iteration.bailout}, {{}, 2}, 16).richness();
    if (richness > best_richness) best = c;
    best_richness = std::max(best_richness, richness);
  }
  return best;
}

}  // namespace

Homes find_homes(const TypedFormula& formula) {
  Iteration iteration{formula, SetKind::mandelbrot, {}, usual_bailout(formula)};
  Homes homes{whole_view(iteration)};
  if (const LibraryFormula* const known = library_formula_with(formula.spec().text)) {
    homes.c = {Decimal::parse(known->c_re), Decimal::parse(known->c_im)};
  } else if (formula.has(Op::c)) {
    homes.c = richest_c(iteration, homes.mandelbrot);
  }
  iteration.set = SetKind::julia;
  iteration.c = homes.c;
  homes.julia = whole_view(iteration);
  return homes;
}

}  // namespace escapade
