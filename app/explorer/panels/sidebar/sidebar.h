// The panel down the left side: the set and the formula, and under them one page for each task.
#pragma once

#include "app/explorer/panels/look/look_page.h"
#include "app/explorer/panels/sidebar/inset.h"
#include "app/explorer/services/exporter.h"
#include "app/explorer/services/shelf.h"

namespace escapade::ui {

class Sidebar {
 public:
  Sidebar(const LookServices& services, Exporter& exporter, Bookmarks& bookmarks)
      : look_page_(services), exporter_(exporter), bookmarks_(bookmarks) {}

  void draw(Session& session, Commands& commands, const InsetPicture& picture);

 private:
  LookPage look_page_;
  Exporter& exporter_;
  Bookmarks& bookmarks_;
  Inset inset_;
};

}  // namespace escapade::ui
