// The key frames of the film that is being made, and a playhead on them.
#pragma once

#include "app/export/film.h"

namespace escapade {

/// What the key frames after one that is moved do.
enum class LaterKeys : std::uint8_t { stay, follow };

class Timeline {
 public:
  explicit Timeline(Storyboard keys = {}) : keys_(std::move(keys)) {}

  /// In order of time.
  [[nodiscard]] const Storyboard& keys() const { return keys_; }
  [[nodiscard]] double length() const { return keys_.empty() ? 0 : keys_.back().time; }
  [[nodiscard]] double playhead() const { return playhead_; }
  /// The one under the playhead.
  [[nodiscard]] std::optional<std::size_t> current_key() const;
  [[nodiscard]] bool is_playing() const { return is_playing_; }

  /// After the last, by a time that suits the distance. Throws InputError if there is no room.
  void add(const Scene& scene);
  void replace(std::size_t index, const Scene& scene) { edited().at(index).scene = scene; }
  void set_easing(std::size_t index, Easing easing) { edited().at(index).easing = easing; }
  /// If the later ones stay, it can pass them, or the earlier ones. The playhead goes along. Gives its new index.
  std::size_t move(std::size_t index, double time, LaterKeys later);
  /// The time that `add` would have given it.
  [[nodiscard]] double usual_time(std::size_t index) const;
  /// Those after it close the gap.
  void remove(std::size_t index);

  /// Pauses, and moves the playhead as near to `time` as the film goes.
  void seek(double time);
  /// From the playhead, or from the start if that is at the end.
  void play();
  void pause() { is_playing_ = false; }
  void tick(Seconds elapsed);
  /// At the playhead. There must be a key frame.
  [[nodiscard]] Scene scene() const;

 private:
  Storyboard& edited();

  Storyboard keys_;
  double playhead_ = 0;
  bool is_playing_ = false;
  mutable std::optional<Film> film_;  ///< Made when it is first needed.
};

}  // namespace escapade
