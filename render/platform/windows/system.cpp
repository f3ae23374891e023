#include "render/platform/system.h"

#include <malloc.h>

#include <bit>

#include "render/platform/shared_library.h"
#include "render/platform/thread_pool.h"
#include "render/platform/windows/api.h"

namespace escapade {

void take_priority(Priority priority) {
  if (priority != Priority::normal)
    SetThreadPriority(GetCurrentThread(),
                      priority == Priority::behind_window ? THREAD_PRIORITY_BELOW_NORMAL : THREAD_PRIORITY_LOWEST);
}

Priority inherited_priority() {
  const int own = GetThreadPriority(GetCurrentThread());
  if (own >= THREAD_PRIORITY_NORMAL) return Priority::normal;
  return own == THREAD_PRIORITY_BELOW_NORMAL ? Priority::behind_window : Priority::background;
}

std::shared_ptr<void> stay_awake() {
  SetThreadExecutionState(ES_CONTINUOUS | ES_SYSTEM_REQUIRED);
  return {GetCurrentThread(), [](void* /*thread*/) { SetThreadExecutionState(ES_CONTINUOUS); }};
}

unsigned ThreadPool::available_cores() {
  DWORD_PTR own_cores = 0;
  DWORD_PTR all_cores = 0;
  GetProcessAffinityMask(GetCurrentProcess(), &own_cores, &all_cores);
  return own_cores != 0 ? static_cast<unsigned>(std::popcount(own_cores))
                        : GetActiveProcessorCount(ALL_PROCESSOR_GROUPS);
}

std::filesystem::path own_program() {
  constexpr DWORD longest_path = 32768;
  std::wstring name(longest_path, L'\0');
  name.resize(GetModuleFileNameW(nullptr, name.data(), longest_path));
  return name;
}

std::size_t physical_memory() {
  MEMORYSTATUSEX status{.dwLength = sizeof status};
  GlobalMemoryStatusEx(&status);
  return status.ullTotalPhys;
}

bool errors_go_to_terminal() {
  DWORD mode = 0;
  return GetConsoleMode(GetStdHandle(STD_ERROR_HANDLE), &mode) != 0;
}

bool has_nvidia_card() { return SharedLibrary::of_cuda_driver().has_value(); }

void open_in_desktop(const std::filesystem::path& path) {
  constexpr std::intptr_t last_error_code = 32;
  auto* const result =
      ShellExecuteW(nullptr, L"open", std::filesystem::absolute(path).c_str(), nullptr, nullptr, SW_SHOWNORMAL);
  if (reinterpret_cast<std::intptr_t>(result) <= last_error_code)
    throw std::runtime_error("Windows cannot show " + path.string());
}

std::string nvidia_driver_release() {
  // The file's version, such as 32.0.15.8129, ends in the release, 581.29.
  std::vector<std::byte> block(GetFileVersionInfoSizeW(L"nvcuda.dll", nullptr));
  void* fixed = nullptr;
  UINT bytes = 0;
  if (block.empty() || GetFileVersionInfoW(L"nvcuda.dll", 0, static_cast<DWORD>(block.size()), block.data()) == 0 ||
      VerQueryValueW(block.data(), L"\\", &fixed, &bytes) == 0)
    return "";
  const DWORD version = static_cast<const VS_FIXEDFILEINFO*>(fixed)->dwFileVersionLS;
  const std::string digits = std::to_string(100000 + HIWORD(version) % 10 * 10000 + LOWORD(version) % 10000);
  return digits.substr(1, 3) + "." + digits.substr(4);
}

void* allocate_aligned(std::size_t bytes) {
  constexpr std::size_t cache_line = 64;
  void* const address = _aligned_malloc(bytes + cache_line, cache_line);
  if (address == nullptr) throw std::bad_alloc();
  return address;
}

void free_aligned(void* address) { _aligned_free(address); }

}  // namespace escapade
