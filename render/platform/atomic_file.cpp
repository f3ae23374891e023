#include "render/platform/atomic_file.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cstdio>
#include <random>

#include "render/platform/system.h"

namespace escapade {

namespace fs = std::filesystem;

Descriptor::~Descriptor() {
  if (is_open()) close(number_);
}

fs::path hidden_sibling(const fs::path& path) {
  return fs::path(path).replace_filename(
      fmt::format(".partial-{:08x}{}", std::random_device()(), path.extension().string()));
}

void make_folder(const fs::path& folder) {
  std::error_code error;
  if (!folder.empty()) fs::create_directories(folder, error);
  if (error) throw std::runtime_error(fmt::format("cannot create the folder {}: {}", folder.string(), error.message()));
}

AtomicFile::AtomicFile(fs::path path, IfExists if_exists) : path_(std::move(path)), if_exists_(if_exists) {
  struct stat existing{};
  const bool replaces = if_exists == IfExists::replace && stat(path_.c_str(), &existing) == 0;
  is_stream_ = replaces && !S_ISREG(existing.st_mode);
  if (is_stream_) {
    file_ = Descriptor(open(path_.c_str(), O_WRONLY | O_CLOEXEC));
  } else {
    if (replaces && fs::is_symlink(path_)) path_ = fs::canonical(path_);
    // An unnamed file is given its name through /proc.
    if (access("/proc/self/fd", F_OK) == 0) {
      file_ = Descriptor(
          open(path_.has_parent_path() ? path_.parent_path().c_str() : ".", O_TMPFILE | O_WRONLY | O_CLOEXEC, 0666));
    }
    if (!file_.is_open()) {
      hidden_ = hidden_sibling(path_);
      file_ = Descriptor(open(hidden_.c_str(), O_CREAT | O_EXCL | O_WRONLY | O_CLOEXEC, 0666));
    }
    if (replaces && file_.is_open()) fchmod(file_.get(), existing.st_mode & 0777);
  }
  if (!file_.is_open()) fail();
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

fs::path AtomicFile::commit() {
  if (is_stream_) return path_;
  if (fsync(file_.get()) != 0 && errno != EINVAL) fail();
  if (hidden_.empty()) {
    hidden_ = hidden_sibling(path_);
    if (linkat(AT_FDCWD, fmt::format("/proc/self/fd/{}", file_.get()).c_str(), AT_FDCWD, hidden_.c_str(),
               AT_SYMLINK_FOLLOW) != 0)
      fail();
  }
  if (if_exists_ == IfExists::replace) {
    if (rename(hidden_.c_str(), path_.c_str()) != 0) fail();
    return path_;
  }
  fs::path name = path_;
  for (int attempt = 2;; ++attempt) {
    if (renameat2(AT_FDCWD, hidden_.c_str(), AT_FDCWD, name.c_str(), RENAME_NOREPLACE) == 0) return name;
    // Network file systems lack that flag, but a link never replaces either.
    if (errno == EINVAL && link(hidden_.c_str(), name.c_str()) == 0) return name;
    if (errno != EEXIST) fail();
    name.replace_filename(fmt::format("{}-{}{}", path_.stem().string(), attempt, path_.extension().string()));
  }
}

fs::path write_file(const fs::path& path, std::string_view text, IfExists if_exists) {
  AtomicFile file(path, if_exists);
  file.write(text);
  return file.commit();
}

}  // namespace escapade
