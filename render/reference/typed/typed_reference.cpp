#include "render/reference/typed/typed_reference.h"

#include "render/reference/typed/check.h"
#include "render/scene/limits.h"

namespace escapade {
namespace {

constexpr double guard_bits = 192;
/// Rows are far longer than a power's points, so fewer are made ahead of need.
constexpr std::int64_t most_surplus_steps = 1 << 14;
/// A reference looks right this much deeper than it has been checked.
constexpr double rough_octaves = 8;

/// A pass near a critical point raises a Julia view to a power, and a typed formula may hide which.
int passing_power(const ReferenceNeed& need) {
  return need.set == SetKind::julia ? std::max(need.formula.degree(), 3) : 1;
}

Fit fit_of(const ReferenceNeed& made_for, double surplus_octaves, const ReferenceNeed& need) {
  if (made_for.set != need.set || made_for.formula != need.formula || made_for.bailout != need.bailout ||
      made_for.precision != need.precision || (!need.patterns.empty() && made_for.patterns != need.patterns) ||
      (need.set == SetKind::julia && made_for.c != need.c))
    return Fit::none;
  const double excess = log2_farthest_pixel(made_for.centre, need) - need.scale.log2_radius;
  const double too_deep = made_for.scale.log2_pixel - need.scale.log2_pixel - surplus_octaves;
  const double too_wide = need.scale.log2_radius - made_for.scale.log2_radius - TypedReference::most_lead;
  // The check has seen only what lies near its own view.
  if (excess <= std::min(spare_bits(need.precision, Fit::exact), 2.0) && too_deep < 0.01 && too_wide < 0.5)
    return Fit::exact;
  return excess <= spare_bits(need.precision, Fit::rough) && too_deep < rough_octaves ? Fit::rough : Fit::none;
}

}  // namespace

std::shared_ptr<const TypedReference> TypedReference::build(const ReferenceNeed& need, Surplus surplus,
                                                            MemoryBudget& budget, ReferenceStore& store,
                                                            const Watcher& watcher) {
  if (auto stored = load(need, budget, store)) return stored;
  const Stopwatch clock;
  std::vector<std::pair<Precision, Splitting>> ways{{Precision::float64, Splitting::off},
                                                    {Precision::float64, Splitting::on}};
  if (need.precision == Precision::float32) ways.insert(ways.begin(), {Precision::float32, Splitting::off});
  std::shared_ptr<TypedReference> reference;
  for (const auto& [precision, splitting] : ways) {
    reference.reset();
    reference = std::make_shared<TypedReference>(need, surplus, precision, splitting, budget, watcher.part(0, 0.6));
    reference->is_sound_ = passes_check(*reference, need.iterations, watcher.part(0.6, 1));
    if (reference->is_sound_) break;
  }
  if (clock.elapsed() > store.site().least_time) {
    store.save(need, need.centre, [&](Archive& archive) {
      reference->transfer_facts(archive);
      reference->rows_.transfer(archive, budget);
    });
  }
  return reference;
}

std::shared_ptr<const TypedReference> TypedReference::load(const ReferenceNeed& need, MemoryBudget& budget,
                                                           ReferenceStore& store) {
  std::shared_ptr<const TypedReference> found;
  store.load(need, [&](Archive& archive, const Point& centre) {
    const auto reference = std::make_shared<TypedReference>(need);
    reference->made_for_.centre = centre;
    reference->transfer_facts(archive);
    if (reference->fit(need) != Fit::exact) return false;
    reference->place_anchor();
    reference->rows_.transfer(archive, budget);
    found = reference;
    return true;
  });
  return found;
}

void TypedReference::transfer_facts(Archive& archive) {
  archive(made_for_.scale, made_for_.iterations, made_for_.patterns, made_for_.stretch, surplus_octaves_, precision_,
          bits_, asymptote_, is_sound_);
  archive.check();
}

void TypedReference::place_anchor() {
  const double log2_pixel = std::min(made_for_.scale.log2_pixel - surplus_octaves_, 0.0);
  // A centre can lie exactly on a pole, a fold or a cut, as hardly any pixel does.
  anchor_ =
      made_for_.centre.moved(wide(0.0137, 0.0093) * wide_exp2(log2_pixel), static_cast<long>(8 - 0.302 * log2_pixel));
}

TypedReference::TypedReference(const ReferenceNeed& need, Surplus surplus, Precision precision, Splitting splitting,
                               MemoryBudget& budget, const Watcher& watcher)
    : made_for_(need), surplus_octaves_(std::min(surplus.octaves, most_surplus_octaves)), precision_(precision) {
  const double log2_pixel = std::min(need.scale.log2_pixel - surplus_octaves_, 0.0);
  const double log2_radius = std::min(need.scale.log2_radius - surplus_octaves_, 0.0);
  bits_ = static_cast<long>(guard_bits - passing_power(need) * log2_pixel);
  place_anchor();
  const std::int64_t steps = std::max(need.iterations, std::min(surplus.iterations, most_surplus_steps));
  const OrbitRows rows = trace_orbits({.iteration = iteration(),
                                       .anchor = anchor_.to_big(bits_),
                                       .precision = precision,
                                       .splitting = splitting,
                                       .patterns = need.patterns,
                                       .steps = steps,
                                       .least_radius = wide_exp2(log2_radius),
                                       .most_radius = wide_exp2(need.scale.log2_radius + most_lead + 2),
                                       .closeness = wide_exp2(passing_power(need) * (log2_radius - 8))},
                                      budget, watcher);
  made_for_.iterations = rows.is_cut_short ? steps : limits::iterations;
  if (rows.asymptote_row != 0) asymptote_ = narrowed(rows.rows[rows.asymptote_row + 1].point);
  rows_ = PackedRows(rows, precision, budget);
}

Fit TypedReference::fit(const ReferenceNeed& need) const {
  const Fit found = need.iterations <= made_for_.iterations ? fit_of(made_for_, surplus_octaves_, need) : Fit::none;
  return is_sound_ || found == Fit::exact ? found : Fit::none;
}

Fit TypedReference::expected_fit(const ReferenceNeed& made_for, const ReferenceNeed& need) {
  return fit_of(made_for, 0, need);
}

}  // namespace escapade
