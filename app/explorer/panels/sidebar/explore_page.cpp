// The first minute: the map, c, and the limit.
#include "app/explorer/panels/sidebar/pages.h"

namespace escapade::ui {
namespace {

void draw_iterations(Session& session, Commands& commands) {
  label("Iterations");
  ImGui::SetNextItemWidth(-em(3.4F));
  scene_field(session, commands, "#Iterations", Field::iterations,
              "How long a point is followed before it counts as inside", "PgUp and PgDn");
  ImGui::SameLine();
  Scene scene = session.controller.scene();
  if (button("Auto", -FLT_MIN, chosen_if(!scene.iterations))) {
    scene.iterations = scene.iterations ? std::nullopt : std::optional(session.status().limit);
    session.controller.edit(scene);
  }
  tip("Follow what the picture needs");
}

}  // namespace

void draw_explore_page(Session& session, Commands& commands, Inset& inset, const InsetPicture& picture) {
  inset.draw(session, picture);
  ImGui::Spacing();
  constexpr const char* by_mouse = "Right drag on the picture moves c";
  scene_field(session, commands, "c real", Field::c_re, "The constant that shapes the Julia set", by_mouse);
  scene_field(session, commands, "c imag", Field::c_im, "The constant that shapes the Julia set", by_mouse);
  draw_iterations(session, commands);
  ImGui::Spacing();
  const bool is_playing = session.controller.is_playing();
  button_row(commands, {{"Animate c", Action::play, true, is_playing}, {"Dive to 0", Action::dive}});
  button_row(commands, {{"Bookmark", Action::bookmark}, {"Open…", Action::open}});
  button_row(commands, {{"Copy", Action::copy}, {"Paste", Action::paste}});
}

}  // namespace escapade::ui
