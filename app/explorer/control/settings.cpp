#include "app/explorer/control/settings.h"

#include <fmt/format.h>

#include "render/io/text/names.h"
#include "render/io/text/toml_tree.h"
#include "render/scene/errors.h"
#include "render/scene/limits.h"

namespace escapade {
namespace {

constexpr std::array<const char*, 2> path_names{"circle", "cardioid"};

struct Range {
  double least = 0;
  double most = 0;
};

/// Calls `visit` with each key, its range if it is a number, and its member in each of `settings`.
template <class Visit, class... AnySettings>
void for_each_setting(const Visit& visit, AnySettings&... settings) {
  visit("width", Range{0, limits::side}, settings.window.width...);
  visit("height", Range{0, limits::side}, settings.window.height...);
  visit("maximised", Range{}, settings.is_maximised...);
  visit("samples", Range{0, limits::samples}, settings.samples...);
  visit("ui_scale", Range{0, 4}, settings.ui_scale...);
  visit("reference_budget", Range{0, 1 << 20}, settings.reference_mebibytes...);
  visit("reference_cache", Range{0, 1 << 20}, settings.cache_mebibytes...);
  visit("follow_c", Range{}, settings.follow_c...);
  visit("show_inset", Range{}, settings.show_inset...);
  visit("fly", Range{}, settings.fly...);
  visit("path", Range{}, settings.path...);
  visit("path_seconds", Range{1, 1e4}, settings.path_seconds...);
  visit("cycle_seconds", Range{0.5, 1e4}, settings.cycle_seconds...);
  visit("minibrot_share", Range{0, 1}, settings.minibrot_share...);
  visit("endless_speed", Range{0.01, 100}, settings.endless_speed...);
  visit("side_by_side", Range{}, settings.side_by_side...);
  visit("overlays_in_screenshots", Range{}, settings.overlays_in_screenshots...);
  visit("has_seen_hint", Range{}, settings.has_seen_hint...);
}

template <class Number>
void read_value(TomlTree& tree, const char* key, Range range, Number& value) {
  const double found = tree.real(key).value_or(value);
  require_within(found, range.least, range.most, key);
  value = static_cast<Number>(found);
}

void read_value(TomlTree& tree, const char* key, Range /*range*/, bool& value) {
  value = tree.flag(key).value_or(value);
}

void read_value(TomlTree& tree, const char* key, Range /*range*/, CPathKind& value) {
  if (const auto name = tree.text(key)) value = parse_name<CPathKind>(path_names, *name, key);
}

std::string toml_of(const auto& value) { return fmt::format("{}", value); }
std::string toml_of(CPathKind path) { return toml_string(name_of(path_names, path)); }

}  // namespace

Settings read_settings(std::string_view text, std::vector<std::string>& complaints) {
  TomlTree tree(text);
  Settings settings;
  const auto read = [&](const char* key, Range range, auto& value) {
    try {
      read_value(tree, key, range, value);
    } catch (const InputError& error) {
      complaints.emplace_back(error.what());
    }
  };
  // Released versions stored the budget under this key, even where the user had left it at their default.
  constexpr int released_default = 4096;
  read("reference_memory", Range{0, 1 << 20}, settings.reference_mebibytes);
  if (settings.reference_mebibytes == released_default) settings.reference_mebibytes = 0;
  for_each_setting(read, settings);
  return settings;
}

std::string updated_settings(std::string text, const Settings& before, const Settings& after) {
  const bool is_new = text.empty();
  if (is_new) text = "format = 1\n";
  const auto write = [&](const char* key, Range /*range*/, const auto& old_value, const auto& value) {
    if (is_new) {
      text += fmt::format("{} = {}\n", key, toml_of(value));
    } else if (value != old_value) {
      text = with_toml_key(text, key, toml_of(value));
    }
  };
  for_each_setting(write, before, after);
  return text;
}

}  // namespace escapade
