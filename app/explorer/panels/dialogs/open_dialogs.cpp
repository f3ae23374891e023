#include <fmt/format.h>

#include "app/explorer/panels/dialogs/open_dialogs.h"
#include "app/explorer/panels/widgets.h"
#include "render/io/text/text.h"
#include "render/platform/folders.h"

namespace escapade::ui {

void draw_open_path(Session& session, Commands& commands) {
  begin_dialog(session, "Open", {em(34), 0});
  note(
      "Type the path of a scene, screenshot, location or palette, and press Enter. You can also drop a file on the "
      "window, or install zenity to browse for one.");
  if (ImGui::IsWindowAppearing()) ImGui::SetKeyboardFocusHere();
  ImGui::SetNextItemWidth(-FLT_MIN);
  if (const auto path = text_field("##path", "")) {
    session.dialog = Dialog::none;
    commands.open_path(typed_path(trim(*path)));
  }
  ImGui::End();
}

void draw_entries(Session& session, Commands& commands, const std::vector<std::string>& names) {
  begin_dialog(session, "Choose an entry", {em(20), em(26)});
  note("The list stays open, so that you can try several.");
  ImGui::BeginChild("entries");
  std::optional<int> chosen;
  ImGuiListClipper clipper;
  clipper.Begin(static_cast<int>(names.size()));
  while (clipper.Step()) {
    for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; ++i) {
      if (ImGui::Selectable(fmt::format("##{}", i).c_str())) chosen = i;
      ImGui::SameLine(em(0.3F));
      text(names[static_cast<std::size_t>(i)]);
    }
  }
  ImGui::EndChild();
  ImGui::End();
  if (chosen) commands.open_entry(*chosen);
}

}  // namespace escapade::ui
