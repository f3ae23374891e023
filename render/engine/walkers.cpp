#include "render/engine/walkers.h"

#include <algorithm>

namespace escapade {
namespace {

/// A skip errs by less than 2^-this of a pixel.
constexpr double pixel_tolerance_bits = 13;

/// Rounds `centre` and the pixel steps after dividing them by 2^exponent.
template <class Real>
PlaneMap<Real> plane_map(const View& view, Size size, Wide<double> centre, std::int32_t exponent) {
  const auto rounded = [exponent](Wide<double> value) {
    return complex_from<Real>(narrowed(Wide<double>{value.mantissa, value.exponent - exponent}));
  };
  const double pixel = 1.0 / size.height;
  return {rounded(centre), rounded(view.plane_offset({pixel, 0})), rounded(view.plane_offset({0, pixel}))};
}

template <class Real, class TrackerType>
AnyWalker perturbed(const Scene& scene, Size size, const ReferenceNeed& need, const Reference& reference,
                    const std::byte* table, Skipping skipping) {
  const double log2_reach = reference.log2_reach(need);
  const Wide<double> offset = scene.view.centre.offset_from(reference.orbits().anchor);
  const auto exponent = std::max(offset.exponent, static_cast<std::int32_t>(std::floor(need.scale.log2_radius)));
  const Wide<double> c_offset = reference.c_offset(need);
  const std::int32_t offset_exponent = scene.set == SetKind::julia ? c_offset.exponent : exponent;
  const std::int32_t tolerance =
      skipping == Skipping::off
          ? -4 * zero_exponent
          : std::max(least_tolerance_bits, static_cast<int>(log2_reach - need.scale.log2_pixel + pixel_tolerance_bits));
  return PerturbWalker<Real, TrackerType>{
      .table = reference.table().view<Real>(table),
      .plane = plane_map<Real>(scene.view, size, offset, exponent),
      .julia_offset = complex_from<Real>(c_offset.mantissa),
      .plane_exponent = exponent,
      .offset_exponent = offset_exponent,
      .tolerance_bits = tolerance,
      .offset_need = offset_exponent + tolerance,
      .gain_floor = reference.gain_floor(),
      .limit = need.iterations,
      .bailout_norm = static_cast<Scalar<Real>>(scene.bailout * scene.bailout),
      .set = scene.set,
      .detail_settings = {scene.look.detail(), static_cast<float>(2 - scene.view.log2_zoom()),
                          static_cast<float>(2 * std::log2(scene.bailout)),
                          static_cast<float>(radians(std::remainder(scene.view.rotate, 360))),
                          scene.view.mirror ? -1.0F : 1.0F}};
}

}  // namespace

AnyWalker direct_walker(const Scene& scene, Size size, std::int64_t limit, Precision precision) {
  return with_real(precision, [&]<class Real>(Real) -> AnyWalker {
    const Complex<double> c = scene.c.to_complex();
    const double bailout_norm = scene.bailout * scene.bailout;
    // Past R an orbit only grows, unless |c| > R^2 - R. A Mandelbrot pixel with such a c has escaped at its first step.
    const bool may_return = scene.set == SetKind::julia && std::sqrt(norm(c)) > scene.bailout * (scene.bailout - 1);
    const double run_norm = may_return ? -1 : bailout_norm * (1 - DirectWalker<Real>::doubtful_share);
    return DirectWalker<Real>{.plane = plane_map<Real>(scene.view, size, scene.view.centre.to_wide(), 0),
                              .julia_c = complex_from<Real>(c),
                              .limit = limit,
                              .bailout_norm = real_from<Real>(bailout_norm),
                              .run_norm = static_cast<Scalar<Real>>(run_norm),
                              .set = scene.set};
  });
}

AnyWalker perturbed_walker(const Scene& scene, Size size, const ReferenceNeed& need, const Reference& reference,
                           const std::byte* table, Skipping skipping) {
  if (!scene.look.allows_skipping()) skipping = Skipping::off;
  return with_real(need.precision, [&]<class Real>(Real) {
    return scene.look.detail() == DetailKind::none
               ? perturbed<Real, NoTracker>(scene, size, need, reference, table, skipping)
               : perturbed<Real, Tracker>(scene, size, need, reference, table, skipping);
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
  // A reused reference may lie off the axis, and details have a direction.
  if (arithmetic.method != Method::direct) return Symmetry::none;
  if (scene.set == SetKind::julia && scene.view.centre.is_zero()) return Symmetry::half_turn;
  const bool real_formula = scene.set == SetKind::mandelbrot || scene.c.im.sign() == 0;
  return real_formula && scene.view.centre.im.sign() == 0 && std::remainder(scene.view.rotate, 180) == 0
             ? Symmetry::top_to_bottom
             : Symmetry::none;
}

}  // namespace escapade
