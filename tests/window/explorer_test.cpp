// The window's routes to the screen, its failures, and what it saves.
#include "render/io/open.h"
#include "tests/support/system.h"
#include "tests/window/in_process.h"

#ifdef ESCAPADE_HAS_CUDA
#include "tests/cuda/fault.h"
#endif

namespace escapade::testing {
namespace {

std::unique_ptr<SharedBuffer> refuse_sharing(Backend& /*backend*/, unsigned /*buffer*/, std::size_t /*bytes*/) {
  throw SharingError("no sharing today");
}

TEST_F(InProcess, TheRealGpuTakesTheInteropRouteOrCopies) {
  if (!try_cuda()) GTEST_SKIP() << "there is no GPU";
  start();
  expect_true_picture();
  EXPECT_EQ(space().canvas.route() == Route::interop, space().canvas.fallback_reason().empty());
  EXPECT_NE(space().canvas.route(), Route::cpu);
  EXPECT_TRUE(space().canvas.route() == Route::interop || !is_gpu_required()) << space().canvas.fallback_reason();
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

TEST_F(InProcess, AFullCardIsTakenUpAgainOnceItHasRoom) {
  pretend_cuda();
  std::size_t free_bytes = 0;
  surroundings.gpu.free_bytes = [&free_bytes] { return free_bytes; };
  surroundings.gpu.share = [&free_bytes, share = surroundings.gpu.share](Backend& backend, unsigned buffer,
                                                                         std::size_t bytes) {
    if (free_bytes < bytes) throw DeviceFull("the card is full");
    return share(backend, buffer, bytes);
  };
  start();
  expect_true_picture();
  EXPECT_EQ(space().canvas.route(), Route::cpu);
  EXPECT_TRUE(mentions(said, "the card is full"));
  free_bytes = std::size_t{1} << 30;
  EXPECT_TRUE(eventually([&] {
    frame();
    return space().canvas.route() == Route::interop;
  }));
  expect_true_picture();
  explorer.reset();
}

TEST_F(InProcess, NoCudaFallsBackUnlessItWasAskedFor) {
  surroundings.gpu.make_backend = []() -> std::unique_ptr<Backend> { throw DeviceError("no card today"); };
  start();
  EXPECT_EQ(space().canvas.fallback_reason(), "no card today");
  EXPECT_TRUE(mentions(message_of<DeviceError>([this] { start({"--backend", "cuda"}); }), "no card today"));
}

TEST_F(InProcess, RunningOutOfHostMemoryIsAMessageThatKeepsTheView) {
  pretend_cuda();
  most_bytes = 1 << 20;
  start({"--preset", "rabbit"});
  const Image before = screen();
  resize({800, 480});
  const Image enlarged = screen();
  EXPECT_TRUE(mentions(said, "run out of memory"));
  EXPECT_EQ(space().status().stage, Stage::failed);
  EXPECT_EQ(space().controller.scene(), named_preset("rabbit").scene);
  EXPECT_NEAR(enlarged.at(20, 20).blue, before.at(5, 5).blue, 8);
  resize(before.size);
  EXPECT_EQ(screen(), before);
}

TEST_F(InProcess, APictureThatLackedBudgetIsDrawnOnceThatIsRaised) {
  start({"--preset", "deep-1e50", "--reference-memory", "1"});
  screen();
  EXPECT_TRUE(mentions(said, "memory budget of 1 MiB"));
  space().settings.reference_mebibytes = 100;
  frame();
  screen();
  EXPECT_EQ(space().status().stage, Stage::settled);
}

TEST_F(InProcess, ADevicePassedOverAndTheInsetsFallbackAreShown) {
  pretend_cuda();
  passed_over = {"device 0 is passed over: it is too old"};
  // The main picture is the wider one.
  surroundings.gpu.share = [share = surroundings.gpu.share](Backend& backend, unsigned buffer, std::size_t bytes) {
    return bytes > 500'000 ? share(backend, buffer, bytes) : refuse_sharing(backend, buffer, bytes);
  };
  launch({"--size", "800x500", "--samples", "1", "--ui-scale", "1"});
  screen();
  EXPECT_EQ(space().canvas.route(), Route::interop);
  EXPECT_TRUE(mentions(said, "it is too old"));
  EXPECT_TRUE(mentions(said, "the inset is copying frames through the host: no sharing today"));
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
  space().exporter.poster("p", space().as_seen(), {image.size, 2});
  screen();
  EXPECT_EQ(names_in(folder / "pictures"), std::vector<std::string>{"p.png"});
  EXPECT_EQ(read_png(folder / "pictures/p.png"), image);
}

TEST_F(InProcess, ACancelledPosterStopsWorkingAndLeavesNothing) {
  start({"--preset", "elephants"});
  screen();
  space().exporter.poster("cancelled", space().as_seen(), {{60000, 60000}, 64});
  Task<Epilogue>& task = space().jobs.running().back().task;
  ASSERT_TRUE(eventually([&] { return task.progress() > 0; }));
  task.cancel();
  const double done = task.progress();
  ASSERT_TRUE(eventually([&] { return task.ready(); }));
  // No more than the report that was under way.
  EXPECT_LT(task.progress(), done + 0.001);
  space().jobs.collect();
  EXPECT_EQ(space().notices.current().back().text, "Cancelled");
  EXPECT_TRUE(names_in(folder / "pictures").empty());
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

TEST_F(InProcess, AFileOfSeveralEntriesOffersASheet) {
  write_file(folder / "a.par", "a { type=julia }\nb { type=mandel maxiter=77 }");
  start({folder / "a.par"});
  frame();
  ASSERT_EQ(space().dialog, Dialog::entries);
  space().open_entry(1);
  EXPECT_EQ(space().controller.scene().iterations, 77);
}

TEST_F(InProcess, AFolderIsASheetOfItsFilesAndEachOfItsEntries) {
  std::filesystem::create_directory(folder / "old");
  write_file(folder / "old/a.par", "a { type=julia }\nb { type=mandel maxiter=77 }");
  write_file(folder / "old/b.par", "c { type=ifs }");
  start();
  space().open_path(folder / "old");
  Browser& browser = space().browser;
  ASSERT_EQ(browser.items().size(), 2U);
  ASSERT_TRUE(eventually([&] { return browser.preview(0) != nullptr && browser.preview(1) != nullptr; }));
  EXPECT_TRUE(browser.preview(0)->scene.has_value());
  EXPECT_TRUE(mentions(browser.preview(1)->remark, "ifs"));
  space().open_entry(0);
  frame();
  space().open_entry(1);
  EXPECT_EQ(space().controller.scene().iterations, 77);
  ASSERT_TRUE(browser.can_go_back());
  browser.go_back();
  EXPECT_EQ(browser.items().at(1).name, "b.par");
}

TEST_F(InProcess, ShrinkingToOnePixelAndBackKeepsThePicture) {
  start();
  const Image before = screen();
  space().window.resize({1, 1});
  // Windows keeps room for the buttons of the title bar.
  ASSERT_TRUE(eventually([&] { return screen().size.height == 1; }));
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
