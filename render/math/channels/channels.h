// What a look can ask of an orbit besides its count, and the planes in which the answers come back.
#pragma once

#include "render/math/channels/pattern.h"

namespace escapade {

/// A plane has a float for each sample. It means something only where the sample has escaped.
enum class Plane : std::uint8_t {
  distance,   ///< To the set: its log2, in view heights.
  direction,  ///< Away from the set on screen, in radians.
  pattern,    ///< The stripe average, or the distance to the trap.
};
constexpr int plane_count = 3;

/// An exact symmetry of a picture: the top half is iterated and the bottom half copied.
enum class Symmetry : std::uint8_t { none, half_turn, top_to_bottom };

struct Channels {
  bool has_derivative = false;
  bool has_pattern = false;
  Pattern pattern = Pattern::stripes();
  /// Of the interior's cycles. It is kept in the sample itself, and only perturbed pixels measure it.
  bool has_attraction = false;

  [[nodiscard]] bool fills(Plane plane) const { return plane == Plane::pattern ? has_pattern : has_derivative; }
  [[nodiscard]] bool fills_any() const { return has_derivative || has_pattern; }
  bool operator==(const Channels&) const = default;
};

// NOLINTBEGIN(*-avoid-c-arrays): device code cannot index a std::array.

/// One sample's entries in all the planes.
struct PlaneValues {
  float values[plane_count];

  ESCAPADE_HD float& operator[](Plane plane) { return values[static_cast<int>(plane)]; }
  ESCAPADE_HD float operator[](Plane plane) const { return values[static_cast<int>(plane)]; }
};

/// In backend memory.
struct Planes {
  float* planes[plane_count]{};  ///< Null for one that is not wanted.
  bool has_stripes = false;

  [[nodiscard]] ESCAPADE_HD float at(Plane plane, std::uint32_t slot) const {
    const float* const values = planes[static_cast<int>(plane)];
    return values == nullptr ? 0 : values[slot];
  }

  [[nodiscard]] ESCAPADE_HD PlaneValues at(std::uint32_t slot) const {
    PlaneValues found{};
    ESCAPADE_UNROLL
    for (int i = 0; i < plane_count; ++i) found.values[i] = at(static_cast<Plane>(i), slot);
    return found;
  }

  ESCAPADE_HD void put(std::uint32_t slot, const PlaneValues& found) const {
    ESCAPADE_UNROLL
    for (int i = 0; i < plane_count; ++i) {
      if (planes[i] != nullptr) planes[i][slot] = found.values[i];
    }
  }

  /// Those of the sample's image under a symmetry.
  [[nodiscard]] ESCAPADE_HD PlaneValues reflected(PlaneValues found, Symmetry symmetry) const {
    float& direction = found[Plane::direction];
    direction = symmetry == Symmetry::half_turn ? direction + 3.14159265F : -direction;
    if (symmetry == Symmetry::top_to_bottom && has_stripes) found[Plane::pattern] = 1 - found[Plane::pattern];
    return found;
  }
};

// NOLINTEND(*-avoid-c-arrays)

}  // namespace escapade
