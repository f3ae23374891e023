#include <fmt/format.h>

#include "app/explorer/panels/card_grid.h"
#include "app/explorer/panels/look/parts.h"
#include "render/io/native/library.h"
#include "render/scene/look/blending.h"

namespace escapade::ui {
namespace {

constexpr int cards_across = 3;
constexpr std::uint32_t variations = 17;

}  // namespace

bool LookPicker::draw_card(const std::string& key, const std::string& name, const Look& offered, const Look& present,
                           Thumbnails& thumbnails) {
  if (cards_++ % cards_across != 0) ImGui::SameLine();
  Scene scene = place_;
  put_on(scene.look, offered);
  ImGui::PushID(key.c_str());
  const bool is_clicked =
      draw_card_picture(thumbnails, {key, name, name, chosen_if(is_same(offered, present))}, &scene, card_width_);
  ImGui::PopID();
  return is_clicked;
}

void LookPicker::draw_shelf(Look& look, Commands& commands, Shelf<Look>& looks, Thumbnails& thumbnails) {
  std::optional<std::filesystem::path> unwanted;
  for (const ShelfEntry<Look>& kept : looks.all()) {
    if (draw_card(kept.path.string(), kept.path.stem().string() + " (your own; a right click removes it)", kept.item,
                  look, thumbnails))
      put_on(look, kept.item);
    if (ImGui::IsItemClicked(ImGuiMouseButton_Right)) unwanted = kept.path;
  }
  if (unwanted) commands.attempt([&] { looks.remove(*unwanted); });
  for (const NamedLook& named : built_in_looks()) {
    if (draw_card("look " + named.name, named.name, named.look, look, thumbnails)) put_on(look, named.look);
  }
}

void LookPicker::draw_variations(Look& look, Thumbnails& thumbnails) {
  const Look origin = varied_.value_or(look);
  for (std::uint32_t i = 0; i <= variations; ++i) {
    const Look offered = i == 0 ? origin : varied(origin, seed_ * variations + i);
    const std::string name = i == 0 ? "As it was" : fmt::format("Variation {}", i);
    if (draw_card(name, name, offered, look, thumbnails)) put_on(look, offered);
  }
}

void LookPicker::draw(Look& look, const Session& session, Commands& commands, Shelf<Look>& looks,
                      Thumbnails& thumbnails) {
  if (!session.is_animating() && !session.controller.is_dragging()) place_ = session.controller.scene();

  const float width = share_of_row(3);
  if (button("Vary this", width)) {
    varied_ = look;
    ++seed_;
  }
  tip("Offer near neighbours of the present look. Again gives others.");
  ImGui::SameLine();
  if (varied_) {
    if (button("All looks", width)) varied_.reset();
    tip("Back to the ready-made looks and your own");
  } else {
    action_button(commands, "Copy look", Action::copy_look, width);
  }
  ImGui::SameLine();
  ImGui::BeginDisabled(looks.knows(look));
  if (button("Keep", width)) commands.attempt([&] { looks.keep(look); });
  tip("Save the present look among your own");
  ImGui::EndDisabled();

  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {em(0.2F), em(0.2F)});
  ImGui::BeginChild(varied_ ? "variations" : "looks");
  cards_ = 0;
  card_width_ = std::max(share_of_row(cards_across), 1.0F);
  varied_ ? draw_variations(look, thumbnails) : draw_shelf(look, commands, looks, thumbnails);
  ImGui::EndChild();
  ImGui::PopStyleVar();
}

}  // namespace escapade::ui
