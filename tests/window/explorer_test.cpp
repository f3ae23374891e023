// The real frame loop, in this process, where failures can be injected and the framebuffer read.
#include "app/explorer/explorer.h"

#include "app/window_command.h"
#include "render/io/open.h"
#include "tests/support/fixtures.h"
#include "tests/support/memory.h"
#include "tests/support/spy_backend.h"
#include "tests/window/display.h"

#ifdef ESCAPADE_HAS_CUDA
#include "tests/cuda/fault.h"
#endif

namespace escapade::testing {
namespace {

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

std::unique_ptr<SharedBuffer> refuse_sharing(Backend& /*backend*/, unsigned /*buffer*/, std::size_t /*bytes*/) {
  throw DeviceError("no sharing today");
}

class InProcess : public ::testing::Test {
 protected:
  void start(std::vector<std::string> words = {}) {
    words.insert(words.begin(), {"--size", "200x120", "--samples", "2", "--no-ui"});
    explorer.reset();
    explorer = std::make_unique<Explorer>(launch_from(parse_arguments(words)), surroundings);
  }

  void pretend_cuda() {
    surroundings.gpu = {[this] { return std::make_unique<SpyBackend>(make_cpu_backend(), &broken); },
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
  Surroundings surroundings{{folder / "config", folder / "state", folder / "data", folder / "pictures"},
                            {},
                            [this](const std::string& line) { said += line + "\n"; }};
  std::unique_ptr<Explorer> explorer;
};

TEST_F(InProcess, TheRealGpuTakesTheInteropRouteOrCopies) {
  if (!try_cuda()) GTEST_SKIP() << "there is no GPU";
  start();
  expect_true_picture();
  EXPECT_EQ(space().canvas.route() == Route::interop, space().canvas.fallback_reason().empty());
  EXPECT_NE(space().canvas.route(), Route::cpu);
  surroundings.gpu.share = refuse_sharing;
  start();
  expect_true_picture();
  EXPECT_EQ(space().canvas.route(), Route::copy);
}

TEST_F(InProcess, FailedSharingFallsBackToACopyAndAFaultToTheCpu) {
  pretend_cuda();
  surroundings.gpu.share = refuse_sharing;
  start();
  expect_true_picture();
  EXPECT_EQ(space().canvas.route(), Route::copy);
  EXPECT_TRUE(mentions(said, "no sharing today"));
  broken = true;
  space().controller.nudge(1, 0);
  expect_true_picture();
  EXPECT_EQ(space().canvas.route(), Route::cpu);
}

TEST_F(InProcess, AFaultInMidRunKeepsTheView) {
  pretend_cuda();
  start({"--preset", "seahorse"});
  expect_true_picture();
  EXPECT_EQ(space().canvas.route(), Route::interop);
  broken = true;
  space().controller.nudge(1, 0);
  const Scene scene = space().controller.scene();
  expect_true_picture();
  EXPECT_EQ(space().controller.scene(), scene);
  EXPECT_EQ(space().canvas.route(), Route::cpu);
  EXPECT_TRUE(mentions(said, "injected fault"));
}

TEST_F(InProcess, NoCudaFallsBackUnlessItWasAskedFor) {
  surroundings.gpu.make_backend = []() -> std::unique_ptr<Backend> { throw DeviceError("no card today"); };
  start();
  EXPECT_EQ(space().canvas.fallback_reason(), "no card today");
  EXPECT_TRUE(mentions(message_of<DeviceError>([this] { start({"--backend", "cuda"}); }), "no card today"));
}

TEST_F(InProcess, TheScreenAndThePngAreTheRightWayUp) {
  // For c = i the point -1 + i is in the set. It is the centre of the pixel (75, 35).
  start({"--size", "201x121", "--zoom", "0.826446280991735537", "--c-re", "0", "--c-im", "1", "--iterations", "10",
         "--colouring", "two-tone", "--samples", "1"});
  const Image image = screen();
  EXPECT_EQ(image.at(75, 35), Colour{});
  EXPECT_EQ(image.at(75, 85), (Colour{255, 255, 255}));
  space().perform(Action::screenshot);
  space().perform(Action::screenshot);
  screen();
  const std::vector<std::string> names = names_in(folder / "pictures");
  ASSERT_EQ(names.size(), 2);
  EXPECT_EQ(read_png(folder / "pictures" / names[0]), image);
}

TEST_F(InProcess, AScreenshotTakenEarlyIsTheSettledPictureAndRestoresItsScene) {
  start({"--preset", "seahorse"});
  space().perform(Action::screenshot);
  const Image image = screen();
  const std::filesystem::path shot = folder / "pictures" / names_in(folder / "pictures").at(0);
  EXPECT_EQ(read_png(shot), image);
  space().perform(Action::swap);
  frame({{DropEvent{shot}, {}}});
  EXPECT_EQ(space().controller.scene(), named_preset("seahorse").scene);
}

TEST_F(InProcess, APosterIsFramedAndColouredAsOnScreen) {
  start({"--preset", "elephants"});
  const Image image = screen();
  space().exporter.poster("p", space().as_seen(), {image.size, 2}, space().compute());
  space().exporter.poster("cancelled", space().as_seen(), {{60000, 60000}, 2}, space().compute());
  space().jobs.running().back().task.cancel();
  screen();
  EXPECT_EQ(names_in(folder / "pictures"), std::vector<std::string>{"p.png"});
  EXPECT_EQ(read_png(folder / "pictures/p.png"), image);
}

TEST_F(InProcess, BadFilesAndFoldersGiveAMessageAndLoseNothing) {
  write_file(folder / "file", "");
  write_file(folder / "broken %s%n.png", "\x89PNG\r\n\x1a\nxx");
  start({"--screenshot-dir", folder / "file/below", "--preset", "rabbit"});
  frame({{DropEvent{folder / "broken %s%n.png"}, {}}, {KeyEvent{"F12", Stroke::press}, {}}});
  screen();
  EXPECT_TRUE(mentions(said, "broken %s%n.png: the PNG is cut short"));
  EXPECT_TRUE(mentions(said, "cannot create the folder"));
  EXPECT_EQ(space().controller.scene(), named_preset("rabbit").scene);
}

TEST_F(InProcess, AFileOfSeveralEntriesOffersAList) {
  write_file(folder / "a.par", "a { type=julia }\nb { type=mandel maxiter=77 }");
  start({folder / "a.par"});
  frame();
  ASSERT_EQ(space().dialog, Dialog::entries);
  space().open_with(space().choice.open, "#2");
  EXPECT_EQ(space().controller.scene().iterations, 77);
}

TEST_F(InProcess, ShrinkingToOnePixelAndBackKeepsThePicture) {
  start();
  const Image before = screen();
  resize({1, 1});
  EXPECT_EQ(screen().size, (Size{1, 1}));
  resize(before.size);
  EXPECT_EQ(screen(), before);
}

TEST_F(InProcess, FiveHundredResizesKeepMemoryFlat) {
  if (!try_cuda()) pretend_cuda();
  start({"--preset", "classic"});
  double early = 0;
  for (int i = 0; i < 550; ++i) {
    resize({200 + i * 37 % 150, 150 + i * 53 % 100});
    if (i == 50) early = resident_mebibytes();
  }
  // Leaking only the pixel buffers would cost 100 MiB.
  EXPECT_LT(resident_mebibytes() - early, 25);
}

TEST_F(InProcess, ASettledWindowSleeps) {
  start();
  screen();
  EXPECT_TRUE(eventually([this] {
    frame();
    return !explorer->patience();
  }));
}

#ifdef ESCAPADE_HAS_CUDA
/// It poisons CUDA for the whole process, so it has one of its own.
TEST(RealFault, DropsToTheCpuAndKeepsTheView) {
  if (!try_cuda()) GTEST_SKIP() << "there is no GPU";
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  const auto survives = [] {
    const VirtualDisplay display;
    Explorer explorer(launch_from(parse_arguments({"--fresh", "--size", "800x500", "--preset", "seahorse"})), {});
    Workspace& space = explorer.workspace();
    explorer.draw({});
    const bool was_on_gpu = space.canvas.route() != Route::cpu;
    cause_device_fault();
    space.controller.nudge(1, 0);
    const Request request = space.request();
    const bool settles = eventually([&] {
      explorer.draw({});
      return space.status().stage == Stage::settled;
    });
    return was_on_gpu && settles && space.canvas.route() == Route::cpu && space.request().scene == request.scene;
  };
  EXPECT_EXIT(_exit(survives() ? 0 : 1), ::testing::ExitedWithCode(0), "");
}
#endif

}  // namespace
}  // namespace escapade::testing
