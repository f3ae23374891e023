// Gets a backend ready to iterate a scene: picks the arithmetic and keeps a fitting reference, built in the background.
#pragma once

#include "render/engine/backend.h"
#include "render/engine/walkers.h"
#include "render/platform/task.h"

namespace escapade {

constexpr std::size_t default_reference_mebibytes = 4096;

struct EngineOptions {
  Family family = Family::automatic;
  Skipping skipping = Skipping::on;
  std::size_t reference_bytes = default_reference_mebibytes << 20;
  /// How long a still picture's launches are: short enough for a display watchdog and for cancelling.
  Seconds slice{0.05};

  bool operator==(const EngineOptions&) const = default;
};

struct Plan {
  AnyWalker walker;
  Arithmetic arithmetic;
  Fit fit = Fit::exact;
  /// Changes whenever pixels paused under earlier plans can no longer go on.
  std::uint64_t epoch = 0;
};

class Planner {
 public:
  /// `surplus_octaves` is how much further new references can be zoomed into.
  Planner(Backend& backend, EngineOptions options, double surplus_octaves);

  /// Waits at most `patience` for a reference, then makes do with a rough one or gives nothing. Throws BudgetError.
  std::optional<Plan> try_plan(const Scene& scene, Size size, std::int64_t limit, Seconds patience);
  /// Waits for an exact reference.
  Plan plan(const Scene& scene, Size size, std::int64_t limit, const Watcher& watcher);

  /// While a reference is being built, its share done.
  [[nodiscard]] std::optional<double> progress() const;
  [[nodiscard]] std::shared_ptr<const Reference> reference() const { return reference_; }
  /// Starts from this reference, which may be null, whatever came before.
  void adopt(std::shared_ptr<const Reference> reference);

 private:
  struct Building {
    ReferenceNeed need;
    Task<std::shared_ptr<const Reference>> task;
  };

  Fit secure_reference(const ReferenceNeed& need, Surplus surplus, Seconds patience);

  Backend& backend_;
  EngineOptions options_;
  double surplus_octaves_;
  std::shared_ptr<const Reference> reference_;
  std::optional<Building> building_;
  Memory table_;
  bool table_is_current_ = false;
  std::size_t walker_kind_ = 0;
  std::uint64_t epoch_ = 0;
};

}  // namespace escapade
