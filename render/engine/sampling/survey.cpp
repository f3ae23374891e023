#include "render/engine/sampling/survey.h"

#include <algorithm>
#include <cassert>

namespace escapade {
namespace {

constexpr int most_across = 160;
constexpr int most_down = 100;
constexpr std::size_t most_for_levels = 1500;
/// The levels leave out this share at the top, where counts grow without bound.
constexpr double top_tail = 0.01;

}  // namespace

int Survey::stride_for(Size size) {
  int stride = 8;
  while (stride > 1 && size.area() < static_cast<std::size_t>(stride * stride) * 6000) stride /= 2;
  return stride;
}

void Survey::take(const Raster& raster, PixelBox box) {
  assert(!box.empty() && raster.box().holds(box));
  const int stride = stride_for({box.width(), box.height()});
  const int across = std::min(most_across, (box.width() + stride - 1) / stride);
  const int down = std::min(most_down, (box.height() + stride - 1) / stride);
  constexpr std::size_t most_bytes = sizeof(Sample) * most_across * most_down;
  backend_.fit(gathered_, most_bytes);
  if (fetched_.bytes() == 0) fetched_ = backend_.allocate_host(most_bytes);
  cells_ = {across, down};
  samples_ = {fetched_.as<Sample>(), cells_.area()};
  backend_.run(SurveyJob{raster, box, gathered_.as<Sample>(), stride, across, down});
  backend_.copy(fetched_.as<void>(), gathered_.as<void>(), samples_.size_bytes());
}

std::optional<Levels> Survey::levels(const Scene& scene, std::int64_t limit) const {
  return levels_of(samples_, scene, limit);
}

std::optional<Levels> levels_of(std::span<const Sample> samples, const Scene& scene, std::int64_t limit) {
  const auto escapes = [limit](Sample sample) { return sample.escapes_within(limit); };
  // An odd step, so that it does not fall in with the columns.
  const std::size_t step = static_cast<std::size_t>(std::ranges::count_if(samples, escapes)) / most_for_levels | 1U;
  const auto log2_bailout_norm = static_cast<float>(2 * std::log2(scene.bailout));
  std::vector<double> counts;
  for (std::size_t i = 0; i < samples.size(); i += step) {
    if (escapes(samples[i]))
      counts.push_back(static_cast<double>(samples[i].count()) + samples[i].fraction(log2_bailout_norm));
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
