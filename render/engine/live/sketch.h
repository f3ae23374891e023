// A coarse map of a view's counts, for telling where its detail is and whether it has any.
#pragma once

#include <span>
#include <vector>

#include "render/scene/scene.h"

namespace escapade {

/// A place in a sketch with some of the set's boundary within about a cell.
struct Landmark {
  ScreenOffset place;
  double count;
  double crowding;   ///< The share of the cells around it that are landmarks too: 0 when alone, and 1/3 in noise.
  double enclosure;  ///< The share of the cells around it that do not escape.
  double roughness;  ///< The share of them whose count is more than a tenth from their neighbour's: near 1 in noise.
};

enum class Flatness : std::uint8_t {
  none,
  outside,    ///< Everything escapes, at about the same count.
  inside,     ///< Nothing escapes, and most is proved never to.
  undecided,  ///< Nothing escapes within the limit.
};

class Sketch {
 public:
  /// `samples` are spread evenly over a picture of `aspect` times as wide as high, in `cells` rows and columns.
  Sketch(const Scene& scene, double aspect, Size cells, std::span<const Sample> samples, std::int64_t limit);

  /// With the limit that it was drawn to, and without a look.
  [[nodiscard]] const Scene& scene() const { return scene_; }
  [[nodiscard]] const View& view() const { return scene_.view; }
  /// Whether it is of the same set, wherever and in whatever colours.
  [[nodiscard]] bool maps(const Scene& scene) const { return scene_.same_iteration(scene); }
  [[nodiscard]] Flatness flatness() const;
  [[nodiscard]] bool has_interior() const;
  [[nodiscard]] std::vector<Landmark> landmarks() const;
  /// In view heights.
  [[nodiscard]] double cell_height() const { return 1.0 / cells_.height; }

 private:
  /// -1 where it does not escape.
  [[nodiscard]] std::vector<double> smooth_counts() const;

  Scene scene_;
  double aspect_;
  Size cells_;
  std::vector<Sample> samples_;
  std::int64_t limit_;
};

/// None if there is no landmark.
std::optional<ScreenOffset> nearest_landmark(const Sketch& sketch, ScreenOffset place);

}  // namespace escapade
