// The tools that make a picture or a film out of a place.
#include <fmt/format.h>

#include "app/explorer/panels/sidebar/pages.h"

namespace escapade::ui {
namespace {

constexpr int recipe_steps = 4;

void draw_picture_so_far(Session& session, const InsetPicture& picture) {
  ImGui::BeginChild("so far", {0, inset_extent().y}, false,
                    ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse);
  if (inset_request(session)) {
    const ImVec2 corner = draw_inset_picture(picture);
    const ImVec2 extent = inset_extent();
    ImDrawList& list = *ImGui::GetWindowDrawList();
    draw_caption(list, {corner.x + em(0.5F), corner.y + em(0.3F)}, {0, 0}, "So far");
    if (const std::optional<ScreenOffset> cursor = session.morph_cursor()) {
      draw_marker(list, {corner.x + extent.x / 2 + extent.y * static_cast<float>(cursor->re),
                         corner.y + extent.y * static_cast<float>(0.5 - cursor->im)});
    }
  } else {
    note(
        "Halfway down to a minibrot, the pattern around it appears again, doubled.\n\n"
        "In a zoomed view of the Mandelbrot set, press Morph. The picture then shows the doubling round the cursor, "
        "and a click keeps it. "
        "Step by step, that builds trees, chains and spirals.");
  }
  ImGui::EndChild();
}

/// One mark for each step, which fills in when its real place is found, and a line on the last.
void draw_trail(const MorphStudio* studio) {
  const std::vector<MorphStudio::Step> none;
  const std::vector<MorphStudio::Step>& steps = studio != nullptr ? studio->steps() : none;
  const auto describe = [](const MorphStudio::Step& step) {
    return step.found ? fmt::format("period {}, zoom {}", step.found->minibrot.period, short_zoom(step.found->view))
                      : "finding its place…";
  };
  const float side =
      std::min(em(1.5F), ImGui::GetContentRegionAvail().x / static_cast<float>(std::max<std::size_t>(steps.size(), 1)));
  ImDrawList& list = *ImGui::GetWindowDrawList();
  for (std::size_t i = 0; i < steps.size(); ++i) {
    const std::string number = std::to_string(i + 1);
    ImGui::InvisibleButton(number.c_str(), {side, em(1.3F)});
    tip(fmt::format("Step {}: {}", number, describe(steps[i])));
    const ImVec2 centre{ImGui::GetItemRectMin().x + side / 2, ImGui::GetItemRectMin().y + em(0.65F)};
    list.AddCircleFilled(centre, 0.44F * side,
                         ImGui::GetColorU32(steps[i].found ? ImGuiCol_ButtonActive : ImGuiCol_FrameBgActive));
    const ImVec2 size = ImGui::CalcTextSize(number.c_str());
    if (size.x < 0.9F * side)
      list.AddText({std::round(centre.x - size.x / 2), std::round(centre.y - size.y / 2)}, IM_COL32_WHITE,
                   number.c_str());
    ImGui::SameLine(0, 0);
  }
  ImGui::Dummy({0, em(1.3F)});
  ImGui::TextDisabled(
      "%s", steps.empty() ? "No steps yet" : fmt::format("Step {}: {}", steps.size(), describe(steps.back())).c_str());
}

void draw_recipes(Session& session, Commands& commands) {
  label("Repeat");
  const float width = share_of_row(morph_recipes.size());
  for (const MorphRecipe& recipe : morph_recipes) {
    if (&recipe != morph_recipes.data()) ImGui::SameLine();
    if (button(recipe.name, width)) commands.attempt([&] { session.start_morphing().follow(recipe, recipe_steps); });
    tip(fmt::format("{}. It adds {} steps; press it again for more.", recipe.help, recipe_steps));
  }
}

void draw_morphing(Session& session, Commands& commands) {
  MorphStudio* const studio = session.morphing();
  const bool has_steps = studio != nullptr && !studio->steps().empty();
  const bool has_arrived = session.morph_minibrot() != nullptr;
  draw_trail(has_arrived && session.morph ? &*session.morph : studio);
  button_row(commands, {{"Morph", Action::morph, true, studio != nullptr},
                        {"Undo step", Action::drop_morph_step, has_steps},
                        {has_arrived ? "Go deeper" : "Fly there", Action::fly_to_morph, has_steps || has_arrived,
                         session.morph_state == Morphing::leaving}});
  draw_recipes(session, commands);
  ImGui::BeginDisabled(studio == nullptr);
  double reach = studio != nullptr ? studio->reach() : 1;
  if (slider("Reach", reach, 1, reach_range, "How much of the picture the next step takes in",
             "The wheel, over the picture") &&
      studio != nullptr)
    studio->set_reach(reach);
  ImGui::EndDisabled();
}

/// A button, and beside it the number that it goes by.
void begin_tool_row(Commands& commands, const char* words, Action action, bool is_on) {
  action_button(commands, words, action, share_of_row(2), chosen_if(is_on));
  second_half();
}

}  // namespace

void draw_studio_page(Session& session, Commands& commands, const InsetPicture& picture) {
  Settings& settings = session.settings;
  const bool has_minibrots = session.controller.scene().set == SetKind::mandelbrot;
  draw_picture_so_far(session, picture);
  ImGui::BeginDisabled(!has_minibrots);
  draw_morphing(session, commands);
  ImGui::Separator();
  begin_tool_row(commands, "Find a minibrot", Action::minibrot, false);
  double percent = 100 * settings.minibrot_share;
  if (slider("#Fly", percent, 100, {0, 100, "%.0f%% of the way"},
             "How far to zoom towards the minibrot. Halfway, the pattern around it doubles."))
    settings.minibrot_share = percent / 100;
  ImGui::EndDisabled();
  begin_tool_row(commands, "Endless zoom", Action::endless_zoom, session.controller.is_zooming_for_ever());
  slider("#Endless speed", settings.endless_speed, 1, {0.05, 20, "at speed %.2g", Taper::logarithmic},
         "Of an endless zoom, in doublings a second");
  button_row(commands,
             {{"Add a key frame", Action::add_key}, {"Timeline", Action::timeline, true, session.shows_timeline}});
}

}  // namespace escapade::ui
