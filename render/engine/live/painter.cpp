#include "render/engine/live/painter.h"

#include <algorithm>
#include <cassert>

namespace escapade {
namespace {

/// A sheet fades out over about two nodes of its feather, which are this many pixels apart.
constexpr double feather_pixels = 16;

/// Hardly any point that lasts four times as long as the view's slow ones still escapes.
std::int64_t looks_inside(const ColourMap& colours) {
  const auto slow = colours.fit.base + static_cast<std::int64_t>(colours.fit.levels[level_count - 1]);
  return std::min(4 * slow, colours.limit);
}

class Composer {
 public:
  Composer(MemoryPool& pool, Size screen) : pool_(pool), screen_(screen) {}

  /// Behind those added before. Points that have lasted `inside_from` steps are drawn as inside.
  void add(const Sheet& sheet, const ColourMap& colours, std::int64_t inside_from) {
    const SheetPlace& place = sheet.place();
    const PixelBox box = place.view(screen_).grown(2, 2).cut_to(place.window);
    if (sheet.filling().state() == Fill::blank || box.empty()) return;
    auto* const pixels = borrow<ScreenPixel>(box.width(), box.height());
    pool_.backend().run(ColourJob{sheet.raster(), box, colours, feather(sheet), inside_from, pixels});
    PictureMap<double> from_screen = place.to_screen.inverse();
    from_screen.origin = from_screen.origin - Complex<double>{1.0 * box.left, 1.0 * box.top};
    assert(job_.count < most_sheets);
    job_.sheets[job_.count++] = {pixels, box.width(), box.height(), from_screen.in_floats(),
                                 place.lies_on_pixels() ? Interpolation::none : Interpolation::spline};
  }

  void compose(const ColourMap& colours, ScreenPixel* screen) {
    auto* const backcloth = borrow<ScreenPixel>(1, 1);
    pool_.backend().run(BackclothJob{colours, backcloth});
    job_.backcloth = backcloth;
    job_.screen = screen;
    job_.width = screen_.width;
    job_.height = screen_.height;
    pool_.backend().run(job_);
  }

 private:
  template <class T>
  T* borrow(int across, int down) {
    return scratch_.emplace_back(pool_.borrow(Size{across, down}.area() * sizeof(T))).template as<T>();
  }

  Feather feather(const Sheet& sheet) {
    const SheetPlace& place = sheet.place();
    if (sheet.filling().has_no_gaps() && place.covers(screen_)) return {};
    const int shift = std::clamp(static_cast<int>(std::lround(std::log2(feather_pixels / place.spacing()))), 0, 6);
    Feather result{nullptr, (place.size.width >> shift) + 2, (place.size.height >> shift) + 2, shift};
    result.nodes = borrow<float>(result.across, result.down);
    pool_.backend().run(FeatherJob{sheet.raster(), result, place.view(screen_)});
    return result;
  }

  MemoryPool& pool_;
  Size screen_;
  std::vector<Memory> scratch_;
  ComposeJob job_{};
};

}  // namespace

void paint_sheets(MemoryPool& pool, SheetStack& sheets, const Colours& colours, const Light* sums,
                  ScreenPixel* screen) {
  Sheet& pixels = sheets.pixels();
  if (sheets.size() == 1 && pixels.filling().has_no_gaps()) {
    pool.backend().run(PaintJob{{pixels.raster()}, pixels.colours(colours), sums, screen});
    return;
  }
  assert(sums == nullptr);
  Composer composer(pool, sheets.screen());
  for (std::size_t i = 0; i < sheets.size(); ++i) {
    const ColourMap& own = sheets.at(i).colours(colours);
    // Nothing better lies behind the last sheet.
    composer.add(sheets.at(i), own, i + 1 == sheets.size() ? 0 : looks_inside(own));
  }
  composer.compose(colours.map, screen);
}

}  // namespace escapade
