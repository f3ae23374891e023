// A quick look at the orbit of 0 in double, which tells what kind of picture to expect before any pixel is iterated.
#pragma once

#include "render/scene/scene.h"

namespace escapade {

struct CriticalProbe {
  enum class Fate : std::uint8_t {
    escapes,    ///< The Julia set is a dust, with no interior.
    attracted,  ///< To a cycle.
    chaotic,    ///< Rounding decides what happens, so the probe says nothing.
    undecided,  ///< As in a Siegel disc, at a parabolic point, or in a gate too long to get through.
  };

  Fate fate = Fate::chaotic;
  /// Where the orbit of 0 creeps through a gate, so do most pixels of the Julia set, and their counts hang on the last
  /// digits of c. These are the bits of c that keep the counts right.
  double bits_for_c = 0;
  /// About how many steps the slowest passage takes. Perturbed pixels add up their rounding errors over those.
  double gate_steps = 0;
};

/// For the c of a Julia scene, or the centre of a Mandelbrot one. At worst it takes some 30 ms.
CriticalProbe probe_critical_orbit(const Scene& scene);

/// Remembers the last probe, which holds for as long as the formula, c and the limit do.
class CriticalProber {
 public:
  /// `limit` is the scene's own, or how far an automatic one has got.
  const CriticalProbe& of(const Scene& scene, std::int64_t limit);

 private:
  std::optional<Point> c_;
  std::optional<std::int64_t> iterations_;
  FoldedPower formula_;
  CriticalProbe probe_;
};

}  // namespace escapade
