// Asks for the path of a file, and for one of its entries.
#pragma once

#include "app/explorer/control/commands.h"
#include "app/explorer/control/session.h"
#include "app/explorer/services/browser.h"
#include "app/explorer/services/thumbnails.h"

namespace escapade::ui {

void draw_open_path(Session& session, Commands& commands);
void draw_entries(Session& session, Commands& commands, Thumbnails& thumbnails, Browser& browser);

}  // namespace escapade::ui
