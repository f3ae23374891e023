#include "render/io/images/caption.h"

#include <algorithm>
#include <stdexcept>
#include <vector>

#include "assets/embedded.h"
#include "render/math/samples/picture_map.h"

#define STBTT_STATIC
#define STB_TRUETYPE_IMPLEMENTATION
#include <stb/stb_truetype.h>

namespace escapade {
namespace {

/// Moves each pixel of the box towards a grey, by the share that `cover` gives for it.
template <class Cover>
void paint_over(std::span<std::uint8_t> rgb, Size size, PixelBox box, double grey, const Cover& cover) {
  const PixelBox seen = box.cut_to({0, 0, size.width, size.height});
  for (int y = seen.top; y < seen.bottom; ++y) {
    for (int x = seen.left; x < seen.right; ++x) {
      for (std::uint8_t& channel : rgb.subspan(3 * (Size{size.width, y}.area() + x), 3))
        channel =
            static_cast<std::uint8_t>(std::lround(std::lerp(1.0 * channel, grey, cover(x - box.left, y - box.top))));
    }
  }
}

}  // namespace

void stamp_caption(std::span<std::uint8_t> rgb, Size size, std::string_view text) {
  const std::string_view bytes = embedded("font");
  stbtt_fontinfo font{};
  if (bytes.empty() || stbtt_InitFont(&font, reinterpret_cast<const unsigned char*>(bytes.begin()), 0) == 0)
    throw std::runtime_error("this build has no font to write a caption with");
  const int height = std::max(size.height / 24, 9);
  const float scale = stbtt_ScaleForPixelHeight(&font, static_cast<float>(height));
  const auto own_width = [&](char letter) {
    int advance = 0;
    stbtt_GetCodepointHMetrics(&font, letter, &advance, nullptr);
    return static_cast<int>(std::lround(scale * static_cast<float>(advance)));
  };
  // All digits take the same room, so that a number which runs does not shake.
  const auto width_of = [&](char letter) { return own_width(letter >= '0' && letter <= '9' ? '0' : letter); };

  int width = 0;
  for (const char letter : text) width += width_of(letter);
  const PixelBox line{height, size.height - 2 * height, height + width, size.height - height};
  paint_over(rgb, size, line.grown(height / 3, height / 6), 0, [](int, int) { return 0.6; });
  int pen = line.left;
  for (const char letter : text) {
    PixelBox glyph;
    stbtt_GetCodepointBitmapBox(&font, letter, scale, scale, &glyph.left, &glyph.top, &glyph.right, &glyph.bottom);
    std::vector<unsigned char> ink(Size{glyph.width(), glyph.height()}.area());
    stbtt_MakeCodepointBitmap(&font, ink.data(), glyph.width(), glyph.height(), glyph.width(), scale, scale, letter);
    const int left = pen + (width_of(letter) - own_width(letter)) / 2 + glyph.left;
    const int top = line.bottom - height / 5 + glyph.top;
    paint_over(rgb, size, {left, top, left + glyph.width(), top + glyph.height()}, 255,
               [&](int x, int y) { return ink[y * glyph.width() + x] / 255.0; });
    pen += width_of(letter);
  }
}

}  // namespace escapade
