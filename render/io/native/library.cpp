#include "render/io/native/library.h"

#include <filesystem>

#include "assets/embedded.h"
#include "render/io/text/names.h"
#include "render/io/text/text.h"

namespace escapade {
namespace {

/// Files are numbered, to keep them in order.
std::string without_place(const std::string& name) { return name.substr(name.find('-') + 1); }

template <class Item, class Name>
const Item& find_named(const std::vector<Item>& items, std::string_view wanted, const char* what, Name name) {
  std::vector<const char*> names;
  names.reserve(items.size());
  for (const Item& item : items) names.push_back(name(item).c_str());
  return items[index_of_name(names, wanted, what)];
}

}  // namespace

// NOLINTBEGIN(misc-no-recursion): a built-in look can name a built-in palette, which names nothing.

const std::vector<PaletteFile>& built_in_palettes() {
  static const std::vector<PaletteFile> all = [] {
    std::vector<PaletteFile> found;
    for (const Asset& asset : embedded_assets()) {
      if (asset.path.ends_with(".palette")) found.push_back(read_palette(asset.bytes));
    }
    return found;
  }();
  return all;
}

const Palette& named_palette(std::string_view name) {
  return find_named(built_in_palettes(), name, "the palette",
                    [](const PaletteFile& file) -> auto& { return file.palette.name; })
      .palette;
}

const std::vector<NamedLook>& built_in_looks() {
  static const std::vector<NamedLook> all = [] {
    std::vector<NamedLook> found;
    for (const Asset& asset : embedded_assets()) {
      if (asset.path.ends_with(".look"))
        found.push_back({without_place(std::filesystem::path(asset.path).stem().string()), read_look(asset.bytes)});
    }
    return found;
  }();
  return all;
}

const Look& named_look(std::string_view name) {
  return find_named(built_in_looks(), name, "the look", [](const NamedLook& look) -> auto& { return look.name; }).look;
}

const std::vector<Preset>& presets() {
  static const std::vector<Preset> all = [] {
    std::vector<Preset> found;
    for (const Asset& asset : embedded_assets()) {
      if (asset.path.find("presets/") == std::string_view::npos) continue;
      // The name of a file is its place in the gallery, a hyphen, and its id. That of its folder ends in the heading.
      const std::filesystem::path path(asset.path);
      found.push_back({without_place(path.stem().string()), read_scene(asset.bytes),
                       replaced(without_place(path.parent_path().filename().string()), "-", " ")});
    }
    return found;
  }();
  return all;
}

const Document& named_preset(std::string_view id) {
  return find_named(presets(), id, "the preset", [](const Preset& preset) -> auto& { return preset.id; }).document;
}

Scene default_scene() {
  Scene scene;
  scene.look.palette = named_palette("escapade");
  return scene;
}

// NOLINTEND(misc-no-recursion)

}  // namespace escapade
