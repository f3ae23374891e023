#include "render/platform/system.h"

#include <sched.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <thread>

#include "render/platform/process.h"
#include "render/platform/thread_pool.h"
#include "render/platform/watcher.h"

namespace escapade {

void take_priority(Priority priority) {
  // On Linux this acts on one thread. It fails only where the priority is lower already.
  if (priority != Priority::normal) setpriority(PRIO_PROCESS, 0, priority == Priority::behind_window ? 5 : 19);
}

Priority inherited_priority() { return Priority::normal; }

std::shared_ptr<void> stay_awake() try {
  // It holds its lock until `cat` ends, which is when this program does at the latest.
  return std::make_shared<Process>(
      std::vector<std::string>{"systemd-inhibit", "--what=sleep:idle", "--who=Escapade", "--why=Rendering", "cat"},
      Process::Keep::errors);
} catch (const std::runtime_error&) {
  return nullptr;
}

unsigned ThreadPool::available_cores() {
  cpu_set_t cores;
  if (sched_getaffinity(0, sizeof cores, &cores) == 0) return static_cast<unsigned>(CPU_COUNT(&cores));
  return std::max(1U, std::thread::hardware_concurrency());
}

std::filesystem::path own_program() { return "/proc/self/exe"; }

std::size_t physical_memory() {
  const auto installed = static_cast<std::size_t>(sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE));
  std::size_t allowed = 0;
  return std::ifstream("/sys/fs/cgroup/memory.max") >> allowed ? std::min(installed, allowed) : installed;
}

bool errors_go_to_terminal() { return isatty(STDERR_FILENO) != 0; }

bool has_nvidia_card() {
  std::error_code ignored;
  for (const auto& device : std::filesystem::directory_iterator("/sys/bus/pci/devices", ignored)) {
    std::string vendor;
    std::ifstream(device.path() / "vendor") >> vendor;
    if (vendor == "0x10de") return true;
  }
  // WSL shows no PCI devices.
  return std::filesystem::exists("/proc/driver/nvidia", ignored) ||
         std::filesystem::exists("/usr/lib/wsl/lib/libcuda.so.1", ignored);
}

void open_in_desktop(const std::filesystem::path& path) {
  // On some desktops xdg-open lasts as long as the viewer does, so only a quick failure can be seen.
  constexpr Seconds patience{0.3};
  auto opener = std::make_unique<Process>(std::vector<std::string>{"xdg-open", std::filesystem::absolute(path)},
                                          Process::Keep::errors);
  for (const Stopwatch clock; !opener->poll() && clock.elapsed() < patience;)
    std::this_thread::sleep_for(patience / 30);
  if (opener->poll().value_or(0) != 0) throw std::runtime_error("xdg-open cannot show " + path.string());
  std::thread([running = std::move(opener)] { running->wait(); }).detach();
}

std::string nvidia_driver_release() {
  std::string release;
  std::ifstream("/sys/module/nvidia/version") >> release;
  return release;
}

void* allocate_aligned(std::size_t bytes) {
  constexpr std::size_t cache_line = 64;
  constexpr std::size_t huge_page = std::size_t{2} << 20;
  const std::size_t alignment = bytes < 2 * huge_page ? cache_line : huge_page;
  void* const address = std::aligned_alloc(alignment, (bytes / alignment + 1) * alignment);
  if (address == nullptr) throw std::bad_alloc();
  // Only a hint: faulting a picture in by small pages takes a tenth of the time of a shallow render.
  if (alignment == huge_page) madvise(address, bytes, MADV_HUGEPAGE);
  return address;
}

void free_aligned(void* address) { std::free(address); }

}  // namespace escapade
