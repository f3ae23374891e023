#include "render/platform/program.h"

#include <fcntl.h>
#include <io.h>

#include <cstdio>
#include <span>

#include "render/platform/windows/api.h"

// NOLINTBEGIN(*-identifier-naming): these names are given.
extern "C" {
/// On a laptop with two GPUs, NVIDIA's driver looks for this, and then gives the window its own card.
__declspec(dllexport) extern const DWORD NvOptimusEnablement = 1;

/// The C runtime's own, which can expand * and ? as a Unix shell does.
int __wgetmainargs(int* count, wchar_t*** words, wchar_t*** environment, int expands, int* start_mode);
}
// NOLINTEND(*-identifier-naming)

namespace escapade {
namespace {

/// A terminal outlives the program, so it gets its own encoding back.
class Utf8Terminal {
 public:
  Utf8Terminal() { SetConsoleOutputCP(CP_UTF8); }
  Utf8Terminal(const Utf8Terminal&) = delete;
  Utf8Terminal& operator=(const Utf8Terminal&) = delete;
  ~Utf8Terminal() { SetConsoleOutputCP(earlier_); }

 private:
  UINT earlier_ = GetConsoleOutputCP();
};

}  // namespace

std::vector<std::string> start_program(int /*count*/, char** /*words*/) {
  static const Utf8Terminal terminal;
  // Output that is sent to a file is then the same as on Linux.
  for (std::FILE* stream : {stdin, stdout, stderr}) _setmode(_fileno(stream), _O_BINARY);
  // Otherwise every wait is rounded up to 16 ms, a whole frame.
  timeBeginPeriod(1);
  int count = 0;
  wchar_t** words = nullptr;
  wchar_t** environment = nullptr;
  int start_mode = 0;
  __wgetmainargs(&count, &words, &environment, 1, &start_mode);
  std::vector<std::string> arguments;
  for (const wchar_t* word : std::span(words, static_cast<std::size_t>(count)).subspan(1))
    arguments.push_back(to_utf8(word));
  return arguments;
}

bool close_own_terminal() {
  DWORD user = 0;
  const DWORD users = GetConsoleProcessList(&user, 1);
  const DWORD errors = GetFileType(GetStdHandle(STD_ERROR_HANDLE));
  const bool is_redirected = errors == FILE_TYPE_DISK || errors == FILE_TYPE_PIPE;
  if (users == 1) {
    // The console's handles are closed with it, and their numbers would go to the next files that are opened.
    for (std::FILE* stream : {stdout, stderr}) {
      if (_isatty(_fileno(stream)) != 0) static_cast<void>(std::freopen("NUL", "wb", stream));
    }
    FreeConsole();
  }
  return users <= 1 && !is_redirected;
}

void show_failure(const std::string& message) {
  MessageBoxW(nullptr, to_utf16(message).c_str(), L"Escapade", MB_ICONERROR);
}

void prepare_desktop() {
  // GLFW unloads these as it ends, and under Wine their threads may still be running then.
  for (const wchar_t* name : {L"xinput1_4.dll", L"dinput8.dll"})
    LoadLibraryExW(name, nullptr, LOAD_LIBRARY_SEARCH_SYSTEM32);
}

const char* hybrid_graphics_hint() {
  return "on a laptop with two GPUs, choose High performance for Escapade in Settings, System, Display, Graphics";
}

const char* ffmpeg_hint() { return "put ffmpeg.exe on the PATH, for example with 'winget install ffmpeg'"; }

std::tm local_time() {
  const std::time_t now = std::time(nullptr);
  std::tm local{};
  localtime_s(&local, &now);
  return local;
}

}  // namespace escapade
