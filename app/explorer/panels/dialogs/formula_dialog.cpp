#include <fmt/format.h>

#include "app/explorer/panels/card_grid.h"
#include "app/explorer/panels/dialogs/formula_dialog.h"
#include "app/explorer/panels/number_field.h"
#include "app/explorer/panels/widgets.h"
#include "render/io/native/library.h"

namespace escapade::ui {

void FormulaDialog::draw(Session& session, Thumbnails& thumbnails) {
  begin_dialog(session, "Formula", {em(52), em(23.5F)});
  const Formula current = session.controller.scene().formula;
  int chosen_power = current.degree();
  slider("Power", chosen_power, 2, {2, Formula::most_power, "%.0f", Taper::linear, 1},
         "The power to which each step raises z");
  if (chosen_power != current.degree()) session.controller.choose_formula({chosen_power, current.folds()});

  if (homes_.empty() || homes_[0].formula.degree() != chosen_power) {
    homes_.assign(named_powers.size(), default_scene());
    for (std::size_t i = 0; i < homes_.size(); ++i) {
      homes_[i].set = SetKind::mandelbrot;
      homes_[i].formula = {chosen_power, named_powers[i].folds};
      homes_[i].view = upright_home(SetKind::mandelbrot, homes_[i].formula);
      homes_[i].iterations = 200;
    }
  }
  CardGrid grid;
  for (std::size_t i = 0; i < homes_.size(); ++i) {
    const NamedPower& name = named_powers[i];
    const Card card{fmt::format("formula {} {}", name.id, chosen_power), name.title, written_out(homes_[i].formula),
                    chosen_if(name.folds == current.folds())};
    if (grid.begin_card(thumbnails, card, homes_[i])) {
      session.controller.begin_gesture();
      session.controller.choose_formula(homes_[i].formula);
      session.dialog = Dialog::none;
    }
    grid.end_card(name.title);
  }
  ImGui::End();
}

}  // namespace escapade::ui
