// Small pictures of the named formulas, and the power.
#pragma once

#include "app/explorer/control/session.h"
#include "app/explorer/services/thumbnails.h"

namespace escapade::ui {

class FormulaDialog {
 public:
  void draw(Session& session, Thumbnails& thumbnails);

 private:
  std::vector<Scene> homes_;  ///< One for each name, at the present power.
};

}  // namespace escapade::ui
