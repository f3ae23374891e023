// Turns a scene into a job for a backend: picks the arithmetic, and gets the reference that goes with it.
#pragma once

#include "render/backend/backend.h"
#include "render/backend/right_of_way.h"
#include "render/engine/plan/iteration_limit.h"
#include "render/engine/plan/program_jobs.h"
#include "render/engine/plan/reference_keeper.h"
#include "render/engine/plan/typed_jobs.h"
#include "render/engine/plan/walkers.h"
#include "render/math/samples/warp.h"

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

/// A Warp, and where the offsets of a Pass lie on the screen that it acts on.
struct Warping {
  Warp warp;
  int picture_height;
  PictureMap<double> to_screen;
};

struct Plan {
  WalkJob job;
  Arithmetic arithmetic;
  Fit fit = Fit::exact;
  /// Changes whenever pixels paused under earlier plans can no longer go on.
  std::uint64_t epoch = 0;
  std::optional<Warping> warping;

  /// The plan of a picture, made to sample a raster of another size that lies over it.
  [[nodiscard]] Plan for_raster(Size picture, Size raster, const PictureMap<double>& to_picture) const;
};

class Planner {
 public:
  /// `surplus_octaves` is how much further new references can be zoomed into.
  Planner(Backend& backend, const EngineOptions& options, double surplus_octaves, Reuse reuse = Reuse::any);

  /// When its patience is at an end, makes do with a rough reference or gives nothing. Throws BudgetError or
  /// BeyondReach.
  std::optional<Plan> try_plan(const Scene& scene, Size size, std::int64_t limit, Patience patience,
                               Heading heading = {}, const Warp& warp = {});
  /// Waits for an exact reference.
  Plan plan(const Scene& scene, Size size, std::int64_t limit, const Watcher& watcher, const Warp& warp = {});
  /// For the scene of the latest plan.
  Prospects prospects(const Scene& scene);
  /// Whether its prospects lack what `look_ahead` would find, which takes too long for a moving picture.
  [[nodiscard]] bool must_look_ahead(const Scene& scene) const;
  void look_ahead(const Scene& scene);

  ReferenceKeeper& references() { return references_; }
  [[nodiscard]] const ReferenceKeeper& references() const { return references_; }

 private:
  struct Lookahead {
    FoldedPower formula;
    Point c;
    std::int64_t slowest_escape;
  };

  struct PowerLoop {
    FoldedPower power;
    Precision precision;
    std::shared_ptr<const LoopProgram> program;
  };

  /// The same object for as long as it serves, so that a backend need not look at it again.
  std::shared_ptr<const LoopProgram> loop_of(const FoldedPower& power, Precision precision);

  // Each fills in a plan's job, and says how well its reference fits.
  Fit plan_power(const Scene& scene, Size size, Patience patience, Heading heading, Plan& plan);
  Fit plan_typed(const Scene& scene, Size size, Patience patience, Heading heading, Plan& plan);
  Fit plan_program(const Scene& scene, Size size, Plan& plan);
  [[nodiscard]] ReferenceNeed need_of(const Scene& scene, Size size, Precision precision) const;

  Backend& backend_;
  Family family_;
  Skipping skipping_;
  ReferenceKeeper references_;
  CriticalProber prober_;
  TypedJobs typed_jobs_;
  ProgramJobs program_jobs_;
  std::optional<PowerLoop> power_loop_;
  std::optional<Lookahead> lookahead_;
  std::int64_t latest_limit_ = 0;
  std::pair<KernelKey, std::size_t> latest_kind_{};  ///< Of job: its key, and the bytes of its states.
  std::uint64_t key_changes_ = 0;
};

}  // namespace escapade
