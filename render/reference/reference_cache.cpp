#include "render/reference/reference_cache.h"
#include "render/reference/power_reference.h"
#include "render/reference/typed/typed_reference.h"

#include <fmt/format.h>

#include <algorithm>

namespace escapade {
namespace {

/// Enough to go back to the last few places, without a long zoom filling the whole budget with its trail.
constexpr int most_idle = 8;
constexpr std::size_t most_idle_bytes = std::size_t{64} << 20;

bool is_idle(const std::shared_ptr<const Reference>& reference) { return reference.use_count() == 1; }

}  // namespace

ReferenceCache::ReferenceCache(std::size_t budget_bytes, Shortcuts shortcuts, ReferenceStore::Site site)
    : shortcuts_(shortcuts), budget_(budget_bytes, [this] { return drop_an_idle_one(); }), store_(std::move(site)) {}

std::shared_ptr<const Reference> ReferenceCache::find(const ReferenceNeed& need) {
  const std::scoped_lock lock(mutex_);
  const auto first_that_fits = [&](Fit fit) {
    return std::ranges::find_if(references_, [&](const auto& reference) { return reference->fit(need) == fit; });
  };
  auto found = first_that_fits(Fit::exact);
  if (found == references_.end()) found = first_that_fits(Fit::rough);
  if (found == references_.end())
    found = std::ranges::find_if(references_, [&](const auto& reference) { return reference->can_extend_to(need); });
  if (found == references_.end()) return nullptr;
  references_.splice(references_.begin(), references_, found);
  return references_.front();
}

std::shared_ptr<const Reference> ReferenceCache::build(const ReferenceNeed& need, Surplus surplus,
                                                       std::shared_ptr<const Reference> previous,
                                                       const Watcher& watcher, Milestone* milestone) {
  // Only the orbits carry on, so the earlier table need not be held meanwhile.
  const auto* const power = dynamic_cast<const PowerReference*>(previous.get());
  ReferenceOrbits orbits = power != nullptr ? power->orbits().of_use_to(need) : ReferenceOrbits{.anchor = need.centre};
  previous.reset();
  try {
    std::shared_ptr<const Reference> reference;
    if (need.formula.typed() != nullptr) {
      reference = TypedReference::build(need, surplus, budget_, store_, watcher);
    } else {
      orbits.complete({need, surplus, shortcuts_, milestone}, budget_, store_, watcher);
      reference = std::make_shared<const PowerReference>(std::move(orbits), need, budget_, watcher);
    }
    keep(reference);
    return reference;
  } catch (const BudgetError&) {
    // What is then left is truly in use.
    while (drop_an_idle_one()) {
    }
    throw BudgetError(shortage_text());
  }
}

Fit ReferenceCache::expected_fit(const ReferenceNeed& made_for, const ReferenceNeed& need) {
  return need.formula.typed() != nullptr ? TypedReference::expected_fit(made_for, need)
                                         : PowerReference::expected_fit(made_for, need);
}

void ReferenceCache::keep(const std::shared_ptr<const Reference>& reference) {
  const std::scoped_lock lock(mutex_);
  int idle = 0;
  std::size_t idle_bytes = 0;
  references_.remove_if([&](const auto& earlier) {
    if (!is_idle(earlier)) return false;
    if (reference->continues(*earlier)) return true;
    ++idle;
    idle_bytes += earlier->bytes();
    return idle > most_idle || (idle > 1 && idle_bytes > most_idle_bytes);
  });
  references_.push_front(reference);
}

bool ReferenceCache::drop_an_idle_one() {
  const std::scoped_lock lock(mutex_);
  const auto oldest = std::find_if(references_.rbegin(), references_.rend(), is_idle);
  if (oldest == references_.rend()) return false;
  references_.erase(std::next(oldest).base());
  return true;
}

std::string ReferenceCache::shortage_text() const {
  const std::size_t others = budget_.used() >> 20;
  const bool is_shared = others > (budget_.limit() >> 20) / 10;
  return fmt::format(
      "this view needs a reference orbit past the memory budget of {} MiB{}; lower the iterations or raise "
      "--reference-memory",
      budget_.limit() >> 20, is_shared ? fmt::format(", of which other views and exports hold {}", others) : "");
}

}  // namespace escapade
