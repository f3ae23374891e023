// Writes a file whole or not at all.
#pragma once

#include <cstdint>
#include <filesystem>
#include <span>
#include <string_view>
#include <utility>

namespace escapade {

/// Owns a file descriptor.
class Descriptor {
 public:
  explicit Descriptor(int number = -1) : number_(number) {}
  Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
  Descriptor& operator=(Descriptor&& other) noexcept {
    std::swap(number_, other.number_);
    return *this;
  }
  ~Descriptor();

  [[nodiscard]] int get() const { return number_; }
  [[nodiscard]] bool is_open() const { return number_ >= 0; }

 private:
  int number_;
};

enum class IfExists : std::uint8_t { replace, take_new_name };

/// Until `commit`, the data has no name where the file system allows that, and a hidden one elsewhere. So a cancel, a
/// kill or a full disk leaves nothing under the final name. Failures throw std::runtime_error.
class AtomicFile {
 public:
  explicit AtomicFile(std::filesystem::path path, IfExists if_exists = IfExists::replace);
  AtomicFile(const AtomicFile&) = delete;
  AtomicFile& operator=(const AtomicFile&) = delete;
  ~AtomicFile();

  void write(std::span<const std::uint8_t> bytes);
  void write(std::string_view text) { write({reinterpret_cast<const std::uint8_t*>(text.data()), text.size()}); }
  /// Gives the name that the file got.
  std::filesystem::path commit();

 private:
  [[noreturn]] void fail() const;

  std::filesystem::path path_;
  std::filesystem::path hidden_;
  IfExists if_exists_;
  Descriptor file_;
  bool is_stream_ = false;  ///< A device or a pipe, which is written as it is.
};

std::filesystem::path write_file(const std::filesystem::path& path, std::string_view text,
                                 IfExists if_exists = IfExists::replace);

/// An unused hidden name beside `path`, with the same extension.
std::filesystem::path hidden_sibling(const std::filesystem::path& path);

/// Creates it and its parents. Throws std::runtime_error.
void make_folder(const std::filesystem::path& folder);

}  // namespace escapade
