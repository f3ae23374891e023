#include "render/io/images/look_image.h"

#include <fmt/format.h>
#include <png.h>

#include "render/io/images/jpeg.h"
#include "render/io/images/png_reader.h"
#include "render/scene/errors.h"
#include "render/scene/limits.h"

namespace escapade {
namespace {

void decode_png(DecodedImage& image) {
  png_image png{.version = PNG_IMAGE_VERSION};
  const std::unique_ptr<png_image, void (*)(png_imagep)> guard(&png, png_image_free);
  const auto require = [&png](int went_well) {
    if (went_well == 0) throw InputError(fmt::format("the look's image is not a sound PNG: {}", png.message));
  };
  require(png_image_begin_read_from_memory(&png, image.file.data(), image.file.size()));
  make_room(image, png.width, png.height);
  png.format = PNG_FORMAT_RGBA;
  png.flags |= PNG_IMAGE_FLAG_16BIT_sRGB;
  require(png_image_finish_read(&png, nullptr, image.texels.data(), 0, nullptr));
}

Stencil stencil_of(const DecodedImage& image) {
  const auto longer = static_cast<float>(std::max(image.width, image.height));
  Stencil stencil{.width = static_cast<float>(image.width) / longer,
                  .height = static_cast<float>(image.height) / longer};
  // Which of some finer cells have anything in them. A small image has several cells to a texel.
  constexpr int fine = 8;
  constexpr int cells = fine * (Stencil::side - 1);
  std::vector<bool> is_filled(std::size_t{cells} * cells);
  const int columns = std::max(image.width, cells);
  const int rows = std::max(image.height, cells);
  for (int y = 0; y < rows; ++y) {
    for (int x = 0; x < columns; ++x) {
      if (image.texels[y * image.height / rows * image.width + x * image.width / columns] >> 24 != 0)
        is_filled[y * cells / rows * cells + x * cells / columns] = true;
    }
  }
  constexpr int reach = 3 * fine;
  for (int node = 0; node < Stencil::side * Stencil::side; ++node) {
    const int across = node % Stencil::side * fine;
    const int down = node / Stencil::side * fine;
    int least = reach * reach;
    for (int y = std::max(down - reach, 0); y < std::min(down + reach, cells); ++y) {
      for (int x = std::max(across - reach, 0); x < std::min(across + reach, cells); ++x) {
        if (is_filled[y * cells + x])
          least = std::min(least,
                           squared(std::max(x - across, across - x - 1)) + squared(std::max(y - down, down - y - 1)));
      }
    }
    stencil.distances[node] = static_cast<std::uint8_t>(std::lround(std::sqrt(least) * Stencil::steps_per_node / fine));
  }
  return stencil;
}

}  // namespace

void make_room(DecodedImage& image, std::size_t width, std::size_t height) {
  if (std::max(width, height) > limits::image_side)
    throw InputError(
        fmt::format("a look's image can have at most {} pixels a side, not {}x{}", limits::image_side, width, height));
  image.width = static_cast<int>(width);
  image.height = static_cast<int>(height);
  image.texels.resize(width * height);
}

LookImage decode_look_image(std::string file) {
  if (file.size() > limits::image_bytes)
    throw InputError(fmt::format("a look's image can have at most {} MiB; save it smaller, or as a JPEG",
                                 limits::image_bytes >> 20));
  const auto image = std::make_shared<DecodedImage>(DecodedImage{std::move(file)});
  if (image->file.starts_with(jpeg_signature)) {
    decode_jpeg(*image);
  } else if (image->file.starts_with(png_signature)) {
    decode_png(*image);
  } else {
    throw InputError("the look's image is neither a PNG nor a JPEG");
  }
  image->stencil = stencil_of(*image);
  return {image};
}

}  // namespace escapade
