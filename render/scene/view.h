// Which part of the plane is shown, and the geometry between it and the pixels.
#pragma once

#include "render/scene/decimal.h"

namespace escapade {

struct Size {
  int width = 0;
  int height = 0;

  [[nodiscard]] bool empty() const { return width <= 0 || height <= 0; }
  [[nodiscard]] std::size_t area() const { return static_cast<std::size_t>(width) * static_cast<std::size_t>(height); }
  bool operator==(const Size&) const = default;
};

/// A place on screen, in view heights from its centre: re to the right and im up.
using ScreenOffset = Complex<double>;

/// Lengths in the plane are 2^octaves times as long along one axis, and as much shorter across it.
struct Stretch {
  double octaves = 0;
  double angle = 0;  ///< Of that axis, in degrees.

  [[nodiscard]] Complex<double> operator()(Complex<double> offset) const;
  [[nodiscard]] Stretch inverse() const { return {-octaves, angle}; }
  bool operator==(const Stretch&) const = default;
};

/// A weighted sum. What the weights lack of 1 goes to no stretch at all.
Stretch blend(Stretch a, double a_weight, Stretch b, double b_weight);

/// The view is 4 / zoom high. A screen offset w shows the point centre + stretch(e^(i rotate) w); `mirror` conjugates w
/// first.
struct View {
  Point centre;
  Decimal zoom{1};
  double rotate = 0;  ///< Degrees.
  bool mirror = false;
  Stretch stretch;

  [[nodiscard]] Wide<double> height() const { return wide(4) / zoom.to_wide(); }
  [[nodiscard]] double log2_zoom() const;
  /// Decimal places that locate a point far more finely than any pixel.
  [[nodiscard]] long places() const;
  /// From the centre, in the plane.
  [[nodiscard]] Wide<double> plane_offset(ScreenOffset offset) const;
  [[nodiscard]] Point point_at(ScreenOffset offset) const { return centre.moved(plane_offset(offset), places()); }
  /// The inverse of plane_offset.
  [[nodiscard]] ScreenOffset screen_offset(Wide<double> offset) const;
  [[nodiscard]] ScreenOffset locate(const Point& point) const { return screen_offset(point.offset_from(centre)); }

  /// The picture moves by `offset`.
  [[nodiscard]] View dragged(ScreenOffset offset) const;
  /// Magnified by 2^octaves, within the limits, with the point at `anchor` kept in place.
  [[nodiscard]] View zoomed(double octaves, ScreenOffset anchor = {}) const;
  /// Turned clockwise on screen.
  [[nodiscard]] View turned(double degrees) const;

  /// Turned, mirrored and stretched alike.
  [[nodiscard]] bool has_shape_of(const View& other) const {
    return rotate == other.rotate && mirror == other.mirror && stretch == other.stretch;
  }

  bool operator==(const View&) const = default;
};

/// A zoom of short decimal form, within the limits.
Decimal zoom_from(Wide<double> zoom);

/// The view in which a move by its height to the right is `right` in the plane, and one upwards is `up`.
View view_with_axes(const Point& centre, Wide<double> right, Wide<double> up);

/// A view at a picture size. Logarithms are of lengths in the plane.
struct Scale {
  Scale(const View& view, Size size);

  double log2_pixel;   ///< In the direction in which it is shortest.
  double log2_radius;  ///< From the centre to a corner, at most.
};

double radians(double degrees);
double degrees(double radians);

}  // namespace escapade
