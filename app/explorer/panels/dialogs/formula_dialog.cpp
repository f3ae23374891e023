#include "app/explorer/panels/dialogs/formula_dialog.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "app/explorer/panels/card_grid.h"
#include "app/explorer/panels/handle.h"
#include "app/explorer/panels/number_field.h"
#include "render/io/native/formula_keys.h"
#include "render/io/native/library.h"
#include "render/io/text/text.h"
#include "render/scene/formula/library.h"
#include "render/scene/formula/usual_spec.h"
#include "render/scene/limits.h"
#include "render/scene/program/program_text.h"

namespace escapade::ui {
namespace {

constexpr ImU32 mistake_red = IM_COL32(255, 120, 110, 255);

Scene home_scene(const Formula& formula, SetKind set) {
  Scene scene = default_scene();
  scene.set = set;
  scene.formula = formula;
  scene.view = upright_home(set, formula);
  if (set == SetKind::julia) scene.c = home_c(formula);
  scene.bailout = home_bailout(formula);
  scene.iterations = 200;
  return scene;
}

/// A few characters to each side of the mistake, which is underlined.
void draw_mistake(std::string_view typed, const FormulaError& mistake) {
  const std::size_t first = std::min(mistake.span.first, typed.size());
  const std::size_t line = first == 0 ? 0 : typed.rfind('\n', first - 1) + 1;
  const std::string before = end_within(std::string(typed.substr(line, first - line)), em(8));
  typed = typed.substr(0, typed.find('\n', first));
  const std::string_view wrong = typed.substr(first, std::min<std::size_t>(mistake.span.end - mistake.span.first, 40));
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, em(0.2F)});
  text(before);
  ImGui::SameLine();
  ImGui::PushStyleColor(ImGuiCol_Text, mistake_red);
  text(wrong.empty() ? " " : wrong);
  ImGui::GetWindowDrawList()->AddLine({ImGui::GetItemRectMin().x, ImGui::GetItemRectMax().y}, ImGui::GetItemRectMax(),
                                      mistake_red, em(0.12F));
  ImGui::PopStyleColor();
  ImGui::SameLine();
  text(typed.substr(first + wrong.size(), 40));
  std::string sentence = mistake.what();
  sentence[0] = static_cast<char>(std::toupper(sentence[0]));
  ImGui::PushStyleColor(ImGuiCol_Text, mistake_red);
  wrapped(sentence + ".");
  Gui::name_item("Mistake");
  ImGui::PopStyleColor();
  ImGui::PopStyleVar();
}

/// A field for one of the formula's keys.
void draw_key(Controller& controller, Commands& commands, const char* words, const char* key, const std::string& value,
              const char* help) {
  label(words);
  const std::optional<std::string> typed = text_field(fmt::format("##{}", words).c_str(), value);
  Gui::name_item(words);
  tip(help);
  if (!typed) return;
  commands.attempt([&] {
    Scene scene = controller.scene();
    read_formula_keys({{key, {{*typed}, words}}}, scene);
    controller.adjust_formula(scene.formula, scene.bailout);
  });
}

void draw_parameters(Controller& controller, Commands& commands) {
  constexpr NumberRange range{-4, 4, "%.4f", Taper::linear, 0, Bounds{-limits::coordinate, limits::coordinate}};
  constexpr NumberRange imaginary{-4, 4, "%+.4fi", Taper::linear, 0, range.typable};
  const Scene& scene = controller.scene();
  const HandlePlane plane(controller.pane(), View{{}, Decimal::parse("0.8")});
  Parameters parameters = scene.formula.spec().parameters;
  for (auto& [name, value] : parameters) {
    Complex<double> number = value.to_complex();
    label_pair(name.c_str());
    if (slider(fmt::format("#{} real", name).c_str(), number.re, 0.5, range, "The parameter's real part"))
      value.re = Decimal::from_double(number.re);
    second_half();
    if (slider(fmt::format("#{} imaginary", name).c_str(), number.im, 0, imaginary, "The parameter's imaginary part"))
      value.im = Decimal::from_double(number.im);
    // Longer names are a program's facts of the screen.
    if (name.size() <= 2 && drag_handle(("Parameter " + name).c_str(), plane.place_of(number), controller.pane(),
                                        "Drag to change the parameter. The middle of the picture is 0.", name))
      value = Point{}.moved(normalised(plane.at(ImGui::GetMousePos())), 4);
  }
  if (parameters != scene.formula.spec().parameters)
    commands.attempt([&] { controller.adjust_formula(scene.formula.with_parameters(parameters), scene.bailout); });
}

void draw_settings_of(Session& session, Commands& commands) {
  Controller& controller = session.controller;
  const Scene scene = controller.scene();
  const FormulaSpec spec = scene.formula.spec();
  if (scene.formula.is_power()) {
    int power = scene.formula.degree();
    if (slider("Power", power, 2, {2, FoldedPower::most_power, "%.0f", Taper::linear, 1},
               "The power to which each step raises z"))
      controller.choose_formula({power, scene.formula.power().folds()});
  }
  draw_parameters(controller, commands);
  draw_key(
      controller, commands, "Plane", "plane", spec.plane,
      "The point that a pixel stands for. 1/c turns the set inside out, and c/2 - c^2/4 makes its main body a disc.");
  if (is_program_text(spec.text)) {
    draw_key(controller, commands, "Functions", "functions", fmt::format("{}", fmt::join(spec.functions, " ")),
             "What fn1 to fn4 stand for");
    return;
  }
  draw_key(controller, commands, "Start", "start", spec.start,
           "The first z in the Mandelbrot set, in terms of c. A critical point gives the true set.");
  scene_field(session, commands, "Bailout", Field::bailout,
              "The radius past which a point has escaped, or none. Large ones give smoother colour.");
  if (FormulaSpec changed = spec;
      combo("Test", changed.test, std::array{"|z|", "|x|", "|y|", "|x| or |y|", "|x| and |y|", "|x| + |y|", "|x + y|"},
            "What must pass the bailout. Any but the first limits the zoom to about 1e11."))
    commands.attempt([&] { controller.adjust_formula(Formula(changed), scene.bailout); });
  draw_key(
      controller, commands, "Converge", "converge", spec.converge > 0 ? fmt::format("{}", spec.converge) : "none",
      "An orbit also ends with a step shorter than this, or none. It is then coloured by the root that it reached.");
}

}  // namespace

void FormulaDialog::draw_text(Controller& controller) {
  std::string typed = draft_.text();
  ImGui::SetNextItemWidth(-FLT_MIN);
  if (input_text("##Formula text", typed, 0, has_lines_ ? em(13) : 0)) draft_.type(typed);
  if (!ImGui::IsItemActive()) {
    draft_.confirm();
    has_lines_ = is_program_text(typed);
  }
  Gui::name_item("Formula text");
  tip("The next z, from z, zprev and c: for example z^3 + c z + 1, or c sin(z).\nAny other letter is a parameter. "
      "Steps joined by ; take turns.");
  draft_.tick(controller);
  if (draft_.is_pending() || ImGui::IsItemActive()) Gui::wake_within(Seconds(draft_.is_pending() ? 0.004 : 0.4));
  // Of one height, so that nothing moves while the user types.
  ImGui::BeginChild("verdict", {0, em(4.4F)}, false, ImGuiWindowFlags_NoScrollbar);
  if (const std::optional<FormulaError>& mistake = draft_.mistake(); mistake && !draft_.is_pending()) {
    draw_mistake(draft_.text(), *mistake);
  } else {
    note(has_lines_ ? "This is Fractint's language: the start, a colon, and the step, which ends in its test."
                    : "Type any formula in z and c, or click one below and change it. Other letters become sliders.");
  }
  ImGui::EndChild();
}

void FormulaDialog::stock_library(int power) {
  if (powers_.empty() || powers_[0].home.formula.degree() != power) {
    powers_.clear();
    for (const NamedPower& name : named_powers)
      powers_.push_back({name.title, home_scene({power, name.folds}, SetKind::mandelbrot)});
  }
  if (typed_.size() == library_formulas.size()) return;
  const LibraryFormula& known = library_formulas[typed_.size()];
  typed_.push_back({known.title, home_scene(Formula(usual_spec(known.text)), known.best_set)});
  Gui::wake_within({});
}

void FormulaDialog::draw_library(Controller& controller, Thumbnails& thumbnails) {
  const Formula current = controller.scene().formula;
  stock_library(current.is_power() ? current.degree() : 2);
  ImGui::BeginChild("library");
  for (const std::vector<Entry>* const entries : {&powers_, &typed_}) {
    heading(entries == &powers_ ? "Powers and folds" : "Others");
    CardGrid grid(5);
    for (const auto& [title, home] : *entries) {
      const Card card{"formula " + title, title, title + "\n" + written_out(home.formula),
                      chosen_if(home.formula.has_steps_of(current))};
      if (grid.begin_card(thumbnails, card, home)) {
        controller.begin_gesture();
        controller.choose_formula(home.formula);
        if (entries == &typed_ && controller.scene().set != home.set) controller.swap_sets();
      }
      grid.end_card(replaced(title, "Perpendicular", "Perp."));
    }
  }
  ImGui::EndChild();
}

void FormulaDialog::draw(Session& session, Commands& commands, Thumbnails& thumbnails) {
  begin_side_dialog(session, "Formula");
  draw_text(session.controller);
  draw_settings_of(session, commands);
  draw_library(session.controller, thumbnails);
  ImGui::End();
}

}  // namespace escapade::ui
