// What a teacher has laid over the picture. A scene file can keep it, so that a pupil opens what the teacher saw.
#pragma once

#include "render/scene/scene.h"

namespace escapade {

/// Whose orbit is drawn.
enum class OrbitOf : std::uint8_t {
  nothing,
  cursor,
  julia_point,  ///< One that is pinned.
  mandelbrot_point,
  c,  ///< That is the orbit of 0, in both panes.
};

struct Overlays {
  bool has_grid = false;
  bool has_periods = false;
  OrbitOf orbit = OrbitOf::nothing;
  Point pinned;
  std::optional<int> last_step;  ///< Of the orbit that is drawn; none for all.
  std::string caption;

  [[nodiscard]] bool is_pinned() const { return orbit == OrbitOf::julia_point || orbit == OrbitOf::mandelbrot_point; }
  bool operator==(const Overlays&) const = default;
};

constexpr int most_orbit_steps = 399;

enum class Arrangement : std::uint8_t { single, side_by_side };

struct Lesson {
  Arrangement panes = Arrangement::single;
  std::optional<View> other_view;  ///< Of the set that the scene does not show. None for the whole of it.
  Overlays overlays;

  bool operator==(const Lesson&) const = default;
};

}  // namespace escapade
