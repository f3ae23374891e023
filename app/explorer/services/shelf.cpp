#include "app/explorer/services/shelf.h"

#include <fmt/format.h>

#include <algorithm>

#include "app/explorer/services/bookmarks.h"
#include "render/io/native/library.h"
#include "render/io/open.h"
#include "render/platform/atomic_file.h"

namespace escapade {
namespace {

namespace fs = std::filesystem;

template <class Item>
struct Shelved;

template <>
struct Shelved<Palette> {
  static constexpr const char* kind = "palette";

  static std::optional<Palette> read(const fs::path& path) {
    Palette palette = open_file(path, {.purpose = OpenContext::Purpose::palette}).scene.look.palette;
    return palette.stops.empty() ? std::nullopt : std::optional(std::move(palette));
  }
  static std::string write(const Palette& palette) { return write_palette(palette); }
  static void add_built_in(std::vector<const Palette*>& list) {
    for (const PaletteFile& file : built_in_palettes()) list.push_back(&file.palette);
  }
  static bool are_same(const Palette& a, const Palette& b) { return a.stops == b.stops; }
  static bool are_akin(const Palette& a, const Palette& b) { return are_same(a, b); }
};

template <>
struct Shelved<Look> {
  static constexpr const char* kind = "look";

  static std::optional<Look> read(const fs::path& path) {
    return open_file(path, {.base = default_scene(), .purpose = OpenContext::Purpose::look}).scene.look;
  }
  static std::string write(const Look& look) { return write_look(look); }
  static void add_built_in(std::vector<const Look*>& list) {
    for (const NamedLook& named : built_in_looks()) list.push_back(&named.look);
  }
  static bool are_same(const Look& a, const Look& b) { return is_same(a, b); }
  /// So that stepping goes on from a look whose palette was changed.
  static bool are_akin(const Look& a, const Look& b) { return a.layers == b.layers && a.lamps == b.lamps; }
};

}  // namespace

bool is_same(const Look& a, Look b) {
  b.levels = a.levels;
  return a == b;
}

template <class Item>
Shelf<Item>::Shelf(fs::path folder, Notices& notices) : folder_(std::move(folder)), notices_(notices) {
  reload();
}

template <class Item>
void Shelf<Item>::reload() {
  kept_.clear();
  std::error_code missing;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder_, missing)) {
    if (!entry.is_regular_file(missing) || entry.path().filename().string().starts_with('.')) continue;
    notices_.guard([&] {
      if (const std::optional<Item> item = Shelved<Item>::read(entry.path())) kept_.push_back({entry.path(), *item});
    });
  }
  std::ranges::sort(kept_, {}, [](const ShelfEntry<Item>& kept) { return kept.path.stem(); });
}

template <class Item>
std::vector<const Item*> Shelf<Item>::with_built_in() const {
  std::vector<const Item*> list;
  Shelved<Item>::add_built_in(list);
  for (const ShelfEntry<Item>& kept : kept_) list.push_back(&kept.item);
  return list;
}

template <class Item>
bool Shelf<Item>::knows(const Item& item) const {
  return std::ranges::any_of(with_built_in(),
                             [&item](const Item* known) { return Shelved<Item>::are_same(*known, item); });
}

template <class Item>
Item Shelf<Item>::after(const Item& item) const {
  const std::vector<const Item*> list = with_built_in();
  const auto matches = knows(item) ? Shelved<Item>::are_same : Shelved<Item>::are_akin;
  const auto current = std::ranges::find_if(list, [&](const Item* known) { return matches(*known, item); });
  return *(list.end() - current <= 1 ? list.front() : current[1]);
}

template <class Item>
void Shelf<Item>::keep(const Item& item) {
  if (knows(item)) return;
  make_folder(folder_);
  const fs::path path = write_file(folder_ / fmt::format("{}.{}", time_stamp(), Shelved<Item>::kind),
                                   Shelved<Item>::write(item), IfExists::take_new_name);
  reload();
  notices_.post(Severity::news, fmt::format("Kept among your {}s, as {}", Shelved<Item>::kind, path.string()));
}

template <class Item>
void Shelf<Item>::remove(const fs::path& path) {
  make_folder(folder_ / "deleted");
  fs::rename(path, folder_ / "deleted" / path.filename());
  reload();
}

template class Shelf<Palette>;
template class Shelf<Look>;

}  // namespace escapade
