// Runs command lines in this process, with no card.
#pragma once

#include <sstream>

#include "app/cli/commands.h"
#include "render/io/open.h"
#include "render/io/text/text.h"
#include "tests/support/fixtures.h"
#include "tests/support/programs.h"

namespace escapade::testing {

using Words = std::vector<std::string>;

inline Words operator+(Words a, const Words& b) {
  a.insert(a.end(), b.begin(), b.end());
  return a;
}

class Cli : public ::testing::Test {
 protected:
  int run(const Words& words) {
    std::ostringstream out;
    std::ostringstream err;
    const int status =
        run_command_line(words, {out, err, make_cuda, [](const Arguments&) { throw std::runtime_error("window"); }});
    output = out.str();
    errors = err.str();
    return status;
  }

  Scene info(const Words& flags) {
    EXPECT_EQ(run(Words{"info"} + flags), 0) << errors;
    return read_scene(output).scene;
  }

  static Words film() {
    return {"video", "--backend", "cpu", "--preset",  "deep-1e14", "--iterations", "auto", "--size",
            "48x32", "--samples", "1",   "--seconds", "10",        "--fps",        "30"};
  }

  TempFolder folder;
  BackendFactory make_cuda = []() -> std::unique_ptr<Backend> { throw DeviceError("no card today"); };
  std::string output;
  std::string errors;
};

}  // namespace escapade::testing
