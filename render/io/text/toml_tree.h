// TOML as a flat list of dotted keys. This is the one place that includes toml++, which is slow to compile.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "render/scene/decimal.h"

namespace escapade {

/// Keys are in lower case. Array elements are keyed by index: "stops.0.1". Getters give nothing for a missing key, and
/// throw InputError, naming the key and its line, for a value of the wrong kind.
class TomlTree {
 public:
  /// Throws InputError with the line of the fault. Plain numbers keep every digit.
  explicit TomlTree(std::string_view text, std::ptrdiff_t most_items = 200'000);

  [[nodiscard]] bool has(const std::string& key) const { return values_.contains(key); }
  std::optional<std::string> text(const std::string& key);
  /// Numbers may be plain or in quotes.
  std::optional<Decimal> decimal(const std::string& key);
  std::optional<double> real(const std::string& key);
  std::optional<std::int64_t> whole(const std::string& key);
  std::optional<bool> flag(const std::string& key);
  /// Any value as text, or all the values within an array, however it is nested.
  std::optional<std::vector<std::string>> items(const std::string& key);
  /// Such as "zoom (line 3)".
  [[nodiscard]] std::string label(const std::string& key) const;
  /// The length of an array.
  std::optional<std::size_t> length(const std::string& key);

  /// What lies under a key, as a tree of its own.
  [[nodiscard]] TomlTree table(const std::string& key) const;

  /// Keys that no getter has asked for, without those inside arrays.
  [[nodiscard]] std::vector<std::string> unread_keys() const;

  enum class Kind : std::uint8_t { text, flag, array, table, other };
  struct Value {
    Kind kind;
    std::string text;
    std::size_t number;  ///< An array's length, or a flag.
    std::size_t line;
    bool counts_as_read;
  };

 private:
  TomlTree() = default;

  const Value* find(const std::string& key, Kind kind, const char* expected);

  std::map<std::string, Value> values_;
};

/// TOML with the line of one top-level key replaced or added, and every other line as it was. `value` is TOML.
std::string with_toml_key(std::string_view text, std::string_view key, std::string_view value);

/// In quotes, and all ASCII.
std::string toml_string(std::string_view text);
/// The shortest text that reads back as `value`, with a point or an exponent.
std::string toml_real(double value);

}  // namespace escapade
