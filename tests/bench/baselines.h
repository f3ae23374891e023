// The plain kernels that the product is compared with, and the device's peak. Times are in milliseconds, by device
// events.
#pragma once

#include "render/math/walk/direct.h"

namespace escapade::bench {

template <class Real>
struct BaselineJob {
  DirectWalker<Real> scene;
  int width;
  int height;
  std::int32_t* counts;

  /// The textbook loop, with a test at every step. Its rounding is the product's, so that the counts can be compared.
  [[nodiscard]] ESCAPADE_HD std::int32_t count(int x, int y) const {
    const Complex<Real> point = scene.plane({static_cast<float>(x) + 0.5F * static_cast<float>(1 - width),
                                             0.5F * static_cast<float>(height - 1) - static_cast<float>(y)});
    const Complex<Real> c = scene.set == SetKind::julia ? scene.julia_c : point;
    Complex<Real> z = scene.set == SetKind::julia ? point : Complex<Real>{};
    const auto limit = static_cast<std::int32_t>(scene.limit);
    for (std::int32_t n = 0; n <= limit; ++n) {
      if (norm(z) > scene.bailout_norm) return n;
      z = {mul_add(z.re, z.re, mul_add(-z.im, z.im, c.re)), mul_add(z.re + z.re, z.im, c.im)};
    }
    return -1;
  }
};

constexpr int tile = 32;
constexpr int chains = 8;
constexpr int peak_steps = 8192;

template <class Real>
struct PeakJob {
  Real factor;
  Real* never_written;
};

/// One thread a pixel, in blocks of 16 by 16.
template <class Real>
double time_per_pixel(const BaselineJob<Real>& job);

/// 32 threads draw the pixels of a 32 by 32 tile from a shared counter.
template <class Real>
double time_tile_queue(const BaselineJob<Real>& job);

/// Fused multiply-adds a second.
template <class Real>
double measure_peak();

}  // namespace escapade::bench
