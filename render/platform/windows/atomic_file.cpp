#include "render/platform/atomic_file.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <io.h>

#include <optional>
#include <thread>

#include "render/platform/partial_files.h"
#include "render/platform/windows/api.h"

namespace escapade {
namespace {

namespace fs = std::filesystem;

/// A virus scanner or an indexer holds a file for a moment, and an open file cannot be renamed or replaced.
constexpr int rename_tries = 20;
constexpr std::chrono::milliseconds rename_pause{50};

// NOLINTNEXTLINE(performance-no-int-to-ptr): that is how the C runtime gives it.
HANDLE handle_of(const Descriptor& file) { return reinterpret_cast<HANDLE>(_get_osfhandle(file.get())); }

Descriptor descriptor_of(Handle handle) {
  return handle ? Descriptor(_open_osfhandle(reinterpret_cast<std::intptr_t>(handle.release()), _O_WRONLY | _O_BINARY))
                : Descriptor();
}

Handle open_existing(const fs::path& path, DWORD access, DWORD sharing = share_all) {
  if (path != standard_output_path())
    return own(CreateFileW(path.c_str(), access, sharing, nullptr, OPEN_EXISTING, 0, nullptr));
  HANDLE copy = nullptr;
  DuplicateHandle(GetCurrentProcess(), GetStdHandle(STD_OUTPUT_HANDLE), GetCurrentProcess(), &copy, 0, FALSE,
                  DUPLICATE_SAME_ACCESS);
  return own(copy);
}

fs::path link_target(const Handle& file) {
  std::wstring name(32768, 0);
  name.resize(GetFinalPathNameByHandleW(file.get(), name.data(), static_cast<DWORD>(name.size()), 0));
  return name;
}

bool rename_patiently(const fs::path& from, const fs::path& to, DWORD flags) {
  for (int tries = 1; MoveFileExW(from.c_str(), to.c_str(), flags | MOVEFILE_WRITE_THROUGH) == 0; ++tries) {
    if (GetLastError() != ERROR_SHARING_VIOLATION && GetLastError() != ERROR_ACCESS_DENIED) return false;
    if (tries == rename_tries) {
      SetLastError(ERROR_SHARING_VIOLATION);
      return false;
    }
    std::this_thread::sleep_for(rename_pause);
  }
  return true;
}

}  // namespace

AtomicFile::AtomicFile(fs::path path, IfExists if_exists) : path_(std::move(path)), if_exists_(if_exists) {
  if (if_exists == IfExists::replace) {
    open_stream_or_temporary();
  } else if (if_exists == IfExists::refuse && GetFileAttributesW(path_.c_str()) != INVALID_FILE_ATTRIBUTES) {
    SetLastError(ERROR_FILE_EXISTS);
  } else {
    open_temporary();
  }
  if (!file_.is_open()) fail();
}

void AtomicFile::open_stream_or_temporary() {
  const Handle existing = open_existing(path_, 0);
  if (path_ == standard_output_path() || (existing && GetFileType(existing.get()) != FILE_TYPE_DISK)) {
    storage_ = Storage::stream;
    file_ = descriptor_of(open_existing(path_, GENERIC_WRITE));
    return;
  }
  if (const DWORD attributes = GetFileAttributesW(path_.c_str()); attributes != INVALID_FILE_ATTRIBUTES) {
    if ((attributes & FILE_ATTRIBUTE_DIRECTORY) != 0)
      throw std::runtime_error(fmt::format("cannot write {}: it is a folder", path_.string()));
    if ((attributes & FILE_ATTRIBUTE_READONLY) != 0)
      throw std::runtime_error(fmt::format("cannot replace {}: it is read-only", path_.string()));
    if ((attributes & FILE_ATTRIBUTE_REPARSE_POINT) != 0 && existing) path_ = link_target(existing);
  }
  open_temporary();
}

void AtomicFile::open_temporary() {
  // Such a name would fail only at the very end; a colon would even hide the data in a stream of another file.
  if (path_.filename().native().find_first_of(L"<>:\"|?*") != std::wstring::npos)
    throw std::runtime_error(
        fmt::format("cannot write {}: on Windows a name cannot have any of < > : \" | ? *", path_.string()));
  storage_ = Storage::hidden;
  hidden_ = folder_of(path_) / hidden_name(path_);
  file_ = descriptor_of(own(CreateFileW(hidden_.c_str(), GENERIC_WRITE, FILE_SHARE_READ | FILE_SHARE_WRITE, nullptr,
                                        CREATE_NEW, 0, nullptr)));
}

AtomicFile::~AtomicFile() {
  file_ = Descriptor();
  if (!hidden_.empty()) DeleteFileW(hidden_.c_str());
}

void AtomicFile::fail() const {
  const std::string reason = windows_message();
  throw std::runtime_error(fmt::format("cannot write {}: {}", path_.string(), reason));
}

void AtomicFile::write(std::span<const std::uint8_t> bytes) {
  for (DWORD written = 0; !bytes.empty(); bytes = bytes.subspan(written)) {
    const auto part = static_cast<DWORD>(std::min<std::size_t>(bytes.size(), 1 << 24));
    if (WriteFile(handle_of(file_), bytes.data(), part, &written, nullptr) == 0) fail();
  }
}

void AtomicFile::seek(std::uint64_t place) {
  LARGE_INTEGER distance{};
  distance.QuadPart = static_cast<LONGLONG>(place);
  if (SetFilePointerEx(handle_of(file_), distance, nullptr, FILE_BEGIN) == 0) fail();
}

fs::path AtomicFile::take_free_name() const {
  fs::path name = path_;
  for (int attempt = 2; !rename_patiently(hidden_, name, 0); ++attempt) {
    if ((GetLastError() != ERROR_ALREADY_EXISTS && GetLastError() != ERROR_FILE_EXISTS) ||
        if_exists_ == IfExists::refuse)
      fail();
    name = numbered(path_, attempt);
  }
  return name;
}

fs::path AtomicFile::commit() {
  if (storage_ == Storage::stream) return path_;
  if (FlushFileBuffers(handle_of(file_)) == 0) fail();
  file_ = Descriptor();
  if (if_exists_ != IfExists::replace) return take_free_name();
  if (!rename_patiently(hidden_, path_, MOVEFILE_REPLACE_EXISTING)) fail();
  return path_;
}

bool is_being_written(const fs::path& path) { return !open_existing(path, GENERIC_READ, 0); }

std::string file_identity(const fs::path& path) {
  if (const Handle file = open_existing(path, 0)) {
    BY_HANDLE_FILE_INFORMATION about{};
    if (GetFileType(file.get()) == FILE_TYPE_PIPE) return path.string();
    if (GetFileType(file.get()) != FILE_TYPE_DISK || GetFileInformationByHandle(file.get(), &about) == 0) return "";
    return fmt::format("{} {} {}", about.dwVolumeSerialNumber, about.nFileIndexHigh, about.nFileIndexLow);
  }
  // fs::absolute would take a network path for a local one.
  std::wstring full(32768, 0);
  full.resize(GetFullPathNameW(path.c_str(), static_cast<DWORD>(full.size()), full.data(), nullptr));
  CharUpperW(full.data());
  return to_utf8(full);
}

bool is_open_stream(const fs::path& path) { return path == standard_output_path(); }

fs::path standard_output_path() { return "<standard output>"; }

}  // namespace escapade
