#include <fmt/format.h>

#include "app/explorer/control/key_edits.h"
#include "app/explorer/panels/card_grid.h"
#include "app/explorer/panels/overlays/inset.h"
#include "app/explorer/panels/overlays/key_strip.h"
#include "app/explorer/panels/widgets.h"
#include "render/io/native/scene_file.h"
#include "render/io/text/numbers.h"

namespace escapade::ui {
namespace {

using Change = std::function<void(Storyboard&)>;

void start_preview(Session& session) {
  FilmSpec spec{.frames_per_second = 240};
  spec.set_keys(session.keys);
  spec.frames_per_second = std::min(spec.frames_per_second, 5e5 / spec.seconds);
  const auto film = std::make_shared<const Film>(spec);
  session.controller.preview(
      [film](double share) { return film->scene(static_cast<int>(std::lround(share * (film->frames() - 1)))); },
      Seconds(spec.seconds));
}

/// Gives the change that the user asks for, if any.
Change draw_key(Session& session, Thumbnails& thumbnails, std::size_t index) {
  const Key& key = session.keys[index];
  const float width = em(8.6F);
  const float small = em(1.3F);
  const bool is_shown = key.scene == session.controller.scene();
  Change change;
  ImGui::BeginGroup();
  // Only a card in view needs its picture, and there may be hundreds.
  const Card card{ImGui::IsRectVisible({width, width}) ? write_scene(key.scene) : "", fmt::format("key {}", index + 1),
                  "Click to go there. A right click puts the present view in its place.", chosen_if(is_shown)};
  if (draw_card_picture(thumbnails, card, key.scene, width)) session.visit(key.scene);
  if (ImGui::IsItemClicked(ImGuiMouseButton_Right))
    change = [index, scene = session.controller.scene()](Storyboard& keys) { keys[index].scene = scene; };
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {em(0.15F), em(0.2F)});
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {em(0.25F), em(0.2F)});
  ImGui::SetNextItemWidth(width - 3 * (small + em(0.15F)));
  if (const auto typed = text_field("##time", fmt::format("{} s", key.time))) {
    change = [index, text = typed->substr(0, typed->find('s'))](Storyboard& keys) {
      set_key_time(keys, index, parse_real(text, "the time"));
    };
  }
  Gui::name_item(card.name + " time");
  tip("When the film gets here. Later key frames move along with it.");
  const auto tool = [&](const char* sign, const char* help, bool is_enabled, Change wanted) {
    ImGui::SameLine();
    ImGui::BeginDisabled(!is_enabled);
    if (button(sign, small)) change = std::move(wanted);
    ImGui::EndDisabled();
    Gui::name_item(card.name + " " + sign);
    tip(help);
  };
  tool("<", "Earlier", index > 0, [index](Storyboard& keys) { swap_keys(keys, index - 1); });
  tool(">", "Later", index + 1 < session.keys.size(), [index](Storyboard& keys) { swap_keys(keys, index); });
  tool("×", "Remove", true, [index](Storyboard& keys) { remove_key(keys, index); });
  ImGui::PopStyleVar(2);
  ImGui::EndGroup();
  return change;
}

void draw_keys(Session& session, Commands& commands, Thumbnails& thumbnails) {
  ImGui::BeginChild("keys", {0, 0}, false, ImGuiWindowFlags_HorizontalScrollbar);
  Change change;
  for (std::size_t index = 0; index < session.keys.size(); ++index) {
    ImGui::PushID(static_cast<int>(index));
    if (Change asked = draw_key(session, thumbnails, index)) change = std::move(asked);
    ImGui::PopID();
    ImGui::SameLine();
  }
  if (session.keys.size() < 2) note("Go to the next view, or change c or the colours, and press K.");
  // A new one comes into view.
  const ImGuiID shown = ImGui::GetID("count");
  if (std::exchange(*ImGui::GetStateStorage()->GetIntRef(shown), static_cast<int>(session.keys.size())) <
      std::ssize(session.keys))
    ImGui::SetScrollHereX(1);
  ImGui::EndChild();
  if (change) commands.attempt([&] { change(session.keys); });
}

}  // namespace

void draw_key_strip(Session& session, Commands& commands, Thumbnails& thumbnails, Exporter& exporter,
                    ExportDialog& export_dialog) {
  const ImVec2 screen = ImGui::GetIO().DisplaySize;
  const float left = dock_width() + margin();
  const float right = screen.x - margin() - (Inset::size(session).empty() ? 0 : Inset::width() + margin());
  ImGui::SetNextWindowPos({left, std::round(screen.y - status_height() - margin())}, ImGuiCond_Always, {0, 1});
  ImGui::SetNextWindowSize({std::max(right - left, em(10)), em(11.4F)});
  ImGui::Begin("strip", nullptr, fixed_window | ImGuiWindowFlags_NoScrollbar);
  action_button(commands, "Add view", Action::add_key, 0);
  ImGui::SameLine();
  ImGui::BeginDisabled(session.keys.size() < 2);
  const bool is_playing = session.controller.is_travelling();
  if (button(is_playing ? "Stop###preview" : "Preview###preview", em(4.2F)))
    commands.attempt([&] { is_playing ? session.controller.halt() : start_preview(session); });
  ImGui::SameLine();
  if (button("Video…", 0)) export_dialog.open_for_keys(session);
  ImGui::EndDisabled();
  ImGui::SameLine();
  if (button("Save", 0)) commands.attempt([&] { exporter.key_frames("film", session.keys); });
  tip("As a file that opens here again, and that 'escapade video' renders");
  ImGui::SameLine();
  if (button("Clear", 0)) commands.attempt([&] { commands.replace_keys({}); });
  ImGui::SameLine();
  if (button("Hide##strip", 0)) session.shows_keys = false;
  draw_keys(session, commands, thumbnails);
  ImGui::End();
}

}  // namespace escapade::ui
