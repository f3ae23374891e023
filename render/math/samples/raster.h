// A rectangle of samples in backend memory, and one pass of a walker over it.
#pragma once

#include "render/math/samples/picture_map.h"
#include "render/math/walk/walker.h"

namespace escapade {

/// Rows run top to bottom. Storage is a ring that starts at `origin`, so a pan moves no data.
struct Raster {
  Sample* samples = nullptr;
  Planes planes;
  void* states = nullptr;  ///< One Walker::State a pixel, written only when it pauses; then any variables.
  int width = 0;
  int height = 0;
  std::uint32_t origin = 0;

  [[nodiscard]] ESCAPADE_HD PixelBox box() const { return {0, 0, width, height}; }
  [[nodiscard]] ESCAPADE_HD std::uint32_t area() const { return static_cast<std::uint32_t>(width * height); }

  [[nodiscard]] ESCAPADE_HD std::uint32_t slot(std::uint32_t position) const {
    const std::uint32_t shifted = position + origin;
    return lesser(shifted, shifted - area());
  }

  [[nodiscard]] ESCAPADE_HD std::uint32_t slot(int x, int y) const {
    return slot(static_cast<std::uint32_t>(y * width + x));
  }
};

enum class Contents : std::uint8_t {
  garbage,  ///< The pass reads no sample and writes every one. Needs a stride of 1.
  valid,
};

struct PixelAddress {
  std::uint16_t x;
  std::uint16_t y;
};

constexpr int block_side = 32;

/// Squares of a pass's pixels, by their top left corners, in the order in which they are wanted.
struct BlockList {
  const PixelAddress* corners = nullptr;  ///< Null stands for all the rows, from the middle outwards.
  std::uint32_t count = 0;
};

/// Visits every `stride`-th pixel of every `stride`-th row.
struct Pass {
  Raster raster;
  PixelOffset corner{};  ///< Where the top left pixel is sampled.
  int stride = 1;
  Symmetry symmetry = Symmetry::none;
  Contents contents = Contents::valid;
  /// A pixel pauses after about this many runs, so that slow ones cannot keep the rest of the picture waiting.
  std::uint32_t run_quota = 1U << 30;
  BlockList blocks;  ///< A list needs valid contents.
  /// Where each pixel is sampled, row by row, if they lie on no grid.
  const PixelOffset* places = nullptr;

  [[nodiscard]] ESCAPADE_HD int columns() const { return (raster.width + stride - 1) / stride; }

  [[nodiscard]] ESCAPADE_HD int rows() const {
    return symmetry == Symmetry::none ? (raster.height + stride - 1) / stride : (raster.height + 1) / 2;
  }

  [[nodiscard]] ESCAPADE_HD PixelOffset offset(PixelAddress at) const {
    if (places != nullptr) return places[at.y * raster.width + at.x];
    return {corner.right + static_cast<float>(at.x), corner.up - static_cast<float>(at.y)};
  }

  /// Stores a sample that has no planes, or has not escaped.
  ESCAPADE_HD void store(PixelAddress at, Sample sample) const {
    raster.samples[raster.slot(at.x, at.y)] = sample;
    if (has_image(at)) raster.samples[image_of(at)] = sample.without_state();
  }

  /// Starts or resumes a pixel. Idle if it needs no work.
  template <PixelWalker Walker>
  ESCAPADE_HD Status open(const Walker& walker, PixelAddress at, typename Walker::Pixel& pixel) const {
    const Status status = begin_or_resume(walker, at, pixel);
    if constexpr (requires { pixel.variables; }) {
      void* const past_states = static_cast<typename Walker::State*>(raster.states) + raster.area();
      pixel.variables = static_cast<double*>(past_states) + std::size_t{raster.slot(at.x, at.y)} * walker.variables;
    }
    return status;
  }

  template <PixelWalker Walker>
  ESCAPADE_HD Status begin_or_resume(const Walker& walker, PixelAddress at, typename Walker::Pixel& pixel) const {
    if (contents == Contents::valid) {
      const std::uint32_t slot = raster.slot(at.x, at.y);
      const Sample sample = raster.samples[slot];
      if (sample.is_final_for(walker.limit)) {
        if (!has_image(at)) return Status::idle;
        raster.samples[image_of(at)] = sample.without_state();
        if (Walker::Tracking::active && sample.has_escaped()) reflect(at, raster.planes.at(slot));
        return Status::idle;
      }
      if (sample.is_paused()) {
        walker.resume(pixel, offset(at), static_cast<const typename Walker::State*>(raster.states)[slot],
                      sample.count());
        return Status::running;
      }
    }
    return walker.begin(pixel, offset(at));
  }

  template <PixelWalker Walker>
  ESCAPADE_HD void pause(const Walker& walker, PixelAddress at, const typename Walker::Pixel& pixel) const {
    static_cast<typename Walker::State*>(raster.states)[raster.slot(at.x, at.y)] = walker.save(pixel);
    store(at, Sample::paused(pixel.count));
  }

  /// Concludes a pixel that has stopped. Idle if its result is stored, or else running.
  template <PixelWalker Walker>
  ESCAPADE_HD Status close(const Walker& walker, PixelAddress at, typename Walker::Pixel& pixel, Status status) const {
    PlaneValues values{};
    const Sample sample = walker.conclude(pixel, status, values);
    if constexpr (Walker::Tracking::active) {
      const bool has_stayed = sample.is_interior() || (!sample.is_decided() && pixel.count >= walker.limit);
      if (has_stayed && walker.channel_settings.has_cycle) {
        const auto findings = walker.study(pixel, offset(at), sample.is_interior());
        raster.planes.put(raster.slot(at.x, at.y), findings.values);
        if (findings.has_cycle && !sample.is_interior()) {
          store(at, Sample::interior(pixel.count));
          return Status::idle;
        }
      } else if (has_stayed && walker.channel_settings.has_end) {
        raster.planes.put(raster.slot(at.x, at.y), values);
      }
    }
    if (sample.is_decided()) {
      store(at, sample);
      if (!Walker::Tracking::active || sample.is_interior()) return Status::idle;
      raster.planes.put(raster.slot(at.x, at.y), values);
      if (has_image(at)) reflect(at, values);
    } else if (pixel.count >= walker.limit) {
      pause(walker, at, pixel);
    } else {
      return Status::running;
    }
    return Status::idle;
  }

 private:
  [[nodiscard]] ESCAPADE_HD bool has_image(PixelAddress at) const {
    return symmetry != Symmetry::none && raster.height - 1 - at.y != at.y;
  }

  [[nodiscard]] ESCAPADE_HD std::uint32_t image_of(PixelAddress at) const {
    return raster.slot(symmetry == Symmetry::half_turn ? raster.width - 1 - at.x : at.x, raster.height - 1 - at.y);
  }

  ESCAPADE_HD void reflect(PixelAddress at, const PlaneValues& values) const {
    raster.planes.put(image_of(at), raster.planes.reflected(values, symmetry));
  }
};

/// Orders bands of rows from the middle outwards, where both the eye and the slowest pixels usually are.
ESCAPADE_HD int band_from_middle(int order, int bands, Symmetry symmetry) {
  if (symmetry != Symmetry::none) return bands - 1 - order;
  return bands / 2 + ((order & 1) != 0 ? -(order + 1) / 2 : order / 2);
}

}  // namespace escapade
