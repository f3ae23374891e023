// Nothing that the user has is lost to an output, and videos show the frames that were rendered.
#include <fmt/format.h>

#include "tests/cli/cli.h"

namespace escapade::testing {
namespace {

namespace fs = std::filesystem;

class Outputs : public Cli {
 protected:
  static Words render() { return {"render", "--backend", "cpu", "--size", "16x9"}; }
  static Words video() { return {"video", "--backend", "cpu", "--size", "32x18", "--seconds", "1", "--fps", "4"}; }

  /// The shell only stands in for the user's; the words reach it as arguments.
  static Outcome in_shell(const std::string& script, const Words& words) {
    return run_program(Words{"sh", "-c", script, "sh"} + words);
  }

  /// A command line that finds this script under the name ffmpeg.
  Words with_ffmpeg(const std::string& script) {
    fs::create_directory(tools / "bin");
    write_file(tools / "bin/ffmpeg", "#!/bin/sh\n" + script);
    fs::permissions(tools / "bin/ffmpeg", fs::perms::owner_all);
    return {"env", fmt::format("PATH={}:/usr/bin:/bin", (tools / "bin").string()), "TMPDIR=" + tools.path().string()};
  }

  TempFolder tools;
};

TEST_F(Outputs, NeverOverwriteAnInputOrEachOther) {
  const fs::path scene = folder / "scene";
  write_file(scene, "zoom = 3");
  fs::create_symlink("scene", folder / "link.kfr");
  fs::create_hard_link(scene, folder / "hard.mp4");
  fs::create_symlink("new.png", folder / "dangling");
  fs::create_directory_symlink(".", folder / "here");
  ASSERT_EQ(run(render() + Words{"-o", folder / "frame-000001.png"}), 0);
  for (const Words& words :
       {render() + Words{scene, "--counts", scene}, render() + Words{scene, "-o", folder / "here/scene"},
        render() + Words{"--palette", folder / "frame-000001.png", "-o", folder / "frame-000001.png"},
        render() + Words{"-o", folder / "new.png", "--counts", folder / "here/new.png"},
        render() + Words{"-o", folder / "new.png", "--counts", folder / "dangling"},
        Words{"convert", scene, "--set", "mandelbrot", "-o", folder / "link.kfr"},
        video() + Words{scene, "-o", folder / "hard.mp4"},
        video() + Words{folder / "frame-000001.png", "-o", folder.path()}}) {
    EXPECT_EQ(run(words), 2) << words.back();
    EXPECT_TRUE(mentions(errors, "name"));
  }
  EXPECT_EQ(read_file(scene), "zoom = 3");
  EXPECT_EQ(names_in(folder.path()).size(), 6);
}

TEST_F(Outputs, APictureOrAFileMayBeWrittenOverItself) {
  ASSERT_EQ(run(render() + Words{"--preset", "rabbit", "-o", folder / "a.png"}), 0);
  ASSERT_EQ(run({"render", folder / "a.png", "--size", "8x8", "-o", folder / "a.png"}), 0) << errors;
  EXPECT_EQ(read_png(folder / "a.png").size, (Size{8, 8}));
  ASSERT_EQ(run({"convert", folder / "a.png", "-o", folder / "a.escapade"}), 0);
  const Words onto_itself{"convert", folder / "a.escapade", "--name", "Mine", "-o", folder / "a.escapade"};
  EXPECT_EQ(run(onto_itself), 2);
  ASSERT_EQ(run(onto_itself + Words{"--overwrite"}), 0) << errors;
  EXPECT_EQ(open_file(folder / "a.escapade", {}).scene, named_preset("rabbit").scene);
}

TEST_F(Outputs, StandardOutputIsAppendedTo) {
  ASSERT_EQ(run(render() + Words{"-o", folder / "a.png"}), 0);
  const std::string script = R"(log=$1; shift; "$@" >> "$log")";
  for (const char* name : {"-", "/dev/stdout", "/dev/fd/1"}) {
    write_file(folder / "log", "earlier\n");
    EXPECT_EQ(in_shell(script, Words{folder / "log", program_path()} + render() + Words{"-o", name}).status, 0);
    EXPECT_EQ(read_file(folder / "log"), "earlier\n" + read_file(folder / "a.png")) << name;
  }
  EXPECT_EQ(in_shell(script, Words{folder / "log", program_path()} + render() + Words{"-o", "-", "--stats"}).status, 2);
  EXPECT_EQ(run_program(Words{"env", "-C", folder.path(), program_path()} + render() + Words{"-o", "./-"}).status, 0);
  EXPECT_EQ(read_file(folder / "-"), read_file(folder / "a.png"));
}

TEST_F(Outputs, AReadOnlyFileIsNotReplaced) {
  for (const auto& [command, name] : {std::pair(render(), "a.png"), {video(), "a.mp4"}, {{"convert"}, "a.escapade"}}) {
    write_file(folder / name, "precious");
    fs::permissions(folder / name, fs::perms::owner_read);
    EXPECT_EQ(run(command + Words{"--overwrite", "-o", folder / name}), 1);
    EXPECT_TRUE(mentions(errors, "read-only"));
    EXPECT_EQ(read_file(folder / name), "precious");
  }
}

TEST_F(Outputs, AReplacedVideoKeepsItsModeAndItsLink) {
  if (!is_installed("ffmpeg")) GTEST_SKIP() << "ffmpeg is not installed";
  constexpr fs::perms mode = fs::perms::owner_read | fs::perms::owner_write;
  write_file(folder / "target", "old");
  fs::permissions(folder / "target", mode);
  fs::create_symlink("target", folder / "a.mp4");
  EXPECT_EQ(run(video() + Words{"-o", folder / "a.mp4"}), 2);
  ASSERT_EQ(run(video() + Words{"--overwrite", "-o", folder / "a.mp4"}), 0) << errors;
  EXPECT_TRUE(fs::is_symlink(folder / "a.mp4"));
  EXPECT_TRUE(mentions(read_file(folder / "target"), "ftyp"));
  EXPECT_EQ(fs::status(folder / "target").permissions(), mode);
}

TEST_F(Outputs, WhatEarlierRunsLeftIsNamed) {
  write_file(folder / ".partial-0123abcd.mp4", "half");
  ASSERT_EQ(run(video() + Words{"-o", folder.path()}), 0);
  EXPECT_TRUE(mentions(errors, ".partial-0123abcd.mp4"));
}

TEST_F(Outputs, AnFfmpegThatDeliversNothingIsNamedAndReplacesNothing) {
  write_file(folder / "a.mp4", "precious");
  for (const auto& [script, cause] : {std::pair("cat > /dev/null", "nothing"), {"kill -SEGV $$", "signal"}}) {
    const Outcome outcome = run_program(with_ffmpeg(script) + Words{program_path()} + video() +
                                        Words{"--overwrite", "-o", folder / "a.mp4"});
    EXPECT_EQ(outcome.status, 1);
    EXPECT_TRUE(mentions(outcome.text, cause));
  }
  EXPECT_EQ(read_file(folder / "a.mp4"), "precious");
}

TEST_F(Outputs, CtrlCIsAnsweredWhileFfmpegStallsOrAFilmIsPlanned) {
  const Words stalled = with_ffmpeg("exec sleep 600");
  for (const Words& flags : {Words{"--size", "640x360"}, Words{},
                             Words{"--zoom", "1e90000", "--seconds", "9000", "--fps", "100", "--frames", "899000:"}}) {
    const Outcome outcome = run_program(
        stalled + Words{"timeout", "--foreground", "--preserve-status", "-k", "30", "-s", "INT", "1", program_path()} +
        video() + flags + Words{"-o", folder / "a.mp4"});
    EXPECT_EQ(outcome.status, 1);
    EXPECT_TRUE(mentions(outcome.text, "cancelled"));
    EXPECT_EQ(names_in(folder.path()), Words{});
  }
}

TEST_F(Outputs, AKilledVideoLeavesNothingUnnamed) {
  const Words killer = with_ffmpeg(R"(for last; do :; done; echo half > "${last#file:}"; kill -KILL $PPID)");
  EXPECT_EQ(run_program(killer + Words{program_path()} + video() + Words{"-o", folder / "a.mp4"}).status, 137);
  const Words left = names_in(folder.path());
  ASSERT_EQ(run(render() + Words{"-o", folder / "a.png"}), 0);
  for (const std::string& name : left) EXPECT_TRUE(mentions(errors, name));
  EXPECT_FALSE(fs::exists(folder / "a.mp4"));
}

TEST_F(Outputs, FfmpegStartsWithNoSignalBlocked) {
  const Outcome outcome = run_program(with_ffmpeg("exec grep SigBlk /proc/self/status nothing >&2") +
                                      Words{program_path()} + video() + Words{"-o", folder / "a.mp4"});
  EXPECT_TRUE(mentions(outcome.text, "0000000000000000"));
}

TEST_F(Outputs, EveryKindOfVideoDecodesToItsFrames) {
  if (!is_installed("ffmpeg")) GTEST_SKIP() << "ffmpeg is not installed";
  const Words film = video() + Words{"--size", "320x176", "--set",  "mandelbrot", "--re",      "0.6",
                                     "--im",   "0.6",     "--zoom", "8",          "--palette", "ember"};
  ASSERT_EQ(run(film + Words{"-o", folder / "frames"}), 0);
  for (const char* extension : {"mp4", "mkv", "mov", "webm", "avi", "ogv", "gif"}) {
    const fs::path path = folder / fmt::format("a.{}", extension);
    ASSERT_EQ(run(film + Words{"-o", path}), 0) << errors;
    EXPECT_EQ(errors, "");
    EXPECT_EQ(run(video() + Words{"-o", path}) + run(film + Words{"-o", path}), 0) << extension << " lacks its tag";
    ASSERT_EQ(run_program({"ffmpeg", "-y", "-i", path, "-vf",
                           "select=eq(n\\,3),scale=flags=accurate_rnd+full_chroma_int,format=rgb24", "-vsync", "0",
                           "-frames:v", "1", "-f", "rawvideo", folder / "decoded"})
                  .status,
              0);
    const std::string bytes = read_file(folder / "decoded");
    EXPECT_LT(mean_difference({{320, 176}, {bytes.begin(), bytes.end()}}, read_png(folder / "frames/frame-000003.png")),
              1.5)
        << extension;
  }
  EXPECT_EQ(run_program({"ffprobe", "-show_entries", "stream=pix_fmt,color_space,color_transfer,color_primaries", "-of",
                         "csv=p=0", folder / "a.mp4"},
                        Process::Keep::output)
                .text,
            "yuv420p,bt709,iec61966-2-1,bt709\n");
  EXPECT_EQ(run(video() + Words{"--size", "33x18", "-o", folder / "odd.mp4"}), 2);
  EXPECT_TRUE(mentions(errors, "even"));
  EXPECT_EQ(run(video() + Words{"--fps", "60", "-o", folder / "fast.gif"}), 2);
  EXPECT_TRUE(mentions(errors, "50 frames a second"));
}

}  // namespace
}  // namespace escapade::testing
