// What a look can ask of an orbit besides its count, and the planes in which the answers come back.
#pragma once

#include <optional>

#include "render/math/channels/pattern.h"

namespace escapade {

/// A plane has a float for each sample. It means something where the sample has escaped, and, if cycles are studied,
/// where it is interior and has a period.
enum class Plane : std::uint8_t {
  distance,   ///< To the set's edge: its log2, in view heights.
  direction,  ///< Downhill on screen, in radians: away from the set outside it, and towards its edge inside.
  phase,      ///< Of the escaping z, or of the multiplier, in turns from 0 to 1.
  first_pattern,
  second_pattern,
  period,      ///< Of the attracting cycle; 0 if none was found.
  multiplier,  ///< Its modulus.
  /// The escaping z. For a sample that stays to the limit, the InnerMeasure and 1, or 0 and 0 if that was not taken.
  end_re,
  end_im,
};

constexpr int plane_count = 9;

/// What a program tells of an orbit that stays: the least |z| or its step, or the last |z|^2 or its turns.
enum class InnerMeasure : std::uint8_t { none, nearest, nearest_step, size, angle };

ESCAPADE_HD constexpr Plane pattern_plane(int slot) { return slot == 0 ? Plane::first_pattern : Plane::second_pattern; }

/// An exact symmetry of a picture: the top half is iterated and the bottom half copied.
enum class Symmetry : std::uint8_t { none, half_turn, top_to_bottom };

struct Channels {
  bool has_derivative = false;
  bool has_phase = false;
  /// The attracting cycle of each interior point is studied: see cycle.h.
  bool has_cycle = false;
  /// Of the interior's cycles. It is kept in the sample itself, and only perturbed pixels measure it.
  bool has_attraction = false;
  Patterns patterns;
  bool has_end = false;
  InnerMeasure measure = InnerMeasure::none;

  [[nodiscard]] bool fills(Plane plane) const {
    switch (plane) {
      case Plane::distance:
      case Plane::direction: return has_derivative;
      case Plane::phase: return has_phase;
      case Plane::first_pattern: return !patterns.empty();
      case Plane::second_pattern: return patterns.slots[1].kind() != PatternKind::none;
      case Plane::end_re:
      case Plane::end_im: return has_end;
      default: return has_cycle;
    }
  }

  [[nodiscard]] bool fills_any() const {
    return has_derivative || has_phase || has_cycle || has_end || !patterns.empty();
  }

  /// Where it keeps a pattern. An image trap needs the same stencil too.
  [[nodiscard]] std::optional<Plane> plane_of(const Pattern& pattern) const {
    for (int i = 0; i < most_patterns; ++i) {
      if (patterns.slots[i] == pattern) return pattern_plane(i);
    }
    return std::nullopt;
  }

  /// Whether it has that pattern of the other's.
  [[nodiscard]] bool has(const Pattern& pattern, const Channels& other) const {
    return pattern.kind() == PatternKind::none || (plane_of(pattern) && (pattern.kind() != PatternKind::image_trap ||
                                                                         patterns.stencil == other.patterns.stencil));
  }

  /// Whether its samples serve a look that asks for `wanted`.
  [[nodiscard]] bool covers(const Channels& wanted) const {
    return (has_derivative || !wanted.has_derivative) && (has_phase || !wanted.has_phase) &&
           (has_cycle || !wanted.has_cycle) && (has_attraction || !wanted.has_attraction) &&
           (has_end || !wanted.has_end) && (measure == wanted.measure || wanted.measure == InnerMeasure::none) &&
           has(wanted.patterns.slots[0], wanted) && has(wanted.patterns.slots[1], wanted);
  }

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

  /// Those of the sample's image under a symmetry. Only the usual channels have one.
  [[nodiscard]] ESCAPADE_HD PlaneValues reflected(PlaneValues found, Symmetry symmetry) const {
    float& direction = found[Plane::direction];
    direction = symmetry == Symmetry::half_turn ? direction + 3.14159265F : -direction;
    if (symmetry == Symmetry::top_to_bottom && has_stripes)
      found[Plane::first_pattern] = 1 - found[Plane::first_pattern];
    return found;
  }
};

// NOLINTEND(*-avoid-c-arrays)

}  // namespace escapade
