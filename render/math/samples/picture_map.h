// Affine maps between the pixels of two pictures.
#pragma once

#include "render/math/numbers/complex.h"

namespace escapade {

/// Where a pixel of one picture lies in another: (x, y) -> origin + x column + y row. Both count whole pixels from
/// the centre of the top left one, with re to the right and im down.
template <Hardware T>
struct PictureMap {
  Complex<T> origin{};
  Complex<T> column{1, 0};
  Complex<T> row{0, 1};

  ESCAPADE_HD Complex<T> operator()(T x, T y) const { return origin + turned({x, y}); }

  /// Where a move of (re, im) goes.
  [[nodiscard]] ESCAPADE_HD Complex<T> turned(Complex<T> move) const {
    return scaled(column, move.re) + scaled(row, move.im);
  }

  /// This map and then `next`.
  [[nodiscard]] PictureMap then(const PictureMap& next) const {
    return {next(origin.re, origin.im), next.turned(column), next.turned(row)};
  }

  [[nodiscard]] PictureMap inverse() const {
    const T share = 1 / determinant();
    PictureMap back{{}, scaled(Complex<T>{row.im, -column.im}, share), scaled(Complex<T>{-row.re, column.re}, share)};
    back.origin = -back.turned(origin);
    return back;
  }

  /// How large a pixel becomes.
  [[nodiscard]] T scale() const { return std::sqrt(std::abs(determinant())); }

  [[nodiscard]] PictureMap<float> in_floats() const {
    return {complex_from<float>(origin), complex_from<float>(column), complex_from<float>(row)};
  }

 private:
  [[nodiscard]] T determinant() const { return column.re * row.im - column.im * row.re; }
};

/// The pixels from (left, top) up to but not including (right, bottom).
struct PixelBox {
  int left = 0;
  int top = 0;
  int right = 0;
  int bottom = 0;

  [[nodiscard]] ESCAPADE_HD int width() const { return greater(right - left, 0); }
  [[nodiscard]] ESCAPADE_HD int height() const { return greater(bottom - top, 0); }
  [[nodiscard]] double area() const { return 1.0 * width() * height(); }
  [[nodiscard]] bool empty() const { return width() == 0 || height() == 0; }

  [[nodiscard]] ESCAPADE_HD bool holds(int x, int y) const { return x >= left && x < right && y >= top && y < bottom; }
  [[nodiscard]] bool holds(const PixelBox& other) const { return cut_to(other) == other; }

  [[nodiscard]] PixelBox cut_to(const PixelBox& other) const {
    return {greater(left, other.left), greater(top, other.top), lesser(right, other.right),
            lesser(bottom, other.bottom)};
  }

  [[nodiscard]] PixelBox grown(int across, int down) const {
    return {left - across, top - down, right + across, bottom + down};
  }

  bool operator==(const PixelBox&) const = default;
};

}  // namespace escapade
