// Smooth paths between scenes, and of c: for flights in the window and for videos.
#pragma once

#include "render/scene/scene.h"

namespace escapade {

/// Two pictures that have nothing between them are both drawn, and mixed.
struct Fade {
  Scene scene;
  double share;  ///< Of that scene; at most a half.
};

/// Zooms out until both places are in view, crosses over, and zooms in, at an even pace.
class Flight {
 public:
  Flight(Scene from, Scene to);

  /// `share` runs from 0 to 1, where the result is exactly `from` and `to`.
  [[nodiscard]] Scene at(double share) const;
  /// While it crosses over to another set or formula: the one that `at` does not show.
  [[nodiscard]] std::optional<Fade> fade(double share) const;
  /// In doublings of zoom, or what feels like them.
  [[nodiscard]] double length() const { return rise_ + crossing_ + descent_; }
  /// The end of the flight that the view is closing in on, or leaving, at that point.
  [[nodiscard]] const Scene& nearer_end(double share) const {
    return share * length() < rise_ + crossing_ / 2 ? from_ : to_;
  }

 private:
  [[nodiscard]] Stretch stretch_at(double share, const View& view) const;

  Scene from_;
  Scene to_;
  double rise_ = 0;
  double crossing_ = 0;
  double descent_ = 0;
  Wide<double> gap_;  ///< From the first centre to the second.
};

enum class CPathKind : std::uint8_t { circle, cardioid };

/// A closed path of c. It begins and ends at `start`, with all its digits.
class CPath {
 public:
  /// A circle of any size, on the side of `start` that faces 0.
  static CPath loop(const Point& start, Wide<double> radius);
  /// Along the edge of the set's main body, where the fixed point's multiplier has this size. From a `start` that is
  /// elsewhere it sets out for that line, and it leaves the line again to return.
  static CPath round_body(const Point& start, const FoldedPower& formula, double multiplier);

  [[nodiscard]] Point at(double turns) const;

 private:
  struct Body {
    FoldedPower formula;
    double multiplier;
  };

  CPath(Point start, Wide<double> radius, double angle, std::optional<Body> body)
      : start_(std::move(start)), radius_(radius), angle_(angle), body_(body) {}

  Point start_;
  Wide<double> radius_;
  double angle_;
  std::optional<Body> body_;
};

/// Just outside the main body the sets are spirals. But that line crosses the larger bulbs, each of which fills the set
/// in, so it suits only a slow c.
constexpr double outside_multiplier = 1.025;

/// Decimal places that make moves of about this size smooth.
inline long places_for_moves_of(Wide<double> size) { return 7 - static_cast<long>(0.302 * log2_abs(size)); }

/// Starts and ends at rest.
inline double smoothstep(double t) { return t * t * (3 - 2 * t); }

}  // namespace escapade
