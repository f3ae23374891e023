#include "tests/support/viewer.h"

namespace escapade::testing {

Image Viewer::paint() {
  const Size shown = renderer.shown().size;
  std::vector<ScreenPixel> pixels(shown.area());
  const Memory screen = spy.allocate(pixels.size() * sizeof(ScreenPixel));
  renderer.paint(screen.as<ScreenPixel>());
  spy.copy(pixels.data(), screen.as<void>(), screen.bytes());
  Image image{shown, {}};
  for (const ScreenPixel pixel : pixels) image.rgb.insert(image.rgb.end(), {pixel.red, pixel.green, pixel.blue});
  return image;
}

Image Viewer::settle(const Request& request) {
  renderer.show(request);
  while (renderer.status().is_busy()) renderer.work(Seconds(0.01));
  return paint();
}

}  // namespace escapade::testing
