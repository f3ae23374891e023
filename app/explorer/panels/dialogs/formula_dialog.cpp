#include <fmt/format.h>

#include "app/explorer/panels/card_grid.h"
#include "app/explorer/panels/panels.h"
#include "render/io/native/library.h"

namespace escapade::ui {

void FormulaDialog::draw(Workspace& space) {
  begin_dialog(space, "Formula", {em(52), em(23.5F)});
  const Formula current = space.controller.scene().formula;
  double power = current.power;
  slider("Power", power, {2, Formula::most_power, "%.0f"}, "The power to which each step raises z");
  const auto chosen_power = static_cast<int>(std::lround(power));
  if (chosen_power != current.power) space.controller.choose_formula({chosen_power, current.folds});

  if (homes_.empty() || homes_[0].formula.power != chosen_power) {
    homes_.assign(named_formulas.size(), default_scene());
    for (std::size_t i = 0; i < homes_.size(); ++i) {
      homes_[i].set = SetKind::mandelbrot;
      homes_[i].formula = {chosen_power, named_formulas[i].folds};
      homes_[i].view = upright_home(SetKind::mandelbrot, homes_[i].formula);
      homes_[i].iterations = 200;
    }
  }
  CardGrid grid;
  for (std::size_t i = 0; i < homes_.size(); ++i) {
    const NamedFormula& name = named_formulas[i];
    const Card card{fmt::format("formula {} {}", name.id, chosen_power), name.title, "",
                    chosen_if(name.folds == current.folds)};
    if (grid.begin_card(space, card, homes_[i])) {
      space.controller.begin_gesture();
      space.controller.choose_formula(homes_[i].formula);
      space.dialog = Dialog::none;
    }
    grid.end_card(name.title);
  }
  ImGui::End();
}

}  // namespace escapade::ui
