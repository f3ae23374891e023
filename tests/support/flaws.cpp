#include "tests/support/flaws.h"

#include <algorithm>
#include <cstdlib>

#include "app/export/picture_export.h"

namespace escapade::testing {
namespace {

using Channels = std::array<double, 3>;

Channels channels(Colour colour) { return {1.0 * colour.red, 1.0 * colour.green, 1.0 * colour.blue}; }

double distance(const Channels& a, const Channels& b) {
  return (std::abs(a[0] - b[0]) + std::abs(a[1] - b[1]) + std::abs(a[2] - b[2])) / 3;
}

double distance(Colour a, Colour b) { return distance(channels(a), channels(b)); }

Channels mean_colour(const Image& image, PixelBox box) {
  Channels mean{};
  for (int y = box.top; y < box.bottom; ++y) {
    for (int x = box.left; x < box.right; ++x) {
      for (std::size_t i = 0; i < mean.size(); ++i) mean[i] += channels(image.at(x, y))[i] / box.area();
    }
  }
  return mean;
}

double pattern_of(const Image& image) {
  std::array<double, 64> detail{};
  const PixelBox box{1, 1, 1 + (image.size.width - 2) / 8 * 8, 1 + (image.size.height - 2) / 8 * 8};
  for (int y = box.top; y < box.bottom; ++y) {
    for (int x = box.left; x < box.right; ++x) {
      const Channels around = mean_colour(image, {x - 1, y - 1, x + 2, y + 2});
      detail.at(y % 8 * 8 + x % 8) += distance(channels(image.at(x, y)), around) * 64 / box.area();
    }
  }
  return std::ranges::max(detail) - std::ranges::min(detail);
}

/// For each line, the mean step in colour to the next.
std::vector<double> steps_between_lines(const Image& image, bool are_rows) {
  const int lines = are_rows ? image.size.height : image.size.width;
  const int length = are_rows ? image.size.width : image.size.height;
  const auto at = [&](int line, int along) { return are_rows ? image.at(along, line) : image.at(line, along); };
  std::vector<double> steps(static_cast<std::size_t>(lines - 1));
  for (int line = 0; line + 1 < lines; ++line) {
    for (int along = 0; along < length; ++along) steps[line] += distance(at(line, along), at(line + 1, along)) / length;
  }
  return steps;
}

/// The largest jump in those steps, which an edge gives, and so does the border between sharp and soft.
double seam_of(const Image& image, bool are_rows) {
  const std::vector<double> steps = steps_between_lines(image, are_rows);
  double worst = 0;
  for (std::size_t i = 2; i < steps.size(); ++i) worst = std::max(worst, std::abs(steps[i] - steps[i - 2]));
  return worst;
}

}  // namespace

Flaws flaws_of(const Image& frame, const Image& settled) {
  Flaws flaws{.pattern = std::max(0.0, pattern_of(frame) - pattern_of(settled))};
  for (const bool are_rows : {true, false})
    flaws.seam = std::max(flaws.seam, seam_of(frame, are_rows) - seam_of(settled, are_rows));
  const int side = frame.size.height / 6;
  for (int y = 0; y + side <= frame.size.height; y += side) {
    for (int x = 0; x + side <= frame.size.width; x += side) {
      const PixelBox box{x, y, x + side, y + side};
      flaws.flash = std::max(flaws.flash, distance(mean_colour(frame, box), mean_colour(settled, box)));
    }
  }
  return flaws;
}

double difference_around(const Image& a, const Image& b, Complex<double> place, int radius) {
  const auto x0 = static_cast<int>(place.re);
  const auto y0 = static_cast<int>(place.im);
  const PixelBox box = PixelBox{x0, y0, x0, y0}.grown(radius, radius).cut_to({0, 0, a.size.width, a.size.height});
  double mean = 0;
  for (int y = box.top; y < box.bottom; ++y) {
    for (int x = box.left; x < box.right; ++x) mean += distance(a.at(x, y), b.at(x, y)) / box.area();
  }
  return mean;
}

void save_filmstrip(const std::string& name, const std::vector<Image>& frames) {
  const char* const folder = std::getenv("ESCAPADE_FILMSTRIPS");  // NOLINT(concurrency-mt-unsafe): nothing sets it.
  if (folder == nullptr) return;
  constexpr int across = 4;
  const Size size = frames.at(0).size;
  const Size whole{across * size.width, (static_cast<int>(frames.size()) + across - 1) / across * size.height};
  std::vector<std::uint8_t> rgb(3 * whole.area());
  for (int i = 0; i < std::ssize(frames); ++i) {
    for (int y = 0; y < size.height; ++y) {
      const std::size_t place =
          Size{whole.width, i / across * size.height + y}.area() + Size{size.width, i % across}.area();
      std::copy_n(&frames[i].rgb[3 * Size{size.width, y}.area()], 3 * size.width, &rgb[3 * place]);
    }
  }
  save_picture({.spec = {whole}, .picture = std::filesystem::path(folder) / (name + ".png")}, rgb);
}

}  // namespace escapade::testing
