// A rectangle of samples in backend memory, and one pass of a walker over it.
#pragma once

#include "render/math/samples/picture_map.h"
#include "render/math/samples/sample.h"

namespace escapade {

/// Rows run top to bottom. Storage is a ring that starts at `origin`, so a pan moves no data.
struct Layer {
  Sample* samples = nullptr;
  Detail* details = nullptr;  ///< Null unless the colouring needs them.
  void* states = nullptr;     ///< One Walker::State a pixel, written only when the pixel pauses.
  int width = 0;
  int height = 0;
  std::uint32_t origin = 0;
  DetailKind detail_kind = DetailKind::none;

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

/// An exact symmetry of the layer: the top half is iterated and the bottom half copied.
enum class Symmetry : std::uint8_t { none, half_turn, top_to_bottom };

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
  Layer layer;
  PixelOffset corner{};  ///< Where the top left pixel is sampled.
  int stride = 1;
  Symmetry symmetry = Symmetry::none;
  Contents contents = Contents::valid;
  /// A pixel pauses after about this many runs, so that slow ones cannot keep the rest of the picture waiting.
  std::uint32_t run_quota = 1U << 30;
  BlockList blocks;  ///< A list needs valid contents.

  [[nodiscard]] ESCAPADE_HD int columns() const { return (layer.width + stride - 1) / stride; }

  [[nodiscard]] ESCAPADE_HD int rows() const {
    return symmetry == Symmetry::none ? (layer.height + stride - 1) / stride : (layer.height + 1) / 2;
  }

  [[nodiscard]] ESCAPADE_HD PixelOffset offset(PixelAddress at) const {
    return {corner.right + static_cast<float>(at.x), corner.up - static_cast<float>(at.y)};
  }

  [[nodiscard]] ESCAPADE_HD Detail reflected(Detail detail) const {
    if (symmetry == Symmetry::half_turn) return {detail.distance, detail.angle + 3.14159265F, detail.pattern};
    return {detail.distance, -detail.angle,
            layer.detail_kind == DetailKind::stripes ? 1 - detail.pattern : detail.pattern};
  }

  ESCAPADE_HD void reflect(PixelAddress at, Sample sample) const {
    const int y = layer.height - 1 - at.y;
    if (symmetry == Symmetry::none || y == at.y) return;
    const std::uint32_t image = layer.slot(symmetry == Symmetry::half_turn ? layer.width - 1 - at.x : at.x, y);
    layer.samples[image] = sample.without_state();
    if (layer.details != nullptr && sample.is_decided() && !sample.is_interior())
      layer.details[image] = reflected(layer.details[layer.slot(at.x, at.y)]);
  }

  ESCAPADE_HD void store(PixelAddress at, Sample sample) const {
    layer.samples[layer.slot(at.x, at.y)] = sample;
    reflect(at, sample);
  }

  /// Starts or resumes a pixel. Idle if it needs no work.
  template <class Walker>
  ESCAPADE_HD Status open(const Walker& walker, PixelAddress at, typename Walker::Pixel& pixel) const {
    if (contents == Contents::valid) {
      const std::uint32_t slot = layer.slot(at.x, at.y);
      const Sample sample = layer.samples[slot];
      if (sample.is_final_for(walker.limit)) {
        reflect(at, sample);
        return Status::idle;
      }
      if (sample.is_paused()) {
        walker.resume(pixel, offset(at), static_cast<const typename Walker::State*>(layer.states)[slot],
                      sample.count());
        return Status::running;
      }
    }
    return walker.begin(pixel, offset(at));
  }

  template <class Walker>
  ESCAPADE_HD void pause(const Walker& walker, PixelAddress at, const typename Walker::Pixel& pixel) const {
    static_cast<typename Walker::State*>(layer.states)[layer.slot(at.x, at.y)] = walker.save(pixel);
    store(at, Sample::paused(pixel.count));
  }

  /// Concludes a pixel that has stopped. Idle if its result is stored, or else running.
  template <class Walker>
  ESCAPADE_HD Status close(const Walker& walker, PixelAddress at, typename Walker::Pixel& pixel, Status status) const {
    const Sample sample =
        walker.conclude(pixel, status, layer.details == nullptr ? nullptr : layer.details + layer.slot(at.x, at.y));
    if (sample.is_decided()) {
      store(at, sample);
    } else if (pixel.count >= walker.limit) {
      pause(walker, at, pixel);
    } else {
      return Status::running;
    }
    return Status::idle;
  }
};

/// Orders bands of rows from the middle outwards, where both the eye and the slowest pixels usually are.
ESCAPADE_HD int band_from_middle(int order, int bands, Symmetry symmetry) {
  if (symmetry != Symmetry::none) return bands - 1 - order;
  return bands / 2 + ((order & 1) != 0 ? -(order + 1) / 2 : order / 2);
}

}  // namespace escapade
