// The real `run` and choice of toolkit, in a tiny project, with stand-ins for nvidia-smi and nvcc.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "render/io/text/text.h"
#include "render/platform/atomic_file.h"
#include "tests/support/fixtures.h"
#include "tests/support/programs.h"

namespace escapade::testing {
namespace {

namespace fs = std::filesystem;

class RunScript : public ::testing::Test {
 protected:
  void SetUp() override {
    const fs::path source = ESCAPADE_SOURCE_DIR;
    if (!fs::exists(source / "run")) GTEST_SKIP() << "the source is not on this machine";
    script("third_party/install", "");
    fs::copy(source / "run", folder / "run");
    fs::copy(source / "third_party/cuda.cmake", folder / "third_party");
    write_file(folder / "CMakeLists.txt", R"(cmake_minimum_required(VERSION 3.25)
project(Tiny NONE)
option(ESCAPADE_CUDA "" ON)
include(third_party/cuda.cmake)
file(CONFIGURE OUTPUT escapade CONTENT "#!/bin/sh\necho 'chose ${ESCAPADE_NVCC} ${codes}.' >&2")
file(CHMOD ${PROJECT_BINARY_DIR}/escapade PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE)
add_custom_target(escapade)
)");
  }

  void script(const std::string& name, const std::string& body) {
    make_folder((folder / name).parent_path());
    fs::permissions(write_file(folder / name, "#!/bin/sh\n" + body), fs::perms::owner_all);
  }

  void plug_in(const char* capability, const char* driver_cuda) {
    script("bin/nvidia-smi",
           fmt::format("if [ $# = 0 ]; then echo '| CUDA Version: {} |'; else echo {}; fi", driver_cuda, capability));
  }

  /// The nvcc on the PATH is a script that lies outside its toolkit.
  void install(const std::string& version, const char* generations, const char* compiling = "true") {
    script("bin/nvcc", fmt::format("case $1 in --version) echo 'release {}, V0';; --dryrun) echo '#$ _HERE_={}' >&2;; "
                                   "--list-gpu-code) printf 'sm_%s\\n' {};; *) {};; esac",
                                   version, (folder / "toolkit/bin").string(), generations, compiling));
    make_folder(folder / "toolkit/bin");
    script("toolkit/include/cuda.h", "");
  }

  /// On one line, since CMake wraps its messages.
  std::string run() {
    const Outcome outcome =
        run_program({"env", "-i", "PATH=" + (folder / "bin").string() + ":/usr/bin:/bin", folder / "run"});
    EXPECT_EQ(outcome.status, 0) << outcome.text;
    return fmt::format("{}", fmt::join(words(outcome.text), " "));
  }

  TempFolder folder;
};

TEST_F(RunScript, BuildsForAnRtx50AndNoticesANewCard) {
  install("93.0", "75 89 120");
  plug_in("8.9", "93.0");
  EXPECT_TRUE(mentions(run(), "nvcc sm_89,compute_75."));
  plug_in("12.0", "93.0");
  EXPECT_TRUE(mentions(run(), "nvcc sm_120,compute_75."));
}

TEST_F(RunScript, SaysWhatIsWrongWithAToolkit) {
  plug_in("12.0", "92.8");
  install("92.4", "75", "echo unsupported GNU version; exit 1");
  const std::string refusal = run();
  EXPECT_TRUE(mentions(refusal, "(CUDA 92.4) says: unsupported GNU version"));
  EXPECT_TRUE(mentions(refusal, "no usable CUDA Toolkit"));
  install("93.0", "75");
  const std::string said = run();
  EXPECT_TRUE(mentions(said, "the driver supports only 92.8"));
  EXPECT_TRUE(mentions(said, "does not know sm_120"));
}

}  // namespace
}  // namespace escapade::testing
