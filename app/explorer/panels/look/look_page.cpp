#include "app/explorer/panels/look/look_page.h"

#include "app/explorer/panels/number_field.h"
#include "app/explorer/panels/widgets.h"
#include "render/scene/errors.h"

namespace escapade::ui {
namespace {

void draw_placement(Session& session, Look& look) {
  look_slider("Density", look, &Look::density, {0.1, 50, "%.2f", Taper::logarithmic});
  look_slider("Offset", look, &Look::offset, {0, 1, "%.3f"});
  checkbox("Flow", session.flows_colours, "Keep the colours moving");
  ImGui::SameLine(em(5.4F));
  ImGui::SetNextItemWidth(share_of_row(2));
  slider("#Flow time", session.settings.cycle_seconds, Settings().cycle_seconds, {1, 120, "%.0f s", Taper::logarithmic},
         "The time that they take for one turn of the palette");
  ImGui::SameLine();
  bool is_locked = look.levels.has_value();
  if (checkbox("Lock", is_locked, binding_of(Action::lock_colours).description, shortcut_text(Action::lock_colours)))
    look.levels = is_locked ? std::optional(session.status().levels) : std::nullopt;
}

void draw_palette_tab(Look& look, Session& session, Commands& commands, Shelf<Palette>& palettes) {
  draw_swatches(look, commands, palettes);
  ImGui::BeginDisabled(look.is_two_tone());
  if (draw_gradient_editor(look.palette)) look.palette.name = "custom";
  draw_placement(session, look);
  ImGui::EndDisabled();
  label("Beneath");
  colour_button("Inside", look.inside, "The colour of the set itself, and of lines");
  ImGui::SameLine();
  text("In");
  ImGui::SameLine(em(11));
  colour_button("Outside", look.outside, "The colour outside the set, where no layer covers it");
  ImGui::SameLine();
  text("Out");

  heading("Finish");
  look_slider("Exposure", look, &Look::exposure, {-2, 2, "%+.2f"});
  look_slider("Contrast", look, &Look::contrast, {0.5, 2, "%.2f", Taper::logarithmic});
  look_slider("Saturation", look, &Look::saturation, {0, 2, "%.2f"});
  look_slider("Shoulder", look, &Look::shoulder, {0, 1, "%.2f"});
  look_slider("Filter", look, &Look::filter, {0, 3, "%.2f"});
}

}  // namespace

void LookPage::draw_tab_row() {
  constexpr std::array titles{"Looks", "Palette", "Layers", "Light"};
  constexpr std::array helps{"Ready-made looks, on this view", "The palette, and exposure and contrast",
                             "What decides each colour, layer on layer",
                             "Lamps on the slopes, and lines along filaments"};
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {em(0.15F), ImGui::GetStyle().ItemSpacing.y});
  const float width = share_of_row(titles.size());
  for (std::size_t i = 0; i < titles.size(); ++i) {
    if (i > 0) ImGui::SameLine();
    if (button(titles[i], width, chosen_if(tab_ == static_cast<Tab>(i)))) tab_ = static_cast<Tab>(i);
    tip(helps[i]);
  }
  ImGui::PopStyleVar();
}

void LookPage::draw(Session& session, Commands& commands) {
  draw_tab_row();
  const Look before = session.controller.scene().look;
  Look look = before;
  ImGui::PushID(static_cast<int>(tab_));
  switch (tab_) {
    case Tab::looks: picker_.draw(look, session, commands, services_.looks, services_.thumbnails); break;
    case Tab::palette: draw_palette_tab(look, session, commands, services_.palettes); break;
    case Tab::layers: layers_.draw(look, session, commands); break;
    case Tab::light: light_.draw(look); break;
  }
  ImGui::PopID();
  if (look == before) return;
  commands.attempt([&] {
    validate(look);
    session.controller.edit_look(look);
  });
}

}  // namespace escapade::ui
