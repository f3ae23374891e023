// The list of controls.
#pragma once

#include "app/explorer/control/session.h"

namespace escapade::ui {

void draw_help(Session& session);

}  // namespace escapade::ui
