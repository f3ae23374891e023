// Presets and bookmarks.
#pragma once

#include "app/explorer/control/commands.h"
#include "app/explorer/control/session.h"
#include "app/explorer/services/bookmarks.h"
#include "app/explorer/services/thumbnails.h"

namespace escapade::ui {

void draw_gallery(Session& session, Commands& commands, Thumbnails& thumbnails, Bookmarks& bookmarks,
                  const std::vector<Bookmark>& screenshots);

}  // namespace escapade::ui
