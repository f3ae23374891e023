// Renders finished pictures of any size, a band of rows at a time: for files, posters, thumbnails and video.
#pragma once

#include "render/engine/sampling/colour_mapper.h"
#include "render/engine/sampling/supersampler.h"
#include "render/engine/sampling/survey.h"
#include "render/engine/still/tile_renderer.h"
#include "render/math/samples/host_raster.h"

namespace escapade {

/// From `first` up to but not including `end`, counted from 0 at the top.
struct RowRange {
  int first = 0;
  int end = 0;
};

struct StillSpec {
  Size size;
  int samples = 1;
  BitDepth depth = BitDepth::eight;
  std::size_t band_pixels = 0;   ///< 0 picks a size that suits the backend.
  std::optional<RowRange> part;  ///< The only rows that are wanted. They are exactly as in the whole.

  [[nodiscard]] RowRange rows() const { return part.value_or(RowRange{0, size.height}); }
  [[nodiscard]] Size output_size() const { return {size.width, rows().end - rows().first}; }
};

/// What a scene leaves to the picture.
struct Calibration {
  std::int64_t limit = first_automatic_limit;
  std::optional<Levels> levels;  ///< None if nothing escapes.
};

/// Each is called with whole rows, top to bottom. Any may be empty, and one of `rgb` and `raw` must be.
struct StillSinks {
  std::function<void(std::span<const std::uint8_t>)> rgb;
  /// The sample at each pixel's centre, and the iteration limit.
  std::function<void(std::span<const Sample>, std::int64_t)> samples;
  /// The same with its planes, and each pixel's colour in linear light.
  std::function<void(const HostRaster&, std::span<const Light>, const Calibration&)> raw;
};

/// The time of its pixels includes anti-aliasing and colouring.
struct StillStats : TileTimes {
  Arithmetic arithmetic;
  Calibration calibration;
  ReferenceSource reference_source = ReferenceSource::computed;
};

class StillRenderer {
 public:
  StillRenderer(Backend& backend, const EngineOptions& options, Reuse reuse = Reuse::any);

  StillStats render(const Scene& scene, const StillSpec& spec, const StillSinks& sinks, const Watcher& watcher = {});
  /// The limit and levels of a picture of this size, without rendering it. This and `render` throw std::runtime_error
  /// if an automatic limit would leave a large part falsely black.
  Calibration calibrate(const Scene& scene, Size size, const Watcher& watcher = {});

  /// For keeping one reference over many pictures.
  Planner& planner() { return tiles_.planner(); }

 private:
  /// Whole rows of a picture.
  struct Band {
    int first_row;
    Size size;
  };

  [[nodiscard]] int rows_per_band(const StillSpec& spec) const;
  void calibrate_for(const Scene& scene, Size size, int band_rows, const Watcher& watcher);
  Calibration calibrate_in_place(const Scene& scene, Size size, const Watcher& watcher);
  void search_limit(IterationLimit& limit, const Scene& scene, Size size, std::int64_t late_escape,
                    const Watcher& watcher);
  enum class Print : std::uint8_t { rgb, linear };
  void develop(const Scene& scene, const Plan& plan, const StillSpec& spec, Band band, Print print,
               const Watcher& watcher);
  std::span<const std::uint8_t> fetch(const void* source, std::size_t bytes);

  Backend& backend_;
  std::optional<Seconds> gate_patience_;
  MemoryPool pool_;
  TileRenderer tiles_;
  SampleRaster centres_;
  Supersampler supersampler_;
  Survey survey_;
  ColourMapper mapper_;
  Memory developed_;
  Memory host_;
  StillStats stats_;
};

}  // namespace escapade
