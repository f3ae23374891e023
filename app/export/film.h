// The script of a video: which scene each frame shows.
#pragma once

#include <stop_token>
#include <variant>

#include "render/engine/still/motion_blur.h"
#include "render/navigate/passage.h"
#include "render/scene/self_similarity.h"
#include "render/scene/storyboard.h"

namespace escapade {

enum class FilmKind : std::uint8_t { zoom, circle, cardioid, tour, keys, loop };
constexpr std::array<const char*, 6> film_kind_names{"zoom", "circle", "cardioid", "tour", "keys", "loop"};

/// What a zoom can do besides going straight in.
struct ZoomStyle {
  std::optional<Decimal> start;  ///< The first frame's zoom. None starts on the whole set.
  double hold = 0;               ///< Seconds on the last view.
  double spin = 0;               ///< Degrees a second, clockwise. The film ends at the scene's own angle.
  double drift = 0;              ///< Turns of the palette a second. The film ends in the scene's own colours.
  bool has_depth_caption = false;

  bool operator==(const ZoomStyle&) const = default;
};

struct FilmSpec {
  FilmKind kind = FilmKind::zoom;
  /// One, or the stops of a tour, or the key frames.
  std::vector<Scene> scenes;
  double seconds = 10;
  double frames_per_second = 30;
  Easing easing = Easing::smooth;
  Size size{1920, 1080};
  int samples = 4;
  std::vector<double> times;      ///< Of the key frames. They are scaled to fill `seconds`.
  std::optional<Decimal> radius;  ///< Of the circle; none picks one that suits the view.
  double turns = 1;               ///< Of a path of c.

  std::vector<Easing> key_easings;
  std::optional<double> speed;  ///< Doublings a second, in place of `seconds`. Not for key frames or a path of c.
  ZoomStyle zoom;
  std::optional<SelfSimilarity> similarity;  ///< Of a loop.
  double shutter = 0;                        ///< The share of each frame's time over which the view's motion blurs it.

  /// Makes it a film of these, at their own pace.
  void set_keys(const Storyboard& keys);
};

/// One thread at a time may use it.
class Film {
 public:
  /// Throws InputError.
  explicit Film(FilmSpec spec);

  /// Folds can end the pattern that a view follows round a path of c. This goes round once, and shrinks a circle that
  /// was left to it until the pattern lasts. Throws InputError if it cannot.
  void rehearse(const std::stop_token& stop);

  [[nodiscard]] const FilmSpec& spec() const { return spec_; }
  [[nodiscard]] int frames() const { return frames_; }
  [[nodiscard]] Scene scene(int frame) const;
  [[nodiscard]] std::optional<Fade> fade(int frame) const;
  /// None without motion blur.
  [[nodiscard]] std::optional<Exposure> exposure(int frame) const;

  /// Null unless it is an endless zoom.
  [[nodiscard]] const ZoomLoop* zoom_loop() const { return zoom_loop_ ? &*zoom_loop_ : nullptr; }
  /// Empty for none.
  [[nodiscard]] std::string caption(int frame) const;
  /// A scene whose reference is likely to serve this frame and those around it, or null.
  [[nodiscard]] const Scene* anchor(int frame) const;
  /// In doublings of zoom; 0 for a path of c.
  [[nodiscard]] double length() const { return length_; }
  /// Such as "zoom 300 frames smooth 1920x1080 4 samples".
  [[nodiscard]] std::string outline() const;
  /// The outline, and a hash of all else that decides a frame.
  [[nodiscard]] std::string fingerprint() const;
  /// Where it departs from what was asked for.
  [[nodiscard]] const std::vector<std::string>& warnings() const { return warnings_; }

 private:
  struct Leg {
    std::variant<Flight, Passage> way;
    double end;  ///< Its share of the film, with those before it.
  };

  struct Moment {
    std::size_t leg;
    double share;
  };

  void count_frames();
  void plan_path_of_c();
  void plan_legs();
  [[nodiscard]] Moment locate(int frame) const;
  [[nodiscard]] Scene scene_on_path_of_c(int frame) const;

  FilmSpec spec_;
  int frames_ = 0;
  int moving_frames_ = 0;  ///< Those before the hold.
  std::vector<Leg> legs_;
  double length_ = 0;
  std::optional<ZoomLoop> zoom_loop_;
  std::optional<CPath> path_;
  /// Where a view that follows c has got to in the first frames. Each comes from the one before.
  mutable std::vector<View> followed_;
  std::vector<std::string> warnings_;
};

}  // namespace escapade
