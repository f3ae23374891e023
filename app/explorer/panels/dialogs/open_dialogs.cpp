#include <fmt/format.h>

#include "app/explorer/panels/card_grid.h"
#include "app/explorer/panels/dialogs/open_dialogs.h"
#include "render/io/text/text.h"
#include "render/platform/folders.h"

namespace escapade::ui {
namespace {

/// True if it is clicked.
bool draw_entry(Thumbnails& thumbnails, Browser& browser, int index, float width) {
  const std::string& name = browser.items()[index].name;
  const Browser::Preview* const preview = browser.preview(index);
  if (preview == nullptr) Gui::wake_within(Seconds(0.01));
  const Scene* const scene = preview != nullptr && preview->scene ? &*preview->scene : nullptr;
  // Pictures are kept by their place in the list, so that a long one takes no more memory than a short one.
  constexpr int most_kept = 120;
  const Card card{fmt::format("entry {}", index % most_kept), name,
                  preview == nullptr || preview->remark.empty() ? name : name + "\n" + preview->remark};
  ImGui::BeginGroup();
  ImGui::PushID(index);
  const bool is_clicked = draw_card_picture(thumbnails, card, scene, width);
  ImGui::BeginDisabled(preview != nullptr && scene == nullptr);
  text(end_within(name, width));
  ImGui::EndDisabled();
  ImGui::PopID();
  ImGui::EndGroup();
  return is_clicked;
}

}  // namespace

void draw_open_path(Session& session, Commands& commands) {
  begin_dialog(session, "Open", {em(34), 0});
  note(
      "Type the path of a scene, screenshot, location, palette or folder, and press Enter. You can also drop a file on "
      "the window, or install zenity to browse for one.");
  if (ImGui::IsWindowAppearing()) ImGui::SetKeyboardFocusHere();
  ImGui::SetNextItemWidth(-FLT_MIN);
  if (const auto path = text_field("##path", "")) {
    session.dialog = Dialog::none;
    commands.open_path(typed_path(trim(*path)));
  }
  ImGui::End();
}

void draw_entries(Session& session, Commands& commands, Thumbnails& thumbnails, Browser& browser) {
  begin_side_dialog(session, "Choose an entry");
  ImGui::BeginDisabled(!browser.can_go_back());
  if (button("Folder", 0)) browser.go_back();
  tip("Back to the folder's files");
  ImGui::EndDisabled();
  ImGui::SameLine();
  text(end_within(browser.title(), ImGui::GetContentRegionAvail().x));
  ImGui::BeginChild(browser.can_go_back() ? "entries of a folder's file" : "entries");
  const CardGrid grid(7.5F);
  const auto count = static_cast<int>(browser.items().size());
  std::optional<int> chosen;
  ImGuiListClipper clipper;
  clipper.Begin((count + grid.across() - 1) / grid.across());
  while (clipper.Step()) {
    for (int i = clipper.DisplayStart * grid.across(); i < std::min(count, clipper.DisplayEnd * grid.across()); ++i) {
      if (i % grid.across() != 0) ImGui::SameLine();
      if (draw_entry(thumbnails, browser, i, grid.width())) chosen = i;
    }
  }
  ImGui::EndChild();
  ImGui::End();
  if (chosen) commands.open_entry(*chosen);
}

}  // namespace escapade::ui
