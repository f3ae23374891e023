#include "render/io/toml_tree.h"

#include <fmt/format.h>

// Its assertions guard assumptions that malformed input can break; it reports those inputs as errors without them.
#define TOML_ASSERT(expression) static_cast<void>(0)
#pragma push_macro("NDEBUG")
#undef NDEBUG
#include <toml++/toml.h>
#pragma pop_macro("NDEBUG")

#include <algorithm>
#include <sstream>

#include "render/io/text.h"
#include "render/scene/errors.h"

namespace escapade {
namespace {

constexpr int deepest = 16;
constexpr std::size_t most_items = 100'000;
constexpr std::size_t longest_key = 256;

/// toml++ 3.3 has undefined behaviour on some letters outside ASCII, so it sees them only as this mark and two hex
/// digits.
constexpr char mark = '`';

std::string masked(std::string_view text) {
  std::string result;
  for (const char letter : text) {
    const auto byte = static_cast<unsigned char>(letter);
    if (byte >= 0x80 || letter == mark) {
      result += fmt::format("{}{:02x}", mark, byte);
    } else {
      result += letter;
    }
  }
  return result;
}

/// The length of the string or comment at the start of `text`.
std::size_t opaque_length(std::string_view text) {
  if (text[0] == '#') return std::min(text.find('\n'), text.size());
  const std::string fence(text.starts_with(std::string(3, text[0])) ? 3 : 1, text[0]);
  for (std::size_t at = fence.size(); at < text.size(); ++at) {
    if (text[at] == '\\' && text[0] == '"') {
      ++at;
    } else if (text.substr(at).starts_with(fence)) {
      return fence.size() == 1 ? at + 1 : std::min({text.find_first_not_of(text[0], at), at + 5, text.size()});
    }
  }
  return text.size();
}

/// Puts quotes round plain decimal values, which toml++ would round to a double or refuse for their size. Refuses
/// nesting that would overflow its stack.
std::string prepared(std::string_view text) {
  std::string result;
  std::string open_brackets;
  bool in_value = false;
  int dots = 0;
  std::size_t items = 0;
  while (!text.empty()) {
    const char letter = text[0];
    std::size_t length = 1;
    if (letter == '"' || letter == '\'' || letter == '#') {
      length = opaque_length(text);
    } else if (in_value && std::string_view(" \t\n,[]{}=").find(letter) == std::string_view::npos) {
      length = std::min(text.find_first_of(" \t\n,[]{}=#\"'"), text.size());
      if (text.substr(0, length).find_first_not_of("0123456789+-._eE") == std::string_view::npos) {
        std::string number(text.substr(0, length));
        std::erase(number, '_');
        result += fmt::format("\"{}\"", number);
        text.remove_prefix(length);
        continue;
      }
    } else if (letter == '.') {
      ++dots;
    } else if (letter == '=' || letter == ',' || letter == '[' || letter == '{') {
      ++items;
      if (in_value && (letter == '[' || letter == '{')) open_brackets += letter;
      in_value = letter == '=' || open_brackets.ends_with('[');
      dots = 0;
    } else if ((letter == ']' || letter == '}') && !open_brackets.empty()) {
      open_brackets.pop_back();
    } else if (letter == '\n' && open_brackets.empty()) {
      in_value = false;
      dots = 0;
    }
    if (dots > deepest || std::ssize(open_brackets) > deepest)
      throw InputError(fmt::format("the TOML is nested more than {} deep", deepest));
    if (items > most_items) throw InputError(fmt::format("the TOML has more than {} items", most_items));
    result += text.substr(0, length);
    text.remove_prefix(length);
  }
  return result;
}

// NOLINTNEXTLINE(misc-no-recursion): the depth is bounded above.
void flatten(const toml::node& node, const std::string& key, bool in_array,
             std::map<std::string, TomlTree::Value>& values) {
  using Kind = TomlTree::Kind;
  if (key.size() > longest_key)
    throw InputError(fmt::format("the key {} is longer than {} characters", in_quotes(key), longest_key));
  TomlTree::Value value{Kind::other, "", 0, node.source().begin.line, in_array};
  if (const toml::table* table = node.as_table()) {
    value = {Kind::table, "", 0, value.line, true};
    for (const auto& [name, child] : *table)
      flatten(child, (key.empty() ? key : key + ".") + unescaped(name.str(), mark), in_array, values);
  } else if (const toml::array* array = node.as_array()) {
    value = {Kind::array, "", array->size(), value.line, in_array};
    for (std::size_t i = 0; i < array->size(); ++i) flatten((*array)[i], fmt::format("{}.{}", key, i), true, values);
  } else if (const auto* text = node.as_string()) {
    value = {Kind::text, unescaped(text->get(), mark), 0, value.line, in_array};
  } else if (const auto* flag = node.as_boolean()) {
    value = {Kind::flag, "", flag->get() ? 1U : 0U, value.line, in_array};
  }
  values.insert_or_assign(key, std::move(value));
}

}  // namespace

TomlTree::TomlTree(std::string_view text) {
  try {
    flatten(toml::parse(masked(prepared(text))), "", false, values_);
  } catch (const toml::parse_error& error) {
    throw InputError(fmt::format("line {}: {}", error.source().begin.line, error.description().substr(0, 200)));
  }
}

std::string TomlTree::label(const std::string& key) const {
  return fmt::format("{} (line {})", key, values_.at(key).line);
}

const TomlTree::Value* TomlTree::find(const std::string& key, Kind kind, const char* expected) {
  const auto found = values_.find(key);
  if (found == values_.end()) return nullptr;
  if (found->second.kind != kind) throw InputError(fmt::format("{} must be {}", label(key), expected));
  found->second.counts_as_read = true;
  return &found->second;
}

std::optional<std::string> TomlTree::text(const std::string& key) {
  const Value* value = find(key, Kind::text, "a string or a decimal number");
  return value == nullptr ? std::nullopt : std::optional(value->text);
}

std::optional<Decimal> TomlTree::decimal(const std::string& key) {
  const Value* value = find(key, Kind::text, "a decimal number");
  return value == nullptr ? std::nullopt : std::optional(Decimal::parse(value->text, label(key)));
}

std::optional<double> TomlTree::real(const std::string& key) {
  const Value* value = find(key, Kind::text, "a decimal number");
  return value == nullptr ? std::nullopt : std::optional(parse_real(value->text, label(key)));
}

std::optional<std::int64_t> TomlTree::whole(const std::string& key) {
  const Value* value = find(key, Kind::text, "a whole number");
  return value == nullptr ? std::nullopt : std::optional(parse_whole(value->text, label(key)));
}

std::optional<bool> TomlTree::flag(const std::string& key) {
  const Value* value = find(key, Kind::flag, "true or false");
  return value == nullptr ? std::nullopt : std::optional(value->number != 0);
}

std::optional<std::size_t> TomlTree::length(const std::string& key) {
  const Value* value = find(key, Kind::array, "an array");
  return value == nullptr ? std::nullopt : std::optional(value->number);
}

std::vector<std::string> TomlTree::unread_keys() const {
  std::vector<std::string> keys;
  for (const auto& [key, value] : values_) {
    if (!value.counts_as_read) keys.push_back(key);
  }
  return keys;
}

std::string toml_string(std::string_view text) {
  const toml::value<std::string> value(decode_text(text));
  std::ostringstream stream;
  stream << toml::toml_formatter(value, toml::format_flags::none);
  return stream.str();
}

std::string toml_real(double value) {
  const std::string text = fmt::format("{}", value);
  return text.find_first_of(".e") == std::string::npos ? text + ".0" : text;
}

}  // namespace escapade
