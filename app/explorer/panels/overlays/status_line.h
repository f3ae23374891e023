// The line along the bottom of the window.
#pragma once

#include "app/explorer/control/session.h"
#include "app/explorer/display/canvas.h"

namespace escapade::ui {

void draw_status_line(const Session& session, const Canvas& canvas, Seconds frame_time);

}  // namespace escapade::ui
