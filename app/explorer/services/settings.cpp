#include "app/explorer/services/settings.h"

#include <fmt/format.h>

#include "render/io/names.h"
#include "render/io/toml_tree.h"
#include "render/scene/errors.h"
#include "render/scene/limits.h"

namespace escapade {
namespace {

constexpr std::array<const char*, 2> path_names{"circle", "cardioid"};

}  // namespace

Settings read_settings(std::string_view text) {
  TomlTree tree(text);
  if (tree.whole("format") != 1) throw InputError("it is not in format 1");
  Settings settings;
  const auto number = [&tree]<class T>(const char* key, T& value, double low, double high) {
    const double found = tree.real(key).value_or(value);
    require_within(found, low, high, key);
    value = static_cast<T>(found);
  };
  number("width", settings.window.width, 0, limits::side);
  number("height", settings.window.height, 0, limits::side);
  number("samples", settings.samples, 0, limits::samples);
  number("ui_scale", settings.ui_scale, 0, 4);
  number("reference_memory", settings.reference_mebibytes, 1, 1 << 20);
  number("path_seconds", settings.path_seconds, 1, 1e4);
  number("cycle_seconds", settings.cycle_seconds, 0.5, 1e4);
  number("minibrot_share", settings.minibrot_share, 0, 1);
  settings.follow_c = tree.flag("follow_c").value_or(settings.follow_c);
  settings.show_inset = tree.flag("show_inset").value_or(settings.show_inset);
  settings.fly = tree.flag("fly").value_or(settings.fly);
  settings.side_by_side = tree.flag("side_by_side").value_or(settings.side_by_side);
  settings.overlays_in_screenshots = tree.flag("overlays_in_screenshots").value_or(settings.overlays_in_screenshots);
  settings.has_seen_hint = tree.flag("has_seen_hint").value_or(settings.has_seen_hint);
  if (const auto name = tree.text("path")) settings.path = parse_name<CPathKind>(path_names, *name, "path");
  return settings;
}

std::string write_settings(const Settings& settings) {
  return fmt::format(
      "format = 1\nwidth = {}\nheight = {}\nsamples = {}\nui_scale = {}\nreference_memory = {}\nfollow_c = "
      "{}\nshow_inset = {}\nfly = {}\n"
      "path = \"{}\"\npath_seconds = {}\ncycle_seconds = {}\nminibrot_share = {}\n"
      "side_by_side = {}\noverlays_in_screenshots = {}\nhas_seen_hint = {}\n",
      settings.window.width, settings.window.height, settings.samples, settings.ui_scale, settings.reference_mebibytes,
      settings.follow_c, settings.show_inset, settings.fly, name_of(path_names, settings.path), settings.path_seconds,
      settings.cycle_seconds, settings.minibrot_share, settings.side_by_side, settings.overlays_in_screenshots,
      settings.has_seen_hint);
}

}  // namespace escapade
