// The key frames of a film.
#pragma once

#include "app/explorer/control/commands.h"
#include "app/explorer/control/session.h"
#include "app/explorer/panels/dialogs/export_dialog.h"
#include "app/explorer/services/exporter.h"
#include "app/explorer/services/thumbnails.h"

namespace escapade::ui {

void draw_key_strip(Session& session, Commands& commands, Thumbnails& thumbnails, Exporter& exporter,
                    ExportDialog& export_dialog);

}  // namespace escapade::ui
