#include "render/scene/flight.h"

#include <algorithm>
#include <complex>
#include <numbers>

namespace escapade {
namespace {

constexpr double overview_log2_zoom = 0.6;
constexpr double morph_length = 6;
constexpr int blended_stops = 64;

Look blend(const Look& from, const Look& to, double share) {
  Look look = share < 0.5 ? from : to;
  look.density = from.density * std::pow(to.density / from.density, share);
  look.offset = std::lerp(from.offset, to.offset, share);
  // Levels locked at one depth fit no other.
  if (from.levels != to.levels) look.levels.reset();
  if (from.palette == to.palette) return look;
  look.palette.stops.clear();
  for (int i = 0; i < blended_stops; ++i) {
    const double position = 1.0 * i / blended_stops;
    look.palette.stops.push_back(
        {position, to_colour(mix(from.palette.at(position), to.palette.at(position), static_cast<float>(share)))});
  }
  return look;
}

/// How much of a sideways move is left `climbed` of `height` octaves above the bottom of a leg: it shrinks with the
/// view, and a little faster, so that the place drifts to the centre of the screen.
Wide<double> sideways_share(double climbed, double height) {
  if (height <= 0) return wide(1);
  const double near_top = std::min(height, 10.0);
  return wide_exp2(climbed - height) * wide(smoothstep(std::max(0.0, 1 - (height - climbed) / near_top)));
}

/// `from` and `to` are weights, of which the rest goes to no stretch at all.
Stretch blend(Stretch a, double from, Stretch b, double to) {
  const auto as_vector = [](Stretch stretch) { return stretch.octaves * std::polar(1.0, 2 * radians(stretch.angle)); };
  const std::complex<double> sum = from * as_vector(a) + to * as_vector(b);
  return std::abs(sum) == 0 ? Stretch{} : Stretch{std::abs(sum), degrees(std::arg(sum)) / 2};
}

}  // namespace

Flight::Flight(Scene from, Scene to)
    : from_(std::move(from)), to_(std::move(to)), gap_(to_.view.centre.offset_from(from_.view.centre)) {
  const double start = from_.view.log2_zoom();
  const double end = to_.view.log2_zoom();
  double top = std::min({start, end, std::max(2 - log2_abs(gap_), -9.0)});
  const bool morphs =
      from_.set != to_.set || from_.formula != to_.formula || (from_.set == SetKind::julia && from_.c != to_.c);
  if (morphs) top = std::min(top, overview_log2_zoom);
  rise_ = start - top;
  descent_ = end - top;
  crossing_ = morphs ? morph_length : std::max(0.0, 2 - rise_ - descent_);
}

Stretch Flight::stretch_at(double share, const View& view) const {
  const Stretch from = from_.view.stretch;
  const Stretch to = to_.view.stretch;
  if (std::min(rise_, descent_) < 1) return from == to ? to : blend(from, 1 - share, to, share);
  // A stretch suits only its own depth, so it fades on the way up.
  const View& end = nearer_end(share).view;
  return blend(end.stretch, std::clamp(view.log2_zoom() / std::max(end.log2_zoom(), 1e-3), 0.0, 1.0), {}, 0);
}

Scene Flight::at(double share) const {
  if (share <= 0) return from_;
  if (share >= 1) return to_;
  const double gone = share * length();
  Scene scene = nearer_end(share);
  scene.look = blend(from_.look, to_.look, share);
  scene.iterations = from_.iterations && to_.iterations ? std::max(from_.iterations, to_.iterations) : std::nullopt;
  scene.view.rotate = from_.view.rotate + share * std::remainder(to_.view.rotate - from_.view.rotate, 360);
  const double climbed = std::min(gone, rise_);
  const double to_go = std::min(length() - gone, descent_);
  scene.view.zoom = zoom_from(wide_exp2(from_.view.log2_zoom() - climbed + (descent_ - to_go)));
  scene.view.stretch = stretch_at(share, scene.view);

  // Each leg takes a share of the sideways move, measured from its own end so that no digit is lost there.
  const double rise_weight = 1 - std::exp2(-rise_);
  const double descent_weight = 1 - std::exp2(-descent_);
  const double total = rise_weight + crossing_ + descent_weight;
  if (gone < rise_) {
    scene.view.centre =
        from_.view.centre.moved(gap_ * wide(rise_weight / total) * sideways_share(climbed, rise_), scene.view.places());
  } else if (gone >= rise_ + crossing_) {
    scene.view.centre = to_.view.centre.moved(gap_ * wide(-descent_weight / total) * sideways_share(to_go, descent_),
                                              scene.view.places());
  } else {
    scene.view.centre = from_.view.centre.moved(gap_ * wide((rise_weight + gone - rise_) / total), scene.view.places());
    if (from_.set == to_.set)
      scene.c = from_.c.moved(to_.c.offset_from(from_.c) * wide(smoothstep((gone - rise_) / crossing_)), 12);
  }
  return scene;
}

CPath::CPath(CPathKind kind, const Point& start, const Formula& formula) : kind_(kind), formula_(formula) {
  const std::complex<double> c(start.re.to_double(), start.im.to_double());
  // On the cardioid, c = m / 2 - m^2 / 4, where m is the fixed point's multiplier and |m| = 1.
  const std::complex<double> polar = kind == CPathKind::circle ? c : 1.0 - std::sqrt(1.0 - 4.0 * c);
  // Just outside the edge, where the sets are spirals; on it they would be mostly slow, flat interior.
  radius_ = kind == CPathKind::circle ? std::max(std::abs(polar), 0.05) : 1.025;
  angle_ = std::arg(polar);
  if (kind == CPathKind::circle || formula.is_quadratic()) return;
  const auto miss = [&](double angle) { return norm(main_body_point(formula, angle, radius_) - start.to_complex()); };
  for (int degree = 0; degree < 360; ++degree) angle_ = miss(radians(degree)) < miss(angle_) ? radians(degree) : angle_;
}

CPath CPath::loop(const Point& start, Wide<double> radius) {
  CPath path(CPathKind::circle, start);
  path.loop_ = {start, radius};
  return path;
}

Point CPath::at(double turns) const {
  if (loop_) {
    const std::complex<double> round = std::polar(1.0, 2 * std::numbers::pi * turns) - 1.0;
    return loop_->start.moved(loop_->radius * wide(round.real(), round.imag()), places_for_moves_of(loop_->radius));
  }
  if (kind_ == CPathKind::cardioid && !formula_.is_quadratic())
    return Point{}.moved(normalised(main_body_point(formula_, angle_ + 2 * std::numbers::pi * turns, radius_)), 12);
  const std::complex<double> polar = std::polar(radius_, angle_ + 2 * std::numbers::pi * turns);
  const std::complex<double> c = kind_ == CPathKind::circle ? polar : polar / 2.0 - polar * polar / 4.0;
  return Point{}.moved(wide(c.real(), c.imag()), 12);
}

}  // namespace escapade
