// Picks the cheapest arithmetic that meets the accuracy rule.
#pragma once

#include "render/engine/plan/critical_probe.h"
#include "render/math/walk/kernel_key.h"

namespace escapade {

/// Consumer cards run double at 1/64 of float's rate, so they get paths without it.
enum class Family : std::uint8_t { automatic, with_double, float_only };

struct Arithmetic {
  Method method = Method::direct;
  Precision precision = Precision::float32;

  /// Such as "float" or "perturbed double".
  [[nodiscard]] std::string name() const;
  bool operator==(const Arithmetic&) const = default;
};

/// `family` must not be automatic. `critical` is the probe of the scene.
Arithmetic choose_arithmetic(const Scene& scene, Size size, Family family, const CriticalProbe& critical);

}  // namespace escapade
