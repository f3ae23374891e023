// Each channel against its definition, on orbits of plain MPFR iteration.
#include <complex>
#include <numbers>
#include <numeric>

#include "render/io/document.h"
#include "render/io/images/look_image.h"
#include "render/navigate/minibrot.h"
#include "tests/support/fixtures.h"
#include "tests/support/formula_scenes.h"
#include "tests/support/oracle.h"

namespace escapade::testing {
namespace {

using Value = std::complex<double>;
using Path = std::vector<Value>;
using std::numbers::pi;

constexpr Size size{160, 90};
constexpr double nudge = 1.0 / 2048;

class Channel : public OnEachBackend {};
ESCAPADE_ON_EACH_BACKEND(Channel);

Value number_of(Complex<double> z) { return {z.re, z.im}; }

Value power_of(const FoldedPower& formula, Value z) {
  return number_of(formula.step(Complex<double>{z.real(), z.imag()}, {}));
}

Value in_trap(const Layer& layer, Value z) {
  return (z - Value(layer.trap_re, layer.trap_im)) / std::polar(layer.trap_size, radians(layer.trap_angle));
}

double approach(const Layer& layer, Value z) {
  const Value w = in_trap(layer, z);
  const double x = std::abs(w.real());
  const double y = std::abs(w.imag());
  switch (layer.shape) {
    case TrapShape::cross: return std::min(x, y) + 0.02 * std::norm(w);
    case TrapShape::point: return std::norm(w);
    case TrapShape::ring: return std::abs(std::norm(w) - 0.25);
    case TrapShape::line: return y + 0.02 * std::norm(w);
    case TrapShape::square: return std::abs(std::max(x, y) - 0.5);
    default: return std::norm(w - Value(std::round(w.real()), std::round(w.imag()))) + 0.002 * std::norm(w);
  }
}

double term_of(const Scene& scene, const Layer& layer, Value z, Value c) {
  if (layer.source == Source::stripes) return (1 + std::sin(layer.frequency * std::arg(z))) / 2;
  if (layer.source == Source::triangle) {
    const double low = std::abs(std::abs(z - c) - std::abs(c));
    return (std::abs(z) - low + 0.0005) / (std::abs(z - c) + std::abs(c) - low + 0.001);
  }
  const Value next = power_of(scene.formula.power(), z) + c;
  const double bend = std::abs(std::arg((power_of(scene.formula.power(), next) + c - next) / (next - z))) / pi;
  return std::lerp(0.5, bend, std::norm(next - z) / (std::norm(next - z) + 1e-8));
}

double overshoot_of(const Scene& scene, const Path& orbit) {
  return std::log(std::log(std::abs(orbit.back())) / std::log(scene.bailout)) / std::log(scene.formula.degree());
}

/// How far right in the image the last hit was, or -1. Only the right half of `flag_png` catches, with a margin.
double last_hit(const Layer& layer, const Path& orbit) {
  for (auto z = orbit.rbegin() + 1; z < orbit.rend() && z - orbit.rbegin() <= 49; ++z) {
    const Value w = in_trap(layer, *z);
    if (w.real() > -Stencil::margin / (Stencil::side - 1) && w.real() < 0.5 && std::abs(w.imag()) < 0.5)
      return w.real() + 0.5;
  }
  return -1;
}

double true_pattern(const Scene& scene, const Layer& layer, const Path& orbit) {
  const bool is_julia = scene.set == SetKind::julia;
  if (layer.source == Source::image_trap) return last_hit(layer, orbit);
  if (layer.source == Source::domain) {
    std::size_t least = 0;
    for (std::size_t i = 1; i + 1 < orbit.size(); ++i)
      least = std::abs(orbit[i]) < std::abs(orbit[least]) * std::exp2(-0.002) ? i : least;
    return static_cast<double>(least) + (is_julia ? 0 : 1);
  }
  const Value c = is_julia ? number_of(scene.c.to_complex()) : orbit[0];
  const auto next = [&](double value, Value z) {
    if (layer.source != Source::trap) return std::lerp(value, term_of(scene, layer, z, c), 0.12);
    return std::min({1.08 * (value + 0.025) - 0.025, 1.0, approach(layer, z)});
  };
  const double before = std::accumulate(orbit.begin(), orbit.end() - 1, layer.source == Source::trap ? 1 : 0.5, next);
  return std::lerp(before, next(before, orbit.back()), std::clamp(1 - overshoot_of(scene, orbit), 0.0, 1.0));
}

/// A pixel's orbit, and those a nudge to the right and upwards.
struct Orbits {
  std::size_t pixel;
  Path own;
  Path right;
  Path up;
};

std::vector<Orbits> orbits_of(const Scene& scene, decltype(true_orbit)* orbit, int step) {
  std::vector<Orbits> all;
  for (int i = 0; i < size.width * size.height; i += step) {
    const int x = i % size.width;
    const int y = i / size.width;
    Orbits found{static_cast<std::size_t>(i), orbit(scene, size, x, y)};
    if (found.own.empty()) continue;
    found.right = orbit(scene, size, x + nudge, y);
    found.up = orbit(scene, size, x, y - nudge);
    if (!found.right.empty() && !found.up.empty()) all.push_back(std::move(found));
  }
  return all;
}

/// Counts the pixels at which a value is steady enough to be judged, and those of them that are wrong.
class Tally {
 public:
  void add(bool is_steady, double error, double allowed) {
    steady_ += is_steady ? 1 : 0;
    wrong_ += is_steady && !(std::abs(error) <= allowed) ? 1 : 0;
  }

  [[nodiscard]] ::testing::AssertionResult passes() const {
    return ::testing::AssertionResult(steady_ >= 15 && wrong_ <= 1 + steady_ / 100)
           << wrong_ << " of " << steady_ << " are wrong";
  }

 private:
  int steady_ = 0;
  int wrong_ = 0;
};

/// Round a minibrot, and with some of it in view.
Scene at_minibrot(const Scene& start, std::int64_t periods) {
  const Minibrot minibrot = find_minibrot(start, size, {});
  Scene scene = framing(start, minibrot);
  scene.iterations = periods * minibrot.period;
  return scene;
}

std::vector<Scene> outer_scenes() {
  const Point c = point("-0.8", "0.156");
  return {julia(c, {}, "1.5", 500),
          mandelbrot(point("-0.75", "0.2"), "8", 500),
          mandelbrot(point("0", "1"), "1e60", 1000),
          julia(c, on_julia_set(c, 40), "1e40", 1500),
          at_minibrot(mandelbrot(point("0", "1"), "1e55", 1000), 30),
          formula_scenes().at(0).second,
          formula_scenes().at(3).second};
}

TEST_P(Channel, PatternsAreThoseOfTheTrueOrbit) {
  const std::array stacks{"stripes",
                          "trap",
                          "stripes frequency=10; triangle",
                          "curvature; domain",
                          "trap shape=point re=0.3 im=-0.2 size=0.7; trap shape=ring size=2",
                          "trap shape=line turn=25 im=0.4; trap shape=square turn=-70 size=1.5",
                          "trap shape=lattice size=0.4 re=0.1; image-trap size=3 turn=140"};
  for (Scene scene : outer_scenes()) {
    const std::vector<Orbits> all = orbits_of(scene, true_orbit, 101);
    scene.look.image = decode_look_image(flag_png());
    for (const char* const stack : stacks) {
      set_key(scene.look, "layers", stack);
      const HostRaster found = render_planes(backend(), scene, size, options());
      for (int slot = 0; slot < std::ssize(scene.look.layers); ++slot) {
        const Layer& layer = scene.look.layers[slot];
        Tally tally;
        for (const Orbits& orbits : all) {
          const double truth = true_pattern(scene, layer, orbits.own);
          const double spread = std::abs(true_pattern(scene, layer, orbits.right) - truth) +
                                std::abs(true_pattern(scene, layer, orbits.up) - truth);
          const float value = found[pattern_plane(slot)][orbits.pixel];
          const bool is_hit = layer.source == Source::image_trap && value >= 0;
          tally.add(spread < 0.002 && orbits.right.size() == orbits.own.size(),
                    (is_hit ? Hit::place_of(value).re : value) - truth, 0.005);
        }
        EXPECT_TRUE(tally.passes()) << stack << ", slot " << slot << ", " << describe_place(scene);
      }
    }
  }
}

TEST_P(Channel, PhaseDistanceAndDirectionAreThoseOfTheTrueOrbit) {
  for (Scene scene : outer_scenes()) {
    set_key(scene.look, "layers", "phase; distance");
    const HostRaster found = render_planes(backend(), scene, size, options());
    const auto smooth = [&scene](const Path& orbit) {
      return static_cast<double>(orbit.size()) - overshoot_of(scene, orbit);
    };
    Tally phases;
    Tally slopes;
    for (const auto& [pixel, own, right, up] : orbits_of(scene, true_orbit, 101)) {
      const Value fall = Value(smooth(own) - smooth(right), smooth(own) - smooth(up)) / nudge;
      const double turn = std::abs(std::arg(right.back() / own.back())) + std::abs(std::arg(up.back() / own.back()));
      const bool is_steady = own.size() == right.size() && own.size() == up.size() && std::abs(fall) < 20;
      phases.add(is_steady && turn < 0.02,
                 std::remainder(found[Plane::phase][pixel] - std::arg(own.back()) / (2 * pi), 1), 0.005);
      const Value way =
          std::polar<double>(std::exp2(found[Plane::distance][pixel]) * size.height, found[Plane::direction][pixel]);
      slopes.add(is_steady, std::abs(way * std::conj(fall) * std::log(scene.formula.degree()) - 1.0), 0.03);
    }
    EXPECT_TRUE(phases.passes()) << describe_place(scene);
    EXPECT_TRUE(slopes.passes()) << describe_place(scene);
  }
}

struct Cycle {
  std::size_t period = 0;  ///< 0 if the orbit has not settled.
  Value multiplier;        ///< With folds, only its size is right.
};

Cycle true_cycle(const FoldedPower& formula, const Path& orbit) {
  const auto nearest = std::ranges::min_element(orbit.begin() + 2 * std::ssize(orbit) / 3, orbit.end(), {},
                                                [](Value z) { return std::abs(z); });
  Value log_multiplier;
  for (std::ptrdiff_t period = 1; period < std::ssize(orbit) / 3; ++period) {
    const Value z = nearest[-period];
    log_multiplier += std::log(formula.degree()) + (formula.degree() - 1.0) * std::log(z);
    if (std::abs(z - *nearest) < 1e-3 * std::abs(z))
      return std::abs(z - *nearest) < 1e-7 * std::abs(z)
                 ? Cycle{static_cast<std::size_t>(period), std::exp(log_multiplier)}
                 : Cycle{};
  }
  return {};
}

TEST_P(Channel, CyclesAreThoseOfTheTrueOrbit) {
  std::vector scenes{mandelbrot(point("-0.6", "0"), "1.5", 2000), mandelbrot(point("-0.12", "0.8"), "12", 2000),
                     at_minibrot(mandelbrot(point("0", "1"), "1e3", 1000), 300),
                     at_minibrot(mandelbrot(point("0", "1"), "1e55", 1000), 200)};
  for (const FoldedPower formula : {FoldedPower{3, 0}, FoldedPower{2, flip_im}, FoldedPower{2, fold_x | fold_y}}) {
    Scene scene = mandelbrot(point("-0.3", "0"), "2", 1000);
    scene.formula = formula;
    scenes.push_back(scene);
  }
  Scene deep = mandelbrot(point("-2", "0"), "1e14", 1000);
  deep.formula = {2, flip_im};
  scenes.push_back(at_minibrot(deep, 200));

  for (Scene& scene : scenes) {
    set_key(scene.look, "inside_layers", "period; phase; distance; trap shape=point re=0.2");
    const HostRaster found = render_planes(backend(), scene, size, options());
    Tally periods;
    Tally multipliers;
    Tally slopes;
    for (const auto& [pixel, own, right, up] : orbits_of(scene, true_inner_orbit, 11)) {
      const auto [period, multiplier] = true_cycle(scene.formula.power(), own);
      const Cycle beside = true_cycle(scene.formula.power(), right);
      const Cycle above = true_cycle(scene.formula.power(), up);
      if (period == 0 || beside.period != period || above.period != period) continue;
      periods.add(true, found[Plane::period][pixel] - static_cast<double>(period), 0);
      const Value seen = std::polar<double>(found[Plane::multiplier][pixel], 2 * pi * found[Plane::phase][pixel]);
      multipliers.add(
          true, scene.formula.is_conformal() ? std::abs(seen - multiplier) : std::abs(seen) - std::abs(multiplier),
          0.003);
      multipliers.add(scene.formula.is_conformal(),
                      found[Plane::first_pattern][pixel] - std::min(std::norm(multiplier - 0.2), 1.0), 0.005);
      const Value rise =
          Value(std::abs(beside.multiplier) - std::abs(multiplier), std::abs(above.multiplier) - std::abs(multiplier)) /
          nudge;
      const Value way =
          std::polar<double>(std::exp2(found[Plane::distance][pixel]) * size.height, found[Plane::direction][pixel]);
      slopes.add(std::abs(multiplier) > 0.05, std::abs(way * std::conj(rise) / (1 - std::norm(multiplier)) - 1.0),
                 0.05);
    }
    EXPECT_TRUE(periods.passes()) << describe_place(scene);
    EXPECT_TRUE(multipliers.passes()) << describe_place(scene);
    EXPECT_TRUE(slopes.passes()) << describe_place(scene);
  }
}

TEST_P(Channel, ABasinHasItsCycleAndIsMeasuredOnTheWayThere) {
  const Point rabbit = point("-0.1", "0.72");
  std::vector scenes{julia(rabbit, {}, "1.5", 900), julia(rabbit, on_julia_set(rabbit, 40), "1e40", 1200),
                     julia(point("0.3", "-0.4"), {}, "1.5", 900)};
  scenes.back().formula = {3, fold_x};
  for (Scene& scene : scenes) {
    set_key(scene.look, "inside_layers", "period; distance; trap shape=ring size=0.9");
    const HostRaster found = render_planes(backend(), scene, size, options());
    Tally cycles;
    Tally traps;
    std::vector<double> excesses;
    for (const auto& [pixel, own, right, up] : orbits_of(scene, true_inner_orbit, 37)) {
      const Cycle cycle = true_cycle(scene.formula.power(), own);
      cycles.add(cycle.period != 0, found[Plane::period][pixel] - static_cast<double>(cycle.period), 0);
      cycles.add(cycle.period != 0, found[Plane::multiplier][pixel] - std::abs(cycle.multiplier), 0.003);
      double square = 1;
      double sum = 1;
      double trap = 1;
      for (const Value z : own) {
        square *= scene.formula.power().gain(std::norm(z));
        trap = std::min(
            (std::min(trap, approach(scene.look.inside_layers[2], z)) + 0.025) * std::pow(1 + square / sum, 0.25) -
                0.025,
            1.0);
        sum += square;
      }
      traps.add(true, found[Plane::first_pattern][pixel] - trap, 0.01);
      excesses.push_back(found[Plane::distance][pixel] + 2 - scene.view.log2_zoom() + std::log2(sum) / 2);
    }
    EXPECT_TRUE(cycles.passes()) << describe_place(scene);
    EXPECT_TRUE(traps.passes()) << describe_place(scene);
    // The size of the basin is one factor for all its points.
    Tally distances;
    for (const double excess : excesses) distances.add(true, excess - excesses[excesses.size() / 2], 0.03);
    EXPECT_TRUE(distances.passes()) << describe_place(scene);
  }
}

TEST_P(Channel, StudyingCyclesChangesNoCount) {
  // Past the cusp, orbits linger for long where they look as if they had settled.
  for (Scene scene : {mandelbrot(point("0.25", "0"), "3e4", 300), mandelbrot(point("-0.75", "0.01"), "100", 300)}) {
    Scene longer = scene;
    longer.iterations = 100'000;
    const Counts truth = render_counts(backend(), longer, size, options());
    set_key(scene.look, "inside_layers", "period");
    const HostRaster found = render_planes(backend(), scene, size, options());
    int late = 0;
    for (std::size_t i = 0; i < found.samples.size(); ++i) {
      late += truth.values[i] > 300 ? 1 : 0;
      ASSERT_FALSE(truth.values[i] >= 0 && found.samples[i].is_interior()) << i;
    }
    EXPECT_GT(late, 30);
  }
}

}  // namespace
}  // namespace escapade::testing
