// Quality, memory and the size of text.
#pragma once

#include "app/explorer/panels/widgets.h"
#include "render/reference/reference_cache.h"

namespace escapade::ui {

void draw_settings(Session& session, Commands& commands, ReferenceCache& references);

}  // namespace escapade::ui
