#include <fmt/format.h>

#include "app/explorer/panels/panels.h"
#include "app/explorer/panels/widgets.h"
#include "render/io/library.h"

namespace escapade::ui {
namespace {

/// Lays cards out in rows that fill the dialog.
class Grid {
 public:
  Grid()
      : across_(std::max(1, static_cast<int>(ImGui::GetContentRegionAvail().x / em(9.2F)))),
        width_(std::max(share_of_row(across_), 1.0F)) {}

  /// Begins a group, for the caller to add a caption to and end. Goes to the scene if its picture is clicked.
  void begin_card(Workspace& space, const std::string& key, const Document& document) {
    if (count_++ % across_ != 0) ImGui::SameLine();
    ImGui::BeginGroup();
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const ImVec2 size{width_, std::ceil(width_ * Thumbnails::size.height / Thumbnails::size.width)};
    const ImVec2 end{corner.x + size.x, corner.y + size.y};
    if (ImGui::InvisibleButton(key.c_str(), size)) {
      space.visit(document.scene);
      space.dialog = Dialog::none;
    }
    Gui::name_item(document.name);
    tip(fmt::format("{} set, zoom {}{}{}", document.scene.set == SetKind::julia ? "Julia" : "Mandelbrot",
                    short_zoom(document.scene.view), document.credit.empty() ? "" : "\n", document.credit));
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddRectFilled(corner, end, ImGui::GetColorU32(ImGuiCol_FrameBg), em(0.3F));
    if (const gl::Texture* texture =
            ImGui::IsItemVisible() ? space.thumbnails.find(key, document.scene, space.compute()) : nullptr) {
      list.AddImageRounded(to_gui(*texture), corner, end, {0, 0}, {1, 1}, IM_COL32_WHITE, em(0.3F));
    }
    if (ImGui::IsItemHovered()) list.AddRect(corner, end, IM_COL32_WHITE, em(0.3F), 0, em(0.12F));
  }

  [[nodiscard]] float width() const { return width_; }

 private:
  int across_;
  float width_;
  int count_ = 0;
};

void draw_bookmarks(Workspace& space) {
  Grid grid;
  std::function<void()> change;
  for (const Bookmark& bookmark : space.bookmarks.all()) {
    ImGui::PushID(bookmark.path.c_str());
    grid.begin_card(space, bookmark.path, bookmark.document);
    ImGui::SetNextItemWidth(grid.width() - ImGui::GetFrameHeight() - ImGui::GetStyle().ItemSpacing.x);
    if (const auto name = text_field(space, "##name", bookmark.document.name))
      change = [&space, bookmark, name = *name] { space.bookmarks.rename(bookmark, name); };
    tip("Click to rename");
    ImGui::SameLine();
    if (button("×", ImGui::GetFrameHeight())) change = [&space, path = bookmark.path] { space.bookmarks.remove(path); };
    tip("Delete this bookmark");
    ImGui::EndGroup();
    ImGui::PopID();
  }
  if (change) space.notices.guard(change);
}

}  // namespace

void draw_gallery(Workspace& space) {
  begin_dialog(space, "Gallery", {em(60), em(41)});
  note(space.bookmarks.all().empty() ? "Press B to bookmark a view, and it appears here." : "Bookmarks");
  draw_bookmarks(space);
  ImGui::Spacing();
  note("Presets");
  Grid grid;
  for (const Preset& preset : presets()) {
    grid.begin_card(space, preset.id, preset.document);
    ImGui::PushTextWrapPos(ImGui::GetCursorPosX() + grid.width());
    text(preset.document.name);
    ImGui::PopTextWrapPos();
    ImGui::EndGroup();
  }
  ImGui::End();
}

}  // namespace escapade::ui
