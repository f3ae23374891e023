#include "render/platform/folders.h"

#include "render/platform/windows/api.h"
// It needs windows.h first.
#include <shlobj.h>

namespace escapade {
namespace {

namespace fs = std::filesystem;

/// The working folder if there is none.
fs::path known_folder(const KNOWNFOLDERID& id) {
  wchar_t* name = nullptr;
  const bool is_known = SUCCEEDED(SHGetKnownFolderPath(id, KF_FLAG_DONT_VERIFY, nullptr, &name));
  const std::unique_ptr<void, decltype(&CoTaskMemFree)> guard(name, CoTaskMemFree);
  std::error_code ignored;
  return is_known ? fs::path(name) : fs::current_path(ignored);
}

}  // namespace

Folders Folders::of_user() {
  const fs::path roaming = known_folder(FOLDERID_RoamingAppData) / "Escapade";
  const fs::path local = known_folder(FOLDERID_LocalAppData) / "Escapade";
  return {roaming, local, roaming, known_folder(FOLDERID_Pictures) / "Escapade", local / "cache"};
}

fs::path typed_path(std::string_view text) {
  // "Copy as path" puts quotes round it.
  if (text.size() > 2 && text.front() == '"' && text.back() == '"') text = text.substr(1, text.size() - 2);
  if (text != "~" && !text.starts_with("~/") && !text.starts_with("~\\")) return text;
  return known_folder(FOLDERID_Profile) += text.substr(1);
}

std::optional<fs::path> pasted_path(std::string_view line) {
  // The path of an address is like /C:/Users.
  if (line.size() > 2 && line[0] == '/' && line[2] == ':') line.remove_prefix(1);
  const fs::path path = typed_path(line);
  return path.has_root_directory() ? std::optional(path) : std::nullopt;
}

}  // namespace escapade
