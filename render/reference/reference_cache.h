// The references of the whole program, under one memory budget: the main view, the inset, thumbnails and exports all
// build theirs here, and find each other's.
#pragma once

#include <list>
#include <mutex>

#include "render/platform/watcher.h"
#include "render/reference/memory_budget.h"
#include "render/reference/milestone.h"
#include "render/reference/orbit/shortcuts.h"
#include "render/reference/store/reference_store.h"

namespace escapade {

/// Any thread may use it. A reference that nobody holds is kept only while there is room.
class ReferenceCache {
 public:
  explicit ReferenceCache(std::size_t budget_bytes = MemoryBudget::automatic, Shortcuts shortcuts = {},
                          ReferenceStore::Site site = {});

  /// The one that fits best, or else one whose orbits can be carried on, or else null.
  [[nodiscard]] std::shared_ptr<const Reference> find(const ReferenceNeed& need);

  /// Builds one and keeps it, carrying on from `previous`, which may be null, or from the store, where that can be
  /// done. Throws BudgetError, with a sentence for the user, or Cancelled.
  std::shared_ptr<const Reference> build(const ReferenceNeed& need, Surplus surplus,
                                         std::shared_ptr<const Reference> previous, const Watcher& watcher,
                                         Milestone* milestone = nullptr);

  /// How well one that is being built for `made_for` is sure to fit.
  static Fit expected_fit(const ReferenceNeed& made_for, const ReferenceNeed& need);

  [[nodiscard]] MemoryBudget& budget() { return budget_; }
  [[nodiscard]] ReferenceStore& store() { return store_; }

 private:
  void keep(const std::shared_ptr<const Reference>& reference);
  bool drop_an_idle_one();
  [[nodiscard]] std::string shortage_text() const;

  Shortcuts shortcuts_;
  MemoryBudget budget_;
  ReferenceStore store_;
  std::mutex mutex_;
  std::list<std::shared_ptr<const Reference>> references_;  ///< The most recently wanted first.
};

}  // namespace escapade
