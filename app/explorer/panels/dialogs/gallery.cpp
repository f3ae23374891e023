#include <fmt/format.h>

#include "app/explorer/panels/card_grid.h"
#include "app/explorer/panels/dialogs/gallery.h"
#include "app/explorer/panels/widgets.h"
#include "render/io/native/library.h"

namespace escapade::ui {
namespace {

/// Goes to the scene if its picture is clicked.
void begin_place(Session& session, Thumbnails& thumbnails, CardGrid& grid, const std::string& key,
                 const Document& document) {
  const Scene& scene = document.scene;
  const std::string help =
      fmt::format("{}{} set, zoom {}{}{}", scene.formula.is_quadratic() ? "" : title_of(scene.formula) + ": ",
                  scene.set == SetKind::julia ? "Julia" : "Mandelbrot", short_zoom(scene.view),
                  document.credit.empty() ? "" : "\n", document.credit);
  if (!grid.begin_card(thumbnails, {key, document.name, help}, scene)) return;
  session.visit(scene);
  session.dialog = Dialog::none;
}

/// The whole of it, however long. True if the user wants to change it.
bool draw_name(const CardGrid& grid, const std::string& name) {
  grid.draw_caption(name);
  return button("Rename", 0);
}

void draw_bookmarks(Session& session, Commands& commands, Thumbnails& thumbnails, Bookmarks& bookmarks) {
  CardGrid grid;
  std::function<void()> change;
  for (const Bookmark& bookmark : bookmarks.all()) {
    ImGui::PushID(bookmark.path.string().c_str());
    begin_place(session, thumbnails, grid, bookmark.path.string(), bookmark.document);
    ImGuiStorage& storage = *ImGui::GetStateStorage();
    const ImGuiID is_renaming = ImGui::GetID("is renaming");
    const bool starts_renaming = !storage.GetBool(is_renaming) && draw_name(grid, bookmark.document.name);
    if (starts_renaming || storage.GetBool(is_renaming)) {
      if (starts_renaming) ImGui::SetKeyboardFocusHere();
      ImGui::SetNextItemWidth(grid.width());
      if (const auto name = text_field("##name", bookmark.document.name))
        change = [&, path = bookmark.path, name = *name] { bookmarks.rename(path, name); };
      storage.SetBool(is_renaming, !ImGui::IsItemDeactivated());
    } else {
      ImGui::SameLine();
      if (button("Delete", 0)) change = [&, path = bookmark.path] { bookmarks.remove(path); };
    }
    ImGui::EndGroup();
    ImGui::PopID();
  }
  if (change) commands.attempt(change);
}

}  // namespace

void draw_gallery(Session& session, Commands& commands, Thumbnails& thumbnails, Bookmarks& bookmarks,
                  const std::vector<Bookmark>& screenshots) {
  begin_dialog(session, "Gallery", {em(60), std::max(em(41), 0.8F * ImGui::GetIO().DisplaySize.y)});
  heading("Your bookmarks");
  if (bookmarks.all().empty()) note("Press B to bookmark a view, and it appears here. So do your screenshots.");
  draw_bookmarks(session, commands, thumbnails, bookmarks);
  if (!screenshots.empty()) heading("Your screenshots");
  CardGrid grid;
  for (const Bookmark& screenshot : screenshots) {
    begin_place(session, thumbnails, grid, screenshot.path.string(), screenshot.document);
    grid.end_card(screenshot.document.name);
  }
  std::string group;
  for (const Preset& preset : presets()) {
    if (std::exchange(group, preset.group) != preset.group) {
      heading(group.c_str());
      grid = {};
    }
    begin_place(session, thumbnails, grid, preset.id, preset.document);
    grid.end_card(preset.document.name);
  }
  ImGui::End();
}

}  // namespace escapade::ui
