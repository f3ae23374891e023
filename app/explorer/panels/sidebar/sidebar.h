// The panel down the left side.
#pragma once

#include "app/explorer/control/commands.h"
#include "app/explorer/control/session.h"
#include "app/explorer/services/palette_library.h"

namespace escapade::ui {

void draw_sidebar(Session& session, Commands& commands, PaletteLibrary& palettes);

}  // namespace escapade::ui
