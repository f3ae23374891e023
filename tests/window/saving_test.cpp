// The window loses nothing: it overwrites no file, and drops no work when it quits.
#include "render/io/text/text.h"
#include "tests/window/in_process.h"

namespace escapade::testing {
namespace {

class Saving : public InProcess {
 protected:
  void export_video(const std::string& name) {
    const FilmSpec spec{.scenes = {default_scene()}, .seconds = 1, .frames_per_second = 3, .size = {16, 10}};
    space().notices.guard([&] { space().exporter.video(name, spec); });
  }

  bool runs_until(const std::function<bool()>& check) {
    return eventually([&] {
      frame();
      return check();
    });
  }

  /// It goes on until `release` is set or it is cancelled.
  void start_job(JobKind kind) {
    space().jobs.start(kind, "slow", [this](const Watcher& watcher) -> Epilogue {
      while (!release) watcher.report(0);
      if (must_fail) throw std::runtime_error("the disk is full");
      return [this] { ++finished; };
    });
  }

  void TearDown() override { explorer.reset(); }

  std::atomic<bool> release = false;
  bool must_fail = false;
  int finished = 0;
};

TEST_F(Saving, AVideoOverwritesNoFrameAndNoFile) {
  start();
  make_folder(folder / "pictures/film");
  for (const char* name : {"film/frame-000001.png", "f-000002.png"}) write_file(folder / "pictures" / name, "precious");
  export_video("film");
  export_video("f.png");
  EXPECT_TRUE(space().jobs.running().empty());
  EXPECT_TRUE(mentions(said, "frame-000001.png exists already"));
  EXPECT_TRUE(mentions(said, "f-000002.png exists already"));

  // Nor one that appears while it is being rendered.
  AtomicFile late(folder / "late", IfExists::refuse);
  write_file(folder / "late", "precious");
  EXPECT_THROW(late.commit(), std::runtime_error);
  EXPECT_EQ(read_file(folder / "late"), "precious");
}

TEST_F(Saving, QuittingFinishesScreenshotsUnasked) {
  start();
  start_job(JobKind::screenshot);
  space().perform(Action::quit);
  frame();
  EXPECT_EQ(space().leaving, Leaving::after_jobs);
  EXPECT_FALSE(explorer->has_ended());
  release = true;
  EXPECT_TRUE(runs_until([&] { return explorer->has_ended(); }));
  EXPECT_EQ(finished, 1);
}

TEST_F(Saving, QuittingAsksAboutExportsAndStaysIfOneFails) {
  start();
  must_fail = true;
  start_job(JobKind::file);
  space().perform(Action::quit);
  frame();
  EXPECT_EQ(space().leaving, Leaving::asking);
  space().perform(Action::cancel);
  frame();
  EXPECT_EQ(space().leaving, Leaving::no);
  space().perform(Action::quit);
  space().leaving = Leaving::after_jobs;
  release = true;
  EXPECT_TRUE(runs_until([&] { return space().jobs.running().empty(); }));
  EXPECT_FALSE(explorer->has_ended());
  EXPECT_TRUE(mentions(said, "the disk is full"));
}

}  // namespace
}  // namespace escapade::testing
