#include "app/explorer/panels/panels.h"
#include "app/explorer/panels/widgets.h"

namespace escapade::ui {
namespace {

struct Entry {
  const char* words;
  Action action;
  bool enabled = true;
  bool chosen = false;
};

void button_row(Workspace& space, std::initializer_list<Entry> entries) {
  const float width = share_of_row(static_cast<int>(entries.size()));
  for (const Entry& entry : entries) {
    if (&entry != entries.begin()) ImGui::SameLine();
    ImGui::BeginDisabled(!entry.enabled);
    action_button(space, entry.words, entry.action, width, chosen_if(entry.chosen));
    ImGui::EndDisabled();
  }
}

}  // namespace

void draw_explore_section(Workspace& space) {
  Controller& controller = space.controller;
  Settings& settings = space.settings;
  button_row(space, {{"Gallery", Action::gallery}, {"Bookmark", Action::bookmark}});
  button_row(space, {{"Undo", Action::undo, controller.can_undo()},
                     {"Redo", Action::redo, controller.can_redo()},
                     {"Orbit", Action::orbit, true, space.shows_orbit}});
  button_row(
      space,
      {{"Open", Action::open}, {"Export", Action::export_picture}, {"Copy", Action::copy}, {"Paste", Action::paste}});
  ImGui::Separator();
  if (controller.scene().set == SetKind::mandelbrot) {
    button_row(space, {{"Find a minibrot", Action::minibrot}, {"Un-skew", Action::unskew}});
    double percent = 100 * settings.minibrot_share;
    if (slider("Fly", percent, {0, 100, "%.0f%% of the way"},
               "How far to zoom towards the minibrot. Halfway, the pattern around it doubles."))
      settings.minibrot_share = percent / 100;
    return;
  }
  button_row(space, {{controller.is_playing() ? "Pause###play" : "Animate c###play", Action::play, true,
                      controller.is_playing()},
                     {"Dive to 0", Action::dive}});
  bool changed =
      combo("Path", settings.path, std::array{"Circle about 0", "Edge of the main body"}, "The way that c travels");
  changed = slider("One turn", settings.path_seconds, {5, 3600, "%.0f s", Taper::logarithmic},
                   "The time that c takes to come round") ||
            changed;
  if (changed && controller.is_playing()) controller.play(settings.path, 1 / settings.path_seconds);
  checkbox("Follow the structure as c moves", settings.follow_c,
           "Move a zoomed view along, so that its spirals change in place instead of sweeping away");
}

}  // namespace escapade::ui
