#include "render/platform/atomic_file.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <sys/stat.h>

#include <algorithm>
#include <cstdio>
#include <optional>

#include "render/platform/partial_files.h"
#include "render/platform/system.h"

namespace escapade {
namespace {

namespace fs = std::filesystem;

constexpr int most_links = 40;

/// The number in a path such as /proc/self/fd/1.
std::optional<int> own_descriptor(const fs::path& path) {
  std::error_code ignored;
  const std::string name = path.filename();
  const bool is_number = !name.empty() && name.size() < 9 && name.find_first_not_of("0123456789") == std::string::npos;
  return is_number && fs::equivalent(folder_of(path), "/proc/self/fd", ignored) ? std::optional(std::stoi(name))
                                                                                : std::nullopt;
}

/// What a link points to need not exist. The links of open streams are not followed.
fs::path link_target(fs::path path) {
  std::error_code ignored;
  for (int links = 0; links < most_links && !own_descriptor(path) && fs::is_symlink(path, ignored); ++links)
    path = path.parent_path() / fs::read_symlink(path, ignored);
  return path;
}

}  // namespace

AtomicFile::AtomicFile(fs::path path, IfExists if_exists) : path_(std::move(path)), if_exists_(if_exists) {
  struct stat existing{};
  if (if_exists == IfExists::replace) {
    open_stream_or_temporary();
  } else if (if_exists == IfExists::refuse && lstat(path_.c_str(), &existing) == 0) {
    errno = EEXIST;
  } else {
    open_temporary();
  }
  if (!file_.is_open()) fail();
}

void AtomicFile::open_stream_or_temporary() {
  path_ = link_target(path_);
  struct stat existing{};
  const bool exists = stat(path_.c_str(), &existing) == 0;
  if (!exists && errno == ELOOP) fail();
  if (const std::optional<int> number = own_descriptor(path_)) {
    // Opening it afresh would lose its place, and write over what is there.
    storage_ = Storage::stream;
    file_ = Descriptor(fcntl(*number, F_DUPFD_CLOEXEC, 0));
  } else if (exists && !S_ISREG(existing.st_mode)) {
    storage_ = Storage::stream;
    file_ = Descriptor(open(path_.c_str(), O_WRONLY | O_CLOEXEC));
  } else if (exists && ((existing.st_mode & 0222) == 0 || access(path_.c_str(), W_OK) != 0)) {
    throw std::runtime_error(fmt::format("cannot replace {}: it is read-only", path_.string()));
  } else {
    open_temporary();
    if (exists && file_.is_open()) fchmod(file_.get(), existing.st_mode & 0777);
  }
}

void AtomicFile::open_temporary() {
  // An unnamed file is given its name through /proc.
  if (access("/proc/self/fd", F_OK) == 0)
    file_ = Descriptor(open(folder_of(path_).c_str(), O_TMPFILE | O_WRONLY | O_CLOEXEC, 0666));
  if (!file_.is_open()) {
    storage_ = Storage::hidden;
    hidden_ = folder_of(path_) / hidden_name(path_);
    file_ = Descriptor(open(hidden_.c_str(), O_CREAT | O_EXCL | O_WRONLY | O_CLOEXEC, 0666));
  }
  // The lock ends with the process, which is how `abandoned_files` tells them apart.
  if (file_.is_open()) flock(file_.get(), LOCK_EX | LOCK_NB);
}

AtomicFile::~AtomicFile() {
  if (!hidden_.empty()) unlink(hidden_.c_str());
}

void AtomicFile::fail() const {
  throw std::runtime_error(fmt::format("cannot write {}: {}", path_.string(), system_message(errno)));
}

void AtomicFile::write(std::span<const std::uint8_t> bytes) {
  while (!bytes.empty()) {
    const ssize_t written = ::write(file_.get(), bytes.data(), bytes.size());
    if (written < 0 && errno != EINTR) fail();
    if (written > 0) bytes = bytes.subspan(static_cast<std::size_t>(written));
  }
}

void AtomicFile::seek(std::uint64_t place) {
  if (lseek(file_.get(), static_cast<off_t>(place), SEEK_SET) < 0) fail();
}

fs::path AtomicFile::take_free_name() const {
  fs::path name = path_;
  for (int attempt = 2;; ++attempt) {
    if (renameat2(AT_FDCWD, hidden_.c_str(), AT_FDCWD, name.c_str(), RENAME_NOREPLACE) == 0) return name;
    // Network file systems lack that flag, but a link never replaces either.
    if (errno == EINVAL && link(hidden_.c_str(), name.c_str()) == 0) return name;
    if (errno != EEXIST || if_exists_ == IfExists::refuse) fail();
    name = numbered(path_, attempt);
  }
}

fs::path AtomicFile::commit() {
  if (storage_ == Storage::stream) return path_;
  if (fsync(file_.get()) != 0 && errno != EINVAL) fail();
  if (storage_ == Storage::unnamed) {
    hidden_ = folder_of(path_) / hidden_name(path_);
    const std::string unnamed = fmt::format("/proc/self/fd/{}", file_.get());
    if (linkat(AT_FDCWD, unnamed.c_str(), AT_FDCWD, hidden_.c_str(), AT_SYMLINK_FOLLOW) != 0) fail();
  }
  if (if_exists_ != IfExists::replace) return take_free_name();
  if (rename(hidden_.c_str(), path_.c_str()) != 0) fail();
  return path_;
}

bool is_being_written(const fs::path& path) {
  const Descriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC));
  return !file.is_open() || flock(file.get(), LOCK_SH | LOCK_NB) != 0;
}

std::string file_identity(const fs::path& path) {
  if (struct stat about{}; stat(path.c_str(), &about) == 0)
    return S_ISCHR(about.st_mode) ? "" : fmt::format("{} {}", about.st_dev, about.st_ino);
  std::error_code ignored;
  return fs::weakly_canonical(fs::absolute(link_target(path), ignored), ignored);
}

bool is_open_stream(const fs::path& path) { return own_descriptor(link_target(path)).has_value(); }

fs::path standard_output_path() { return "/dev/stdout"; }

}  // namespace escapade
