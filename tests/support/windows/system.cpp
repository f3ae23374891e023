#include "tests/support/system.h"

#include "render/platform/windows/api.h"
// It needs windows.h first.
#include <psapi.h>

namespace escapade::testing {

std::string program_path(const std::string& name) {
  std::wstring own(32768, 0);
  own.resize(GetModuleFileNameW(nullptr, own.data(), static_cast<DWORD>(own.size())));
  return std::filesystem::path(own).replace_filename(name + ".exe").string();
}

double resident_mebibytes() {
  PROCESS_MEMORY_COUNTERS counters{};
  K32GetProcessMemoryInfo(GetCurrentProcess(), &counters, sizeof counters);
  return static_cast<double>(counters.WorkingSetSize) / (1 << 20);
}

double processor_seconds() {
  FILETIME unused{};
  FILETIME kernel{};
  FILETIME user{};
  GetProcessTimes(GetCurrentProcess(), &unused, &unused, &kernel, &user);
  const auto seconds = [](FILETIME time) { return 1e-7 * (0x1p32 * time.dwHighDateTime + time.dwLowDateTime); };
  return seconds(kernel) + seconds(user);
}

VirtualDisplay::VirtualDisplay() = default;

}  // namespace escapade::testing
