// Writes a file whole or not at all. Everything that the program saves goes through here.
#pragma once

#include <cstdint>
#include <filesystem>
#include <span>
#include <string_view>
#include <vector>

#include "render/platform/descriptor.h"

namespace escapade {

enum class IfExists : std::uint8_t { replace, take_new_name, refuse };

/// Until `commit`, the data has no name where the file system allows that, and a hidden one elsewhere. So a cancel, a
/// kill or a full disk leaves nothing under the final name.
///
/// A file that is replaced keeps its mode, a link to it stays a link, and a read-only one is refused. A device, a pipe
/// or an open stream such as /dev/stdout is written as it is. Failures throw std::runtime_error.
class AtomicFile {
 public:
  explicit AtomicFile(std::filesystem::path path, IfExists if_exists = IfExists::replace);
  AtomicFile(const AtomicFile&) = delete;
  AtomicFile& operator=(const AtomicFile&) = delete;
  ~AtomicFile();

  void write(std::span<const std::uint8_t> bytes);
  void write(std::string_view text) { write({reinterpret_cast<const std::uint8_t*>(text.data()), text.size()}); }

  /// The next write goes that many bytes from the start. It fails for a stream.
  void seek(std::uint64_t place);

  /// Gives the name that the file got.
  std::filesystem::path commit();

 private:
  enum class Storage : std::uint8_t { unnamed, hidden, stream };

  void open_stream_or_temporary();
  void open_temporary();
  [[nodiscard]] std::filesystem::path take_free_name() const;
  [[noreturn]] void fail() const;

  std::filesystem::path path_;
  std::filesystem::path hidden_;

  IfExists if_exists_;
  Descriptor file_;
  Storage storage_ = Storage::unnamed;
};

std::filesystem::path write_file(const std::filesystem::path& path, std::string_view text,
                                 IfExists if_exists = IfExists::replace);

/// The hidden files that killed runs have left in a folder.
std::vector<std::filesystem::path> abandoned_files(const std::filesystem::path& folder);

/// The same for all paths to one file, by whatever links. The file need not exist. Devices such as /dev/null hold
/// nothing, and have an empty one.
std::string file_identity(const std::filesystem::path& path);

std::filesystem::path standard_output_path();
/// Whether it names one of this program's own streams, as /dev/stdout does.
bool is_open_stream(const std::filesystem::path& path);

/// Creates it and its parents. Throws std::runtime_error.
void make_folder(const std::filesystem::path& folder);

}  // namespace escapade
