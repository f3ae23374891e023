// Renders a film's frames. Each depends on the film alone, never on which were rendered before it, so that parts made
// on different machines join up.
#pragma once

#include <map>

#include "app/export/film_runs.h"
#include "render/engine/still/still_renderer.h"

namespace escapade {

class FilmRenderer {
 public:
  FilmRenderer(Backend& backend, const EngineOptions& options, const Film& film);

  /// Hands the frame's rows of packed 8-bit RGB to `sink`. Quickest in rising order.
  void render(int frame, const std::function<void(std::span<const std::uint8_t>)>& sink, const Watcher& watcher);

 private:
  void render_exposed(int frame, const std::function<void(std::span<const std::uint8_t>)>& sink,
                      const Watcher& watcher);
  void render_picture(int frame, const std::function<void(std::span<const std::uint8_t>)>& sink,
                      const Watcher& watcher);
  void render_fade(int frame, const Fade& fade, const std::function<void(std::span<const std::uint8_t>)>& sink,
                   const Watcher& watcher);
  void hold(const FilmRun& run, const Watcher& watcher);
  void use_anchor(Planner& user, int frame, const Watcher& watcher);
  const Calibration& key_calibration(int frame, const Watcher& watcher);
  Scene calibrated_scene(int frame, const Watcher& watcher);

  const Film& film_;
  StillRenderer frames_;
  StillRenderer probes_;
  KeyFrame key_frame_;
  MotionBlur blur_;
  /// Limits and levels are measured every so many frames and blended in between, so that they cannot flicker.
  int key_spacing_;
  std::map<int, Calibration> keys_;
  std::map<const Scene*, std::shared_ptr<const Reference>> anchors_;
  /// The present run, after those that hand samples down to it.
  std::vector<FilmRun> runs_{1};
  std::size_t held_runs_ = 0;  ///< Of those, how many the key frame has been through.
};

}  // namespace escapade
