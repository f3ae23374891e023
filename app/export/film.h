// The script of a video: which scene each frame shows.
#pragma once

#include "render/scene/flight.h"

namespace escapade {

enum class FilmKind : std::uint8_t { zoom, circle, cardioid, tour };
enum class Easing : std::uint8_t { linear, smooth };

constexpr std::array<const char*, 4> film_kind_names{"zoom", "circle", "cardioid", "tour"};
constexpr std::array<const char*, 2> easing_names{"linear", "smooth"};

struct FilmSpec {
  FilmKind kind = FilmKind::zoom;
  /// One, or the stops of a tour.
  std::vector<Scene> scenes;
  double seconds = 10;
  double frames_per_second = 30;
  Easing easing = Easing::smooth;
  Size size{1920, 1080};
  int samples = 4;
};

class Film {
 public:
  /// Throws InputError.
  explicit Film(FilmSpec spec);

  [[nodiscard]] const FilmSpec& spec() const { return spec_; }
  [[nodiscard]] int frames() const { return frames_; }
  [[nodiscard]] Scene scene(int frame) const;
  /// A scene whose reference is likely to serve this frame and those around it, or null.
  [[nodiscard]] const Scene* anchor(int frame) const;
  /// In doublings of zoom; 0 for a path of c.
  [[nodiscard]] double length() const { return length_; }
  /// The same for films with the same frames, and all but surely different for others.
  [[nodiscard]] std::string fingerprint() const;

 private:
  /// The flight that a frame is in, and how far along it.
  [[nodiscard]] std::pair<const Flight*, double> locate(int frame) const;

  FilmSpec spec_;
  int frames_ = 0;
  std::vector<Flight> flights_;
  double length_ = 0;
};

}  // namespace escapade
