// Gets a backend ready to iterate a scene: picks the arithmetic and keeps a fitting reference, built in the background.
#pragma once

#include "render/backend/backend.h"
#include "render/backend/right_of_way.h"
#include "render/engine/plan/iteration_limit.h"
#include "render/engine/plan/walkers.h"
#include "render/platform/task.h"
#include "render/reference/reference_cache.h"

namespace escapade {

/// Renderers that are given copies of one EngineOptions share its references, its budget and its right of way.
struct EngineOptions {
  Family family = Family::automatic;
  Skipping skipping = Skipping::on;
  Sampling sampling = Sampling::adaptive;
  /// How long a still picture's launches are: short enough for a display watchdog and for cancelling.
  Seconds slice{0.05};
  /// How long a still picture's automatic limit may take to climb through a gate. With none, it looks for no gate.
  std::optional<Seconds> gate_patience = Seconds(60);
  std::shared_ptr<ReferenceCache> references = std::make_shared<ReferenceCache>();
  std::shared_ptr<RightOfWay> right_of_way = std::make_shared<RightOfWay>();
};

struct Plan {
  AnyWalker walker;
  Arithmetic arithmetic;
  Fit fit = Fit::exact;
  /// Changes whenever pixels paused under earlier plans can no longer go on.
  std::uint64_t epoch = 0;
};

/// Any two exact references meet the accuracy rule, but chaotic pixels differ between them.
enum class Reuse : std::uint8_t {
  any,  ///< Of those in the cache.
  own,  ///< Only the planner's own, so that a picture does not depend on what else the program has drawn.
};

/// Where a zoom is going, so that its reference can be there first.
struct Heading {
  double octaves_per_second = 0;
  ScreenOffset target{};
};

/// How long to wait for an exact reference, by what there is to draw with meanwhile.
struct Patience {
  Seconds with_none{};
  Seconds with_rough{};
};

class Planner {
 public:
  /// `surplus_octaves` is how much further new references can be zoomed into.
  Planner(Backend& backend, EngineOptions options, double surplus_octaves, Reuse reuse = Reuse::any);

  /// When its patience is at an end, makes do with a rough reference or gives nothing. Throws BudgetError.
  std::optional<Plan> try_plan(const Scene& scene, Size size, std::int64_t limit, Patience patience,
                               Heading heading = {});
  /// Waits for an exact reference.
  Plan plan(const Scene& scene, Size size, std::int64_t limit, const Watcher& watcher);
  /// For the scene of the latest plan.
  Prospects prospects(const Scene& scene);
  /// Whether its prospects lack what `look_ahead` would find, which takes too long for a moving picture.
  [[nodiscard]] bool must_look_ahead(const Scene& scene) const;
  void look_ahead(const Scene& scene);

  /// While the scene of the latest plan waits for a reference, the share of that which is done.
  [[nodiscard]] std::optional<double> progress() const;
  /// How long the last reference took.
  [[nodiscard]] Seconds build_time() const { return build_time_; }
  [[nodiscard]] std::shared_ptr<const Reference> reference() const { return reference_; }
  /// Starts from this reference, which may be null, whatever came before.
  void adopt(std::shared_ptr<const Reference> reference);

 private:
  struct Built {
    std::shared_ptr<const Reference> reference;
    Seconds time;
  };

  struct Lookahead {
    Formula formula;
    Point c;
    std::int64_t slowest_escape;
  };
  struct Building {
    ReferenceNeed need;
    Task<Built> task;
  };

  [[nodiscard]] Fit fit(const ReferenceNeed& need) const { return reference_ ? reference_->fit(need) : Fit::none; }
  Fit secure_reference(const Scene& scene, const ReferenceNeed& need, Patience patience, Heading heading);
  void abandon_useless_build(const ReferenceNeed& need);
  void start_build(const Scene& scene, const ReferenceNeed& need, double lead_octaves);
  void collect_build(const ReferenceNeed& need, Seconds patience);
  const std::byte* table_on_backend();

  Backend& backend_;
  EngineOptions options_;
  double surplus_octaves_;
  Reuse reuse_;
  CriticalProber prober_;
  std::optional<Lookahead> lookahead_;
  std::int64_t latest_limit_ = 0;
  std::shared_ptr<const Reference> reference_;
  std::shared_ptr<const int> lineage_;  ///< Of the last reference, on whose extensions paused pixels can go on.
  std::optional<Building> building_;
  Seconds build_time_{};
  Fit fit_ = Fit::exact;  ///< Of the latest plan.
  Point latest_c_;
  Memory table_;
  bool table_is_current_ = false;
  std::size_t walker_kind_ = 0;
  std::uint64_t epoch_ = 0;
};

}  // namespace escapade
