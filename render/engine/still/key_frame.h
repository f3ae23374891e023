// Samples from which a run of video frames is drawn.
//
// In a zoom, each key frame halves the spacing of the last along one axis, as A4 paper becomes A5. So half of its
// samples are already there, and an octave of zoom takes two frames' worth.
#pragma once

#include "render/engine/sampling/colour_mapper.h"
#include "render/engine/sampling/sample_raster.h"
#include "render/engine/still/tile_renderer.h"

namespace escapade {

/// Rows and columns of samples that cover a frame.
struct Lattice {
  Frame frame;
  Size size;
  PictureMap<double> to_frame;
  /// Of a refined lattice: the axis that has twice the samples, and the part of the earlier lattice that it has.
  Axis halved = Axis::across;
  PixelBox inherited;

  /// With `density` samples to a pixel.
  static Lattice covering(const Frame& frame, double density);
  /// For a frame within this one: the same lattice there, with the wider spacing halved.
  [[nodiscard]] Lattice refined_for(const Frame& inner) const;
  /// The samples that a refined lattice adds.
  [[nodiscard]] Lattice additions() const;
  /// The samples to a pixel of a frame of the same size that shows `view`.
  [[nodiscard]] double density_in(const View& view) const;
};

enum class Lineage : std::uint8_t {
  fresh,
  refined,  ///< The lattice came from `refined_for` on the one now held, and the scene differs only in view and limit.
};

class KeyFrame {
 public:
  KeyFrame(Backend& backend, const EngineOptions& options);

  /// Computes the lattice's samples. The scene has the view of its frame, and must fix its limit.
  void hold(const Scene& scene, const Lattice& lattice, Lineage lineage, const Watcher& watcher);
  /// Draws a view that lies within the held one, in the look and to the limit of `scene`, which must fix its levels.
  std::span<const std::uint8_t> draw(const Scene& scene);

  Planner& planner() { return tiles_.planner(); }

 private:
  Backend& backend_;
  MemoryPool pool_;
  TileRenderer tiles_;
  ColourMapper mapper_;
  std::unique_ptr<SampleRaster> samples_;
  Lattice lattice_;
  Arithmetic arithmetic_;
  std::int64_t limit_ = 0;
  Memory lights_;
  Memory rgb_;
  Memory host_;
};

}  // namespace escapade
