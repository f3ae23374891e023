// The row of icons over the picture.
#pragma once

#include "app/explorer/control/commands.h"
#include "app/explorer/control/session.h"

namespace escapade::ui {

void draw_toolbar(const Session& session, Commands& commands);

}  // namespace escapade::ui
