#include "render/platform/folders.h"

#include <cstdlib>

namespace escapade {
namespace {

std::filesystem::path from_environment(const char* name, const std::filesystem::path& otherwise) {
  const char* const value = std::getenv(name);  // NOLINT(concurrency-mt-unsafe): nothing sets the environment.
  return value != nullptr && value[0] == '/' ? value : otherwise;
}

}  // namespace

Folders Folders::of_user() {
  std::error_code ignored;
  const std::filesystem::path here = std::filesystem::current_path(ignored);
  const std::filesystem::path home = from_environment("HOME", here);
  const std::filesystem::path pictures = from_environment("XDG_PICTURES_DIR", home / "Pictures");
  return {from_environment("XDG_CONFIG_HOME", home / ".config") / "escapade",
          from_environment("XDG_STATE_HOME", home / ".local/state") / "escapade",
          from_environment("XDG_DATA_HOME", home / ".local/share") / "escapade",
          std::filesystem::is_directory(pictures, ignored) ? pictures / "Escapade" : here};
}

std::filesystem::path typed_path(std::string_view text) {
  if (text != "~" && !text.starts_with("~/")) return text;
  return from_environment("HOME", "~") += text.substr(1);
}

}  // namespace escapade
