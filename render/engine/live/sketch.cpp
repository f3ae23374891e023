#include "render/engine/live/sketch.h"

#include <algorithm>

namespace escapade {
namespace {

/// In cells, to each side.
constexpr int neighbourhood = 4;
/// Rounding alone can make a peak lower than this.
constexpr double least_relief = 0.05;
/// Counts that differ by more than this have some of the set in view or just beside it.
constexpr std::int64_t most_flat_range = 2;

/// Sums of a grid's values over boxes.
class BoxSums {
 public:
  BoxSums(Size cells, const std::vector<int>& values)
      : cells_(cells), sums_(Size{cells.width + 1, cells.height + 1}.area()) {
    for (int y = 0; y < cells.height; ++y) {
      for (int x = 0; x < cells.width; ++x)
        sums_[index(x + 1, y + 1)] =
            values[y * cells.width + x] + sums_[index(x, y + 1)] + sums_[index(x + 1, y)] - sums_[index(x, y)];
    }
  }

  [[nodiscard]] double mean_around(int x, int y) const {
    const int left = std::max(x - neighbourhood, 0);
    const int top = std::max(y - neighbourhood, 0);
    const int right = std::min(x + neighbourhood + 1, cells_.width);
    const int bottom = std::min(y + neighbourhood + 1, cells_.height);
    const int sum =
        sums_[index(right, bottom)] - sums_[index(left, bottom)] - sums_[index(right, top)] + sums_[index(left, top)];
    return 1.0 * sum / ((right - left) * (bottom - top));
  }

 private:
  [[nodiscard]] std::size_t index(int x, int y) const {
    return Size{cells_.width + 1, y}.area() + static_cast<std::size_t>(x);
  }

  Size cells_;
  std::vector<int> sums_;
};

/// Outside the set the count has no peak, so a cell that is slower than its neighbours has the set beside it.
bool is_landmark(const std::vector<double>& counts, int index, int width) {
  const auto [low, high] =
      std::minmax({counts[index - 1], counts[index + 1], counts[index - width], counts[index + width]});
  if (counts[index] < 0) return false;
  const double corner = std::max(
      {counts[index - width - 1], counts[index - width + 1], counts[index + width - 1], counts[index + width + 1]});
  return low < 0 || (counts[index] >= std::max(high, corner) && counts[index] > low + least_relief);
}

}  // namespace

Sketch::Sketch(const Scene& scene, double aspect, Size cells, std::span<const Sample> samples, std::int64_t limit)
    : scene_{.set = scene.set,
             .view = scene.view,
             .c = scene.c,
             .iterations = limit,
             .bailout = scene.bailout,
             .formula = scene.formula},
      aspect_(aspect),
      cells_(cells),
      samples_(samples.begin(), samples.end()),
      limit_(limit) {}

bool Sketch::has_interior() const {
  return std::ranges::any_of(samples_, [this](Sample sample) { return !sample.escapes_within(limit_); });
}

Flatness Sketch::flatness() const {
  const auto escapes = [this](Sample sample) { return sample.escapes_within(limit_); };
  if (std::ranges::none_of(samples_, escapes))
    return 2 * std::ranges::count_if(samples_, &Sample::is_interior) > std::ssize(samples_) ? Flatness::inside
                                                                                            : Flatness::undecided;
  if (has_interior()) return Flatness::none;
  const auto [quickest, slowest] = std::ranges::minmax(samples_, {}, &Sample::count);
  return slowest.count() - quickest.count() <= most_flat_range && landmarks().empty() ? Flatness::outside
                                                                                      : Flatness::none;
}

std::vector<double> Sketch::smooth_counts() const {
  const auto log2_bailout_norm = static_cast<float>(2 * std::log2(scene_.bailout));
  std::vector<double> counts(samples_.size());
  std::ranges::transform(samples_, counts.begin(), [&](Sample sample) {
    return sample.escapes_within(limit_)
               ? static_cast<double>(sample.count()) + std::max(sample.fraction(log2_bailout_norm), 0.0F)
               : -1;
  });
  return counts;
}

std::vector<Landmark> Sketch::landmarks() const {
  const std::vector<double> counts = smooth_counts();
  std::vector<int> marks(counts.size());
  std::vector<int> inside(counts.size());
  std::vector<int> rough(counts.size());

  for (int y = 0; y < cells_.height; ++y) {
    for (int x = 0; x < cells_.width; ++x) {
      const int index = y * cells_.width + x;
      const bool is_on_edge = x == 0 || y == 0 || x == cells_.width - 1 || y == cells_.height - 1;
      marks[index] = !is_on_edge && is_landmark(counts, index, cells_.width) ? 1 : 0;
      inside[index] = counts[index] < 0 ? 1 : 0;
      const auto [low, high] = std::minmax(counts[index], counts[x > 0 ? index - 1 : index + 1]);
      rough[index] = low >= 0 && high > 1.1 * low + 1 ? 1 : 0;
    }
  }

  const BoxSums crowding(cells_, marks);
  const BoxSums enclosure(cells_, inside);
  const BoxSums roughness(cells_, rough);
  std::vector<Landmark> found;
  for (int index = 0; index < std::ssize(marks); ++index) {
    if (marks[index] == 0) continue;
    const int x = index % cells_.width;
    const int y = index / cells_.width;
    found.push_back({{aspect_ * ((x + 0.5) / cells_.width - 0.5), 0.5 - (y + 0.5) / cells_.height},
                     counts[index],
                     crowding.mean_around(x, y),
                     enclosure.mean_around(x, y),
                     roughness.mean_around(x, y)});
  }
  return found;
}

std::optional<ScreenOffset> nearest_landmark(const Sketch& sketch, ScreenOffset place) {
  const std::vector<Landmark> landmarks = sketch.landmarks();
  if (landmarks.empty()) return std::nullopt;
  return std::ranges::min(landmarks, {}, [place](const Landmark& landmark) { return norm(landmark.place - place); })
      .place;
}

}  // namespace escapade
