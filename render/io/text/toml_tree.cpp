#include "render/io/text/toml_tree.h"

#include <fmt/format.h>

// Its assertions guard assumptions that malformed input can break; it reports those inputs as errors without them.
#define TOML_ASSERT(expression) static_cast<void>(0)
#define TOML_MAX_NESTED_VALUES 16
#include <toml++/toml.h>

#include <algorithm>
#include <charconv>
#include <sstream>

#include "render/io/text/numbers.h"
#include "render/io/text/text.h"
#include "render/scene/errors.h"

namespace escapade {
namespace {

constexpr std::ptrdiff_t most_dots_in_a_line = 500;
constexpr std::size_t longest_key = 256;

/// toml++ rounds numbers to a double and refuses the likes of -.75, and version 3.3 misbehaves on some letters outside
/// ASCII. So it is shown a whole number in place of each. That is valid in a value, a string, a key or a comment alike,
/// so nothing here has to know TOML's syntax.
class StandIns {
 public:
  explicit StandIns(std::string_view text) {
    const auto digest = std::hash<std::string_view>()(text);
    for (std::size_t attempt = digest; prefix_.empty() || text.find(prefix_) != nowhere; ++attempt)
      prefix_ = fmt::format("9{:09o}", attempt % (1U << 27));
    constexpr std::string_view separators = " \t\n,[]{}=#";
    while (!text.empty()) {
      const std::string_view word = text.substr(0, std::max<std::size_t>(text.find_first_of(separators), 1));
      add(word);
      text.remove_prefix(word.size());
    }
  }

  [[nodiscard]] const std::string& text() const { return text_; }

  [[nodiscard]] std::string restored(std::string_view text) const {
    std::string result;
    for (std::size_t at = text.find(prefix_); at != nowhere; at = text.find(prefix_)) {
      const std::string_view digits = text.substr(at + prefix_.size(), index_digits);
      std::size_t index = originals_.size();
      std::from_chars(digits.data(), digits.data() + digits.size(), index);
      result.append(text.substr(0, at)).append(index < originals_.size() ? originals_[index] : "");
      text.remove_prefix(at + prefix_.size() + digits.size());
    }
    return result.append(text);
  }

 private:
  static constexpr std::size_t index_digits = 8;

  static bool is_ascii(char letter) { return static_cast<unsigned char>(letter) < 0x80; }

  void add(std::string_view word) {
    const bool is_number = word.find_first_of("0123456789") != nowhere &&
                           plain_signs(word).find_first_not_of("0123456789+-._eE^*") == nowhere;
    while (!word.empty()) {
      const auto differs = [first = is_ascii(word[0])](char letter) { return is_ascii(letter) != first; };
      const std::string_view run =
          is_number ? word : std::string_view(word.begin(), std::ranges::find_if(word, differs));
      if (is_number || !is_ascii(run[0])) {
        text_ += fmt::format("{}{:0{}}", prefix_, originals_.size(), index_digits);
        originals_.push_back(run);
      } else {
        text_ += run;
      }
      word.remove_prefix(run.size());
    }
  }

  std::string prefix_;  ///< Not in the text. Only its first digit is a 9, so no two can overlap.
  std::string text_;
  std::vector<std::string_view> originals_;
};

/// toml++ has no limit on its memory, nor on the depth of dotted keys, which would overflow the stack.
void require_modest(std::string_view text, std::ptrdiff_t most_items) {
  if (std::ranges::count_if(text, [](char letter) { return std::string_view("=,[{").find(letter) != nowhere; }) >
      most_items)
    throw InputError(fmt::format("the TOML has more than {} items", most_items));
  for (const std::string_view line : split(text, '\n')) {
    if (std::ranges::count(line, '.') > most_dots_in_a_line)
      throw InputError(fmt::format("the TOML is nested too deeply: a line has more than {} dots", most_dots_in_a_line));
  }
}

// NOLINTNEXTLINE(misc-no-recursion): the length of the key bounds the depth.
void flatten(const toml::node& node, const std::string& key, bool in_array, const StandIns& stand_ins,
             std::map<std::string, TomlTree::Value>& values) {
  using Kind = TomlTree::Kind;
  if (key.size() > longest_key)
    throw InputError(fmt::format("the key {} is longer than {} characters", in_quotes(key), longest_key));
  TomlTree::Value value{Kind::other, "", 0, node.source().begin.line, in_array};
  if (const toml::table* table = node.as_table()) {
    value = {Kind::table, "", 0, value.line, true};
    for (const auto& [written, child] : *table) {
      const std::string lower = lowercase(written.str());
      const std::string name = stand_ins.restored(table->contains(lower) ? written.str() : lower);
      flatten(child, key.empty() ? name : fmt::format("{}.{}", key, name), in_array, stand_ins, values);
    }
  } else if (const toml::array* array = node.as_array()) {
    value = {Kind::array, "", array->size(), value.line, in_array};
    for (std::size_t i = 0; i < array->size(); ++i)
      flatten((*array)[i], fmt::format("{}.{}", key, i), true, stand_ins, values);
  } else if (const auto* text = node.as_string()) {
    value = {Kind::text, stand_ins.restored(text->get()), 0, value.line, in_array};
  } else if (const auto* number = node.as_integer()) {
    value = {Kind::text, stand_ins.restored(std::to_string(number->get())), 0, value.line, in_array};
  } else if (const auto* flag = node.as_boolean()) {
    value = {Kind::flag, flag->get() ? "true" : "false", flag->get() ? 1U : 0U, value.line, in_array};
  }
  values.insert_or_assign(key, std::move(value));
}

}  // namespace

TomlTree::TomlTree(std::string_view text, std::ptrdiff_t most_items) {
  const StandIns stand_ins(text);
  require_modest(stand_ins.text(), most_items);
  try {
    flatten(toml::parse(stand_ins.text()), "", false, stand_ins, values_);
  } catch (const toml::parse_error& error) {
    throw InputError(
        fmt::format("line {}: {}", error.source().begin.line, stand_ins.restored(error.description()).substr(0, 200)));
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
  return value == nullptr ? std::nullopt : std::optional(parse_number(value->text, label(key)));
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

// NOLINTNEXTLINE(misc-no-recursion): the parser limits the nesting.
std::optional<std::vector<std::string>> TomlTree::items(const std::string& key) {
  const auto found = values_.find(key);
  if (found == values_.end()) return std::nullopt;
  Value& value = found->second;
  value.counts_as_read = true;
  if (value.kind == Kind::text || value.kind == Kind::flag) return std::vector{value.text};
  if (value.kind != Kind::array) throw InputError(fmt::format("{} must be a string or a decimal number", label(key)));
  std::vector<std::string> all;
  for (std::size_t i = 0; i < value.number; ++i) {
    if (auto inner = items(fmt::format("{}.{}", key, i))) std::ranges::move(*inner, std::back_inserter(all));
  }
  return all;
}

std::string with_toml_key(std::string_view text, std::string_view key, std::string_view value) {
  const std::string new_line = fmt::format("{} = {}", key, value);
  std::vector<std::string_view> lines = split(trim(text), '\n');
  const auto first_table = std::ranges::find_if(lines, [](std::string_view line) { return line.starts_with('['); });
  const auto own = std::find_if(lines.begin(), first_table, [key](std::string_view line) {
    return lowercase(trim(line.substr(0, line.find('=')))) == key;
  });
  if (own != first_table) {
    *own = new_line;
  } else {
    // An array may span lines, so the one place that is surely between two keys is the top.
    lines.insert(lines.begin() + (lines[0].starts_with("format") ? 1 : 0), new_line);
  }
  return fmt::format("{}\n", fmt::join(lines, "\n"));
}

TomlTree TomlTree::table(const std::string& key) const {
  TomlTree part;
  const std::string prefix = key + ".";
  for (auto entry = values_.lower_bound(prefix); entry != values_.end() && entry->first.starts_with(prefix); ++entry) {
    const std::string inner = entry->first.substr(prefix.size());
    Value& value = part.values_[inner] = entry->second;
    value.counts_as_read = inner.find('.') != nowhere && value.kind != Kind::table;
  }
  return part;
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
