// Turns a scene's look into a ColourMap, and keeps its tables in backend memory.
#pragma once

#include "render/backend/backend.h"
#include "render/scene/scene.h"

namespace escapade {

/// The range of counts over which colour changes evenly.
double spread(const Levels& levels);

class ColourMapper {
 public:
  explicit ColourMapper(Backend& backend);

  /// Valid until the next call. The scene's own levels, if it locks any, win over `levels`.
  ColourMap map_for(const Scene& scene, std::int64_t limit, const Levels& levels);

 private:
  Backend& backend_;
  Memory tables_;
  std::unique_ptr<ColourTables> host_tables_;
  std::optional<std::vector<Stop>> stops_;
};

}  // namespace escapade
