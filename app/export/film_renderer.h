// Renders a film's frames. Each depends on the film alone, never on which were rendered before it, so that parts made
// on different machines join up.
#pragma once

#include <map>

#include "app/export/film.h"
#include "render/engine/still_renderer.h"

namespace escapade {

class FilmRenderer {
 public:
  FilmRenderer(Backend& backend, const EngineOptions& options, const Film& film);

  /// Hands the frame's rows of packed 8-bit RGB to `sink`. Quickest in rising order.
  void render(int frame, const std::function<void(std::span<const std::uint8_t>)>& sink, const Watcher& watcher);

 private:
  /// Frames that are all drawn from the samples of one larger picture of the widest of them.
  struct Run {
    int first = 0;
    int end = 0;
    int widest = 0;
    Size size;  ///< Empty if sharing would not pay, and each frame is rendered on its own.
  };

  [[nodiscard]] Run plan_run(int first, const std::stop_token& stop) const;
  void use_anchor(StillRenderer& renderer, int frame, const Watcher& watcher);
  const Calibration& key_calibration(int frame, const Watcher& watcher);
  Scene calibrated_scene(int frame, const Watcher& watcher);

  const Film& film_;
  StillRenderer frames_;
  StillRenderer probes_;
  /// Limits and levels are measured every so many frames and blended in between, so that they cannot flicker.
  int key_spacing_;
  std::map<int, Calibration> keys_;
  std::map<const Scene*, std::shared_ptr<const Reference>> anchors_;
  Run run_;
  bool holds_run_ = false;
};

}  // namespace escapade
