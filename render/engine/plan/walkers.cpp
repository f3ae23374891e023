#include "render/engine/plan/walkers.h"

#include <algorithm>

#include "render/engine/plan/cycle_choice.h"

namespace escapade {
namespace {

/// A skip errs by less than 2^-this of a pixel.
constexpr double pixel_tolerance_bits = 13;

/// A pixel may run free once a double's rounding is worth a move of 2^-this of a pixel, or less still in long orbits,
/// where more errors add up.
constexpr double least_free_spare_bits = 19;

/// Skips that hold for a delta this near to their tolerance are mostly so short that plain steps are quicker.
constexpr std::int32_t short_skip_bits = 8;

/// A float holds the square of a delta of this size.
constexpr std::int32_t least_coarse_exponent = -40;

/// Past R an orbit only grows, unless |c| > R^n - R. A Mandelbrot pixel with such a c has escaped at its first step.
bool may_return(const Scene& scene) {
  return scene.set == SetKind::julia &&
         std::sqrt(norm(scene.c.to_complex())) > std::pow(scene.bailout, scene.formula.power) - scene.bailout;
}

/// The shade of the interior depends on how soon a pixel is found to be there, so it is looked for every few steps.
bool allows_long_runs(const Scene& scene) { return !may_return(scene) && !scene.look.needs_attraction(); }

std::int32_t free_gain(const Scene& scene, const ReferenceNeed& need, Skipping skipping) {
  if (skipping == Skipping::off || !allows_long_runs(scene)) return -2 * zero_exponent;
  const double spare_bits = std::max(least_free_spare_bits, bit_length(need.iterations) + 3.0);
  // The test for the interior is left to perturbed steps.
  return std::max(static_cast<std::int32_t>(2 * (spare_bits - 53 - need.scale.log2_pixel)), interior_floor);
}

std::int32_t tolerance_bits(const ReferenceNeed& need, const Reference& reference, const CriticalProbe& critical) {
  const double for_pixels = reference.log2_reach(need) - need.scale.log2_pixel + pixel_tolerance_bits;
  // In a gate of n steps, z moves by about 1 / n^2 a step, so leaving out delta^2 changes a count by n^3 delta^2.
  const double for_gate = 1.5 * std::log2(1 + critical.gate_steps) + 3;
  return std::max(least_tolerance_bits, static_cast<int>(std::max(for_pixels, for_gate)));
}

DetailSettings detail_settings(const Scene& scene) {
  const double stretch_angle = radians(scene.view.stretch.angle);
  return {scene.look.detail(),
          static_cast<float>(2 - scene.view.log2_zoom()),
          static_cast<float>(2 * std::log2(scene.bailout)),
          static_cast<float>(radians(std::remainder(scene.view.rotate, 360))),
          scene.view.mirror ? -1.0F : 1.0F,
          complex_from<float>(Complex<double>{std::cos(stretch_angle), std::sin(stretch_angle)}),
          static_cast<float>(std::exp2(scene.view.stretch.octaves)),
          static_cast<float>(std::log2(scene.formula.power)),
          scene.look.pattern()};
}

double most_plain_norm(const Scene& scene) {
  const double bailout_norm = scene.bailout * scene.bailout;
  return scene.formula.is_quadratic() ? bailout_norm : std::min(bailout_norm, scene.formula.safe_norm());
}

/// Calls `function` with a value of the type that `precision` names, the tracker that the look needs, and the step.
template <class Function>
AnyWalker with_types(Precision precision, const Scene& scene, const Function& function) {
  const bool tracks = scene.look.detail() != DetailKind::none;
  return with_real(precision, [&](auto real) -> AnyWalker {
    if (scene.formula.is_quadratic())
      return tracks ? function(real, Tracker{}, Quadratic{}) : function(real, NoTracker{}, Quadratic{});
    return tracks ? function(real, SkewTracker{}, scene.formula) : function(real, NoTracker{}, scene.formula);
  });
}

/// Rounds `centre` and the pixel steps after dividing them by 2^exponent.
template <class Real>
PlaneMap<Real> plane_map(const View& view, Size size, Wide<double> centre, std::int32_t exponent) {
  const auto rounded = [exponent](Wide<double> value) {
    return complex_from<Real>(narrowed(Wide<double>{value.mantissa, value.exponent - exponent}));
  };
  const double pixel = 1.0 / size.height;
  return {rounded(centre), rounded(view.plane_offset({pixel, 0})), rounded(view.plane_offset({0, pixel}))};
}

template <class Real, class TrackerType, class Step>
AnyWalker perturbed(Step step, const Scene& scene, Size size, const ReferenceNeed& need, const Reference& reference,
                    const std::byte* table, Skipping skipping, const CriticalProbe& critical) {
  const Wide<double> offset = scene.view.centre.offset_from(reference.orbits().anchor);
  const auto exponent = std::max(offset.exponent, static_cast<std::int32_t>(std::floor(need.scale.log2_radius)));
  const Wide<double> c_offset = reference.c_offset(need);
  const std::int32_t offset_exponent = scene.set == SetKind::julia ? c_offset.exponent : exponent;
  const std::int32_t tolerance =
      skipping == Skipping::off ? -4 * zero_exponent : tolerance_bits(need, reference, critical);
  using Walker = PerturbWalker<Real, TrackerType, Step>;
  // The gain of a step stays in range from here up, but that of a long run does so only for low powers in a float.
  const double power_norm = std::exp2((std::is_same_v<Real, double> ? -200.0 : -56.0) / (scene.formula.power - 1));
  const bool has_coarse_runs = allows_long_runs(scene) && (std::is_same_v<Real, double> || scene.formula.power <= 4);
  const Cycle<double> cycle = skipping == Skipping::on ? choose_cycle(scene, need, reference) : Cycle<double>{};
  const bool is_entered_later = cycle.period != 0 && scene.set == SetKind::julia;
  const double cycle_norm = is_entered_later ? cycle_radius * cycle_radius * norm(narrowed(cycle.from_w)) : 0;
  return Walker{
      .table = reference.table().view<Real>(table),
      .plane = plane_map<Real>(scene.view, size, offset, exponent),
      .julia_offset = complex_from<Real>(c_offset.mantissa),
      .plane_exponent = exponent,
      .offset_exponent = offset_exponent,
      .tolerance_bits = tolerance,
      .offset_need = offset_exponent + tolerance,
      .gain_floor = reference.gain_floor(),
      .coarse_exponent =
          !has_coarse_runs ? -zero_exponent : std::max(-short_skip_bits - tolerance, least_coarse_exponent),
      .free_gain = free_gain(scene, need, skipping),
      .limit = need.iterations,
      .reference_c = complex_from<Scalar<Real>>(reference.orbits().critical->spec().c.to_complex()),
      .bailout_norm = static_cast<Scalar<Real>>(scene.bailout * scene.bailout),
      .least_plain_norm = std::max(Walker::least_norm, static_cast<Scalar<Real>>(std::max(cycle_norm, power_norm))),
      .most_plain_norm = static_cast<Scalar<Real>>(most_plain_norm(scene)),
      .set = scene.set,
      .detail_settings = detail_settings(scene),
      .formula = step,
      .cycle = cycle_from<CycleReal<Real>>(cycle)};
}

}  // namespace

AnyWalker direct_walker(const Scene& scene, Size size, std::int64_t limit, Precision precision) {
  return with_types(
      precision, scene, [&]<class Wanted, class TrackerType, class Step>(Wanted, TrackerType, Step step) -> AnyWalker {
        // Only z^2 is ever iterated directly in pairs.
        using Real = std::conditional_t<Step::is_always_quadratic, Wanted, Scalar<Wanted>>;
        using Walker = DirectWalker<Real, TrackerType, Step>;
        const double run_norm = may_return(scene) ? -1 : most_plain_norm(scene) * (1 - Walker::doubtful_share);
        return Walker{.plane = plane_map<Real>(scene.view, size, scene.view.centre.to_wide(), 0),
                      .julia_c = on_grid(complex_from<Real>(scene.c.to_complex())),
                      .limit = limit,
                      .bailout_norm = real_from<Real>(scene.bailout * scene.bailout),
                      .run_norm = static_cast<Scalar<Real>>(run_norm),
                      .most_plain_norm = static_cast<Scalar<Real>>(most_plain_norm(scene)),
                      .set = scene.set,
                      .detail_settings = detail_settings(scene),
                      .formula = step};
      });
}

AnyWalker perturbed_walker(const Scene& scene, Size size, const ReferenceNeed& need, const Reference& reference,
                           const std::byte* table, Skipping skipping, const CriticalProbe& critical) {
  return with_types(need.precision, scene, [&]<class Real, class TrackerType>(Real, TrackerType, auto step) {
    return perturbed<Real, TrackerType>(step, scene, size, need, reference, table, skipping, critical);
  });
}

AnyWalker walker_for_sheet(AnyWalker any, Size screen, Size sheet, const PictureMap<double>& to_screen) {
  const Complex<double> sheet_middle = to_screen(middle(sheet).re, middle(sheet).im) - middle(screen);
  std::visit(
      [&]<class Walker>(Walker& walker) {
        using Real = typename Walker::Real;
        const PlaneMap<Real> plane = walker.plane;
        // A move on screen, right and down, as one in the plane.
        const auto in_plane = [&plane](Complex<double> move) {
          const auto part = [](double share) { return Complex<Real>{real_from<Real>(share), {}}; };
          return plane.right * part(move.re) - plane.up * part(move.im);
        };
        walker.plane = {plane.centre + in_plane(sheet_middle), in_plane(to_screen.column), -in_plane(to_screen.row)};
      },
      any);
  return any;
}

std::size_t state_bytes(const AnyWalker& walker) {
  return std::visit([]<class Walker>(const Walker&) { return sizeof(typename Walker::State); }, walker);
}

Symmetry exact_symmetry(const Scene& scene, Arithmetic arithmetic) {
  // A reused reference may lie off the axis.
  if (arithmetic.method != Method::direct) return Symmetry::none;
  const Formula& formula = scene.formula;
  const bool is_even = formula.has(fold_x) == formula.has(fold_y) && (formula.has(fold_x) || formula.power % 2 == 0);
  if (scene.set == SetKind::julia && is_even && scene.view.centre.is_zero()) return Symmetry::half_turn;
  // A layer does not know what a combined look's pattern is, and so not how to reflect it.
  if (scene.look.detail() == DetailKind::combined) return Symmetry::none;
  const bool real_formula =
      !formula.has(fold_y | fold_im) && (scene.set == SetKind::mandelbrot || scene.c.im.sign() == 0);
  return real_formula && scene.view.stretch.octaves == 0 && scene.view.centre.im.sign() == 0 &&
                 std::remainder(scene.view.rotate, 180) == 0
             ? Symmetry::top_to_bottom
             : Symmetry::none;
}

}  // namespace escapade
