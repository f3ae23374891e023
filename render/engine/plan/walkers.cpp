#include "render/engine/plan/walkers.h"

#include <algorithm>

#include "render/engine/plan/frame.h"
#include "render/engine/plan/period_choice.h"
#include "render/engine/plan/plane_maps.h"
#include "render/math/walk/built_in_walkers.h"

namespace escapade {
namespace {

/// A skip errs by less than 2^-this of a pixel.
constexpr double pixel_tolerance_bits = 13;

/// A pixel may run free once a double's rounding is worth a move of 2^-this of a pixel, or less still in long orbits,
/// where more errors add up.
constexpr double least_free_spare_bits = 15;

/// Skips that hold for a delta this near to their margin are mostly so short that plain steps are quicker.
constexpr std::int32_t short_skip_bits = 8;

/// Within a skip, patterns see the reference's points for the pixel's.
constexpr std::int32_t least_margin_for_patterns = 12;

/// A float holds the square of a delta of this size.
constexpr std::int32_t least_coarse_exponent = -40;

/// Past R an orbit only grows, unless |c| > R^n - R. A Mandelbrot pixel with such a c has escaped at its first step.
bool may_return(const Scene& scene) {
  return scene.set == SetKind::julia &&
         std::sqrt(norm(scene.c.to_complex())) > std::pow(scene.bailout, scene.formula.degree()) - scene.bailout;
}

/// The shade of the interior depends on how soon a pixel is found to be there, so it is looked for every few steps.
bool allows_long_runs(const Scene& scene) { return !may_return(scene) && !scene.channels().has_attraction; }

std::int32_t free_gain(const Scene& scene, const ReferenceNeed& need, Skipping skipping) {
  if (skipping == Skipping::off || !allows_long_runs(scene)) return out_of_reach;
  const double spare_bits = std::max(least_free_spare_bits, bit_length(need.iterations) + 2.0);
  // The test for the interior is left to perturbed steps.
  return std::max(static_cast<std::int32_t>(2 * (spare_bits - 53 - need.scale.log2_pixel)), interior_floor);
}

std::int32_t tolerance_bits(const ReferenceNeed& need, const PowerReference& reference, const CriticalProbe& critical) {
  const double for_pixels = reference.log2_reach(need) - need.scale.log2_pixel + pixel_tolerance_bits;
  // In a gate of n steps, z moves by about 1 / n^2 a step, so leaving out delta^2 changes a count by n^3 delta^2.
  const double for_gate = 1.5 * std::log2(1 + critical.gate_steps) + 3;
  return std::max(least_tolerance_bits, static_cast<int>(std::max(for_pixels, for_gate)));
}

double most_plain_norm(const Scene& scene) {
  const double bailout_norm = scene.bailout * scene.bailout;
  return scene.formula.is_quadratic() ? bailout_norm : std::min(bailout_norm, scene.formula.power().safe_norm());
}

template <FormulaStep Step>
Step step_of([[maybe_unused]] const FoldedPower& formula) {
  if constexpr (Step::is_always_quadratic) {
    return {};
  } else {
    return formula;
  }
}

template <class Walker>
Walker perturbed(const Scene& scene, Size size, const ReferenceInUse& in_use) {
  using Real = typename Walker::Real;
  const auto& [need, reference, table, skipping, critical] = in_use;
  const Wide<double> offset = scene.view.centre.offset_from(reference.orbits().anchor);
  const auto exponent = std::max(offset.exponent, static_cast<std::int32_t>(std::floor(need.scale.log2_radius)));
  const Wide<double> c_offset = reference.c_offset(need);
  const std::int32_t offset_exponent = scene.set == SetKind::julia ? c_offset.exponent : exponent;
  const std::int32_t tolerance = skipping == Skipping::off ? out_of_reach : tolerance_bits(need, reference, critical);
  const SkipTable<Real> skips = reference.table().view<Real>(table);
  const bool bends = skipping == Skipping::on && skips.bends != nullptr;
  const std::int32_t margin =
      bends ? std::max(margin_with_bend(tolerance), need.patterns.empty() ? 0 : least_margin_for_patterns) : tolerance;
  const std::int32_t coarse_exponent = std::max(-margin - short_skip_bits, least_coarse_exponent);
  // The gain of a step stays in range from here up, but that of a long run does so only for low powers in a float.
  const double power_norm = std::exp2((std::is_same_v<Real, double> ? -200.0 : -56.0) / (scene.formula.degree() - 1));
  const bool has_coarse_runs = allows_long_runs(scene) && (std::is_same_v<Real, double> || scene.formula.degree() <= 4);
  const PeriodMap<double> cycle = skipping == Skipping::on ? choose_period_map(need, reference) : PeriodMap<double>{};
  const bool is_entered_later = cycle.period != 0 && scene.set == SetKind::julia;
  const double cycle_norm = is_entered_later ? period_radius * period_radius * norm(narrowed(cycle.from_w)) : 0;
  return {
      {.table = skips,
       .plane = plane_map<Real>(scene.view, size, offset, exponent),
       .julia_offset = complex_from<Real>(c_offset.mantissa),
       .plane_exponent = exponent,
       .offset_exponent = offset_exponent,
       .tolerance_bits = tolerance,
       .skip_margin = margin,
       .gain_floor = reference.gain_floor(),
       .coarse_exponent = has_coarse_runs ? coarse_exponent : out_of_reach,
       .free_exponent = std::max(coarse_exponent, least_free_exponent),
       .free_gain = free_gain(scene, need, skipping),
       .limit = need.iterations,
       .reference_c = complex_from<Scalar<Real>>(reference.orbits().critical->spec().c.to_complex()),
       .bailout_norm = static_cast<Scalar<Real>>(scene.bailout * scene.bailout),
       .least_plain_norm = std::max(Walker::least_norm, static_cast<Scalar<Real>>(std::max(cycle_norm, power_norm))),
       .most_plain_norm = static_cast<Scalar<Real>>(most_plain_norm(scene)),
       .set = scene.set,
       .channel_settings = channel_settings(scene),
       .formula = step_of<typename Walker::Step>(scene.formula.power()),
       .period_map = period_map_from<PeriodReal<Real>>(cycle)}};
}

template <class Walker>
Walker direct(const Scene& scene, Size size, std::int64_t limit) {
  using Real = typename Walker::Real;
  const double run_norm = may_return(scene) ? -1 : most_plain_norm(scene) * (1 - Walker::doubtful_share);
  return {.plane = plane_map<Real>(scene.view, size, scene.view.centre.to_wide(), 0),
          .julia_c = on_grid(complex_from<Real>(scene.c.to_complex())),
          .limit = limit,
          .bailout_norm = real_from<Real>(scene.bailout * scene.bailout),
          .run_norm = static_cast<Scalar<Real>>(run_norm),
          .most_plain_norm = static_cast<Scalar<Real>>(most_plain_norm(scene)),
          .set = scene.set,
          .channel_settings = channel_settings(scene),
          .formula = step_of<decltype(Walker::formula)>(scene.formula.power())};
}

}  // namespace

ChannelSettings channel_settings(const Scene& scene) {
  const double stretch_angle = radians(scene.view.stretch.angle);
  const Channels channels = scene.channels();
  const double log2_height = 2 - scene.view.log2_zoom();
  return {loop_for(channels),
          static_cast<std::int32_t>(log2_height),
          static_cast<float>(log2_height - std::trunc(log2_height)),
          static_cast<float>(2 * std::log2(scene.bailout)),
          static_cast<float>(radians(std::remainder(scene.view.rotate, 360))),
          scene.view.mirror ? -1.0F : 1.0F,
          complex_from<float>(Complex<double>{std::cos(stretch_angle), std::sin(stretch_angle)}),
          static_cast<float>(std::exp2(scene.view.stretch.octaves)),
          static_cast<float>(std::log2(scene.formula.degree())),
          channels.has_phase,
          channels.has_cycle,
          channels.has_end,
          channels.patterns};
}

WalkJob make_job(const Scene& scene, Size size, std::int64_t limit, Arithmetic arithmetic,
                 const ReferenceInUse* reference) {
  const KernelKey key{arithmetic.method, arithmetic.precision,
                      scene.formula.is_quadratic() ? StepKind::quadratic : StepKind::general,
                      scene.channels().fills_any() ? Yield::channels : Yield::counts};
  return with_walker_type(key, [&]<class Walker>(std::type_identity<Walker>) {
    if constexpr (Walker::key.method == Method::direct) {
      return WalkJob::of(direct<Walker>(scene, size, limit));
    } else {
      return WalkJob::of(perturbed<Walker>(scene, size, *reference));
    }
  });
}

WalkJob job_for_sheet(const WalkJob& job, Size screen, Size sheet, const PictureMap<double>& to_screen) {
  return with_walker_type(job.key, [&]<class Walker>(std::type_identity<Walker>) {
    return with_plane_of_sheet<Walker>(job, screen, sheet, to_screen);
  });
}

Symmetry exact_symmetry(const Scene& scene, Arithmetic arithmetic) {
  // A reused reference may lie off the axis.
  if (arithmetic.method != Method::direct || !scene.formula.is_power()) return Symmetry::none;
  const Channels channels = scene.channels();
  if (channels.has_phase || channels.has_cycle || channels.has_end || loop_for(channels) == ChannelLoop::general)
    return Symmetry::none;
  const View& view = scene.view;
  if (scene.set == SetKind::julia && scene.formula.power().is_even() && view.centre.is_zero())
    return Symmetry::half_turn;
  const bool is_real = scene.formula.power().is_real() && (scene.set == SetKind::mandelbrot || scene.c.im.sign() == 0);
  const bool is_level =
      view.stretch.octaves == 0 && view.centre.im.sign() == 0 && std::remainder(view.rotate, 180) == 0;
  return is_real && is_level ? Symmetry::top_to_bottom : Symmetry::none;
}

}  // namespace escapade
