#include "app/explorer/services/palette_library.h"

#include "app/explorer/services/bookmarks.h"
#include "render/io/native/library.h"
#include "render/io/open.h"

namespace escapade {

namespace fs = std::filesystem;

PaletteLibrary::PaletteLibrary(fs::path folder, Notices& notices) : folder_(std::move(folder)), notices_(notices) {
  reload();
}

void PaletteLibrary::reload() {
  palettes_.clear();
  std::error_code missing;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder_, missing)) {
    if (!entry.is_regular_file(missing) || entry.path().filename().string().starts_with('.')) continue;
    notices_.guard([&] {
      const Document document = open_file(entry.path(), {.purpose = OpenContext::Purpose::palette});
      if (!document.scene.look.palette.stops.empty()) palettes_.push_back({entry.path(), document.scene.look.palette});
    });
  }
  std::ranges::sort(palettes_, {}, [](const KeptPalette& kept) { return kept.path.stem(); });
}

std::vector<const Palette*> PaletteLibrary::with_built_in() const {
  std::vector<const Palette*> list;
  for (const PaletteFile& file : built_in_palettes()) list.push_back(&file.palette);
  for (const KeptPalette& kept : palettes_) list.push_back(&kept.palette);
  return list;
}

bool PaletteLibrary::knows(const Palette& palette) const {
  return std::ranges::any_of(with_built_in(),
                             [&palette](const Palette* known) { return known->stops == palette.stops; });
}

Palette PaletteLibrary::after(const Palette& palette) const {
  const std::vector<const Palette*> list = with_built_in();
  const auto current = std::ranges::find(list, palette.stops, &Palette::stops);
  return *(list.end() - current <= 1 ? list.front() : current[1]);
}

void PaletteLibrary::keep(const Palette& palette) {
  if (palette.stops.empty() || knows(palette)) return;
  make_folder(folder_);
  write_file(folder_ / (time_stamp() + ".palette"), write_palette(palette), IfExists::take_new_name);
  reload();
  notices_.post(Severity::news, "Kept " + in_quotes(palette.name) + " among your palettes");
}

void PaletteLibrary::remove(const fs::path& path) {
  make_folder(folder_ / "deleted");
  fs::rename(path, folder_ / "deleted" / path.filename());
  reload();
}

}  // namespace escapade
