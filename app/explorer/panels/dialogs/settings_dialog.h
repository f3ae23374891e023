// Quality, memory and the size of text.
#pragma once

#include "app/explorer/panels/widgets.h"

namespace escapade::ui {

void draw_settings(Session& session, Commands& commands);

}  // namespace escapade::ui
