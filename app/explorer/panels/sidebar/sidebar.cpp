#include "app/explorer/panels/sidebar/sidebar.h"

#include "app/explorer/panels/sidebar/pages.h"
#include "render/scene/formula/powers.h"

namespace escapade::ui {
namespace {

void draw_subject(const Session& session, Commands& commands) {
  const Scene& scene = session.controller.scene();
  const float width = share_of_row(2);
  for (const SetKind set : {SetKind::julia, SetKind::mandelbrot}) {
    if (set == SetKind::mandelbrot) ImGui::SameLine();
    const bool is_shown = scene.set == set;
    if (button(set == SetKind::julia ? "Julia" : "Mandelbrot", width, chosen_if(is_shown)) && !is_shown)
      commands.perform(Action::swap);
    tip(Action::swap);
  }
  if (button((end_within(written_out(scene.formula), em(16)) + "###Formula").c_str(), -FLT_MIN))
    commands.perform(Action::formulas);
  Gui::name_item("Formula");
  tip("The formula: " + title_of(scene.formula) + ". Click to choose or type another.",
      shortcut_text(Action::formulas));
}

void draw_tabs(Session& session) {
  struct Tab {
    Page page;
    const char* title;
    const char* help;
  };
  constexpr std::array tabs{Tab{Page::explore, "Explore", "The map of c, and the iteration limit"},
                            Tab{Page::place, "Place", "The exact view, and how c moves"},
                            Tab{Page::look, "Look", "Ready-made looks, the palette, layers and light"},
                            Tab{Page::studio, "Studio", "Minibrots, Julia morphing, endless zooms and films"},
                            Tab{Page::lesson, "Lesson", "Axes, periods, orbits and a caption"},
                            Tab{Page::exporting, "Export", "Posters, videos and locations"}};
  constexpr int across = 3;
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, 0});
  const float width = share_of_row(across);
  for (const Tab& tab : tabs) {
    if (static_cast<int>(tab.page) % across != 0) ImGui::SameLine();
    const bool is_open = session.page() == tab.page;
    ImGui::PushStyleColor(ImGuiCol_Button, is_open ? ImGui::GetStyleColorVec4(ImGuiCol_FrameBgHovered) : ImVec4{});
    ImGui::PushStyleColor(ImGuiCol_Text, ImGui::GetStyleColorVec4(is_open ? ImGuiCol_CheckMark : ImGuiCol_Text));
    if (button(tab.title, width)) session.turn_to(tab.page);
    ImGui::PopStyleColor(2);
    tip(tab.help);
  }
  ImGui::PopStyleVar();
  ImGui::Spacing();
  ImGui::Separator();
}

}  // namespace

void Sidebar::draw(Session& session, Commands& commands, const InsetPicture& picture) {
  begin_dock("sidebar", {0, 0}, {dock_width(), ImGui::GetIO().DisplaySize.y - status_height()});
  draw_subject(session, commands);
  draw_tabs(session);
  ImGui::PushID(static_cast<int>(session.page()));
  ImGui::BeginChild("page");
  switch (session.page()) {
    case Page::explore: draw_explore_page(session, commands, inset_, picture); break;
    case Page::place: draw_place_page(session, commands); break;
    case Page::look: look_page_.draw(session, commands); break;
    case Page::studio: draw_studio_page(session, commands, picture); break;
    case Page::lesson: draw_lesson_page(session, commands, exporter_); break;
    case Page::exporting: draw_export_page(session, commands, exporter_, bookmarks_); break;
  }
  ImGui::EndChild();
  ImGui::PopID();
  ImGui::End();
}

}  // namespace escapade::ui
