// A hidden file for another program to write, beside the place that its data is meant for.
#pragma once

#include <filesystem>
#include <fstream>

#include "render/platform/partial_files.h"

namespace escapade {

/// It is not in the folder for temporary files, since a sandboxed program has one of its own.
class ScratchFile {
 public:
  explicit ScratchFile(const std::filesystem::path& beside) : path_(folder_of(beside) / hidden_name(beside)) {}
  ScratchFile(const ScratchFile&) = delete;
  ScratchFile& operator=(const ScratchFile&) = delete;

  ~ScratchFile() {
    data_.close();
    remove();
  }

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }

  /// Fails to read until the other program has created the file. From then on the file has no name, where the system
  /// allows that, so that even a kill leaves nothing behind.
  std::istream& data() {
    if (!data_.is_open()) {
      data_.open(path_, std::ios::binary);
      if (data_.is_open()) remove();
    }
    return data_;
  }

 private:
  void remove() {
    std::error_code ignored;
    std::filesystem::remove(path_, ignored);
  }

  std::filesystem::path path_;
  std::ifstream data_;
};

}  // namespace escapade
