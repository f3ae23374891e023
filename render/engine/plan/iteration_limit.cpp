#include "render/engine/plan/iteration_limit.h"

#include <algorithm>
#include <cassert>
#include <optional>

#include "render/scene/limits.h"

namespace escapade {
namespace {

/// Shares of the view: too few pixels to notice, clearly some, and an area.
constexpr double negligible = 2.5e-4;
constexpr double noticeable = 2e-3;
constexpr double area = 0.01;

/// The first rung at or above a count.
std::size_t rung_of(std::int64_t count) {
  return count <= first_automatic_limit
             ? 0
             : static_cast<std::size_t>(bit_length((count - 1) / first_automatic_limit) + 1) / 2;
}

/// Parabolic and Siegel interiors are never decided, so an area that nothing escapes from is given up at some point.
double patience(const View& view, const Prospects& prospects) {
  const double depth = std::max(view.log2_zoom(), 0.0);
  return std::min(std::max(0x1p18, 2048 * depth * depth),
                  static_cast<double>(prospects.stalls_at.value_or(limits::iterations)));
}

/// The lowest rung that leaves no false black, if that is at most `reached`; else the first one above it.
std::int64_t wanted_limit(std::span<const Sample> samples, std::int64_t reached, const View& view,
                          const Prospects& prospects) {
  std::array<int, 20> escaped{};
  std::array<int, 20> decided{};
  for (const Sample sample : samples) {
    if (!sample.is_decided()) continue;
    ++decided[rung_of(sample.count())];
    if (!sample.is_interior()) ++escaped[rung_of(sample.count())];
  }
  const auto share = [&samples](int count) { return count / static_cast<double>(samples.size()); };
  auto open = static_cast<int>(samples.size());
  std::optional<std::size_t> last_busy_rung;
  std::int64_t candidate = first_automatic_limit;
  for (std::size_t rung = 0; candidate <= reached && candidate < limits::iterations; ++rung, candidate *= 4) {
    open -= decided[rung];
    if (share(open) <= negligible) break;
    const double lately = share(escaped[rung]);
    if (lately > noticeable) last_busy_rung = rung;
    const bool is_chaos = prospects.has_chaos && last_busy_rung && rung > *last_busy_rung;
    const bool has_hope =
        lately > (prospects.has_chaos ? noticeable / 2 : negligible) || (share(open) > area && !is_chaos);
    const bool is_patient = static_cast<double>(candidate) < patience(view, prospects);
    const bool will_escape = prospects.all_escape || candidate < prospects.late_escape + prospects.late_escape / 4;
    if (lately <= noticeable && !(will_escape && share(open) > noticeable) && !(is_patient && has_hope)) break;
  }
  return std::min(candidate, limits::iterations);
}

}  // namespace

void IterationLimit::follow(const Scene& scene) {
  if (scene.iterations) {
    value_ = *scene.iterations;
  } else if (state_ == State::fixed) {
    value_ = first_automatic_limit;
  }
  state_ = scene.iterations ? State::fixed : State::searching;
}

void IterationLimit::review(std::span<const Sample> samples, Evidence evidence, const View& view,
                            const Prospects& prospects) {
  assert(!samples.empty());
  if (state_ == State::fixed) return;
  std::int64_t reached = value_;
  for (const Sample sample : samples) {
    if (!sample.is_decided()) reached = std::min(reached, sample.count());
  }
  const std::int64_t wanted = wanted_limit(samples, reached, view, prospects);
  if (wanted > reached) {
    value_ = std::max(value_, wanted);
  } else if (evidence == Evidence::picture) {
    value_ = wanted;
    state_ = State::found;
  } else {
    // A rung is left to spare, or drafts that disagree would make the slowest pixels blink.
    value_ = std::min(value_, 4 * wanted);
  }
}

}  // namespace escapade
