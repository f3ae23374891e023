#include "app/explorer/panels/sidebar/sections.h"
#include "app/explorer/panels/widgets.h"
#include "render/scene/famous.h"

namespace escapade::ui {
namespace {

void draw_famous_values(Session& session) {
  const Scene& scene = session.controller.scene();
  const auto* const current = std::ranges::find(famous_values, scene.c, &FamousC::c);
  const bool is_famous = current != famous_values.end() && scene.formula.is_quadratic();
  label("Famous c");
  const bool is_open =
      ImGui::BeginCombo("##famous", is_famous ? current->title : "Choose…", ImGuiComboFlags_HeightLarge);
  if (!is_open) {
    Gui::name_item("Famous c");
    tip("Julia sets of z² + c that have names");
    return;
  }
  for (const FamousC& famous : famous_values) {
    if (ImGui::Selectable(famous.title, is_famous && &famous == current)) {
      if (!scene.formula.is_quadratic()) session.controller.choose_formula({});
      session.controller.set_c(famous.c(), CChange::jump);
    }
    Gui::name_item(famous.title);
  }
  ImGui::EndCombo();
}

}  // namespace

void draw_teach_section(Session& session, Commands& commands) {
  const bool is_pinned = session.pinned_orbit.has_value();
  button_row(commands, {{"Side by side", Action::side_by_side, true, session.settings.side_by_side},
                        {"Axes and grid", Action::grid, true, session.shows_grid}});
  draw_famous_values(session);
  button_row(commands, {{"Orbit", Action::orbit, true, session.shows_orbit},
                        {"Pin", Action::pin_orbit, true, is_pinned},
                        {"Back##orbit", Action::step_back, is_pinned},
                        {"Step", Action::step_on}});
  checkbox("Overlays in screenshots", session.settings.overlays_in_screenshots,
           "Save all that shows beside the sidebar: both sets, the grid, the ring of c and the orbit");
}

}  // namespace escapade::ui
