// The settings of a Fractint entry, such as type=mandel.
#pragma once

#include <map>

#include "render/scene/decimal.h"

namespace escapade {

class Items {
 public:
  explicit Items(std::string_view body);

  /// Takes those that it has not been given.
  void complete_from(std::string_view usual);

  [[nodiscard]] bool has(std::string_view key) const { return items_.contains(key); }
  [[nodiscard]] std::string_view text(std::string_view key, std::string_view otherwise = "") const;
  /// In lower case.
  [[nodiscard]] std::string word(std::string_view key, std::string_view otherwise = "") const;
  /// Those between its slashes, and then zeros up to `least` of them. Throws InputError.
  [[nodiscard]] std::vector<Decimal> numbers(std::string_view key, std::size_t least = 0) const;
  [[nodiscard]] double number(std::string_view key, std::size_t index = 0) const;
  /// The version of Fractint that it asks to be drawn as, such as 1960. Past all of them if it names none.
  [[nodiscard]] double release() const;

 private:
  std::map<std::string, std::string, std::less<>> items_;
};

}  // namespace escapade
