#include "tests/support/files.h"

#include <png.h>

#include <algorithm>
#include <fstream>
#include <numeric>
#include <random>

namespace escapade::testing {

namespace fs = std::filesystem;

TempFolder::TempFolder()
    : path_(fs::temp_directory_path() / ("escapade test é雪 " + std::to_string(std::random_device()()))) {
  if (!fs::create_directory(path_)) throw std::runtime_error("cannot make a scratch folder");
}

TempFolder::~TempFolder() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

std::vector<std::string> names_in(const fs::path& folder) {
  std::vector<std::string> names;
  std::error_code ignored;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder, ignored))
    names.push_back(entry.path().filename().string());
  std::ranges::sort(names);
  return names;
}

Image read_png(const fs::path& path) {
  png_image png{.version = PNG_IMAGE_VERSION};
  std::ifstream file(path, std::ios::binary);
  const std::string bytes(std::istreambuf_iterator<char>(file), {});
  if (png_image_begin_read_from_memory(&png, bytes.data(), bytes.size()) == 0) throw std::runtime_error(png.message);
  png.format = PNG_FORMAT_RGB;
  Image image{{static_cast<int>(png.width), static_cast<int>(png.height)}, {}};
  image.rgb.resize(3 * image.size.area());
  if (png_image_finish_read(&png, nullptr, image.rgb.data(), 0, nullptr) == 0 || png.warning_or_error != 0)
    throw std::runtime_error(png.message);
  return image;
}

double smooth_share_alike(const Image& a, const Image& b) {
  const auto distance = [](Colour p, Colour q) {
    return std::max({std::abs(p.red - q.red), std::abs(p.green - q.green), std::abs(p.blue - q.blue)});
  };
  double smooth = 0;
  double alike = 0;
  for (int y = 1; y + 1 < a.size.height; ++y) {
    for (int x = 1; x + 1 < a.size.width; ++x) {
      const std::array around{a.at(x - 1, y), a.at(x + 1, y), a.at(x, y - 1), a.at(x, y + 1)};
      if (std::ranges::any_of(around, [&](Colour other) { return distance(other, a.at(x, y)) > 12; })) continue;
      ++smooth;
      alike += distance(a.at(x, y), b.at(x, y)) <= 4 ? 1 : 0;
    }
  }
  return smooth < 200 ? 0 : alike / smooth;
}

std::string flag_png() {
  constexpr std::size_t side = 16;
  std::array<std::uint32_t, side * side> texels{};
  for (std::size_t i = 0; i < texels.size(); ++i)
    texels[i] = i % side < side / 2 ? 0 : i < texels.size() / 2 ? 0xff0000ffU : 0xffff0000U;
  png_image png{.version = PNG_IMAGE_VERSION, .width = side, .height = side, .format = PNG_FORMAT_RGBA};
  std::string bytes(4096, '\0');
  png_alloc_size_t size = bytes.size();
  png_image_write_to_memory(&png, bytes.data(), &size, 0, texels.data(), 0, nullptr);
  return bytes.substr(0, size);
}

double mean_difference(const Image& a, const Image& b) {
  if (a.size != b.size) return 255;
  double sum = 0;
  for (std::size_t i = 0; i < a.rgb.size(); ++i) sum += std::abs(a.rgb[i] - b.rgb[i]);
  return sum / static_cast<double>(a.rgb.size());
}

}  // namespace escapade::testing
