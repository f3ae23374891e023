#include "app/explorer/control/formula_draft.h"

#include "render/scene/formula/usual_spec.h"
#include "render/scene/program/program_text.h"

namespace escapade {

void FormulaDraft::tick(Controller& controller) {
  const Formula& present = controller.scene().formula;
  if (!shown_ || !shown_->has_steps_of(present)) {
    shown_ = present;
    text_ = wanted_ = present.spec().text;
    mistake_.reset();
    reading_.reset();
  }
  // Half a word can be a formula too, as the "si" of sin is.
  constexpr Seconds pause{0.25};
  if (!reading_ && wanted_ != text_ && (!since_typing_ || since_typing_->elapsed() > pause)) {
    wanted_ = text_;
    reading_.emplace([text = text_, before = present.spec()](const Watcher&) {
      FormulaSpec spec = usual_spec(text, before.parameters);
      spec.plane = before.plane;
      if (is_program_text(text)) spec.functions = before.functions;
      Formula formula(spec);
      if (formula.typed() != nullptr) (void)formula.homes();
      return formula;
    });
  }
  if (!reading_ || !reading_->ready(Seconds(0.002))) return;
  Task<Formula> done = std::move(*reading_);
  reading_.reset();
  try {
    show(done.take(), controller);
  } catch (const FormulaError& error) {
    mistake_ = error;
  }
}

void FormulaDraft::show(const Formula& formula, Controller& controller) {
  mistake_.reset();
  // A program is edited where it stands, since no view can be chosen for it.
  const bool stays = is_program_text(formula.spec().text) && is_program_text(controller.scene().formula.spec().text);
  stays ? controller.adjust_formula(formula, home_bailout(formula)) : controller.choose_formula(formula);
  shown_ = formula;
}

}  // namespace escapade
