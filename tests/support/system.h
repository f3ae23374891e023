// What the tests ask of the system. Each has a file of its own.
#pragma once

#include <filesystem>
#include <memory>

#include "render/platform/process.h"

namespace escapade::testing {

/// Of a program that is built beside the tests.
std::string program_path(const std::string& name = "escapade");

/// This process's resident memory, without what the allocator is merely holding on to.
double resident_mebibytes();
double processor_seconds();

/// On Linux it starts Xvfb and sets DISPLAY. With ESCAPADE_TEST_DISPLAY set, that display is used as it is: that is how
/// the tests reach a GPU.
class VirtualDisplay {
 public:
  VirtualDisplay();

 private:
  std::unique_ptr<Process> server_;
};

}  // namespace escapade::testing
