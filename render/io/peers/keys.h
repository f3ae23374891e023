// Lines of a key and a value, as several programs write them.
#pragma once

#include <map>

#include "render/scene/decimal.h"

namespace escapade {

/// Keys match in any letter case, and the first of two equal ones wins. Getters throw InputError, naming the key.
class Keys {
 public:
  Keys() = default;
  Keys(std::string_view text, char separator);

  void add(std::string_view key, std::string_view value);

  [[nodiscard]] bool has(std::string_view key) const;
  /// Empty if it is missing.
  [[nodiscard]] std::string_view text(std::string_view key) const;
  [[nodiscard]] double real(std::string_view key, double otherwise) const;
  /// It must be there.
  [[nodiscard]] Decimal decimal(std::string_view key) const;

 private:
  std::map<std::string, std::string> values_;
};

}  // namespace escapade
