#include "render/engine/survey.h"

#include <algorithm>

#include "render/scene/limits.h"

namespace escapade {
namespace {

constexpr int most_across = 160;
constexpr int most_down = 100;
constexpr std::size_t most_for_levels = 1500;
/// Shares of the view: too few pixels to notice, clearly some, and an area.
constexpr double negligible = 2.5e-4;
constexpr double noticeable = 2e-3;
constexpr double area = 0.01;
/// The levels leave out this share at the top, where counts grow without bound.
constexpr double top_tail = 0.01;

/// The limit climbs by factors of four. This gives the first rung at or above a count.
std::size_t rung_of(std::int64_t count) {
  return count <= first_automatic_limit
             ? 0
             : static_cast<std::size_t>(bit_length((count - 1) / first_automatic_limit) + 1) / 2;
}

}  // namespace

int Survey::stride_for(Size size) {
  int stride = coarsest_stride;
  while (stride > 1 && size.area() < static_cast<std::size_t>(stride * stride) * 6000) stride /= 2;
  return stride;
}

void Survey::take(const Layer& layer) {
  const int stride = stride_for({layer.width, layer.height});
  const int across = std::min(most_across, (layer.width + stride - 1) / stride);
  const int down = std::min(most_down, (layer.height + stride - 1) / stride);
  constexpr std::size_t most_bytes = sizeof(Sample) * most_across * most_down;
  backend_.fit(gathered_, most_bytes);
  if (fetched_.bytes() == 0) fetched_ = backend_.allocate_host(most_bytes);
  samples_ = {fetched_.as<Sample>(), Size{across, down}.area()};
  backend_.run(SurveyJob{layer, gathered_.as<Sample>(), stride, across, down});
  backend_.copy(fetched_.as<void>(), gathered_.as<void>(), samples_.size_bytes());
}

double Survey::share_final(std::int64_t limit) const {
  const auto done = std::ranges::count_if(samples_, [limit](Sample sample) { return sample.is_final_for(limit); });
  return static_cast<double>(done) / static_cast<double>(samples_.size());
}

std::int64_t Survey::automatic_limit(const Scene& scene, std::int64_t limit) const {
  std::array<int, 20> escaped{};
  std::array<int, 20> decided{};
  for (const Sample sample : samples_) {
    if (!sample.is_decided()) continue;
    ++decided[rung_of(sample.count())];
    if (!sample.is_interior()) ++escaped[rung_of(sample.count())];
  }
  // Parabolic and Siegel interiors are never decided, so an area that nothing escapes from is given up at some point.
  const double depth = std::max(scene.view.log2_zoom(), 0.0);
  const double patience = std::max(0x1p18, 2048 * depth * depth);
  const auto share = [this](int count) { return count / static_cast<double>(samples_.size()); };
  auto open = static_cast<int>(samples_.size());
  std::int64_t candidate = first_automatic_limit;
  for (std::size_t rung = 0; candidate <= limit && candidate < limits::iterations; ++rung, candidate *= 4) {
    open -= decided[rung];
    if (share(open) <= negligible) break;
    const double lately = share(escaped[rung]);
    const bool patient = static_cast<double>(candidate) < patience;
    if (lately <= noticeable && !(patient && (lately > negligible || share(open) > area))) break;
  }
  return std::min(candidate, limits::iterations);
}

std::optional<Levels> Survey::levels(const Scene& scene, std::int64_t limit) const {
  const auto escapes = [limit](Sample sample) { return sample.escapes_within(limit); };
  // An odd step, so that it does not fall in with the columns.
  const std::size_t step = static_cast<std::size_t>(std::ranges::count_if(samples_, escapes)) / most_for_levels | 1U;
  const auto log2_bailout_norm = static_cast<float>(2 * std::log2(scene.bailout));
  std::vector<double> counts;
  for (std::size_t i = 0; i < samples_.size(); i += step) {
    if (escapes(samples_[i]))
      counts.push_back(static_cast<double>(samples_[i].count()) +
                       smooth_fraction(samples_[i].value(), log2_bailout_norm));
  }
  if (counts.empty()) return std::nullopt;
  std::ranges::sort(counts);
  Levels levels{};
  for (std::size_t i = 0; i < levels.size(); ++i) {
    levels[i] =
        counts[static_cast<std::size_t>((1 - top_tail) * static_cast<double>(i * counts.size()) / (level_count - 1))];
  }
  return levels;
}

}  // namespace escapade
