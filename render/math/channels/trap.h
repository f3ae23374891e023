// An orbit trap: a shape in the plane of z, and how near a point is to it.
#pragma once

#include "render/math/numbers/wide.h"

namespace escapade {

enum class TrapShape : std::uint8_t { cross, point, ring, line, square, lattice };

/// The shapes differ only in weights of 0 or 1, since SIMD code cannot branch.
class TrapOutline {
 public:
  TrapOutline() = default;

  /// `axis` is where the shape's own 1 lies from its centre: it gives the size and the turn.
  TrapOutline(TrapShape shape, Complex<float> centre, Complex<float> axis)
      : centre_(centre),
        to_own_(scaled(conjugate(axis), 1 / norm(axis))),
        has_axes_(shape == TrapShape::cross || shape == TrapShape::line ? 1.0F : 0.0F),
        is_line_(shape == TrapShape::line ? 1.0F : 0.0F),
        is_square_(shape == TrapShape::square ? 1.0F : 0.0F),
        is_lattice_(shape == TrapShape::lattice ? 1.0F : 0.0F),
        rim_(shape == TrapShape::ring     ? 0.25F
             : shape == TrapShape::square ? 0.5F
                                          : 0.0F) {}

  /// z as the shape sees it, with the centre at 0 and the axis at 1.
  [[nodiscard]] ESCAPADE_HD Complex<float> own(Complex<float> z) const { return (z - centre_) * to_own_; }

  /// Of the plain cross. Its arms fade out, or every orbit would meet one on its way to the bailout.
  ESCAPADE_HD static float cross_distance(Complex<float> z) {
    return mul_add(fading, norm(z), lesser(fabsf(z.re), fabsf(z.im)));
  }

  /// 0 on the shape.
  [[nodiscard]] ESCAPADE_HD float distance(Complex<float> z) const {
    const Complex<float> w = own(z);
    const float x = fabsf(w.re);
    const float y = fabsf(w.im);
    const Complex<float> node{is_lattice_ * nearest_whole(w.re), is_lattice_ * nearest_whole(w.im)};
    const float to_axes = lesser(mul_add(is_line_, y, x), y);
    const float to_rim = fabsf(mul_add(is_square_, greater(x, y), (1 - is_square_) * norm(w - node)) - rim_);
    return mul_add(has_axes_, to_axes,
                   mul_add(1 - has_axes_, to_rim, fading * (has_axes_ + 0.1F * is_lattice_) * norm(w)));
  }

  bool operator==(const TrapOutline& other) const {
    return norm(centre_ - other.centre_) == 0 && norm(to_own_ - other.to_own_) == 0 && has_axes_ == other.has_axes_ &&
           is_line_ == other.is_line_ && is_square_ == other.is_square_ && is_lattice_ == other.is_lattice_ &&
           rim_ == other.rim_;
  }

 private:
  static constexpr float fading = 0.02F;

  ESCAPADE_HD static float nearest_whole(float x) { return (x + 0x1.8p23F) - 0x1.8p23F; }

  Complex<float> centre_{};
  Complex<float> to_own_{1, 0};
  float has_axes_ = 1;
  float is_line_ = 0;
  float is_square_ = 0;
  float is_lattice_ = 0;
  float rim_ = 0;
};

/// A place in an image, packed into a float that holds it exactly.
struct Hit {
  static constexpr int side = 4096;
  static constexpr float none = -1;

  /// From 0 to 1, right and down.
  ESCAPADE_HD static Complex<float> place_of(float hit) {
    const auto cell = static_cast<int>(hit);
    return {(static_cast<float>(cell & (side - 1)) + 0.5F) / side, (static_cast<float>(cell >> 12) + 0.5F) / side};
  }
};

/// Where an image that serves as a trap catches. It is small enough to be among a kernel's parameters: the distance to
/// what is not clear, at coarse nodes. That gives a smooth outline, with a margin so that no thin stroke is lost.
struct Stencil {
  static constexpr int side = 32;
  static constexpr float margin = 0.72F;  ///< In the spacing of the nodes.
  static constexpr float steps_per_node = 64;

  std::uint8_t distances[side * side]{};  // NOLINT(*-avoid-c-arrays): device code cannot index a std::array.
  float width = 1;                        ///< Of the image, in the trap's own units. The longer side is 1.
  float height = 1;

  /// `w` is in the trap's own units.
  [[nodiscard]] ESCAPADE_HD float hit(Complex<float> w) const {
    const float right = 0.5F + quick_quotient(w.re, width);
    const float down = 0.5F - quick_quotient(w.im, height);
    if (!(right > 0 && right < 0.9999F && down > 0 && down < 0.9999F)) return Hit::none;
    const Complex<float> node{right * (side - 1), down * (side - 1)};
    const auto column = static_cast<int>(node.re);
    const auto row = static_cast<int>(node.im);
    const auto along = [&](int line) ESCAPADE_INLINED {
      const auto first = static_cast<float>(distances[line * side + column]);
      return mul_add(static_cast<float>(distances[line * side + column + 1]) - first,
                     node.re - static_cast<float>(column), first);
    };
    if (mul_add(along(row + 1) - along(row), node.im - static_cast<float>(row), along(row)) > margin * steps_per_node)
      return Hit::none;
    return static_cast<float>(static_cast<int>(down * Hit::side) * Hit::side + static_cast<int>(right * Hit::side));
  }

  bool operator==(const Stencil&) const = default;
};

}  // namespace escapade
