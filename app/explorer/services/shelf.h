// The user's own palettes, or looks: a file each, in one folder.
#pragma once

#include <filesystem>

#include "app/explorer/services/notices.h"
#include "render/scene/look/look.h"

namespace escapade {

template <class Item>
struct ShelfEntry {
  std::filesystem::path path;
  Item item;
};

/// Of Palettes or Looks. Changes throw std::runtime_error if they cannot be made.
template <class Item>
class Shelf {
 public:
  /// A damaged file is reported, and left where it is.
  Shelf(std::filesystem::path folder, Notices& notices);

  /// Oldest first.
  [[nodiscard]] const std::vector<ShelfEntry<Item>>& all() const { return kept_; }
  /// Whether it is here or built in.
  [[nodiscard]] bool knows(const Item& item) const;
  /// Among the built-in ones and then these.
  [[nodiscard]] Item after(const Item& item) const;

  /// Does nothing if it is known.
  void keep(const Item& item);
  /// Moves the file to the subfolder "deleted".
  void remove(const std::filesystem::path& path);

 private:
  void reload();
  [[nodiscard]] std::vector<const Item*> with_built_in() const;

  std::filesystem::path folder_;
  Notices& notices_;
  std::vector<ShelfEntry<Item>> kept_;
};

/// Apart from their levels.
bool is_same(const Look& a, Look b);

}  // namespace escapade
