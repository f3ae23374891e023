// Several arrays in one piece of memory, which a backend can copy at once.
#pragma once

#include <cstddef>
#include <cstring>
#include <ranges>
#include <span>
#include <vector>

#include "render/reference/store/archive.h"

namespace escapade {

class Block {
 public:
  /// Where an array lies in any copy of the block.
  struct Place {
    std::size_t offset = 0;

    template <class T>
    [[nodiscard]] const T* in(const std::byte* base) const {
      return reinterpret_cast<const T*>(base + offset);
    }
  };

  void reserve(std::size_t bytes) { bytes_.reserve(bytes); }

  /// Begins an array, which `push` then fills.
  Place begin_array() {
    bytes_.resize((bytes_.size() + alignment - 1) / alignment * alignment);
    return {bytes_.size()};
  }

  template <class T>
  void push(const T& item) {
    const std::span<const std::byte> own = std::as_bytes(std::span(&item, 1));
    bytes_.insert(bytes_.end(), own.begin(), own.end());
  }

  template <std::ranges::range Items, class Convert = std::identity>
  Place add(const Items& items, const Convert& convert = {}) {
    const Place place = begin_array();
    for (const auto& item : items) push(convert(item));
    return place;
  }

  [[nodiscard]] std::span<const std::byte> bytes() const { return bytes_; }
  void transfer(Archive& archive) { archive(bytes_); }

 private:
  static constexpr std::size_t alignment = __STDCPP_DEFAULT_NEW_ALIGNMENT__;

  std::vector<std::byte> bytes_;
};

}  // namespace escapade
