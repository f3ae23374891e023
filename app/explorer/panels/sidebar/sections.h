// The parts of the sidebar.
#pragma once

#include "app/explorer/control/commands.h"
#include "app/explorer/control/session.h"
#include "app/explorer/services/palette_library.h"

namespace escapade::ui {

void draw_essentials(Session& session, Commands& commands, PaletteLibrary& palettes);
void draw_swatches(Session& session, Commands& commands, PaletteLibrary& palettes);
void draw_colour_section(Session& session);
void draw_position_section(Session& session, Commands& commands);
void draw_explore_section(Session& session, Commands& commands);
bool draw_circle_radius(Session& session);
void draw_teach_section(Session& session, Commands& commands);
void draw_settings_section(Session& session, Commands& commands);
void draw_gradient_editor(Look& look);

}  // namespace escapade::ui
