// Notices, and the progress of jobs.
#pragma once

#include "app/explorer/services/jobs.h"

namespace escapade::ui {

void draw_messages(Notices& notices, Jobs& jobs);

}  // namespace escapade::ui
