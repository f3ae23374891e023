// The command line, split into a command and the text of its flags.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace escapade {

enum class Command : std::uint8_t {
  window,
  render,
  info,
  devices,
  cache,
  minibrot,
  morph,
  misiurewicz,
  video,
  convert,
  list,
  print
};

struct Arguments {
  Command command = Command::window;
  std::vector<std::string> files;
  /// By long name, without the hyphens. A switch that is on has the value "true".
  std::map<std::string, std::string, std::less<>> flags;
  std::vector<std::string> places;  ///< Of each --at.
  /// For `print`: the help or the version. For `list`: what to list.
  std::string text;

  [[nodiscard]] bool has(std::string_view name) const { return flags.contains(name); }

  [[nodiscard]] std::optional<std::string> value(std::string_view name) const {
    const auto found = flags.find(name);
    return found == flags.end() ? std::nullopt : std::optional(found->second);
  }
};

/// `words` leaves out the program's name. Throws InputError.
Arguments parse_arguments(const std::vector<std::string>& words);

}  // namespace escapade
