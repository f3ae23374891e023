// The panel down the left side: the set and the formula, and under them one page for each task.
#pragma once

#include "app/explorer/panels/sidebar/inset.h"
#include "app/explorer/services/exporter.h"
#include "app/explorer/services/palette_library.h"

namespace escapade::ui {

class Sidebar {
 public:
  Sidebar(PaletteLibrary& palettes, Exporter& exporter, Bookmarks& bookmarks)
      : palettes_(palettes), exporter_(exporter), bookmarks_(bookmarks) {}

  void draw(Session& session, Commands& commands, const InsetPicture& picture);

 private:
  PaletteLibrary& palettes_;
  Exporter& exporter_;
  Bookmarks& bookmarks_;
  Inset inset_;
};

}  // namespace escapade::ui
