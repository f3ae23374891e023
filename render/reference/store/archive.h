// Writes values to a file, or reads them back, so that one function of a class serves both ways.
//
// Values go as they lie in memory, so only the build of the program that wrote them can read them.
#pragma once

#include <cstdint>
#include <iosfwd>
#include <span>
#include <stdexcept>
#include <string>
#include <vector>

namespace escapade {

class AtomicFile;

struct DamagedArchive : std::runtime_error {
  DamagedArchive() : std::runtime_error("it is damaged") {}
};

class Archive {
 public:
  Archive(AtomicFile& output, std::uintmax_t most_bytes) : output_(&output), bytes_left_(most_bytes) {}
  /// `bytes` is all that the stream holds.
  Archive(std::istream& input, std::uintmax_t bytes) : input_(&input), bytes_left_(bytes) {}

  [[nodiscard]] bool is_reading() const { return input_ != nullptr; }

  /// Throws DamagedArchive when reading, and std::runtime_error when writing.
  template <class... Values>
  void operator()(Values&... values) {
    (transfer(values), ...);
  }

  /// A checksum of everything so far. What has been read must not be trusted before this.
  void check();

 private:
  void transfer_bytes(std::span<std::byte> bytes);

  template <class Plain>
    requires std::is_trivially_copyable_v<Plain>
  void transfer(Plain& value) {
    transfer_bytes(std::as_writable_bytes(std::span(&value, 1)));
  }

  /// A string, or a vector of plain values.
  template <class Items>
    requires requires(Items items) { items.resize(0); } && std::is_trivially_copyable_v<typename Items::value_type>
  void transfer(Items& items) {
    std::size_t count = items.size();
    transfer(count);
    if (is_reading()) {
      if (count > bytes_left_ / sizeof items[0]) throw DamagedArchive();
      items.resize(count);
    }
    transfer_bytes(std::as_writable_bytes(std::span(items)));
  }

  AtomicFile* output_ = nullptr;
  std::istream* input_ = nullptr;
  std::uintmax_t bytes_left_;
  std::uint32_t checksum_ = 0;
};

}  // namespace escapade
