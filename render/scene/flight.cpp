#include "render/scene/flight.h"
#include "render/scene/look/blending.h"

#include <algorithm>
#include <complex>
#include <numbers>
#include <utility>

namespace escapade {
namespace {

constexpr double overview_log2_zoom = 0.6;
constexpr double morph_length = 6;
/// Of a turn round the main body, the share that is spent getting to it, and again getting back.
constexpr double joining_share = 0.03;

/// How much of a sideways move is left `climbed` of `height` octaves above the bottom of a leg: it shrinks with the
/// view, and a little faster, so that the place drifts to the centre of the screen.
Wide<double> sideways_share(double climbed, double height) {
  if (height <= 0) return wide(1);
  const double near_top = std::min(height, 10.0);
  return wide_exp2(climbed - height) * wide(smoothstep(std::max(0.0, 1 - (height - climbed) / near_top)));
}

}  // namespace

namespace {

Formula blend_of(const Formula& from, const Formula& to, double share) {
  Parameters parameters = from.spec().parameters;
  const Parameters goals = to.spec().parameters;
  for (auto& [name, value] : parameters) {
    if (goals.contains(name)) value = value.moved(goals.at(name).offset_from(value) * wide(share), 12);
  }
  return (share < 0.5 ? from : to).with_parameters(parameters);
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
    const double crossed = smoothstep((gone - rise_) / crossing_);
    if (from_.set == to_.set) scene.c = from_.c.moved(to_.c.offset_from(from_.c) * wide(crossed), 12);
    if (from_.formula != to_.formula && from_.formula.has_steps_of(to_.formula))
      scene.formula = blend_of(from_.formula, to_.formula, crossed);
  }
  return scene;
}

std::optional<Fade> Flight::fade(double share) const {
  if (from_.set == to_.set && from_.formula.has_steps_of(to_.formula)) return std::nullopt;
  const double crossed = (share * length() - rise_) / crossing_;
  if (crossed <= 0 || crossed >= 1) return std::nullopt;
  const Scene& other = &nearer_end(share) == &from_ ? to_ : from_;
  Fade fade{at(share), smoothstep(std::min(crossed, 1 - crossed))};
  fade.scene.formula = other.formula;
  fade.scene.bailout = other.bailout;
  fade.scene.view.mirror = other.view.mirror;
  if (std::exchange(fade.scene.set, other.set) != other.set) fade.scene.c = other.c;
  return fade;
}

CPath CPath::loop(const Point& start, Wide<double> radius) {
  return {start, radius, std::atan2(start.im.to_double(), start.re.to_double()), std::nullopt};
}

CPath CPath::round_body(const Point& start, const FoldedPower& formula, double multiplier) {
  constexpr int directions = 3600;
  const Complex<double> c = start.to_complex();
  const auto miss = [&](double angle) { return norm(main_body_point(formula, angle, multiplier) - c); };
  double nearest = 0;
  for (int i = 1; i < directions; ++i) {
    const double angle = radians(360.0 * i / directions);
    if (miss(angle) < miss(nearest)) nearest = angle;
  }
  return {start, wide(1), nearest, Body{formula, multiplier}};
}

Point CPath::at(double turns) const {
  const double share = turns - std::floor(turns);
  if (share == 0) return start_;
  const auto angle_at = [this](double part) { return angle_ + 2 * std::numbers::pi * part; };
  if (!body_) {
    const std::complex<double> move = std::polar(1.0, angle_at(share)) - std::polar(1.0, angle_);
    return start_.moved(radius_ * wide(move.real(), move.imag()), std::max(places_for_moves_of(radius_), 12L));
  }
  const auto on_line = [this](double at) { return main_body_point(body_->formula, at, body_->multiplier); };
  const Complex<double> detour = start_.to_complex() - on_line(angle_);
  const double detour_left = 1 - smoothstep(std::min(std::min(share, 1 - share) / joining_share, 1.0));
  // It joins the line head on, so as to cross as few bulbs as it can.
  const double angle = angle_at(std::clamp((share - joining_share) / (1 - 2 * joining_share), 0.0, 1.0));
  return Point{}.moved(normalised(on_line(angle) + scaled(detour, detour_left)), 12);
}

}  // namespace escapade
