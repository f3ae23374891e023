// Keeps a reference that fits a changing view: it finds one in the cache or builds one in the background, ahead of a
// zoom if it can, and has its table ready on the backend.
#pragma once

#include "render/backend/backend.h"
#include "render/platform/task.h"
#include "render/reference/reference_cache.h"
#include "render/scene/scene.h"

namespace escapade {

/// Any two exact references meet the accuracy rule, but chaotic pixels differ between them.
enum class Reuse : std::uint8_t {
  any,  ///< Of those in the cache.
  own,  ///< Only the keeper's own, so that a picture does not depend on what else the program has drawn.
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

/// How the building of a reference stands.
struct ReferenceWait {
  Seconds so_far{};
  double share = 0;            ///< That is done, as far as can be guessed: nobody knows where an orbit will end.
  double sure_share = 0;       ///< That is done even if it goes to the limit. 0 if that is unknown.
  double reached_octaves = 0;  ///< See Milestone.
};

class ReferenceKeeper {
 public:
  /// `surplus_octaves` is how much further new references can be zoomed into.
  ReferenceKeeper(Backend& backend, std::shared_ptr<ReferenceCache> cache, double surplus_octaves, Reuse reuse)
      : backend_(backend), cache_(std::move(cache)), surplus_octaves_(surplus_octaves), reuse_(reuse) {}

  /// Says how well `reference` then fits. Throws BudgetError.
  Fit secure(const Scene& scene, const ReferenceNeed& need, Patience patience, Heading heading);
  /// Starts from this reference, which may be null, whatever came before.
  void adopt(std::shared_ptr<const Reference> reference);

  [[nodiscard]] const std::shared_ptr<const Reference>& reference() const { return reference_; }
  const std::byte* table_on_backend();
  /// Grows whenever a reference is not an extension of the last, on which paused pixels could go on.
  [[nodiscard]] std::uint64_t replacements() const { return replacements_; }
  /// While the latest need waits for an exact reference.
  [[nodiscard]] std::optional<ReferenceWait> wait() const;
  /// How long the last reference took.
  [[nodiscard]] Seconds build_time() const { return build_time_; }

 private:
  struct Built {
    std::shared_ptr<const Reference> reference;
    Seconds time;
  };

  struct Building {
    ReferenceNeed need;
    std::shared_ptr<const Milestone> milestone;
    Task<Built> task;
  };

  [[nodiscard]] Fit fit(const ReferenceNeed& need) const { return reference_ ? reference_->fit(need) : Fit::none; }
  void abandon_useless_build(const ReferenceNeed& need);
  void start_build(const Scene& scene, const ReferenceNeed& need, double lead_octaves);
  void collect_build(const ReferenceNeed& need, Seconds patience);

  Backend& backend_;
  std::shared_ptr<ReferenceCache> cache_;
  double surplus_octaves_;
  Reuse reuse_;
  std::shared_ptr<const Reference> reference_;
  std::shared_ptr<const int> lineage_;  ///< Of the last reference that there was.
  std::uint64_t replacements_ = 0;
  std::optional<Building> building_;
  Seconds build_time_{};
  Fit fit_ = Fit::exact;  ///< To the latest need.
  Point latest_c_;
  Memory table_;
  bool table_is_current_ = false;
};

}  // namespace escapade
