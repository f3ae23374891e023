// Turns a scene's look into a ColourMap, and keeps its tables in backend memory.
#pragma once

#include <memory>

#include "render/backend/backend.h"
#include "render/scene/scene.h"

namespace escapade {

/// The range of counts over which colour changes evenly.
double spread(const Levels& levels);

/// How closely samples lie: `samples` to each pixel of a picture with that many rows.
struct SampleDensity {
  int rows;
  double samples = 1;
};

/// A ColourMap that keeps the memory which it reads.
struct Colours {
  ColourMap map;
  std::shared_ptr<const Memory> tables;
  std::shared_ptr<const Memory> image;
};

/// The sRGB tables, in backend memory.
Memory transfer_on(Backend& backend);

class ColourMapper {
 public:
  explicit ColourMapper(Backend& backend);

  /// The next call may change its gradients, unless that is for other channels. The scene's own levels, if it locks
  /// any, win over `levels`.
  Colours colours_for(const Scene& scene, std::int64_t limit, const Levels& levels, SampleDensity density);

 private:
  void update_tables(const Scene& scene);
  void update_image(const LookImage& image);
  template <class Part>
  void upload(const Part& part);

  Backend& backend_;
  std::unique_ptr<ColourTables> host_tables_;
  std::shared_ptr<const Memory> tables_;
  std::shared_ptr<const Memory> texels_;
  /// What the tables were made from.
  std::array<std::optional<std::vector<Stop>>, 1 + 2 * most_layers> stops_;
  Channels channels_;
  LookImage image_;
};

}  // namespace escapade
