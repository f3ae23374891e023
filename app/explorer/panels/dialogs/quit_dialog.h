// Asks what to do about unfinished exports.
#pragma once

#include "app/explorer/control/session.h"
#include "app/explorer/services/jobs.h"

namespace escapade::ui {

void draw_quit(Session& session, Jobs& jobs);

}  // namespace escapade::ui
