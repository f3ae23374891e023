#include "render/navigate/follow.h"

#include <algorithm>

#include "render/bignum/fixed_complex.h"
#include "render/navigate/preimages.h"
#include "render/navigate/typed_follow.h"
#include "render/scene/formula/orbits.h"

namespace escapade {
namespace {

/// The view is followed until its image is this high, as a power of two.
constexpr double log2_grown_height = -2;
/// The centre alone is followed this much further, which keeps it on the set as c travels far.
constexpr std::size_t extra_steps = 48;
constexpr std::size_t most_steps = 200'000;
/// Longer moves of c are made in parts, so that the nearer root is the right one.
constexpr double longest_move = 0.01;
constexpr int most_parts = 64;
constexpr double log2_embedded_distance = -16;
/// For a drag by the window's height, as a share of the view's image. An embedded pattern splits in two and can be
/// gone by 0.1.
constexpr double embedded_drag = 0.05;
constexpr double usual_drag = 0.4;

/// Of the largest circle round which a followed pattern stays itself: it neither fills in nor falls to dust.
double followed_radius(const Scene& scene) {
  constexpr double least = 0.004;
  constexpr int directions = 16;
  if (!scene.formula.is_power()) return least;
  const auto escapes = [&scene](Complex<double> c) {
    Complex<double> z{};
    for (int n = 0; n < 500 && norm(z) <= 4; ++n) z = scene.formula.power().step(z, c);
    return norm(z) > 4;
  };
  const Point rough = Point::rounded(scene.c.to_big(64), 12);
  const auto stays_itself = [&](double radius) {
    const CPath loop = CPath::loop(rough, wide(radius));
    for (int i = 1; i < directions; ++i) {
      if (escapes(loop.at(1.0 * i / directions).to_complex()) != escapes(rough.to_complex())) return false;
    }
    return true;
  };
  double radius = least;
  while (radius < 8 * least && !scene.formula.is_folded() && stays_itself(2 * radius)) radius *= 2;
  return radius;
}

bool shows_zero(const View& view) { return norm(view.locate({})) < 1; }

bool is_zoomed(const Scene& scene) {
  return scene.set == SetKind::julia && log2_abs(scene.view.height()) < log2_grown_height;
}

/// Around 0, a Julia set shows the Mandelbrot set around c, at the square root of the scale. A view there is about the
/// last digits of c, which a move large enough to need following would wipe out.
bool is_in_embedded_set(const Scene& scene) {
  const double log2_distance = log2_abs(scene.view.centre.to_wide());
  const double bits_of_c = 3.32 * static_cast<double>(std::max(scene.c.re.places(), scene.c.im.places()));
  return shows_zero(scene.view) ||
         (log2_distance < log2_embedded_distance && bits_of_c > -scene.formula.degree() * log2_distance);
}

struct ForwardOrbit {
  std::vector<Wide<double>> points;
  std::size_t grown = 0;  ///< The index at which the view is no longer small.
  FixedComplex last;
  std::int32_t least_exponent = 0;  ///< Of the derivative.
  std::size_t largest = 0;          ///< The index at which the view is largest, up to `grown`.
  bool is_interior = false;         ///< The view has shrunk far below its own size.
};

ForwardOrbit iterate_centre(const Scene& scene, long bits, std::size_t most, const Watcher& watcher) {
  const FixedComplex c(scene.c, bits);
  const double log2_height = log2_abs(scene.view.height());
  ForwardOrbit orbit{{}, 0, {scene.view.centre, bits}};
  Wide<double> derivative = wide(1);
  bool growing = true;
  std::int32_t most_exponent = 0;
  while (orbit.points.size() < std::min(most, orbit.grown + extra_steps)) {
    const Wide<double> z = orbit.last.to_wide_by_parts();
    const double log2_image = log2_height + log2_abs(derivative);
    // The two roots meet at 0, so nothing past it can be pulled back. Nor is there anything to follow in the basin.
    const bool is_leaving = z.exponent >= 2 || norm(narrowed(z)) > scene.formula.power().safe_norm();
    if (is_leaving || (growing ? log2_abs(z) < log2_image : z.exponent < -5)) break;
    orbit.is_interior = derivative.exponent < log2_height - 64;
    if (orbit.is_interior) break;
    growing = growing && log2_image < log2_grown_height;
    orbit.points.push_back(z);
    if (growing) {
      orbit.grown = orbit.points.size();
      derivative = scene.formula.power().slope(z).factor * derivative;
      orbit.least_exponent = std::min(orbit.least_exponent, derivative.exponent);
      if (derivative.exponent > most_exponent) orbit.largest = orbit.grown;
      most_exponent = std::max(most_exponent, derivative.exponent);
    }
    orbit.last.step(scene.formula.power(), c, bits);
    throw_if_cancelled(watcher.stop);
  }
  return orbit;
}

/// None if the new view lies too deep for `bits`.
std::optional<Scene> follow_in(long bits, const Scene& scene, const Point& c, const Watcher& watcher) {
  ForwardOrbit orbit = iterate_centre(scene, bits, most_steps, watcher);
  if (orbit.least_exponent < -32 && !orbit.is_interior) {
    bits -= orbit.least_exponent;
    orbit = iterate_centre(scene, bits, most_steps, watcher);
  }
  // A view of the interior shrinks again, for ever, and pulling back through that would only drive it deeper.
  if (orbit.is_interior) orbit = iterate_centre(scene, bits, orbit.largest, watcher);
  const BigComplex new_c = c.to_big(bits);
  BigComplex z(bits);
  z += orbit.last.to_big();
  const FoldedPower& formula = scene.formula.power();
  for (std::size_t k = orbit.points.size(); k-- > orbit.grown;) pull_back(formula, new_c, orbit.points[k], z);
  orbit.points.resize(orbit.grown);
  const auto guides =
      formula.is_folded() ? find_preimages(formula, c.to_complex(), narrowed(z.to_wide()), orbit.points) : orbit.points;
  if (!guides) throw LostStructure();

  // The steps from the view's centre to where it has grown, under each c.
  Slope<Wide<double>> before{wide(1), false};
  Slope<Wide<double>> after = before;
  for (std::size_t k = orbit.grown; k-- > 0;) {
    pull_back(formula, new_c, (*guides)[k], z);
    before = joined(formula.slope(orbit.points[k]), before);
    after = joined(formula.slope(z.to_wide()), after);
    throw_if_cancelled(watcher.stop);
  }
  Scene result = scene;
  result.c = c;
  if (after.factor.exponent == zero_exponent) return result;
  const Wide<double> growth = after.factor / before.factor;
  result.view.zoom = zoom_from(scene.view.zoom.to_wide() * modulus(growth));
  const bool reflects = before.reflects != after.reflects;
  const double turn = degrees(std::atan2(growth.mantissa.im, growth.mantissa.re)) * (after.reflects ? 1 : -1);
  const auto turned = [&](double angle) { return std::remainder(turn + (reflects ? -angle : angle), 360); };
  result.view.rotate = turned(scene.view.rotate);
  result.view.mirror = scene.view.mirror != reflects;
  if (scene.view.stretch.octaves != 0) result.view.stretch.angle = turned(scene.view.stretch.angle);
  if (result.view.log2_zoom() + 64 > static_cast<double>(bits)) return std::nullopt;
  result.view.centre = Point::rounded(z, result.view.places());
  return result;
}

Scene follow_once(const Scene& scene, const Point& c, const Watcher& watcher) {
  if (scene.formula.typed() != nullptr) return follow_typed(scene, c, watcher);
  for (auto bits = static_cast<long>(scene.view.log2_zoom()) + 128;; bits *= 2) {
    if (std::optional<Scene> result = follow_in(bits, scene, c, watcher)) return *result;
  }
}

}  // namespace

bool can_follow(const Scene& scene) {
  // A step that reads two points cannot be undone from one, and nor can a program's.
  if (scene.formula.program() != nullptr) return false;
  const TypedFormula* const typed = scene.formula.typed();
  return is_zoomed(scene) && !is_in_embedded_set(scene) && (typed == nullptr || !typed->has(Op::zprev));
}

Scene follow_c(const Scene& scene, const Point& c, const Watcher& watcher) {
  const Complex<double> move = narrowed(c.offset_from(scene.c));
  const int parts = static_cast<int>(std::min<double>(std::sqrt(norm(move)) / longest_move + 1, most_parts));
  Scene result = scene;
  for (int part = 1; part <= parts && can_follow(result); ++part) {
    result = follow_once(result, part == parts ? c : scene.c.moved(normalised(move) * wide(1.0 * part / parts), 12),
                         watcher);
    watcher.report(1.0 * part / parts);
  }
  result.c = c;
  return result;
}

Wide<double> c_drag_scale(const Scene& scene, Following following) {
  if (scene.set == SetKind::mandelbrot && log2_abs(scene.view.height()) < std::log2(usual_drag))
    return scene.view.height();
  if (!is_zoomed(scene)) return wide(usual_drag);
  const Wide<double> height = scene.view.height();
  const double depth = log2_grown_height - log2_abs(height);
  if (!is_in_embedded_set(scene))
    return following == Following::on && can_follow(scene) ? wide(0.1) : wide(usual_drag) * wide_exp2(-depth);
  // c is added after the first power, so it moves the picture in proportion to the view's image under that.
  const Wide<double> reach = height + wide_exp2(log2_abs(scene.view.centre.to_wide()) + 2);
  Wide<double> image = height;
  // A high power flattens the middle of the view, so it is the image of its outer half that counts.
  for (int k = 1; k < scene.formula.degree(); ++k) image = image * reach * wide(k == 1 ? 1 : 0.5);
  // Over the first octaves, the rate eases from that of a shallow view.
  const double shallow_drag = usual_drag * std::exp2(-2 * log2_grown_height);
  return image * wide(embedded_drag * std::pow(shallow_drag / embedded_drag, std::max(0.0, 1 - depth / 5)));
}

bool survives_move(const Scene& scene, const Point& c) {
  return !is_zoomed(scene) || log2_abs(c.offset_from(scene.c)) <= log2_abs(c_drag_scale(scene, Following::off)) + 3;
}

bool keeps_up(const Scene& scene, Following following) {
  return !is_zoomed(scene) || (following == Following::on && can_follow(scene));
}

Wide<double> usual_circle_radius(const Scene& scene, Following following) {
  if (!is_zoomed(scene)) return wide(std::max(std::sqrt(norm(scene.c.to_complex())), 0.05));
  return keeps_up(scene, following) ? wide(followed_radius(scene)) : wide(0.4) * c_drag_scale(scene, following);
}

CPath c_path_for(const Scene& scene, const CPathSpec& spec, Following following) {
  if (spec.kind == CPathKind::cardioid && keeps_up(scene, following))
    return CPath::round_body(scene.c, scene.formula.power("the path round the main body"), spec.multiplier);
  const bool has_radius = spec.kind == CPathKind::circle && spec.radius;
  return CPath::loop(scene.c, has_radius ? *spec.radius : usual_circle_radius(scene, following));
}

}  // namespace escapade
