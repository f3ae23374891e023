#pragma once

#include <malloc.h>
#include <unistd.h>

#include <fstream>

namespace escapade::testing {

/// This process's resident memory, without what the allocator is merely holding on to.
inline double resident_mebibytes() {
  malloc_trim(0);
  double pages = 0;
  std::ifstream("/proc/self/statm") >> pages >> pages;
  return pages * static_cast<double>(sysconf(_SC_PAGESIZE)) / (1 << 20);
}

}  // namespace escapade::testing
