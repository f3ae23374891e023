#include "render/platform/process.h"

#include <fmt/format.h>

#include <array>
#include <random>

#include "render/platform/system.h"
#include "render/platform/watcher.h"
#include "render/platform/windows/api.h"

namespace escapade {
namespace {

constexpr DWORD longest_nap_ms = 5;
constexpr DWORD pipe_bytes = 4 << 20;

/// So that the C runtime of the other program reads it back as it is. Backslashes count only before a quote.
std::string as_argument(const std::string& argument) {
  std::string text = "\"";
  std::size_t backslashes = 0;
  for (const char letter : argument) {
    if (letter == '"') text.append(backslashes + 1, '\\');
    backslashes = letter == '\\' ? backslashes + 1 : 0;
    text += letter;
  }
  return text.append(backslashes, '\\') + '"';
}

/// Only an .exe, since a batch file would hand the arguments to a shell; and not from the working folder.
std::wstring find_program(const std::string& name) {
  std::wstring folders(32768, 0);
  folders.resize(GetEnvironmentVariableW(L"PATH", folders.data(), static_cast<DWORD>(folders.size())));
  std::wstring path(32768, 0);
  path.resize(SearchPathW(folders.c_str(), to_utf16(name).c_str(), L".exe", static_cast<DWORD>(path.size()),
                          path.data(), nullptr));
  if (path.empty()) throw MissingProgram(fmt::format("{} is not installed", name));
  return path;
}

Handle inheritable(Handle handle) {
  if (handle) SetHandleInformation(handle.get(), HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);
  return handle;
}

/// Null if it cannot start. It inherits these three streams, and nothing else.
Handle start(const std::wstring& program, const std::vector<std::string>& arguments, std::array<HANDLE, 3> streams) {
  std::string line;
  for (const std::string& argument : arguments) line += (line.empty() ? "" : " ") + as_argument(argument);
  std::wstring command = to_utf16(line);
  SIZE_T bytes = 0;
  InitializeProcThreadAttributeList(nullptr, 1, 0, &bytes);
  std::vector<std::byte> attributes(bytes);
  STARTUPINFOEXW settings{{.cb = sizeof settings,
                           .dwFlags = STARTF_USESTDHANDLES,
                           .hStdInput = streams[0],
                           .hStdOutput = streams[1],
                           .hStdError = streams[2]},
                          reinterpret_cast<LPPROC_THREAD_ATTRIBUTE_LIST>(attributes.data())};
  InitializeProcThreadAttributeList(settings.lpAttributeList, 1, 0, &bytes);
  UpdateProcThreadAttribute(settings.lpAttributeList, 0, PROC_THREAD_ATTRIBUTE_HANDLE_LIST,
                            static_cast<void*>(streams.data()), sizeof streams, nullptr, nullptr);
  PROCESS_INFORMATION started{};
  const DWORD priority = inherited_priority() == Priority::normal ? 0 : BELOW_NORMAL_PRIORITY_CLASS;
  CreateProcessW(program.c_str(), command.data(), nullptr, nullptr, TRUE,
                 EXTENDED_STARTUPINFO_PRESENT | CREATE_NO_WINDOW | priority, nullptr, nullptr, &settings.StartupInfo,
                 &started);
  DeleteProcThreadAttributeList(settings.lpAttributeList);
  const Handle thread = own(started.hThread);
  return own(started.hProcess);
}

}  // namespace

struct Process::Child {
  Handle process;
  Handle input;
  Handle kept;
};

Process::Process(const std::vector<std::string>& arguments, Keep keep) : child_(std::make_unique<Child>()) {
  const std::wstring program = find_program(arguments[0]);
  std::error_code error;
  const std::filesystem::path folder = std::filesystem::temp_directory_path(error);
  if (error)
    throw std::runtime_error(fmt::format("cannot start {}: the folder that TMP names is missing", arguments[0]));
  const std::filesystem::path kept = folder / fmt::format("escapade-{:08x}", std::random_device()());
  child_->kept =
      inheritable(own(CreateFileW(kept.c_str(), GENERIC_READ | FILE_APPEND_DATA, share_all, nullptr, CREATE_NEW,
                                  FILE_ATTRIBUTE_TEMPORARY | FILE_FLAG_DELETE_ON_CLOSE, nullptr)));
  const Handle nowhere =
      inheritable(own(CreateFileW(L"NUL", GENERIC_WRITE, share_all, nullptr, OPEN_EXISTING, 0, nullptr)));
  std::array<HANDLE, 2> ends{};
  CreatePipe(ends.data(), &ends[1], nullptr, pipe_bytes);
  const Handle child_input = inheritable(own(ends[0]));
  child_->input = own(ends[1]);
  if (child_->kept && nowhere && child_input) {
    const bool keeps_output = keep == Keep::output;
    child_->process = start(program, arguments,
                            {child_input.get(), (keeps_output ? child_->kept : nowhere).get(),
                             (keeps_output ? nowhere : child_->kept).get()});
  }
  if (!child_->process) throw std::runtime_error(fmt::format("cannot start {}: {}", arguments[0], windows_message()));
}

Process::~Process() {
  if (poll()) return;
  TerminateProcess(child_->process.get(), 1);
  WaitForSingleObject(child_->process.get(), INFINITE);
}

bool Process::send(std::span<const std::uint8_t> bytes, const std::stop_token& stop) {
  // A write to a full pipe ends only when the reader does.
  const std::stop_callback on_stop(stop, [this] { TerminateProcess(child_->process.get(), 1); });
  for (DWORD sent = 0; !bytes.empty(); bytes = bytes.subspan(sent)) {
    const auto part = static_cast<DWORD>(std::min<std::size_t>(bytes.size(), pipe_bytes / 4));
    const bool is_open = WriteFile(child_->input.get(), bytes.data(), part, &sent, nullptr) != 0;
    throw_if_cancelled(stop);
    if (!is_open) return false;
  }
  return true;
}

int Process::wait(const std::stop_token& stop) {
  child_->input.reset();
  while (WaitForSingleObject(child_->process.get(), longest_nap_ms) == WAIT_TIMEOUT) throw_if_cancelled(stop);
  return poll().value_or(1);
}

std::optional<int> Process::poll() {
  if (WaitForSingleObject(child_->process.get(), 0) == WAIT_TIMEOUT) return std::nullopt;
  DWORD status = 1;
  GetExitCodeProcess(child_->process.get(), &status);
  return static_cast<int>(status);
}

std::string Process::kept_text() const {
  constexpr DWORD most = 4096;
  const DWORD size = GetFileSize(child_->kept.get(), nullptr);
  OVERLAPPED place{};
  place.Offset = size - std::min(size, most);
  std::string text(most, '\0');
  DWORD count = 0;
  ReadFile(child_->kept.get(), text.data(), most, &count, &place);
  text.resize(count);
  std::erase(text, '\r');
  return text;
}

std::string describe_ending(int status) { return fmt::format("failed with status {}", status); }

}  // namespace escapade
