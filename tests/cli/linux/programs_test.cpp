// The program among other programs.
#include "tests/cli/cli.h"

namespace escapade::testing {
namespace {

TEST_F(Cli, FailuresLeaveExistingFilesAlone) {
  ASSERT_EQ(run({"render", "--size", "8x8", "-o", folder / "a.png"}), 0);
  const std::string precious = read_file(folder / "a.png");
  EXPECT_EQ(run({"render", "--preset", "deep-1e50", "--reference-memory", "1", "-o", folder / "a.png"}), 1);
  EXPECT_TRUE(mentions(errors, "memory budget"));
  // A limit on file size stands in for a full disk.
  const Outcome full =
      run_program({"prlimit", "--fsize=9000", program_path(), "render", "--backend", "cpu", "-o", folder / "a.png"});
  EXPECT_EQ(full.status, 1);
  EXPECT_TRUE(mentions(full.text, "cannot write"));
  for (const char* signal : {"INT", "KILL"}) {
    EXPECT_NE(run_program({"timeout", "-s", signal, "0.4", program_path(), "render", "--backend", "cpu", "--size",
                           "60000x60000", "-o", folder / "a.png"})
                  .status,
              0);
  }
  EXPECT_EQ(read_file(folder / "a.png"), precious);
  EXPECT_EQ(names_in(folder.path()), Words{"a.png"});
}

TEST_F(Cli, WithoutADisplayTheWindowSaysSo) {
  const Outcome outcome = run_program({"env", "-u", "DISPLAY", "-u", "WAYLAND_DISPLAY", program_path(), "--fresh"});
  EXPECT_EQ(outcome.status, 1);
  EXPECT_TRUE(mentions(outcome.text, "cannot open a display"));
}

TEST_F(Cli, AVideoMadeInPartsByGnuParallelEqualsTheWholeOne) {
  if (!is_installed("parallel")) GTEST_SKIP() << "GNU parallel is not installed";
  ASSERT_EQ(run(film() + Words{"-o", folder / "whole"}), 0) << errors;
  const Outcome parts = run_program(Words{"parallel", "--will-cite", "-q", program_path()} + film() +
                                    Words{"-o", folder / "parts", "--frames", "{}", ":::", "211:", "0:97", "97:211"});
  ASSERT_EQ(parts.status, 0) << parts.text;
  ASSERT_EQ(names_in(folder / "parts").size(), 300);
  for (const std::string& name : names_in(folder / "whole"))
    ASSERT_EQ(read_file(folder / "whole" / name), read_file(folder / "parts" / name)) << name;
}

TEST_F(Cli, FfmpegGetsEveryFrameOfEachKindOfVideo) {
  if (!is_installed("ffmpeg")) GTEST_SKIP() << "ffmpeg is not installed";
  save_file(folder / "a.escapade", named_preset("rabbit"));
  save_file(folder / "b.escapade", named_preset("seahorse"));
  const std::string video = folder / "-a:b %d; $(x).mp4";
  for (const Words& kind : {Words{"--kind", "zoom"},
                            {"--kind", "circle"},
                            {"--kind", "cardioid"},
                            {folder / "a.escapade", folder / "b.escapade"}}) {
    ASSERT_EQ(run(Words{"video", "--size", "32x18", "--seconds", "1", "--fps", "12", "-o", video} + kind), 0) << errors;
    EXPECT_EQ(run_program({"ffprobe", "-count_frames", "-show_entries", "stream=nb_read_frames", "-of", "csv=p=0",
                           "file:" + video},
                          Process::Keep::output)
                  .text,
              "12\n");
  }
  EXPECT_EQ(run(film() + Words{"-o", folder / "a.nonsense"}), 1);
  EXPECT_TRUE(mentions(errors, "ffmpeg failed"));
  EXPECT_EQ(names_in(folder.path()).size(), 3);
}

TEST_F(Cli, AMissingFfmpegIsNamed) {
  const Outcome outcome =
      run_program(Words{"env", "PATH=/nowhere", program_path()} + film() + Words{"-o", folder / "a.mp4"});
  EXPECT_EQ(outcome.status, 1);
  EXPECT_TRUE(mentions(outcome.text, "ffmpeg is not installed"));
}

}  // namespace
}  // namespace escapade::testing
