// What a teacher lays over the picture.
#include "app/explorer/panels/sidebar/pages.h"
#include "render/scene/famous.h"

namespace escapade::ui {
namespace {

void draw_famous_values(Session& session) {
  const Scene& scene = session.controller.scene();
  const auto* const current = std::ranges::find(famous_values, scene.c, &FamousC::c);
  const bool is_famous = current != famous_values.end() && scene.formula.is_quadratic();
  label("Famous c");
  if (!ImGui::BeginCombo("##famous", is_famous ? current->title : "Choose…", ImGuiComboFlags_HeightLarge)) {
    Gui::name_item("Famous c");
    tip("Julia sets of z² + c that have names");
    return;
  }
  for (const FamousC& famous : famous_values) {
    if (ImGui::Selectable(famous.title, is_famous && &famous == current)) {
      session.controller.choose_formula({});
      session.controller.set_c(famous.c(), CChange::jump);
    }
    Gui::name_item(famous.title);
  }
  ImGui::EndCombo();
}

void draw_orbit_choice(const Overlays& overlays, Commands& commands) {
  button_row(commands, {{"Cursor", Action::orbit, true, overlays.orbit == OrbitOf::cursor},
                        {"A pin", Action::pin_orbit, true, overlays.is_pinned()},
                        {"c", Action::orbit_of_c, true, overlays.orbit == OrbitOf::c}});
  button_row(commands,
             {{"Step back", Action::step_back, overlays.last_step.has_value()}, {"Step on", Action::step_on}});
}

}  // namespace

void draw_lesson_page(Session& session, Commands& commands, Exporter& exporter) {
  Overlays& overlays = session.overlays;
  draw_famous_values(session);
  button_row(commands, {{"Axes and grid", Action::grid, true, overlays.has_grid},
                        {"Periods", Action::periods, true, overlays.has_periods}});
  heading("The orbit of");
  draw_orbit_choice(overlays, commands);
  heading("For the class");
  text_row("Caption", overlays.caption, "Shown over the picture");
  checkbox("Overlays in screenshots", session.settings.overlays_in_screenshots,
           "Save all that shows beside the sidebar: both sets, the grid, the ring of c, the orbit and the caption");
  if (button("Save the lesson", -FLT_MIN))
    commands.attempt([&] {
      exporter.document("lesson-" + time_stamp() + ".escapade",
                        {.scene = session.controller.scene(), .lesson = session.lesson()});
    });
  tip("A scene file that opens with these panes, overlays and caption");
}

}  // namespace escapade::ui
