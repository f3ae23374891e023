#include "render/navigate/minibrot.h"

#include <algorithm>

#include "render/bignum/floating_complex.h"
#include "render/math/perturbation/gain.h"
#include "render/navigate/bulb.h"
#include "render/navigate/typed_minibrot.h"
#include "render/scene/jacobian.h"
#include "render/scene/limits.h"

namespace escapade {
namespace {

constexpr int most_candidates = 24;
constexpr int most_newton_steps = 64;
constexpr std::int64_t longest_period = 100'000'000;

/// What one period of the critical orbit tells about a point near a nucleus.
struct PeriodTrace {
  BigComplex newton_step;
  Wide<double> size;
  bool has_shorter_period = false;
  Stretch stretch;
};

std::optional<PeriodTrace> trace_period(const BigComplex& c, std::int64_t period, const Watcher& watcher) {
  const long bits = c.re().bits();
  const FixedComplex constant(c, bits);
  FixedComplex z = constant;
  // In units of 2^slope_exponent.
  FixedComplex slope(Point{Decimal(1), {}}, bits);
  long slope_exponent = 0;
  // The derivatives of z by c and by z1.
  Wide<double> dc = wide(1);
  Wide<double> dz = wide(1);
  double nearest_divisor = 0;
  for (std::int64_t n = 1; n < period; ++n) {
    const Wide<double> point = z.to_wide();
    if (point.exponent > 8) return std::nullopt;
    if (period % n == 0) nearest_divisor = std::min(nearest_divisor, log2_abs(point) - log2_abs(dc));
    dz = twice(point * dz);
    slope.multiply(z);
    slope.add_power_of_two(-++slope_exponent);
    slope_exponent -= slope.normalise();
    dc = slope.to_wide();
    if (dc.exponent != zero_exponent) dc.exponent += static_cast<std::int32_t>(slope_exponent);
    z.step(constant);
    if (n % 64 == 0) watcher.report(static_cast<double>(n) / static_cast<double>(period));
  }
  if (dc.exponent == zero_exponent || dz.exponent == zero_exponent) return std::nullopt;
  BigComplex step = z.to_big();
  step /= slope.to_big();
  step *= BigComplex(wide_exp2(static_cast<double>(-slope_exponent)), 64);
  const Wide<double> size = wide(1) / (dc * dz);
  return PeriodTrace{step, size, period > 1 && nearest_divisor < log2_abs(step.to_wide()) + 4, {}};
}

/// The move that changes z by `change`, given what moves along the two axes do.
BigComplex solve(const BigComplex& by_re, const BigComplex& by_im, const BigComplex& change) {
  const auto cross = [](const BigComplex& a, const BigComplex& b) {
    BigFloat result(a.re().bits());
    mpfr_fmms(result.get(), a.re().get(), b.im().get(), a.im().get(), b.re().get(), MPFR_RNDN);
    return result;
  };
  BigComplex move(cross(change, by_im), cross(by_re, change));
  return move /= BigComplex(cross(by_re, by_im), BigFloat(64));
}

/// A column of the derivative, as FoldedPower::evaluate takes it through a step whose folds met `margins`.
struct StagedColumn {
  FloatingComplex& column;
  const FloatingComplex& lower_power;
  const Margins<double>& margins;

  void fold(Side side, bool re, bool im) const {
    const bool is_first = side == Side::before;
    column.negate(re && (is_first ? margins.x : margins.re).mantissa.re < 0,
                  im && (is_first ? margins.y : margins.im).mantissa.re < 0);
  }
  void raise(int /*power*/) const { column.multiply(lower_power); }
  void negate(bool re, bool im) const { column.negate(re, im); }
};

/// For any formula but z^2.
std::optional<PeriodTrace> trace_general_period(const FoldedPower& formula, const BigComplex& c, std::int64_t period,
                                                const Watcher& watcher) {
  const long bits = c.re().bits();
  const FixedComplex constant(c, bits);
  FixedComplex z = constant;
  std::array columns{FloatingComplex({Point{Decimal(1), {}}, bits}), FloatingComplex({Point{{}, Decimal(1)}, bits})};
  Jacobian jacobian;
  double log2_growth = 0;
  double nearest_divisor = 0;
  for (std::int64_t n = 1; n < period; ++n) {
    const Wide<double> point = z.to_wide();
    if (norm(narrowed(point)) > 8) return std::nullopt;
    if (period % n == 0)
      nearest_divisor = std::min(nearest_divisor, log2_abs(point) - log2_abs(jacobian.most_growth()));
    FixedComplex folded = z;
    folded.fold(formula);
    const FloatingComplex base(std::move(folded));
    FloatingComplex factor = base;
    for (int k = 2; k < formula.degree(); ++k) factor.multiply(base);
    const Margins<double> margins = z.step(formula, constant, bits);
    for (std::size_t i = 0; i < columns.size(); ++i) {
      StagedColumn column{columns[i], factor, margins};
      formula.evaluate(column);
      columns[i].multiply_add(formula.degree(), i == 0 ? Complex<double>{1, 0} : Complex<double>{0, 1});
    }
    jacobian = {columns[0].to_wide(), columns[1].to_wide()};
    log2_growth += log2_abs(formula.slope(point).factor);
    if (n % 64 == 0) watcher.report(static_cast<double>(n) / static_cast<double>(period));
  }
  if (jacobian.determinant().exponent == zero_exponent || log2_growth < -1e6) return std::nullopt;
  const BigComplex step = solve(columns[0].to_big(), columns[1].to_big(), z.to_big());
  const Wide<double> size = wide_exp2(-log2_growth / (formula.degree() - 1) - log2_abs(jacobian.determinant()) / 2);
  return PeriodTrace{step, size, period > 1 && nearest_divisor < log2_abs(step.to_wide()) + 4,
                     formula.is_conformal() ? Stretch{} : jacobian.evening_stretch()};
}

/// Newton's method from `start`. Gives up on a root that is not a minibrot of this period, or strays `log2_radius`
/// away.
std::optional<Minibrot> refine(const FoldedPower& formula, const Point& start, std::int64_t period, double log2_radius,
                               const Watcher& watcher) {
  auto bits = static_cast<long>(128 - 2 * std::min(log2_radius, 0.0));
  BigComplex c = start.to_big(bits);
  Wide<double> moved;
  for (int step = 0; step < most_newton_steps; ++step) {
    const auto done = [](int steps) { return 1 - std::exp2(-0.3 * steps); };
    const Watcher part = watcher.part(done(step), done(step + 1));
    const std::optional<PeriodTrace> found =
        formula.is_quadratic() ? trace_period(c, period, part) : trace_general_period(formula, c, period, part);
    if (!found) return std::nullopt;
    c -= found->newton_step;
    moved = moved + found->newton_step.to_wide();
    if (log2_abs(moved) > log2_radius + 2) return std::nullopt;
    const double log2_step = log2_abs(found->newton_step.to_wide());
    const double log2_size = std::min(log2_abs(found->size) - found->stretch.octaves, 0.0);
    const auto places = static_cast<long>(20 - 0.302 * log2_size);
    if (static_cast<double>(bits) < 96 - log2_size) {
      c = Point::rounded(c, bits).to_big(static_cast<long>(128 - log2_size));
      bits = c.re().bits();
    } else if (log2_step < log2_size - 40) {
      Minibrot minibrot{Point::rounded(c, places), period, found->size, found->stretch};
      if (found->has_shorter_period || is_bulb(formula, minibrot, watcher.stop)) return std::nullopt;
      return minibrot;
    }
  }
  return std::nullopt;
}

class Search {
 public:
  Search(const Scene& scene, Size size)
      : scene_(scene),
        formula_(scene.formula.nearest_power()),
        view_(scene.view),
        half_width_(0.5 * size.width / size.height) {
    if (scene.formula.program() != nullptr)
      throw InputError("minibrots are not sought in Fractint's formulas, or with a plane or a test of another shape");
  }

  /// Tries, shortest first, each period at which the disc's image surrounds 0.
  void search_disc(ScreenOffset centre, double radius, const Watcher& watcher) {
    if (scene_.formula.typed() != nullptr) {
      const auto is_wanted = [this](const Point& nucleus) { return is_in_view(nucleus); };
      if (auto found =
              find_typed_minibrot(scene_, centre, radius, best_ ? best_->period : longest_period, is_wanted, watcher))
        best_ = std::move(found);
      return;
    }
    const Point start = view_.point_at(centre);
    const double log2_radius = log2_abs(view_.height()) + std::log2(radius) + std::abs(view_.stretch.octaves);
    const FixedComplex c(start, static_cast<long>(96 - log2_radius));
    FixedComplex z = c;
    Jacobian jacobian;
    Gain gain;
    int tried = 0;
    for (std::int64_t period = 1; period < (best_ ? best_->period : longest_period) && tried < most_candidates;
         ++period) {
      const Wide<double> point = z.to_wide();
      const Slope<Wide<double>> slope = formula_.slope(point);
      gain.multiply(slope.factor);
      // The first test is quick, and rules out most periods.
      if (point.exponent < log2_radius + std::max(jacobian.by_re.exponent, jacobian.by_im.exponent) + 3 &&
          is_within(jacobian, point, radius)) {
        ++tried;
        std::optional<Minibrot> found = refine(formula_, start, period, log2_radius, watcher);
        if (found && is_in_view(found->nucleus)) best_ = std::move(found);
      }
      if (norm(narrowed(point)) > 8 || has_contracted(gain, interior_floor, period)) break;
      jacobian.advance(slope, SetKind::mandelbrot);
      z.step(formula_, c, c.bits());
      if (period % 64 == 0) throw_if_cancelled(watcher.stop);
    }
  }

  /// Finer grids serve when the view's own disc leads only to bulbs or out of the view.
  void search_grid(int cells, const Watcher& watcher) {
    for (int row = 0; row < cells; ++row) {
      for (int column = 0; column < cells; ++column) {
        search_disc({half_width_ * ((2.0 * column + 1) / cells - 1), 0.5 * ((2.0 * row + 1) / cells - 1)},
                    std::hypot(half_width_, 0.5) / cells, watcher);
      }
    }
  }

  [[nodiscard]] const std::optional<Minibrot>& best() const { return best_; }

 private:
  /// Whether a move of less than `radius` on screen would bring `point` to 0.
  [[nodiscard]] bool is_within(const Jacobian& jacobian, Wide<double> point, double radius) const {
    return jacobian.determinant().exponent != zero_exponent &&
           norm(view_.screen_offset(jacobian.move_for(point))) < radius * radius;
  }

  [[nodiscard]] bool is_in_view(const Point& point) const {
    const ScreenOffset place = view_.locate(point);
    return std::abs(place.re) <= half_width_ && std::abs(place.im) <= 0.5;
  }

  const Scene& scene_;
  FoldedPower formula_;
  const View& view_;
  double half_width_;
  std::optional<Minibrot> best_;
};

}  // namespace

Minibrot find_minibrot(const Scene& scene, Size size, const Watcher& watcher) {
  if (scene.set != SetKind::mandelbrot)
    throw InputError("minibrots are found in the Mandelbrot set, and this scene shows a Julia set");
  Search search(scene, size);
  for (const int cells : {1, 3, 7}) {
    search.search_grid(cells, watcher);
    if (const std::optional<Minibrot>& best = search.best()) return *best;
  }
  if (scene.formula.typed() != nullptr)
    throw std::runtime_error(
        "no minibrot was found in this view; a formula has them only if its start is a critical point, or follows from "
        "one");
  if (scene.formula.is_folded())
    throw std::runtime_error(
        "no minibrot was found in this view; this formula's folds leave much of its boundary without any");
  throw std::runtime_error("no minibrot was found in this view; move to where the boundary has detail");
}

std::optional<Minibrot> find_minibrot_within(double radius, ScreenOffset place, const Scene& scene,
                                             const Watcher& watcher) {
  Scene around = scene;
  around.view = scene.view.dragged(-place).zoomed(-std::log2(2 * radius));
  Search search(around, {1, 1});
  search.search_grid(1, watcher);
  return search.best();
}

Minibrot find_minibrot_near(ScreenOffset place, const Scene& scene, Size size, const Watcher& watcher) {
  if (scene.set != SetKind::mandelbrot) return find_minibrot(scene, size, watcher);
  for (const double radius : {0.025, 0.06, 0.16, 0.4}) {
    if (const std::optional<Minibrot> found = find_minibrot_within(radius, place, scene, watcher)) return *found;
  }
  return find_minibrot(scene, size, watcher);
}

Scene framing(const Scene& scene, const Minibrot& minibrot, double share) {
  Scene result = scene;
  result.view.centre = minibrot.nucleus;
  result.view.zoom = zoom_from(wide_exp2(std::lerp(scene.view.log2_zoom(), -log2_abs(minibrot.size) - 0.15, share)));
  if (!scene.formula.is_conformal())
    result.view.stretch = {std::min(minibrot.stretch.octaves, limits::stretch), minibrot.stretch.angle};
  if (result.iterations) result.iterations = std::clamp(500 * minibrot.period, *result.iterations, limits::iterations);
  result.look.levels.reset();
  return result;
}

}  // namespace escapade
