// The formula: its text, its parameters, its start and its tests, and a library of others. It takes the sidebar's
// place, so that the picture can be watched meanwhile.
#pragma once

#include "app/explorer/control/commands.h"
#include "app/explorer/control/formula_draft.h"
#include "app/explorer/control/session.h"
#include "app/explorer/services/thumbnails.h"

namespace escapade::ui {

class FormulaDialog {
 public:
  void draw(Session& session, Commands& commands, Thumbnails& thumbnails);

 private:
  struct Entry {
    std::string title;
    Scene home;
  };

  void draw_text(Controller& controller);
  void draw_library(Controller& controller, Thumbnails& thumbnails);
  void stock_library(int power);

  FormulaDraft draft_;
  bool has_lines_ = false;     ///< Its field does. That stays as it is while it is typed in.
  std::vector<Entry> powers_;  ///< One for each name, at the present power.
  std::vector<Entry> typed_;   ///< One more at each frame, until it has them all.
};

}  // namespace escapade::ui
