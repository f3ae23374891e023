#include "app/explorer/services/bookmarks.h"

#include <fmt/format.h>

#include <ctime>

#include "render/io/native/scene_file.h"
#include "render/io/open.h"
#include "render/io/text/text.h"
#include "render/platform/atomic_file.h"
#include "render/platform/program.h"

namespace escapade {

namespace fs = std::filesystem;

std::string time_stamp() {
  const std::tm local = local_time();
  return fmt::format("{}-{:02}-{:02}-{:02}{:02}{:02}", local.tm_year + 1900, local.tm_mon + 1, local.tm_mday,
                     local.tm_hour, local.tm_min, local.tm_sec);
}

std::string short_zoom(const View& view) { return Decimal::significant(view.zoom.to_wide(), 3).text(); }

void Bookmarks::reload() {
  bookmarks_.clear();
  std::error_code missing;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder_, missing)) {
    if (entry.path().extension() != ".escapade" || entry.path().filename().string().starts_with('.')) continue;
    notices_.guard([&] {
      Document document = open_file(entry.path(), plain_context(OpenContext::UnknownKeys::pass_over));
      if (document.name.empty()) document.name = entry.path().stem().string();
      bookmarks_.push_back({entry.path(), std::move(document)});
    });
  }
  std::ranges::sort(bookmarks_, std::greater(), [](const Bookmark& bookmark) { return bookmark.path.stem(); });
}

std::string Bookmarks::add(const Scene& scene) {
  const Document document{
      scene, fmt::format("{} at {}", scene.set == SetKind::julia ? "Julia" : "Mandelbrot", short_zoom(scene.view))};
  make_folder(folder_);
  write_file(folder_ / (time_stamp() + ".escapade"), write_scene(document), IfExists::take_new_name);
  reload();
  return document.name;
}

void Bookmarks::rename(const fs::path& path, const std::string& name) {
  write_file(path, with_toml_key(decode_text(read_file(path)), "name", toml_string(name)));
  reload();
}

void Bookmarks::remove(const fs::path& path) {
  make_folder(folder_ / "deleted");
  fs::rename(path, folder_ / "deleted" / path.filename());
  reload();
}

}  // namespace escapade
