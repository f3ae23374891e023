// The built-in palettes, and the user's own.
#include <fmt/format.h>

#include "app/explorer/panels/look/parts.h"
#include "app/explorer/panels/widgets.h"
#include "render/io/native/library.h"

namespace escapade::ui {
namespace {

constexpr int swatches_across = 7;

class SwatchGrid {
 public:
  explicit SwatchGrid(Look& look) : look_(look) {}

  void add(const Palette& palette, std::string_view remark) {
    const ImVec2 corner = next_corner();
    ImGui::PushID(count_);
    if (ImGui::InvisibleButton("swatch", size_)) set_palette(look_, palette);
    ImGui::PopID();
    Gui::name_item(palette.name);
    tip(fmt::format("Palette: {}{}", palette.name, remark), shortcut_text(Action::next_palette));
    draw_palette(palette, corner, size_);
    const bool current = palette.stops == look_.palette.stops;
    if (current || ImGui::IsItemHovered()) {
      ImGui::GetWindowDrawList()->AddRect({corner.x - 1, corner.y - 1},
                                          {corner.x + size_.x + 1, corner.y + size_.y + 1},
                                          IM_COL32(255, 255, 255, current ? 255 : 120), 2, 0, em(0.12F));
    }
  }

  bool add_keep_button() {
    next_corner();
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {0, (size_.y - em(1)) / 2});
    const bool is_pressed = button("+", size_.x);
    ImGui::PopStyleVar();
    tip("Keep the present palette among your own");
    return is_pressed;
  }

 private:
  ImVec2 next_corner() {
    if (count_++ % swatches_across != 0) ImGui::SameLine();
    return ImGui::GetCursorScreenPos();
  }

  Look& look_;
  ImVec2 size_{std::max(share_of_row(swatches_across), 1.0F), em(1.35F)};
  int count_ = 0;
};

}  // namespace

void draw_swatches(Look& look, Commands& commands, Shelf<Palette>& palettes) {
  // The built-in ones take two rows, and the user's own start on the third.
  ImGui::BeginChild("swatches", {0, 3 * em(1.35F) + 2 * ImGui::GetStyle().ItemSpacing.y + 2});
  ImGui::SetCursorPosY(1);
  SwatchGrid grid(look);
  for (const PaletteFile& file : built_in_palettes())
    grid.add(file.palette, file.colour_blind_safe ? " (safe for colour blindness)" : "");
  std::optional<std::filesystem::path> unwanted;
  for (const ShelfEntry<Palette>& kept : palettes.all()) {
    grid.add(kept.item, " (your own; a right click removes it)");
    if (ImGui::IsItemClicked(ImGuiMouseButton_Right)) unwanted = kept.path;
  }
  if (unwanted) commands.attempt([&] { palettes.remove(*unwanted); });
  const Palette& present = look.palette;
  if (!palettes.knows(present) && grid.add_keep_button()) commands.attempt([&] { palettes.keep(present); });
  ImGui::EndChild();
}

}  // namespace escapade::ui
