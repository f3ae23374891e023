// The real frame loop, in this process, where failures can be injected and the framebuffer read.
#pragma once

#include "app/explorer/explorer.h"
#include "app/window_command.h"
#include "render/io/text/text.h"
#include "tests/support/fixtures.h"
#include "tests/support/programs.h"
#include "tests/support/spy_backend.h"

namespace escapade::testing {

/// Lets a CPU backend write a pixel buffer as CUDA would, so that the interop route runs without a GPU.
class MappedBuffer final : public SharedBuffer {
 public:
  explicit MappedBuffer(unsigned buffer) : buffer_(buffer) {}

  void write(const std::function<void(ScreenPixel*)>& paint) override {
    glBindBuffer(GL_COPY_WRITE_BUFFER, buffer_);
    paint(static_cast<ScreenPixel*>(glMapBuffer(GL_COPY_WRITE_BUFFER, GL_WRITE_ONLY)));
    glUnmapBuffer(GL_COPY_WRITE_BUFFER);
  }

 private:
  unsigned buffer_;
};

class InProcess : public ::testing::Test {
 protected:
  void start(std::vector<std::string> words = {}) {
    words.insert(words.begin(), {"--size", "200x120", "--samples", "2", "--no-ui"});
    launch(words);
  }

  void launch(const std::vector<std::string>& words) {
    explorer.reset();
    explorer = std::make_unique<Explorer>(launch_from(parse_arguments(words)), surroundings);
  }

  void pretend_cuda() {
    surroundings.gpu = {[this] {
                          auto spy = std::make_unique<SpyBackend>(make_cpu_backend(), &broken);
                          spy->most_bytes = most_bytes;
                          spy->passed_over = passed_over;
                          return spy;
                        },
                        [](Backend&, unsigned buffer, std::size_t) { return std::make_unique<MappedBuffer>(buffer); }};
  }

  Workspace& space() { return explorer->workspace(); }

  void frame(const std::vector<InputEvent>& events = {}) {
    space().window.wait(Seconds{});
    explorer->draw(events);
  }

  /// The settled picture, as it is on screen.
  Image screen() {
    Image image;
    EXPECT_TRUE(eventually([&] {
      space().window.present();
      space().notices.clear();
      frame();
      return space().notices.current().empty() && !space().status().is_busy() && space().jobs.running().empty() &&
             !space().controller.is_animating();
    }));
    image.size = space().window.surface().framebuffer;
    image.rgb.resize(3 * image.size.area());
    glPixelStorei(GL_PACK_ALIGNMENT, 1);
    for (int y = 0; y < image.size.height; ++y) {
      glReadPixels(0, image.size.height - 1 - y, image.size.width, 1, GL_RGB, GL_UNSIGNED_BYTE,
                   &image.rgb[3 * Size{image.size.width, y}.area()]);
    }
    return image;
  }

  void resize(Size size) {
    space().window.resize(size);
    ASSERT_TRUE(eventually([&] {
      space().window.wait(Seconds{});
      return space().window.surface().window == size;
    }));
    space().window.present();
    frame();
  }

  /// Backends round differently, so chaotic pixels may differ.
  void expect_true_picture() {
    const Image image = screen();
    EXPECT_LT(mean_difference(image, render_image(*make_cpu_backend(), space().controller.scene(), {image.size, 2})),
              1);
  }

  VirtualDisplay display;
  Desktop desktop;
  TempFolder folder;
  std::string said;
  std::atomic<bool> broken = false;
  std::size_t most_bytes = SIZE_MAX;
  std::vector<std::string> passed_over;
  Surroundings surroundings{{folder / "config", folder / "state", folder / "data", folder / "pictures"},
                            {},
                            [this](const std::string& line) { said += line + "\n"; }};
  std::unique_ptr<Explorer> explorer;
};

}  // namespace escapade::testing
