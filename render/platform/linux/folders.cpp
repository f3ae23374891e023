#include "render/platform/folders.h"

#include <cstdlib>
#include <fstream>
#include <iomanip>
#include <sstream>

namespace escapade {
namespace {

std::filesystem::path from_environment(const char* name, const std::filesystem::path& otherwise) {
  const char* const value = std::getenv(name);  // NOLINT(concurrency-mt-unsafe): nothing sets the environment.
  return value != nullptr && value[0] == '/' ? value : otherwise;
}

/// Its name is translated, and stands in user-dirs.dirs as XDG_PICTURES_DIR="$HOME/Bilder".
std::filesystem::path pictures_folder(const std::filesystem::path& home, const std::filesystem::path& config) {
  constexpr std::string_view key = "XDG_PICTURES_DIR=";
  constexpr std::string_view in_home = "$HOME/";
  std::filesystem::path folder = home / "Pictures";
  std::ifstream file(config / "user-dirs.dirs");
  for (std::string line; std::getline(file >> std::ws, line);) {
    std::string value;
    if (!line.starts_with(key) || !(std::istringstream(line.substr(key.size())) >> std::quoted(value))) continue;
    if (value.starts_with(in_home)) folder = home / value.substr(in_home.size());
    if (value.starts_with('/')) folder = value;
  }
  return folder;
}

}  // namespace

Folders Folders::of_user() {
  std::error_code ignored;
  const std::filesystem::path here = std::filesystem::current_path(ignored);
  const std::filesystem::path home = from_environment("HOME", here);
  const std::filesystem::path config = from_environment("XDG_CONFIG_HOME", home / ".config");
  const std::filesystem::path pictures = from_environment("XDG_PICTURES_DIR", pictures_folder(home, config));
  return {config / "escapade", from_environment("XDG_STATE_HOME", home / ".local/state") / "escapade",
          from_environment("XDG_DATA_HOME", home / ".local/share") / "escapade",
          std::filesystem::is_directory(pictures, ignored) ? pictures / "Escapade" : here,
          from_environment("XDG_CACHE_HOME", home / ".cache") / "escapade"};
}

std::filesystem::path typed_path(std::string_view text) {
  if (text != "~" && !text.starts_with("~/")) return text;
  return from_environment("HOME", "~") += text.substr(1);
}

std::optional<std::filesystem::path> pasted_path(std::string_view line) {
  return line.starts_with('/') || line.starts_with("~/") ? std::optional(typed_path(line)) : std::nullopt;
}

}  // namespace escapade
