// The text of a formula while it is typed. A mistake changes nothing, so the last good picture stays.
#pragma once

#include "app/explorer/control/controller.h"
#include "render/platform/task.h"
#include "render/scene/formula/tokens.h"

namespace escapade {

class FormulaDraft {
 public:
  [[nodiscard]] const std::string& text() const { return text_; }
  [[nodiscard]] const std::optional<FormulaError>& mistake() const { return mistake_; }
  [[nodiscard]] bool is_pending() const { return wanted_ != text_ || reading_.has_value(); }

  void type(std::string text) {
    text_ = std::move(text);
    since_typing_.emplace();
  }
  /// The text is read at once, and not only when the typing pauses.
  void confirm() { since_typing_.reset(); }

  /// Reads the latest text in the background, since choosing a start and a first view takes a moment, and shows its
  /// formula once that is done. A formula that has come from elsewhere replaces the text.
  void tick(Controller& controller);

 private:
  void show(const Formula& formula, Controller& controller);

  std::string text_;
  std::string wanted_;  ///< The text that has been read, or is being read.
  std::optional<Stopwatch> since_typing_;
  std::optional<Formula> shown_;
  std::optional<FormulaError> mistake_;
  std::optional<Task<Formula>> reading_;
};

}  // namespace escapade
